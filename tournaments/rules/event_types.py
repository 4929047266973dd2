"""The types of event. To add one, see docs/maintainers/adding-an-event-type.md."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from runewars_core.engine.text import _, gettext_noop
from tournaments.rules.games import TableResult
from tournaments.rules.pairing import Pairing, pair_swiss
from tournaments.rules.pairing_notes import Note, NoteKind, Table
from tournaments.rules.ranking import Standing
from tournaments.rules.schedule import fullest_round, rounds_left, yet_to_meet
from tournaments.rules.structures import suggest_structure

# More could not all meet in the rounds that an event holds, and are paired as in Swiss.
LARGEST_ROUND_ROBIN = 32


@dataclass(frozen=True)
class Plan:
    rounds: int  # before any cut
    cut: int = 0


@dataclass(frozen=True, kw_only=True)
class PairingField:
    """All that pairing a round before the cut may depend on."""

    number: int
    standings: Sequence[Standing]  # of those who play this round
    games: Sequence[TableResult]  # of the earlier rounds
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
    all_meet = False  # the rounds go on until those still playing have all met
    settings: Mapping[str, object] = {}  # what a new event starts with, where it is not the usual

    @property
    def label(self) -> str:
        return _(self.name)

    @property
    def summary(self) -> str:
        return _(self.about)

    def suggest(self, players: int) -> Plan:
        return Plan(suggest_structure(max(players, 4)).rounds)

    def pair(self, field: PairingField) -> Pairing:
        return pair_swiss(
            field.standings,
            field.games,
            seed=field.seed,
            allow_rematches=field.allow_rematches,
            earned_byes=field.earned_byes,
            bye=field.bye,
            clubs_apart=field.clubs_apart,
        )

    def pair_leftovers(self, field: PairingField) -> Pairing:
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
    all_meet = True

    def suggest(self, players: int) -> Plan:
        return Plan(max(players - 1 + players % 2, 1))

    def pair(self, field: PairingField) -> Pairing:
        if field.number == 1 or len(field.standings) > LARGEST_ROUND_ROBIN:
            return super().pair(field)
        schedule = rounds_left(field.to_seat, field.games)
        if not schedule:
            return super().pair(field)
        byes = {row.player.id: row.byes for row in field.standings}

        def urgency(tables: Sequence[Table]) -> tuple[int, int]:
            # A second bye is put off, as a drop may yet make it needless.
            return sum(byes[a] + byes[b] for a, b in tables), len(tables)

        return self._filled(field, max(schedule, key=urgency))

    def pair_leftovers(self, field: PairingField) -> Pairing:
        if field.number == 1 or field.allow_rematches or len(field.standings) > LARGEST_ROUND_ROBIN:
            return super().pair(field)
        return self._filled(field, ())

    def _filled(self, field: PairingField, tables: Sequence[Table]) -> Pairing:
        """Those whom `tables` leaves over meet if they have not yet, and else have a bye."""
        free = set(field.to_seat).difference(*tables)
        tables = (*tables, *fullest_round(yet_to_meet(free, field.games), Random(field.seed)))
        free = free.difference(*tables)
        byes = [player for player in field.to_seat if player in free]
        notes = [Note(NoteKind.BYE_IN_TURN, (player,)) for player in byes]
        if field.bye:
            notes.append(Note(NoteKind.BYE_CHOSEN, (field.bye,)))
        return Pairing(tables, (*field.given_byes, *byes), tuple(notes))


class League(EventType):
    """This pairs its Swiss format. `pools` draws the others, all their rounds at once."""

    key = "league"
    name = gettext_noop("League")
    about = gettext_noop("Over weeks, at home or online. Players arrange each game by a due date.")
    has_cut = True
    announces_rounds = False


EVENT_TYPES = {each.key: each for each in (EventType(), SwissWithCut(), RoundRobin(), League())}
