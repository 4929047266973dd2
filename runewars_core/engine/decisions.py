"""The questions that the engine asks. Whoever answers them needs to know no rule.

`form` says which control fits and which command answers:

| form | command |
|---|---|
| choice | `Choose` one option |
| many | `ChooseMany`, from `least` to `most` options |
| place | `Place` within `region`, or `Choose` one of the options, which are legal samples |
| orders | `SetOrders` for the units in the options |
| reveal | `Reveal` one of the units in the options, or `Choose` to end the round |
| chance | `Draw`: `Chance.sample` on the server, or typed in by a recorder |
"""

from random import Random
from typing import Literal

from runewars_core.engine.board import Die
from runewars_core.engine.commands import Adjust, AnyCommand, Choose, ChooseMany, Undo
from runewars_core.engine.geometry import Cell, Edge, Point, Pose, Template
from runewars_core.engine.value import Value

Form = Literal["choice", "many", "place", "orders", "reveal", "chance"]


class Option(Value, frozen=True):
    """One answer. The fields after `label` say what on the board it stands for."""

    id: str
    label: str
    unit: str = ""
    tray: Cell | None = None
    pose: Pose | None = None  # where the decision's unit, piece or token would end
    template: Template | None = None
    fraction: float = 1.0
    terrain: str = ""
    card: str = ""
    die: Die | None = None  # with an empty face, a die not yet rolled
    token: str = ""
    count: int | None = None
    detail: str = ""  # an ability's id, or a face
    hint: str = ""  # a sentence that explains it
    minor: bool = False  # legal but seldom wanted: keep it behind "more"
    overrules: str = ""  # in person: the rule that this answer sets aside


class Region(Value, frozen=True):
    """Where something may be placed. The engine has the last word on each pose."""

    what: Literal["unit", "terrain", "token"]
    card: str = ""  # of the terrain
    # Polygons, each an outline followed by its holes. All of the thing must lie inside.
    within: tuple[tuple[tuple[Point, ...], ...], ...] = ()
    pivot: Point | None = None  # it may only turn on this point
    against: str = ""  # it must touch this piece or unit, by one of `edges`
    edges: tuple[Edge, ...] = ()


class Source(Value, frozen=True):
    """A die, a token or a deck: its equally likely values, and how many to take."""

    name: str  # a die's colour, "energy", "coin", or the deck's name
    values: tuple[str, ...]
    count: int = 1  # taken without putting back


class Chance(Value, frozen=True):
    sources: tuple[Source, ...]

    def sample(self, rng: Random) -> tuple[str, ...]:
        return tuple(v for source in self.sources for v in rng.sample(source.values, source.count))


class Decision(Value, frozen=True, kw_only=True):
    id: str = ""
    seat: int
    kind: str
    form: Form = "choice"
    rule: str
    prompt: str
    unit: str = ""
    options: tuple[Option, ...] = ()
    least: int = 1
    most: int = 1
    region: Region | None = None
    chance: Chance | None = None
    # The options that the engine proposes. For an optional effect, that is to decline it.
    default: tuple[str, ...] | None = None
    # Names an optional effect that a player may tell the site always to decline.
    topic: str = ""
    request: Adjust | Undo | None = None  # what the opponent is asked to agree to
    answered: bool = False  # orders stay open for revising until both players are done

    def default_answer(self) -> AnyCommand | None:
        if self.default is None:
            return None
        if self.form == "many":
            return ChooseMany(self.id, self.default)
        return Choose(self.id, self.default[0])
