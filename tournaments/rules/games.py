"""Players and confirmed results, as scoring, ranking and pairing see them."""

import secrets
from enum import StrEnum

from runewars_core.engine.text import _
from runewars_core.engine.value import Value

HIGHEST_LOT = 2**31 - 1


class Ending(StrEnum):
    PLAYED = "played"
    TIME = "time"
    DESTROYED = "destroyed"
    CONCESSION = "concession"
    NO_SHOW = "no-show"
    BYE = "bye"
    ABSENT = "absent"
    DRAW = "draw"  # only in an event that was imported with draws
    VOID = "void"  # only in a league: a fixture that counts for nobody

    @property
    def label(self) -> str:
        return {
            Ending.PLAYED: _("Played to the end"),
            Ending.TIME: _("Time called"),
            Ending.DESTROYED: _("Army destroyed"),
            Ending.CONCESSION: _("Concession"),
            Ending.NO_SHOW: _("No-show"),
            Ending.BYE: _("Bye"),
            Ending.ABSENT: _("Unpaired loss"),
            Ending.DRAW: _("Drawn"),
            Ending.VOID: _("Called off"),
        }[self]


#: The endings in which two armies met, and so the ones that have scores and an opponent.
FOUGHT = frozenset({Ending.PLAYED, Ending.TIME, Ending.DESTROYED, Ending.CONCESSION, Ending.DRAW})


class Stage(StrEnum):
    SWISS = "swiss"
    CUT = "cut"

    @property
    def label(self) -> str:
        return _("Swiss") if self is Stage.SWISS else _("Elimination")


class Status(StrEnum):
    ACTIVE = "active"
    DROPPED = "dropped"
    DISQUALIFIED = "disqualified"

    @property
    def label(self) -> str:
        return {
            Status.ACTIVE: _("Playing"),
            Status.DROPPED: _("Dropped"),
            Status.DISQUALIFIED: _("Disqualified"),
        }[self]


class Player(Value, frozen=True):
    """`lot` is the last tiebreak: drawn once, stored, and the lower one ranks first (OP-18)."""

    id: str
    name: str
    lot: int = 0
    club: str = ""
    status: Status = Status.ACTIVE
    pool: int = 0  # from 1, in a league that has pools


class TableResult(Value, frozen=True):
    """One confirmed result. Scores are final: a conceder's army is already taken off (OP-7).

    A bye or an unpaired loss has no `b`. `ABSENT` with a `b` means that neither player came.
    `winner` is a player's id, and is needed only when the scores don't tell.
    """

    round: int
    a: str
    b: str | None = None
    score_a: int = 0
    score_b: int = 0
    ending: Ending = Ending.PLAYED
    winner: str | None = None
    stage: Stage = Stage.SWISS
    table: int = 0

    @property
    def players(self) -> tuple[str, ...]:
        return (self.a,) if self.b is None else (self.a, self.b)


def draw_lot() -> int:
    return 1 + secrets.randbelow(HIGHEST_LOT)
