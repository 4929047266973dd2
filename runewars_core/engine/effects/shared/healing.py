"""Effects that remove wounds or bring back figures."""

from typing import ClassVar

from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Amount, PlayedCard
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.effects.shared.choices import EffectChoice
from runewars_core.engine.effects.shared.harm import figure_options, wounded_figures
from runewars_core.engine.rules import formation
from runewars_core.engine.rules.abilities.amounts import amount, so_many
from runewars_core.engine.rules.abilities.clauses import Effect
from runewars_core.engine.rules.abilities.scope import Use
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.rules.phases.rounds import regenerate
from runewars_core.engine.text import _
from runewars_core.engine.unit import Figure


class Heal(Effect, frozen=True):
    worth: ClassVar[float] = 3.5

    def possible(self, board: Board, use: Use) -> bool:
        return board.units[use.unit].wounds > 0

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(PickHealed(use, use.unit))

    def words(self, card: PlayedCard | None) -> str:
        return _("remove 1 wound from this unit")


class PickHealed(EffectChoice, frozen=True):
    unit: str

    def options(self, ref: Referee) -> list[Option]:
        return figure_options(ref, ref.unit(self.unit), wounded_figures(ref.unit(self.unit)))

    def ask(self, ref: Referee) -> Decision:
        return self.question(ref, "pick-figure", _("choose a figure."))

    def chosen(self, ref: Referee, option: Option) -> None:
        tray, index = wounded_figures(ref.unit(self.unit))[option.id]
        figures = list(tray.figures)
        figures[index] = Figure(figures[index].upgrade, figures[index].wounds - 1)
        ref.emit(ev.WoundHealed(self.unit, formation.with_figures(tray, figures), self.use.card))


class Regenerate(Effect, frozen=True):
    count: Amount

    def possible(self, board: Board, use: Use) -> bool:
        unit, count = board.units[use.unit], max(0, amount(board, self.count, use))
        return unit.in_play and formation.refilled(board, unit, count) != unit.trays

    def resolve(self, ref: Referee, use: Use) -> None:
        regenerate(ref, use.unit, amount(ref.board, self.count, use), use.card)

    def words(self, card: PlayedCard | None) -> str:
        figures = {"figures": so_many(self.count, "figures", card)}
        return _("put %(figures)s back in the empty slots of this unit's trays") % figures
