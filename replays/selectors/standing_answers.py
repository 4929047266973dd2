"""A player's own standing answers, and what was answered for them. Nobody else may read these."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from replays import store
from replays.access import Access
from replays.models import Seat
from runewars_core.engine import commands as cmd
from runewars_core.engine.decisions import Decision
from runewars_core.engine.game import Game
from runewars_core.engine.history import log
from runewars_core.engine.rulebook.names import unit_name
from runewars_core.engine.rules.movement.reform import turn_label
from runewars_core.engine.standing.defaults import OptionalAbility, optional_abilities
from runewars_core.engine.standing.model import CardRule, Defaults
from runewars_core.site.refusals import Conflict, Forbidden


class AnswerGiven(Struct):
    sequence: int
    round: int  # 0 in set-up
    unit: str  # the name of the one that was acting
    question: str
    answer: str


def has_standing_answers(access: Access) -> bool:
    """Someone who plays both sides is never away, unless they say which they are."""
    game = access.game
    one_seat = len(access.seats) == 1 or access.chosen is not None
    return one_seat and not (game.at_table or game.uploaded)


def own_seat(access: Access) -> Seat:
    if not access.seats:
        raise Forbidden(_("Only a player may see or change their standing answers."))
    if not has_standing_answers(access) or access.seat is None:
        raise Conflict(_("Standing answers are for one side of an online game."))
    return access.game.seat(access.seat)


def own_abilities(access: Access) -> dict[str, OptionalAbility]:
    return optional_abilities(store.load(access.game).board, own_seat(access).number)


def own_defaults(access: Access) -> Defaults:
    """With the abilities that the player has said never to be asked about."""
    seat = own_seat(access)
    defaults = seat.standing_answers.defaults
    never: dict[str, CardRule] = {t: "decline" for t in own_abilities(access) if t in seat.muted}
    return replace(defaults, cards=defaults.cards | never)


def answers_given(access: Access) -> list[AnswerGiven]:
    """Oldest first, in the reader's language, and without those that were taken back."""
    return list(_answers(store.load(access.game), own_seat(access).answered_for))


def _answers(battle: Game, sequences: list[int]) -> Iterator[AnswerGiven]:
    kept = {entry.sequence for entry in log.not_undone(battle.entries)}
    before = battle.at(1)
    for sequence in sorted(kept.intersection(sequences)):
        before = before.extended(battle.entries[len(before.entries) : sequence - 1])
        board, command = before.board, battle.entries[sequence - 1].command
        for decision in before.decisions[:1]:  # An upgrade may have left it unreadable.
            unit = unit_name(board, board.active) if board.active else ""
            answer = _in_words(before, decision, command)
            yield AnswerGiven(sequence, board.round, unit, decision.prompt, answer)


def _in_words(before: Game, decision: Decision, command: cmd.AnyCommand | None) -> str:
    if isinstance(command, cmd.Place):
        pose = before.board.units[decision.unit].pose
        return turn_label(command.pose.facing - pose.facing) if pose else _("Where you planned")
    taken = getattr(command, "options", None) or [getattr(command, "option", "")]
    return ", ".join(o.label for o in decision.options if o.id in taken) or _("None")
