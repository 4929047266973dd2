"""Effects on upgrade cards."""

from runewars_core.engine import events as ev
from runewars_core.engine.abilities.clauses import Effect
from runewars_core.engine.abilities.effects.flow import EffectChoice
from runewars_core.engine.abilities.scope import Role, Use, role_name
from runewars_core.engine.abilities.targets import targets
from runewars_core.engine.board import Board
from runewars_core.engine.cards.model import PlayedCard
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.names import card_name
from runewars_core.engine.rules import formation
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.rules.losses import remove_figure_upgrade
from runewars_core.engine.text import _
from runewars_core.engine.unit import Unit


def discard(ref: Referee, unit_id: str, upgrade: str, cause: str) -> None:
    ref.emit(ev.UpgradeChanged(unit_id, upgrade, "discarded"))
    ref.push(*remove_figure_upgrade(ref, unit_id, upgrade, cause))


def _discardable(unit: Unit) -> list[str]:
    """No loss may split a unit, so a lone figure that holds it together stays (Q14)."""
    kept = [upgrade.id for upgrade in unit.upgrades if upgrade.state != "discarded"]
    holders = {key: formation.holder_of(unit, key) for key in kept}
    return [
        key
        for key, held in holders.items()
        if held is None or len(held[0].figures) > 1 or not formation.splits(unit.trays, held[0])
    ]


class DiscardThis(Effect, frozen=True):
    def possible(self, board: Board, use: Use) -> bool:
        return use.source in _discardable(board.units[use.holder])

    def resolve(self, ref: Referee, use: Use) -> None:
        discard(ref, use.holder, use.source, use.card)

    def words(self, card: PlayedCard | None) -> str:
        return _("discard this card")


class DiscardUpgrade(Effect, frozen=True):
    off: Role = "self"

    def possible(self, board: Board, use: Use) -> bool:
        return any(_discardable(unit) for unit in targets(board, self.off, use))

    def resolve(self, ref: Referee, use: Use) -> None:
        [unit] = targets(ref.board, self.off, use)
        ref.push(PickDiscard(use, unit.id, tuple(_discardable(unit))))

    def words(self, card: PlayedCard | None) -> str:
        text = _("choose an upgrade of %(unit)s and discard it, with its figure if it has one")
        return text % {"unit": role_name(self.off)}


class PickDiscard(EffectChoice, frozen=True):
    unit: str
    upgrades: tuple[str, ...]

    def options(self, ref: Referee) -> list[Option]:
        return [Option(key, card_name(ref.board, key), card=key) for key in self.upgrades]

    def ask(self, ref: Referee) -> Decision:
        prompt = _("which upgrade does %(unit)s discard?") % {"unit": ref.name(self.unit)}
        return self.question(ref, "pick-upgrade", prompt)

    def chosen(self, ref: Referee, option: Option) -> None:
        discard(ref, self.unit, option.id, self.use.card)
