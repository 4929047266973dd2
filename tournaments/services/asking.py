"""Asking before a change gives or takes what its sender may not expect: a rematch, a bye, a win.

A service makes its change, sees what came of it, and calls `ask`. The refusal rolls the change
back, so the question describes exactly what a yes will do.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from runewars_core.site.refusals import Conflict


class Unconfirmed(Conflict):
    """Nothing was changed. `details["confirm_with"]` names the fields that say yes."""

    code = "unconfirmed"


@dataclass(frozen=True)
class Consequence:
    text: str
    rule: str
    flag: str = "confirm"


def ask(consequences: Sequence[Consequence], **answers: bool) -> None:
    """Refuse, unless each consequence's flag is among the `answers` that are true."""
    if unasked := [each for each in consequences if not answers[each.flag]]:
        raise Unconfirmed(
            " ".join([*(each.text for each in unasked), _("Go ahead?")]),
            rule=unasked[0].rule,
            details={"confirm_with": sorted({each.flag for each in unasked})},
        )
