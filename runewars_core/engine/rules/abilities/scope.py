"""Who is who while an ability resolves."""

from typing import Literal

from runewars_core.engine.board import Board
from runewars_core.engine.text import _, gettext_noop
from runewars_core.engine.unit import Unit
from runewars_core.engine.value import Value

Role = Literal["self", "subject", "other", "it", "attacker", "defender"]
ROLES = {
    "self": gettext_noop("this unit"),
    "subject": gettext_noop("that unit"),
    "other": gettext_noop("that enemy"),
    "it": gettext_noop("the chosen unit"),
    "attacker": gettext_noop("the attacker"),
    "defender": gettext_noop("the defender"),
}


class Use(Value, frozen=True):
    """One use of an ability."""

    unit: str  # "self"
    source: str  # the card, or the upgrade's id on its unit
    seat: int  # who makes its choices
    subject: str = ""  # the unit that the window is about
    other: str = ""  # that unit's counterpart: the enemy it attacks, hits or is hurt by
    amount: int = 0  # the window's number, such as the wounds taken
    detail: str = ""  # the window's word, such as the kind of action
    it: str = ""  # the unit last picked
    x: int = 0  # the number last picked, rolled or paid
    token: str = ""  # the token last picked
    lender: str = ""  # the unit that holds the card, when the ability is borrowed
    rolled: str = ""  # the icons of the ability's own roll, separated by spaces

    @property
    def card(self) -> str:
        return self.source.partition("#")[0]

    @property
    def holder(self) -> str:
        return self.lender or self.unit

    def who(self, board: Board, role: str) -> Unit | None:
        if role == "self":
            key = self.unit
        elif role in ("attacker", "defender"):
            key = getattr(board.attacks[-1], role) if board.attacks else ""
        else:
            key = getattr(self, role)
        return board.units.get(key)


def role_name(role: str) -> str:
    return _(ROLES[role])


def relative(statement: str, role: str) -> str:
    """ "The chosen unit is engaged" as "that is engaged". Empty if it starts otherwise."""
    name = role_name(role)
    if not statement.startswith(name):
        return ""
    rest = statement.replace(f"{name} ", "")
    return _("that %(statement)s") % {"statement": rest}
