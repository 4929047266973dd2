"""Effects that make a unit act. Whoever uses the ability steers."""

from msgspec.structs import replace

from runewars_core.engine.abilities.amounts import amount, amount_words
from runewars_core.engine.abilities.clauses import Effect
from runewars_core.engine.abilities.scope import Role, Use, role_name
from runewars_core.engine.abilities.targets import targets
from runewars_core.engine.board import Attack, Board
from runewars_core.engine.cards.model import ActionKind, Amount, PlayedCard
from runewars_core.engine.names import word
from runewars_core.engine.rules.actions import action_frames, followed_up
from runewars_core.engine.rules.attack import begin_attack
from runewars_core.engine.rules.collisions import Manoeuvre
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.rules.movement import Move
from runewars_core.engine.rules.reform import Reform
from runewars_core.engine.rules.targets import dice_of, legal_targets
from runewars_core.engine.text import _


class Act(Effect, frozen=True):
    action: ActionKind
    unit: Role = "self"
    speed: Amount = 0
    may_turn: bool = False
    while_engaged: bool = False
    no_disengage: bool = False
    stays_put_in_terrain: bool = False

    def possible(self, board: Board, use: Use) -> bool:
        for unit in targets(board, self.unit, use):
            if self.action == "melee" or self.action == "ranged":
                armed = dice_of(board, unit, self.action) is not None
                return armed and bool(legal_targets(board, unit, self.action))
            if self.action == "march" and unit.engaged and not (unit.terrain or self.while_engaged):
                return False
            return self.action not in ("march", "shift") or amount(board, self.speed, use) > 0
        return False

    def resolve(self, ref: Referee, use: Use) -> None:
        [unit] = targets(ref.board, self.unit, use)
        if self.action == "march" or self.action == "shift":
            move = replace(
                Manoeuvre(self.action, amount(ref.board, self.speed, use), use.seat),
                may_turn=self.may_turn,
                while_engaged=self.while_engaged,
                no_disengage=self.no_disengage,
                stays_put_in_terrain=self.stays_put_in_terrain,
            )
            ref.push(*followed_up(ref, unit.id, self.action, Move(unit.id, move)))
        elif self.action == "reform":
            ref.push(*followed_up(ref, unit.id, self.action, Reform(unit.id, use.seat)))
        else:
            ref.push(*action_frames(ref, unit.id, self.action))

    def words(self, card: PlayedCard | None) -> str:
        action = word(self.action)
        if self.action in ("march", "shift"):
            action = f"{action} {amount_words(self.speed, card)}"
        riders = [
            (self.may_turn, _("turning if you wish")),
            (self.while_engaged, _("even while engaged")),
            (self.no_disengage, _("without disengaging")),
            (self.stays_put_in_terrain, _("without entering or leaving terrain")),
        ]
        text = _("%(unit)s performs an action (%(action)s)")
        action = ", ".join([action, *(rider for applies, rider in riders if applies)])
        return text % {"unit": role_name(self.unit), "action": action}


class AttackItself(Effect, frozen=True):
    def possible(self, board: Board, use: Use) -> bool:
        unit = board.units[use.unit]
        return unit.in_play and bool(dice_of(board, unit, "melee"))

    def resolve(self, ref: Referee, use: Use) -> None:
        unit = ref.unit(use.unit)
        pool = dice_of(ref.board, unit, "melee") or ()
        begin_attack(ref, Attack(unit.id, unit.id, "melee", unit.width, pool, plain=True))

    def words(self, card: PlayedCard | None) -> str:
        return _("this unit attacks itself in melee by its front, with no rerolls and hits alone")
