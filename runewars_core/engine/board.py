"""Everything on the mat at one moment. A board is only ever made by folding events.

Lengths are millimetres. The origin is seat 0's near left corner, and y grows toward seat 1.
"""

from typing import Literal

from runewars_core.engine.catalogue.model import AttackKind, Catalogue, Icon, Rune, UnitCard
from runewars_core.engine.geometry import Point, Pose
from runewars_core.engine.rule_changes import RULES_VERSION, RuleChange
from runewars_core.engine.setup import Mode, Setup
from runewars_core.engine.unit import Boost, Token, Unit
from runewars_core.engine.value import Value

SEATS = (0, 1)
BLANK = "blank"
Phase = Literal["setup", "command", "activation", "end", "over"]
Ending = Literal["played", "time", "destroyed", "concession", "abandoned"]


class TerrainPiece(Value, frozen=True):
    id: str
    card: str
    pose: Pose  # its centre; the card's outline is drawn as it lies at facing 90
    overgrown: bool = False
    traps: dict[str, Token] = {}  # the bane that each unit has laid on it


class Marker(Value, frozen=True):
    """An objective token: lying at `point`, or on the unit that carries it or is marked by it."""

    id: str
    seat: int
    point: Point | None = None
    unit: str = ""


class Die(Value, frozen=True, array_like=True):
    colour: str
    face: str  # its icons, separated by spaces, or "blank"


class Attack(Value, frozen=True):
    """The attack being resolved."""

    attacker: str
    defender: str
    kind: AttackKind
    threat: int  # from trays alone; keywords are added when hits are spent
    pool: tuple[str, ...]  # the colours of the dice to roll
    full_ranks: int = 0  # behind the front one
    partial_rank: bool = False
    flanking: bool = False
    flanked: bool = False  # by the defender, which costs the attacker its rank rerolls
    range: int = 1
    sight: tuple[Point, Point] | None = None
    plain: bool = False  # no rerolls or abilities, and only hits count
    dice: tuple[Die, ...] = ()
    extra_icons: dict[Icon, int] = {}  # added, or removed if negative
    surges_spent: int = 0
    boosts: dict[str, tuple[Boost, ...]] = {}  # by unit
    wounds: int = 0  # dealt to the defender so far
    trays_taken: int = 0
    fixed_threat: bool = False  # a card gave the threat, and nothing changes it
    in_column: bool = False  # a card has swapped the unit's ranks and files

    def icons(self, icon: Icon) -> int:
        """How many of an icon are showing and unspent."""
        rolled = sum([die.face.split().count(icon) for die in self.dice])
        spent = self.surges_spent if icon == "surge" else 0
        return max(0, rolled + self.extra_icons.get(icon, 0) - spent)


class Deed(Value, frozen=True, array_like=True):
    """A march, a melee attack on `what`, or a use of the ability `what`."""

    unit: str
    kind: Literal["march", "melee", "ability"]
    what: str = ""


class TopCard(Value, frozen=True):
    """A card of the morale deck that somebody has seen. To anyone else its `card` is empty."""

    card: str
    seen_by: tuple[int, ...] = ()
    face_up: bool = False


class Result(Value, frozen=True):
    winner: int | None  # None: level, which an event must settle (OP-12)
    scores: tuple[int, int]  # trays in the introductory battle, otherwise points
    ending: Ending


class Board(Value, frozen=True):
    setup: Setup
    units: dict[str, Unit]
    mode: Mode = "online"
    phase: Phase = "setup"
    round: int = 0
    first_player: int = 0
    ordered: tuple[int, ...] = ()  # the seats that have set their dials this round
    initiative: int | None = None  # of the latest activation this round
    last_seat: int | None = None  # whose that was
    active: str = ""  # the unit that is activating
    attacks: tuple[Attack, ...] = ()  # innermost last: a morale card can start another
    energy: tuple[str, ...] = ()  # each token's face: its runes, separated by spaces, or "blank"
    morale_discards: tuple[str, ...] = ()
    deployment: str = ""
    objective: str = ""
    deployment_chooser: int | None = None
    red_seat: int = 0
    zones: tuple[tuple[tuple[Point, ...], ...], ...] = ((), ())  # each seat's outlines
    terrain: dict[str, TerrainPiece] = {}
    markers: dict[str, Marker] = {}
    objective_tokens: tuple[int, int] = (0, 0)
    time_called: bool = False
    result: Result | None = None
    deeds: tuple[Deed, ...] = ()  # since the latest activation or phase began
    morale_top: tuple[TopCard, ...] = ()  # topmost first; the rest of the deck has no order
    overgrowth: tuple[Point, ...] = ()  # tokens that count as overgrown terrain
    held_open: bool = False  # by an amendment: the round does not end with its last activation
    held_result: Result | None = None  # by an amendment
    rules: int = RULES_VERSION  # older only while the check decides an older entry again

    def before(self, change: RuleChange) -> bool:
        """Whether to decide as the rules did until this change."""
        return self.rules < change.version

    @property
    def catalogue(self) -> Catalogue:
        return self.setup.catalogue

    @property
    def attack(self) -> Attack | None:
        return self.attacks[-1] if self.attacks else None

    def card(self, unit: Unit) -> UnitCard:
        return self.setup.catalogue.units[unit.card]

    def runes(self, rune: Rune) -> int:
        """MOD-8."""
        return sum([face.split().count(rune) for face in self.energy])

    def in_play(self, seat: int | None = None) -> list[Unit]:
        return [
            unit
            for unit in self.units.values()
            if (seat is None or unit.seat == seat) and unit.pose is not None and not unit.destroyed
        ]

    def done(self, unit: str, kind: str) -> list[str]:
        return [deed.what for deed in self.deeds if deed.unit == unit and deed.kind == kind]

    def occupant(self, piece: str) -> Unit | None:
        return next((unit for unit in self.in_play() if unit.terrain == piece), None)
