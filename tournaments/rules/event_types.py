"""The types of event. docs/adding-an-event-type.md says how to add one to `EVENT_TYPES`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from runewars_core.engine.text import _, gettext_noop
from tournaments.rules.games import Ending, Game
from tournaments.rules.pairing import Pairing, pair_swiss, round_robin
from tournaments.rules.ranking import Standing
from tournaments.rules.structures import suggest_structure


@dataclass(frozen=True)
class Plan:
    rounds: int  # before any cut
    cut: int = 0


@dataclass(frozen=True, kw_only=True)
class Field:
    """All that pairing a round before the cut may depend on."""

    number: int
    standings: Sequence[Standing]  # of those who play this round
    games: Sequence[Game]  # of the earlier rounds
    seed: int
    allow_rematches: bool = False
    earned_byes: Sequence[str] = ()
    bye: str | None = None
    clubs_apart: bool = False

    @property
    def given_byes(self) -> list[str]:
        """The byes earned beforehand or chosen by the organizer, which every pairing must keep."""
        return [*self.earned_byes, *([self.bye] if self.bye else [])]

    @property
    def to_seat(self) -> list[str]:
        """Everyone else, best first."""
        given = self.given_byes
        return [row.player.id for row in self.standings if row.player.id not in given]


class EventType:
    """Plain Swiss, which the other types vary."""

    key = "swiss"
    name = gettext_noop("Swiss")
    about = gettext_noop("A fixed number of rounds. The best record wins.")
    has_cut = False
    announces_rounds = True  # the plan is fixed once round 1 is published (OP-21)
    settings: Mapping[str, object] = {}  # what a new event starts with, where it is not the usual

    @property
    def label(self) -> str:
        return _(self.name)

    @property
    def summary(self) -> str:
        return _(self.about)

    def suggest(self, players: int) -> Plan:
        return Plan(suggest_structure(max(players, 4)).rounds)

    def pair(self, field: Field) -> Pairing:
        return pair_swiss(
            field.standings,
            field.games,
            seed=field.seed,
            allow_rematches=field.allow_rematches,
            earned_byes=field.earned_byes,
            bye=field.bye,
            clubs_apart=field.clubs_apart,
        )

    def pair_leftovers(self, field: Field) -> Pairing:
        """Seat the few who have no table in a round that is already paired."""
        return self.pair(field)


class SwissWithCut(EventType):
    key = "swiss-cut"
    name = gettext_noop("Swiss with a cut")
    about = gettext_noop("Swiss rounds, then the best players meet in single elimination.")
    has_cut = True

    def suggest(self, players: int) -> Plan:
        structure = suggest_structure(max(players, 4), advanced=players >= 9)
        return Plan(structure.rounds, structure.cut or 2)


class RoundRobin(EventType):
    key = "round-robin"
    name = gettext_noop("Round robin")
    about = gettext_noop("Everyone meets everyone. For a field of up to about six.")
    announces_rounds = False

    def suggest(self, players: int) -> Plan:
        return Plan(max(players - 1 + players % 2, 1))

    def pair(self, field: Field) -> Pairing:
        scheduled = self._scheduled(field)
        if scheduled is None or field.bye:
            return super().pair(field)
        waiting = [standing.player.id for standing in field.standings]
        met = {frozenset((game.a, game.b)) for game in field.games}
        tables = []
        # Those whom a drop or a late entry leaves over meet if they can, and else have a bye.
        for a, b in [*scheduled, *((a, b) for a in waiting for b in waiting if a != b)]:
            if a in waiting and b in waiting and frozenset((a, b)) not in met:
                tables.append((a, b))
                waiting = [player for player in waiting if player not in (a, b)]
        if not tables:
            return super().pair(field)
        return Pairing(tables=tuple(tables), byes=tuple(waiting), notes=())

    def pair_leftovers(self, field: Field) -> Pairing:
        return super().pair(field)

    def _scheduled(self, field: Field) -> list[tuple[str, str]] | None:
        """This round of the schedule whose first round is the one really played."""
        first = [game for game in field.games if game.round == 1]
        players = [player for game in first if game.b for player in (game.a, game.b)]
        players += [game.a for game in first if game.ending == Ending.BYE]
        if len(players) < 2:
            return None
        schedule = round_robin([str(slot) for slot in range(len(players))], seed=0)
        if field.number > len(schedule):
            return None
        slots = [*(slot for table in schedule[0].tables for slot in table), *schedule[0].byes]
        player_in = dict(zip(slots, players, strict=True))
        return [(player_in[a], player_in[b]) for a, b in schedule[field.number - 1].tables]


EVENT_TYPES = {each.key: each for each in (EventType(), SwissWithCut(), RoundRobin())}
