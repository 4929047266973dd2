"""Making an event of a results file."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from runewars_core.site.models import User
from runewars_core.site.refusals import Invalid, TooLarge
from tournaments.files import Results
from tournaments.models import Entrant, Event, Result, Round, Table
from tournaments.models.event import MOST_CUT_ROUNDS, MOST_PLAYERS, MOST_ROUNDS
from tournaments.permissions import Actor, Role
from tournaments.rules import Stage, Standing, TableResult, rank, score_game
from tournaments.services.events import apply_settings, found, founded_with
from tournaments.services.registration import Applicant, draft_entrant, mark_namesakes
from tournaments.services.transaction import announce, record, validate


@transaction.atomic
def import_event(
    *,
    user: User,
    key: UUID,
    results: Results,
    settings: Mapping[str, Any],
    finished: bool = True,
    simulated: bool = False,
) -> Event:
    """All of the file or none of it. An unfinished event goes on from its last round.

    It is unlisted until its organizer lists it.
    """
    if earlier := founded_with(user, key):
        return earlier
    _require_room(results)
    swiss, seeds = _swiss_games(results), _seeds(results)

    event = Event(simulated=simulated, registration_open=False)
    event.finished_at = timezone.now() if finished else None
    played = max((game.round for game in swiss), default=1)
    structure = {
        "kind": "swiss-cut" if seeds else "swiss",
        "swiss_rounds": played if finished or seeds else None,
        "cut_size": max(len(seeds), 2) if seeds else None,
    }
    apply_settings(event, {"scoring": results.scoring.as_dict(), **structure, **settings})
    found(event, user, key)
    entrants = _add_entrants(event, results, seeds)
    for number in sorted({game.round for game in results.games}):
        _add_round(event, entrants, [game for game in results.games if game.round == number])
    record(event, Actor(Role.ORGANIZER, user), "event-imported")
    announce(event)
    return event


def preview_import(results: Results) -> list[Standing]:
    """The standings that importing would give. Nothing is stored."""
    _require_room(results)
    return list(rank(results.players, results.games, results.scoring, cut=_seeds(results)))


def _require_room(results: Results) -> None:
    # A cut comes on top of the most rounds.
    too_long = any(
        game.round > MOST_ROUNDS + MOST_CUT_ROUNDS * (game.stage is Stage.CUT)
        for game in results.games
    )
    if len(results.players) > MOST_PLAYERS or too_long:
        message = _("An event holds up to %(players)s players and %(rounds)s rounds.")
        raise TooLarge(message % {"players": MOST_PLAYERS, "rounds": MOST_ROUNDS})


def _swiss_games(results: Results) -> list[TableResult]:
    return [game for game in results.games if game.stage is Stage.SWISS]


def _seeds(results: Results) -> list[str]:
    in_cut = {p for game in results.games if game.stage is Stage.CUT for p in game.players}
    order = rank(results.players, _swiss_games(results), results.scoring)
    return [row.player.id for row in order if row.player.id in in_cut]


def _add_entrants(event: Event, results: Results, seeds: list[str]) -> dict[str, Entrant]:
    entrants = {}
    for number, player in enumerate(results.players, start=1):
        try:
            entrant = draft_entrant(event, Applicant(player.name, player.club))
        except Invalid as error:
            raise Invalid(f"{player.name[:80]}: {error.message}") from None
        entrant.number, entrant.lot, entrant.status = number, player.lot, player.status.value
        entrant.checked_in = entrant.distinct = True
        entrant.cut_seed = seeds.index(player.id) + 1 if player.id in seeds else None
        validate(entrant)
        entrants[player.id] = entrant
    Entrant.objects.bulk_create(entrants.values(), batch_size=200)
    mark_namesakes(event)
    return entrants


def _add_round(event: Event, entrants: dict[str, Entrant], games: list[TableResult]) -> None:
    stage, scoring = games[0].stage, event.scoring_rules
    round = Round.objects.create(
        event=event,
        number=games[0].round,
        stage=stage.value,
        players_left=2 << (len(games) - 1).bit_length() if stage is Stage.CUT else 0,
        published_at=timezone.now(),
    )
    tables: list[Table] = []
    results: list[Result] = []
    for game in games:
        table = Table(event=event, round=round, a=entrants[game.a])
        tables.append(table)
        if game.b is None:
            table.kind = game.ending.value
            continue
        table.b, table.number, table.version = entrants[game.b], len(results) + 1, 1
        winner = score_game(game, scoring).winner
        result = Result(
            table=table,
            version=1,
            source=Result.Source.IMPORT,
            score_a=game.score_a,
            score_b=game.score_b,
            ending=game.ending.value,
            winner="a" if winner == game.a else "b" if winner else "",
        )
        validate(result)
        results.append(result)
    save_tables(tables, results)


def save_tables(tables: list[Table], current: list[Result]) -> None:
    """Save new tables and the results that count at them, which point at each other."""
    Table.objects.bulk_create(tables, batch_size=200)
    Result.objects.bulk_create(current, batch_size=200)
    for result in current:
        result.table.result = result
    Table.objects.bulk_update([result.table for result in current], ["result"], batch_size=200)
