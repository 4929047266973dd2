"""Effects that make a unit act. Whoever uses the ability steers."""

from typing import ClassVar

from msgspec.structs import replace

from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import (
    ActionKind,
    Amount,
    AttackKind,
    DieColour,
    PlayedCard,
)
from runewars_core.engine.rules.abilities.amounts import amount, amount_words, so_many
from runewars_core.engine.rules.abilities.clauses import Effect
from runewars_core.engine.rules.abilities.scope import Role, Use, role_name
from runewars_core.engine.rules.abilities.stats import stat
from runewars_core.engine.rules.abilities.targets import targets
from runewars_core.engine.rules.abilities.windows import ChooseSkill, Resolving
from runewars_core.engine.rules.combat.targets import ChooseTarget, dice_of, legal_targets
from runewars_core.engine.rules.frames import Frame, Referee
from runewars_core.engine.rules.movement.collisions import Manoeuvre
from runewars_core.engine.rules.movement.marching import Move
from runewars_core.engine.rules.movement.reform import Reform
from runewars_core.engine.rules.phases.actions import action_frames, followed_up
from runewars_core.engine.text import _
from runewars_core.engine.text import gettext_noop as N_
from runewars_core.engine.unit import Unit

_ACTIONS = {
    "march": N_("have %(unit)s march at %(speed)s"),
    "shift": N_("have %(unit)s shift at %(speed)s"),
    "reform": N_("have %(unit)s reform"),
    "rally": N_("have %(unit)s rally"),
    "skill": N_("have %(unit)s use a skill"),
    "melee": N_("have %(unit)s make a melee attack"),
    "ranged": N_("have %(unit)s make a ranged attack"),
}


class Act(Effect, frozen=True):
    worth: ClassVar[float] = 3.0
    action: ActionKind
    unit: Role = "self"
    # Of a march or shift
    speed: Amount = 0
    may_turn: bool = False
    sideways: bool = False
    while_engaged: bool = False
    no_disengage: bool = False
    stays_put_in_terrain: bool = False
    # Of an attack
    against: Role | None = None
    new_target: bool = False  # one that it has not attacked in melee in this activation
    die: DieColour | None = None  # in place of its own dice
    threat: Amount | None = None
    fewer_dice: int = 0

    def _enemies(self, board: Board, unit: Unit, kind: AttackKind, use: Use) -> tuple[str, ...]:
        if self.die is None and dice_of(board, unit, kind) is None:
            return ()
        barred = board.done(unit.id, "melee") if self.new_target else ()
        named = use.who(board, self.against) if self.against else None
        enemies = legal_targets(board, unit, kind)
        return tuple([e.id for e in enemies if e.id not in barred and named in (None, e)])

    def possible(self, board: Board, use: Use) -> bool:
        unit = use.who(board, self.unit)
        if unit is None or not unit.in_play or stat(board, unit, f"cannot-{self.action}"):
            return False
        if self.action == "melee" or self.action == "ranged":
            return bool(self._enemies(board, unit, self.action, use))
        if self.action == "march" and unit.engaged and not (unit.terrain or self.while_engaged):
            return False
        if unit.terrain and (self.stays_put_in_terrain or (self.no_disengage and unit.engaged)):
            return False
        return self.action not in ("march", "shift") or amount(board, self.speed, use) > 0

    def resolve(self, ref: Referee, use: Use) -> None:
        board = ref.board
        [unit] = targets(board, self.unit, use)
        frame: Frame
        if self.action == "march" or self.action == "shift":
            skills = [f.firing.split()[0] for f in ref.stack if isinstance(f, Resolving)]
            move = Manoeuvre(
                self.action,
                amount(board, self.speed, use),
                use.seat,
                may_turn=self.may_turn,
                while_engaged=self.while_engaged,
                no_disengage=self.no_disengage,
                stays_put_in_terrain=self.stays_put_in_terrain,
                granted_by=use.unit if use.unit in skills and unit.id != use.unit else "",
            )
            frame = Move(
                unit.id, replace(move, directions=("left", "right")) if self.sideways else move
            )
        elif self.action == "reform":
            frame = Reform(unit.id, use.seat)
        elif self.action == "melee" or self.action == "ranged":
            limited = self.against or self.new_target
            frame = ChooseTarget(
                unit.id,
                self.action,
                only=self._enemies(board, unit, self.action, use) if limited else (),
                pool=(self.die,) if self.die else (),
                threat=None if self.threat is None else amount(board, self.threat, use),
                fewer_dice=self.fewer_dice,
                cause=use.card,
            )
        else:
            return ref.push(*action_frames(ref, unit.id, self.action))
        return ref.push(*followed_up(ref, unit.id, self.action, frame))

    def words(self, card: PlayedCard | None) -> str:
        speed = (
            _("speed %(speed)s")
            if self.speed == "x" or isinstance(self.speed, int)
            else _("speed [%(speed)s]")
        )
        speed %= {"speed": amount_words(self.speed, card)}
        text = _(_ACTIONS[self.action]) % {"unit": role_name(self.unit), "speed": speed}
        if self.against:
            text += " " + _("on %(unit)s") % {"unit": role_name(self.against)}
        if self.new_target:
            text += " " + _("on an enemy that it has not yet attacked in this activation")
        riders = [
            (self.may_turn, _("it may turn")),
            (self.sideways, _("sideways only")),
            (self.while_engaged, _("even while engaged")),
            (self.no_disengage, _("it cannot disengage")),
            (self.stays_put_in_terrain, _("you steer, and it cannot enter or leave terrain")),
            (self.die, _("roll only %(dice)s") % {"dice": so_many(1, self.die or "dice", card)}),
            (
                self.threat,
                _("its threat is %(number)s") % {"number": amount_words(self.threat or 0, card)},
            ),
            (
                self.fewer_dice,
                _("remove %(dice)s") % {"dice": so_many(self.fewer_dice, "dice", card)},
            ),
        ]
        notes = "; ".join([rider for applies, rider in riders if applies])
        return f"{text} ({notes})" if notes else text


class AnotherSkill(Effect, frozen=True):
    text: ClassVar[str] = N_("if you wish, use a different skill of this unit")

    def possible(self, board: Board, use: Use) -> bool:
        # Asking whether another skill is on offer would ask this again, of a skill that holds it.
        unit, cards = board.units[use.unit], board.setup.cards
        held = [cards[unit.card], *(cards[u.card] for u in unit.upgrades if u.state != "discarded")]
        skills = {f"{c.id} {a.id}" for c in held for a in c.abilities or () if a.when == "skill"}
        return unit.in_play and bool(skills - set(board.done(unit.id, "ability")))

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(ChooseSkill(use.unit, further=True))
