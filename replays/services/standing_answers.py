"""Leaving standing answers, and taking them back."""

from django.db import transaction
from django.utils.translation import gettext as _
from msgspec import to_builtins
from msgspec.structs import replace

from replays import store
from replays.access import Access
from replays.models import Seat
from replays.models.game import ACTIVATE
from replays.selectors.standing_answers import own_seat
from replays.services.locking import lock
from replays.services.playing import carry_on
from runewars_core.engine import commands as cmd
from runewars_core.engine.decide import decide
from runewars_core.engine.errors import Stale
from runewars_core.engine.game import Game
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.rules.phases.rounds import dialled
from runewars_core.engine.standing import Defaults, Plans, Spot
from runewars_core.engine.standing.defaults import optional_abilities
from runewars_core.engine.standing.deployment import rehearsal, still_to_deploy
from runewars_core.engine.standing.model import NEAREST
from runewars_core.site.refusals import Conflict, Invalid


def leave_answers(
    *,
    access: Access,
    defaults: Defaults | None = None,
    plans: Plans | None = None,
    deployment: tuple[Spot, ...] | None = None,
) -> None:
    """Replace each part that is given. The opponent hears nothing unless the game then moves on."""
    game, number = access.game, own_seat(access).number
    with transaction.atomic():
        lock(game)
        if game.finished:
            raise Conflict(_("The game is over."))
        seat, battle = Seat.objects.get(game=game, number=number), store.load(game)
        standing = seat.standing_answers
        if defaults is not None:
            known = optional_abilities(battle.board, number)
            if unknown := defaults.cards.keys() - known.keys():
                message = _("Your army has no optional ability “%(name)s”.")
                raise Invalid(message % {"name": min(unknown)}, field="defaults.cards")
            # The defaults now speak for these, so that there is one place to look.
            seat.muted = sorted(set(seat.muted) - {ACTIVATE, *known})
            standing = replace(standing, defaults=defaults)
        if plans is not None:
            _check_plans(battle, number, plans)
            standing = replace(standing, plans=plans)
        if deployment is not None:
            standing = replace(standing, deployment=_legal_spots(battle, number, deployment))
        seat.standing = to_builtins(standing)
        seat.save(update_fields=["standing", "muted"])
    game.forget_seats()
    carry_on(access)


def _check_plans(battle: Game, seat: int, plans: Plans) -> None:
    board = battle.board
    if plans != Plans() and plans.round != board.round:
        message = _("These plans are for round %(meant)d, but the game is in round %(now)d.")
        raise Stale("GAME-8", message % {"meant": plans.round, "now": board.round})
    _require_units(battle, seat, {*plans.units, *plans.first}, "plans")
    for key, plan in plans.units.items():
        dialled(Referee(board), board.units[key], plan.dials)
        _require_units(battle, 1 - seat, {plan.target, plan.face} - {"", NEAREST}, "plans")


def _require_units(battle: Game, seat: int, named: set[str], field: str) -> None:
    if unknown := named - {unit.id for unit in battle.board.units.values() if unit.seat == seat}:
        message = _("Player %(number)d has no unit “%(unit)s”.")
        raise Invalid(message % {"number": seat + 1, "unit": min(unknown)}, field=field)


def _legal_spots(battle: Game, seat: int, spots: tuple[Spot, ...]) -> tuple[Spot, ...]:
    """A unit that has gone down meanwhile is left out."""
    _require_units(battle, seat, {spot.unit for spot in spots}, "deployment")
    waiting = still_to_deploy(battle, seat)
    legal: list[Spot] = []
    for spot in {spot.unit: spot for spot in spots}.values():
        if spot.unit in waiting or battle.board.units[spot.unit].pose is None:
            decide(rehearsal(battle, seat, legal, spot.unit), seat, cmd.Place("0", spot.pose))
            legal.append(spot)
    return tuple(legal)
