"""Adding a history sheet's games to events that are already here.

Those can be seen, so they cannot be staged. Every change is worked out first, with no lock, and
one transaction then runs nothing but the SQL.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import F, Model
from django.utils.translation import gettext as _
from msgspec.structs import replace

from runewars_core.site import live
from runewars_core.site.db.long_writes import PreparedRows, batches
from runewars_core.site.models import User
from runewars_core.site.refusals import Invalid, Refusal, TooLarge
from tournaments.models import CasualGame, Entrant, Event, HistoryEntry, Table
from tournaments.models.event import MOST_PLAYERS
from tournaments.permissions import Actor, Role
from tournaments.rules import Ending, Player, Stage, Status, TableResult
from tournaments.rules.played_cut import played_cut
from tournaments.selectors import namesakes, pool_of, results_of
from tournaments.services.history_plan import EventPlan, HistoryPlan
from tournaments.services.import_results import (
    draft_entrants,
    draft_games,
    require_size,
    set_structure,
    winning_side,
)
from tournaments.services.transaction import validate

_STRUCTURE = ("swiss_rounds", "kind", "cut_size", "cut_lines", "scoring")


class Additions:
    """Add to it, `prepare` it, and then `write` it under the locks of its `events`."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        self._new: list[Model] = []
        self._byes: list[int] = []
        self._stored: list[tuple[Model, dict[str, Any]]] = []

    def prepare(self) -> None:
        self._rows = PreparedRows(self._new)
        self._updates: dict[str, tuple[Any, dict[str, Any], list[int]]] = {}
        for row, before in self._stored:  # far fewer statements than rows
            if now := {name: vars(row)[name] for name in before if vars(row)[name] != before[name]}:
                alike = self._updates.setdefault(repr((type(row), now)), (type(row), now, []))
                alike[2].append(row.pk)

    def write(self) -> None:
        for byes in batches(self._byes):
            Table.objects.filter(pk__in=byes).delete()
        self._rows.insert()
        for model, values, keys in self._updates.values():
            model._base_manager.filter(pk__in=keys).update(**values)
        events = Event._base_manager.filter(pk__in=[event.pk for event in self.events])
        events.update(revision=F("revision") + 1)
        for event in self.events:
            live.publish(event.channel, event.public_channel)

    def _watch(self, rows: Sequence[Model], *fields: str) -> None:
        self._stored += [(row, {name: vars(row)[name] for name in fields}) for row in rows]

    def _entrants(
        self,
        event: Event,
        known: Mapping[str, Entrant],
        players: Sequence[Player],
        games: Sequence[TableResult],
        factions: Mapping[str, str],
    ) -> tuple[dict[str, Entrant], list[Entrant]]:
        """Those of the games by their ids in the sheet, and all that the event will have."""
        needed = {player for game in games for player in game.players} - known.keys()
        stored = list(event.entrants.defer("army", "army_text"))
        if len(stored) + len(needed) > MOST_PLAYERS:
            raise TooLarge(_("An event holds up to %(most)s players.") % {"most": MOST_PLAYERS})
        self._watch(stored, "namesake", "cut_seed", "status")
        new = draft_entrants(event, [p for p in players if p.id in needed], factions)
        self._new += new.values()
        everyone = [*stored, *new.values()]
        for group in namesakes(e for e in everyone if e.status != Entrant.Status.REMOVED):
            for entrant in group:
                entrant.namesake = True
        self.events.append(event)
        return {**known, **new}, everyone

    def add_games(self, event: Event, user: User, plan: EventPlan) -> None:
        """The event's cut is worked out again from all of its games."""
        self._watch([event], *_STRUCTURE)
        sheet = plan.past.results
        new = [g for g in plan.new_games if g.b or g.stage is Stage.SWISS]  # a cut's byes follow
        by_id, everyone = self._entrants(
            event, plan.games.entrants, sheet.players, new, sheet.factions
        )
        byes = event.tables.filter(round__stage=Stage.CUT, kind=Table.Kind.BYE)
        self._byes += byes.values_list("pk", flat=True)
        players, results = results_of(event)
        players += [
            Player(
                id=e.player,
                name=e.name,
                lot=e.lot,
                club=e.club,
                status=Status(e.status),
                pool=pool_of(event, e),
            )
            for e in everyone
            if e.pk is None
        ]
        stored = [g for g in results if not (g.stage is Stage.CUT and g.ending is Ending.BYE)]
        games = _merged(stored, new, by_id)
        if event.scoring_rules.draw_points is None and any(g.ending is Ending.DRAW for g in new):
            event.scoring = {**event.scoring, "draw_points": sheet.scoring.draw_points}
        require_size(players, games)
        played = played_cut(players, games, event.scoring_rules)
        kept = {(game.round, game.a) for game in stored}
        if not kept <= {(game.round, game.a) for game in played.games}:
            raise _does_not_fit()

        entrants = {entrant.player: entrant for entrant in everyone}
        seeds = {player: seed for seed, player in enumerate(played.seeds, start=1)}
        for player in played.players:
            entrants[player.id].cut_seed = seeds.get(player.id)
            entrants[player.id].status = Status(player.status).value
        rounds = list(event.rounds.all())
        self._watch(rounds, "stage", "players_left", "due_at")
        added = [game for game in played.games if (game.round, game.a) not in kept]
        for group in draft_games(event, entrants, added, played, rounds):
            self._new += group
        set_structure(event, played)
        validate(event)
        by = Actor(Role.ORGANIZER, user)
        self._new.append(
            HistoryEntry(event=event, action="event-imported", role=by.role, by=by.name)
        )

    def add_casual_games(self, holder: Event, plan: HistoryPlan) -> None:
        new = [plan.history.casual_games[place] for place in plan.casual.new]
        players = [replace(player, status=Status.ACTIVE) for player in plan.history.casual_players]
        games = [one.game for one in new]
        entrants, _everyone = self._entrants(holder, plan.casual.entrants, players, games, {})
        self._new += (
            CasualGame(
                event=holder,
                date=one.date,
                a=entrants[one.game.a],
                b=entrants[one.game.b or ""],
                faction_a=one.faction_a,
                faction_b=one.faction_b,
                score_a=one.game.score_a,
                score_b=one.game.score_b,
                ending=one.game.ending.value,
                winner=winning_side(one.game),
            )
            for one in new
        )


def _merged(
    stored: Sequence[TableResult], new: Sequence[TableResult], by_id: Mapping[str, Entrant]
) -> list[TableResult]:
    """Each new game goes in the first round, from its own, in which both players are free."""
    games = list(stored)
    seats = Counter((game.round, player) for game in games for player in game.players)
    for game in sorted(new, key=lambda game: game.round):
        a, b, winner = (id_ and by_id[id_].player for id_ in (game.a, game.b, game.winner))
        game = replace(game, a=a, b=b, winner=winner)
        while any(seats[game.round, player] for player in game.players):
            game = replace(game, round=game.round + 1)
        seats.update((game.round, player) for player in game.players)
        games.append(game)
    stages = [game.stage is Stage.CUT for game in sorted(games, key=lambda game: game.round)]
    if stages != sorted(stages) or len({(g.round, g.stage) for g in games}) > len(
        {g.round for g in games}
    ):
        raise _does_not_fit()
    return games


def _does_not_fit() -> Refusal:
    return Invalid(
        _("Its new games do not fit its stored cut. Delete the event, and import the sheet again.")
    )
