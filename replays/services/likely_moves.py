"""Accepting a round's likely moves, which amends its checkpoint."""

from collections.abc import Callable, Sequence
from typing import Annotated
from uuid import UUID

from django.utils.translation import gettext as _
from msgspec import Meta, Struct
from msgspec.structs import replace

from replays.access import Access
from replays.selectors import likely_moves_of, round_of
from replays.services.amending import amend
from replays.services.playing import require_player
from runewars_core.engine import commands as cmd
from runewars_core.engine.board import Board
from runewars_core.engine.inferred import InferredMoves
from runewars_core.engine.present.likely_round import candidates, offer_id
from runewars_core.engine.rulebook.names import unit_name
from runewars_core.engine.tabletop.mending import Correct
from runewars_core.engine.unit import Order
from runewars_core.site.refusals import Conflict, Invalid


class RememberedDials(Struct):
    action: cmd.Count
    modifier: cmd.Count | None = None


class LikelyChoice(Struct):
    unit: str
    offer: str  # empty takes back what was accepted
    dials: RememberedDials | None = None  # in place of the offer's likely order


class LikelyChoices(Struct):
    choices: Annotated[list[LikelyChoice], Meta(max_length=300)]


def accept_likely_moves(
    *,
    access: Access,
    key: UUID,
    number: int,
    choices: Sequence[LikelyChoice],
    before_inferring: Callable[[], None],
) -> None:
    """All of the choices or none. What is already so appends nothing."""
    require_player(access)
    played = round_of(access, number)
    if played is None or not isinstance(played.entry.command, cmd.Checkpoint):
        raise _out_of_date()
    offered = candidates(played, likely_moves_of(played, before_inferring))
    accepted = played.accepted
    for choice in choices:
        offers = {offer_id(each): each for each in offered.get(choice.unit, ())}
        if choice.offer in offers:
            accepted[choice.unit] = _with_dials(played.before, offers[choice.offer], choice.dials)
        elif choice.offer:
            raise _out_of_date()
        else:
            accepted.pop(choice.unit, None)
    if accepted != played.accepted:
        in_order = tuple([accepted[unit] for unit in offered if unit in accepted])
        checkpoint = replace(played.entry.command, inferred=in_order)
        edit = Correct(played.entry.sequence, (checkpoint,))
        amend(access=access, key=key, edit=edit, seen=access.game.length)


def _out_of_date() -> Conflict:
    return Conflict(_("The game has changed since, so these are no longer its likely moves."))


def _with_dials(
    board: Board, inferred: InferredMoves, dials: RememberedDials | None
) -> InferredMoves:
    if dials is None:
        return inferred
    card = board.card(board.units[inferred.unit])
    try:
        modifier = None if dials.modifier is None else (card.modifiers or ())[dials.modifier]
        return replace(inferred, order=Order((card.actions or ())[dials.action], modifier))
    except IndexError:
        message = _("The dials of %(unit)s have no such setting.")
        raise Invalid(message % {"unit": unit_name(board, inferred.unit)}) from None
