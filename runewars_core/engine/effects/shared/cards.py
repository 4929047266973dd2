"""Effects on upgrade and condition cards."""

from typing import ClassVar

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Amount, PlayedCard
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.effects.shared.choices import EffectChoice
from runewars_core.engine.rulebook.names import card_name
from runewars_core.engine.rules import formation
from runewars_core.engine.rules.abilities.amounts import amount, so_many
from runewars_core.engine.rules.abilities.clauses import Effect
from runewars_core.engine.rules.abilities.nouns import cited
from runewars_core.engine.rules.abilities.scope import Role, Use, role_name
from runewars_core.engine.rules.abilities.targets import targets
from runewars_core.engine.rules.abilities.windows import window
from runewars_core.engine.rules.combat import tokens
from runewars_core.engine.rules.combat.losses import remove_figure_upgrade
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.text import _
from runewars_core.engine.text import gettext_noop as N_
from runewars_core.engine.unit import Unit, Upgrade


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


def this_upgrade(board: Board, use: Use) -> Upgrade:
    """The upgrade whose ability this is. Any other kind of card counts as a discarded one."""
    return board.units[use.holder].upgrade(use.source) or Upgrade(use.source, "discarded")


class DiscardThis(Effect, frozen=True):
    text: ClassVar[str] = N_("discard this card")
    worth: ClassVar[float] = 0.0

    def possible(self, board: Board, use: Use) -> bool:
        return use.source in _discardable(board.units[use.holder])

    def resolve(self, ref: Referee, use: Use) -> None:
        discard(ref, use.holder, use.source, use.card)


class ExhaustThis(Effect, frozen=True):
    text: ClassVar[str] = N_("exhaust this card")
    worth: ClassVar[float] = 0.0

    def possible(self, board: Board, use: Use) -> bool:
        return this_upgrade(board, use).state == "ready"

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.emit(ev.UpgradeChanged(use.holder, use.source, "exhausted"))


class ReadyThis(Effect, frozen=True):
    text: ClassVar[str] = N_("ready this card")

    def possible(self, board: Board, use: Use) -> bool:
        return this_upgrade(board, use).state == "exhausted"

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.emit(ev.UpgradeChanged(use.holder, use.source, "ready"))


class DiscardUpgrade(Effect, frozen=True):
    worth: ClassVar[float] = -4.0
    off: Role = "self"
    figures: bool = True  # whether a figure upgrade may be picked
    artifact: bool = False
    card: str = ""

    def _choices(self, board: Board, use: Use) -> list[str]:
        keys = [key for unit in targets(board, self.off, use) for key in _discardable(unit)]
        cards = {key: board.catalogue.upgrades[key.partition("#")[0]] for key in keys}
        return [
            key
            for key, card in cards.items()
            if (self.figures or card.figure is None)
            and (not self.artifact or "artifact" in card.slots)
            and self.card in ("", card.id)
        ]

    def possible(self, board: Board, use: Use) -> bool:
        return bool(self._choices(board, use))

    def resolve(self, ref: Referee, use: Use) -> None:
        [unit] = targets(ref.board, self.off, use)
        ref.push(PickDiscard(use, unit.id, tuple(self._choices(ref.board, use))))

    def words(self, card: PlayedCard | None) -> str:
        what = _("1 upgrade (with its figure, if it has one)")
        if self.card:
            what = cited(self.card)
        elif self.artifact:
            what = _("1 artifact")
        elif not self.figures:
            what = _("1 upgrade that has no figure")
        return _("discard %(what)s from %(unit)s") % {"what": what, "unit": role_name(self.off)}


class PickDiscard(EffectChoice, frozen=True):
    unit: str
    upgrades: tuple[str, ...]

    def options(self, ref: Referee) -> list[Option]:
        return [Option(key, card_name(ref.board, key), card=key) for key in self.upgrades]

    def ask(self, ref: Referee) -> Decision:
        prompt = _("which upgrade does %(unit)s discard?") % {"unit": ref.name(self.unit)}
        return replace(self.question(ref, "pick-upgrade", prompt), unit=self.unit)

    def chosen(self, ref: Referee, option: Option) -> None:
        discard(ref, self.unit, option.id, self.use.card)


def copies(board: Board, use: Use, state: str) -> tuple[tuple[str, str], ...]:
    units = board.in_play(board.units[use.unit].seat)
    held = [(unit, upgrade) for unit in units for upgrade in unit.upgrades]
    return tuple([(u.id, up.id) for u, up in held if (up.card, up.state) == (use.card, state)])


def card_options(ref: Referee, cards: tuple[tuple[str, str], ...]) -> list[Option]:
    return [
        Option(f"{unit} {key}", f"{card_name(ref.board, key)} ({ref.name(unit)})", unit, card=key)
        for unit, key in cards
    ]


class ReadyUpgrade(Effect, frozen=True):
    on: Role = "self"
    copy: bool = False  # a copy of this card, on any other unit of the army

    def _choices(self, board: Board, use: Use) -> tuple[tuple[str, str], ...]:
        if self.copy:
            return tuple([held for held in copies(board, use, "exhausted") if held[0] != use.unit])
        units = targets(board, self.on, use)
        return tuple([(unit.id, key) for unit in units for key in tokens.readiable(board, unit)])

    def possible(self, board: Board, use: Use) -> bool:
        return bool(self._choices(board, use))

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(PickReady(use, self._choices(ref.board, use)))

    def words(self, card: PlayedCard | None) -> str:
        if self.copy:
            return _("ready another copy of this card in your army")
        return _("ready 1 upgrade of %(unit)s") % {"unit": role_name(self.on)}


class PickReady(EffectChoice, frozen=True):
    asks: ClassVar = "ready-upgrade", N_("which card do you ready?")
    cards: tuple[tuple[str, str], ...]

    def options(self, ref: Referee) -> list[Option]:
        return card_options(ref, self.cards)

    def chosen(self, ref: Referee, option: Option) -> None:
        ref.emit(ev.UpgradeChanged(option.unit, option.card, "ready"))


class AddCounters(Effect, frozen=True):
    orderless: ClassVar[bool] = True
    count: Amount = 1
    most: int | None = None
    banes: bool = False  # they are banes of the chosen kind

    def _total(self, board: Board, use: Use) -> int:
        total = this_upgrade(board, use).counters + amount(board, self.count, use)
        return total if self.most is None else min(total, self.most)

    def possible(self, board: Board, use: Use) -> bool:
        held = this_upgrade(board, use)
        return held.state != "discarded" and self._total(board, use) > held.counters

    def resolve(self, ref: Referee, use: Use) -> None:
        token = use.token if self.banes else ""
        ref.emit(ev.CountersChanged(use.holder, use.source, self._total(ref.board, use), token))

    def words(self, card: PlayedCard | None) -> str:
        things = so_many(self.count, "chosen" if self.banes else "counters", card)
        text = _("put %(things)s on this card") % {"things": things}
        return (
            text + " " + _("(it holds at most %(most)d)") % {"most": self.most}
            if self.most
            else text
        )


class SpendCounter(Effect, frozen=True):
    text: ClassVar[str] = N_("remove 1 counter from this card")
    worth: ClassVar[float] = 0.0

    def possible(self, board: Board, use: Use) -> bool:
        return this_upgrade(board, use).counters > 0

    def resolve(self, ref: Referee, use: Use) -> None:
        held = this_upgrade(ref.board, use)
        ref.emit(ev.CountersChanged(use.holder, use.source, held.counters - 1, held.token))


class Attach(Effect, frozen=True):
    """A unique condition leaves whichever unit had it."""

    condition: str
    to: Role = "self"

    def possible(self, board: Board, use: Use) -> bool:
        free = any(self.condition not in unit.conditions for unit in targets(board, self.to, use))
        return free and self.condition in board.catalogue.conditions

    def resolve(self, ref: Referee, use: Use) -> None:
        [unit] = targets(ref.board, self.to, use)
        if ref.board.catalogue.conditions[self.condition].unique:
            for holder in ref.board.units.values():
                if self.condition in holder.conditions:
                    ref.emit(ev.ConditionChanged(holder.id, self.condition, False))
        ref.emit(ev.ConditionChanged(unit.id, self.condition, True))
        ref.push(*window(ref, "condition.attached", unit.id, detail=self.condition))

    def words(self, card: PlayedCard | None) -> str:
        values = {"card": cited(self.condition), "unit": role_name(self.to)}
        return _("attach the condition %(card)s to %(unit)s") % values


class Become(Effect, frozen=True):
    """Wounds, tokens, upgrades and this round's order carry over."""

    card: str

    def possible(self, board: Board, use: Use) -> bool:
        form = board.catalogue.units.get(self.card)
        playable = form is not None and (form.actions or board.mode == "table")
        return bool(playable) and board.units[use.unit].in_play

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.emit(ev.UnitTransformed(use.unit, self.card))

    def words(self, card: PlayedCard | None) -> str:
        return _("turn this unit into %(card)s") % {"card": cited(self.card)}
