"""What the playing page says of the pace, of Undo, and of a player's own standing answers."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Struct

from replays import store
from replays.access import Access
from replays.models import Pace
from replays.selectors.standing_answers import has_standing_answers, own_seat
from replays.selectors.watching import move_due
from runewars_core.engine import view
from runewars_core.engine.history.log import not_undone
from runewars_core.engine.history.undo import undo_is_free, withdrawal_point
from runewars_core.engine.present.narration import Line, narrate
from runewars_core.engine.standing import Defaults, Plans, Spot
from runewars_core.engine.standing.deployment import still_to_deploy
from runewars_core.engine.standing.plans import may_curve, skills_of


class PaceShown(Struct):
    label: str
    slow: bool
    seat: int | None  # whose time is running
    seconds: int  # of it that are left


class UndoShown(Struct):
    to: int
    lines: list[Line]  # what it takes back
    asks: bool  # the opponent must agree
    withdraws: bool  # all that goes is the player's own request, which still waits


class StandingShown(Struct):
    has_defaults: bool
    activates: bool
    plans: Plans
    deployment: Sequence[Spot]
    undeployed: list[str]
    skills: dict[str, dict[str, str]]  # by unit, then by topic: the card's name
    may_curve: list[str]
    answered: int  # for the player, since they last answered in person


def pace_shown(access: Access) -> PaceShown | None:
    """Only where one person can keep another waiting."""
    game = access.game
    opposed = not any(seat.bot for seat in game.both_seats) and len(access.seats) < 2
    if game.at_table or game.finished or not opposed or not (access.seats or access.judge):
        return None
    label, slow = str(Pace(game.pace).label), game.pace != Pace.LIVE
    if (due := move_due(access)) is None:
        return PaceShown(label, slow, None, 0)
    late = next(d.seat for d in store.load(game).decisions if not d.answered)
    return PaceShown(label, slow, late, max(0, int((due - timezone.now()).total_seconds())))


def undo_shown(access: Access, entries: Sequence[view.SeenEntry], to: int) -> UndoShown | None:
    """`entries` are those stored, as the visitor sees them."""
    if not to:
        return None
    game, seat = access.game, access.seat
    stored = store.load(game).entries
    passages = narrate(entries, game.names, since=to)
    lines = [line for passage in passages if not passage.undone for line in passage.lines]
    told = [line for line in lines if line.weight not in ("minor", "override")] or lines
    free = game.at_table or seat is None or undo_is_free(stored, seat, to)
    withdraws = seat is not None and to == withdrawal_point(stored, seat)
    return UndoShown(to, told or [Line(_("The last answer"), "plain")], not free, withdraws)


def standing_shown(access: Access) -> StandingShown | None:
    if not has_standing_answers(access) or access.game.finished:
        return None
    seat, battle = own_seat(access), store.load(access.game)
    standing, board = seat.standing_answers, battle.board
    undeployed, answered = still_to_deploy(battle, seat.number), 0
    if seat.answered_for:
        stored = access.game.entries.filter(sequence__lte=len(battle.entries))
        sent = stored.exclude(key=None).values_list("sequence", flat=True)
        last = max([n for n in sent if battle.entries[n - 1].seat == seat.number], default=0)
        kept = {entry.sequence for entry in not_undone(battle.entries)}
        answered = len([n for n in seat.answered_for if n > last and n in kept])
    return StandingShown(
        has_defaults=standing.defaults != Defaults(),
        activates=standing.defaults.activate,
        plans=standing.plans if standing.plans.round == board.round else Plans(board.round),
        deployment=[spot for spot in standing.deployment if spot.unit in undeployed],
        undeployed=undeployed,
        skills={unit.id: skills_of(board, unit) for unit in board.in_play(seat.number)},
        may_curve=[unit.id for unit in board.in_play(seat.number) if may_curve(board, unit)],
        answered=answered,
    )
