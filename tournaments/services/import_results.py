"""Making an event of a results file."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Max, Model
from django.utils import timezone
from django.utils.translation import gettext as _

from runewars_core.site.accounts.quotas import require_room
from runewars_core.site.db.long_writes import insert_in_batches
from runewars_core.site.models import User
from runewars_core.site.refusals import Invalid, TooLarge
from tournaments.files import Results
from tournaments.models import Entrant, Event, Result, Round, Table
from tournaments.models.event import MOST_CUT_ROUNDS, MOST_PLAYERS, MOST_ROUNDS
from tournaments.permissions import Actor, Role
from tournaments.quotas import EVENT_BYTES
from tournaments.rules import Player, Stage, Standing, TableResult, draw_bracket, rank
from tournaments.rules.pairing_notes import meetings
from tournaments.rules.played_cut import PlayedCut, played_cut
from tournaments.rules.scoring import winner_of
from tournaments.selectors import namesakes
from tournaments.services import cut
from tournaments.services.events import apply_settings, founded_with, release_event
from tournaments.services.registration import Applicant, draft_entrant
from tournaments.services.staged_events import Staging, staging
from tournaments.services.transaction import announce, record, validate
from tournaments.slips import Side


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

    So does one whose cut has games left. It is unlisted until its organizer lists it.
    """
    with transaction.atomic():
        if earlier := founded_with(user, key):
            return earlier
    require_room(user, EVENT_BYTES)
    event = Event(simulated=simulated)
    going_on = cut_is_under_way(results)
    with staging() as staged:
        stage_event(staged, event, user, results, settings, finished=finished and not going_on)
        if going_on and (last := event.rounds.filter(stage=Stage.CUT).last()):
            cut.seat(event, last)  # the games of that round that the file does not have yet
        with transaction.atomic():
            if earlier := founded_with(user, key):  # sent twice at once
                return earlier
            release_event(staged, event, user, key)
    return event


def preview_import(results: Results) -> list[Standing]:
    """The standings that importing would give. Nothing is stored."""
    require_size(results.players, results.games)
    played = _cut_of(results)
    return rank(played.players, played.games, results.scoring, cut=played.seeds)


def cut_is_under_way(results: Results) -> bool:
    played = _cut_of(results)
    drawn = draw_bracket(played.players, played.games, played.seeds, played.lines)
    return bool(played.seeds and drawn.next_round)


def stage_event(
    staged: Staging,
    event: Event,
    user: User,
    results: Results,
    settings: Mapping[str, Any],
    *,
    finished: bool,
) -> None:
    require_size(results.players, results.games)
    played = _cut_of(results)
    event.registration_open = False
    event.finished_at = timezone.now() if finished else None
    set_structure(event, played)
    if results.scoring.per_game:
        _set_league(event, played)
    apply_settings(event, {"scoring": results.scoring.as_dict(), **settings})
    staged.add(event)
    entrants = draft_entrants(event, played.players, results.factions, played.seeds)
    for group in namesakes(entrants.values()):
        for entrant in group:
            entrant.namesake = True
    games = draft_games(event, entrants, played.games, played)
    insert_in_batches([*([entrant] for entrant in entrants.values()), *games])
    record(event, Actor(Role.ORGANIZER, user), "event-imported")
    announce(event)


def require_size(players: Sequence[Player], games: Sequence[TableResult]) -> None:
    # A cut comes on top of the most rounds.
    too_long = any(
        game.round > MOST_ROUNDS + MOST_CUT_ROUNDS * (game.stage is Stage.CUT) for game in games
    )
    if len(players) > MOST_PLAYERS or too_long:
        message = _("An event holds up to %(players)s players and %(rounds)s rounds.")
        raise TooLarge(message % {"players": MOST_PLAYERS, "rounds": MOST_ROUNDS})


def _cut_of(results: Results) -> PlayedCut:
    return played_cut(results.players, results.games, results.scoring, len(results.seeds))


def set_structure(event: Event, played: PlayedCut) -> None:
    swiss = max((game.round for game in played.games if game.stage is Stage.SWISS), default=1)
    event.swiss_rounds = swiss if event.finished_at or played.seeds else None
    if played.seeds:
        event.kind, event.cut_size = "swiss-cut", max(len(played.seeds), 2)
        event.cut_lines = list(played.lines)


def _set_league(event: Event, played: PlayedCut) -> None:
    """A file holds no open fixture, so a single pool that goes on from it does so as Swiss."""
    event.kind, event.pools = "league", max(1, *(player.pool for player in played.players))
    most = max(map(len, meetings(played.games).values()), default=1)
    event.league_format = Event.Format.TWICE if most > 1 else Event.Format.ONCE
    if event.pools == 1 and not (event.finished_at or played.seeds):
        event.league_format = Event.Format.SWISS


def draft_entrants(
    event: Event, players: Sequence[Player], factions: Mapping[str, str], seeds: Sequence[str] = ()
) -> dict[str, Entrant]:
    """Unsaved, by their ids in the file, and numbered on from any that the event has."""
    last = event.entrants.aggregate(last=Max("number", default=0))["last"]
    entrants = {}
    for number, player in enumerate(players, start=last + 1):
        try:
            entrant = draft_entrant(event, Applicant(player.name, player.club))
        except Invalid as error:
            raise Invalid(f"{player.name[:80]}: {error.message}") from None
        entrant.number, entrant.lot, entrant.status = number, player.lot, player.status.value
        entrant.faction = factions.get(player.id, "")
        entrant.pool = player.pool or None
        entrant.checked_in = entrant.distinct = True
        entrant.cut_seed = seeds.index(player.id) + 1 if player.id in seeds else None
        validate(entrant)
        entrants[player.id] = entrant
    return entrants


def draft_games(
    event: Event,
    entrants: Mapping[str, Entrant],
    games: Sequence[TableResult],
    played: PlayedCut,
    stored: Sequence[Round] = (),
) -> Iterator[list[Model]]:
    """Each new round, and each table with its result. `played` is the event with these games.

    A game gets the next table of its round. The `stored` rounds are changed, and not saved.
    """
    rounds = {round.number: round for round in stored}
    tables = event.tables.order_by().values_list("round__number")
    lasts = dict(tables.annotate(last=Max("number", default=0))) if stored else {}
    cut_rounds = sorted({game.round for game in played.games if game.stage is Stage.CUT})
    bracket = draw_bracket(played.players, played.games, played.seeds, played.lines)
    players_left = dict(zip(cut_rounds, (2 * len(r) for r in bracket.rounds), strict=False))
    for number, in_round in groupby(sorted(games, key=lambda g: g.round), key=lambda g: g.round):
        round = rounds.get(number) or Round(
            event=event, number=number, published_at=timezone.now(), pack_id=event.pack_id
        )
        round.stage = Stage.CUT.value if number in cut_rounds else Stage.SWISS.value
        round.players_left = players_left.get(number, 0)
        round.due_at = round.published_at if event.is_league else None
        if number not in rounds:
            yield [round]
        last = lasts.get(number, 0)
        for game in in_round:
            table = Table(event=event, round=round, a=entrants[game.a])
            if game.b is None:
                table.kind = game.ending.value
                yield [table]
                continue
            last += 1
            table.b, table.number, table.version = entrants[game.b], last, 1
            table.due_at = round.due_at
            table.result = result = Result(table=table, version=1, source=Result.Source.IMPORT)
            result.score_a, result.score_b = game.score_a, game.score_b
            result.ending, result.winner = game.ending.value, winning_side(game)
            validate(result)
            yield [table, result]


def winning_side(game: TableResult) -> Side:
    winner = winner_of(game)
    return "a" if winner == game.a else "b" if winner else ""
