"""The effects that only a morale card has. The deck is in `catalogue/data/morale.toml`."""

from typing import ClassVar

from runewars_core.engine.board import Attack, Board
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.rules import formation
from runewars_core.engine.rules.abilities.clauses import Effect
from runewars_core.engine.rules.abilities.scope import Use
from runewars_core.engine.rules.combat.attack import begin_attack
from runewars_core.engine.rules.combat.losses import Reconfigure, empty_tray, tray_options
from runewars_core.engine.rules.combat.targets import dice_of
from runewars_core.engine.rules.frames import Choice, Referee
from runewars_core.engine.text import _
from runewars_core.engine.text import gettext_noop as N_


# Betrayal
class AttackItself(Effect, frozen=True):
    text: ClassVar[str] = N_(
        "have this unit attack itself in melee by its front edge (no rerolls; only hits count)"
    )
    worth: ClassVar[float] = -6.0

    def possible(self, board: Board, use: Use) -> bool:
        unit = board.units[use.unit]
        return unit.in_play and bool(dice_of(board, unit, "melee"))

    def resolve(self, ref: Referee, use: Use) -> None:
        unit = ref.unit(use.unit)
        pool = dice_of(ref.board, unit, "melee") or ()
        begin_attack(ref, Attack(unit.id, unit.id, "melee", unit.width, pool, plain=True))


# Loss of Faith
class RemoveTray(Effect, frozen=True):
    text: ClassVar[str] = N_("remove a tray, of its owner's choice, from this unit's last rank")
    worth: ClassVar[float] = -7.0

    def possible(self, board: Board, use: Use) -> bool:
        unit = board.units[use.unit]
        return unit.in_play and len(formation.manned(unit.trays)) > 1

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(GiveUpTray(use.unit, use.card))


class GiveUpTray(Choice, frozen=True):
    rule: ClassVar[str] = "MOR-3"
    unit: str
    cause: str

    def options(self, ref: Referee) -> list[Option]:
        unit = ref.unit(self.unit)
        trays = sorted(formation.exposed_trays(unit.trays), key=lambda tray: len(tray.figures))
        return tray_options(unit, trays)

    def ask(self, ref: Referee) -> Decision:
        prompt = _("Which tray does %(unit)s lose?") % {"unit": ref.name(self.unit)}
        return self.decision(ref, "lose-tray", prompt, propose=True)

    def chosen(self, ref: Referee, option: Option) -> None:
        assert option.tray is not None
        ref.push(Reconfigure(self.unit))
        empty_tray(ref, self.unit, option.tray, self.cause)
