"""Boons and banes: gaining them, spending them, and rallying (TOK-1 to TOK-7)."""

from typing import ClassVar, cast

from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.rulebook.names import card_name, word
from runewars_core.engine.rules.abilities.stats import granting, grants, stat
from runewars_core.engine.rules.abilities.windows import window
from runewars_core.engine.rules.combat.damage import harm
from runewars_core.engine.rules.frames import DECLINE, Choice, Many, Referee
from runewars_core.engine.text import _
from runewars_core.engine.unit import BANES, Token, Unit


def give(ref: Referee, unit_id: str, token: Token, count: int, cause: str) -> None:
    unit = ref.unit(unit_id)
    if count <= 0 or unit.destroyed or stat(ref.board, unit, f"resilient-{token}"):
        return
    if token in BANES and (curse := granting(ref.board, unit, "banes-wound")):
        ref.push(*harm(ref, unit_id, curse, wounds=count))
        return
    ref.emit(ev.TokensChanged(unit_id, token, count, cause))
    ref.push(*window(ref, "token.received", unit_id, amount=count, detail=token))


def remove(ref: Referee, unit_id: str, token: Token, count: int, cause: str) -> None:
    if count := min(count, ref.unit(unit_id).count(token)):
        ref.emit(ev.TokensChanged(unit_id, token, -count, cause))


def exhausted(unit: Unit) -> list[str]:
    return [upgrade.id for upgrade in unit.upgrades if upgrade.state == "exhausted"]


def readiable(board: Board, unit: Unit) -> list[str]:
    """The exhausted cards, but for those that only their own text readies."""
    return [key for key in exhausted(unit) if not grants(board, key, "stays-exhausted")]


def spending_options(token: Token, most: int) -> list[Option]:
    """Spending is always a choice (TOK-1)."""
    label = _("Spend %(count)d %(token)s")
    spend = [
        Option(str(n), label % {"count": n, "token": word(token)}, token=token, count=n)
        for n in range(1, most + 1)
    ]
    return [*spend, Option(DECLINE, _("Spend none"), count=0)]


class Inspire(Choice, frozen=True):
    """Asked again for as long as the unit has inspiration and its player spends it."""

    rule: ClassVar[str] = "TOK-2"
    unit: str

    def uses(self, board: Board, unit: Unit) -> list[Option]:
        raise NotImplementedError

    def spent(self, ref: Referee, option: Option) -> None:
        raise NotImplementedError

    def options(self, ref: Referee) -> list[Option]:
        unit = ref.unit(self.unit)
        if not unit.count("inspiration"):
            return []
        return [*self.uses(ref.board, unit), Option(DECLINE, _("Keep the inspiration"))]

    def chosen(self, ref: Referee, option: Option) -> None:
        if option.id != DECLINE:
            remove(ref, self.unit, "inspiration", 1, self.rule)
            self.spent(ref, option)
            ref.push(self)


class InspireAgainstBane(Inspire, frozen=True):
    def uses(self, board: Board, unit: Unit) -> list[Option]:
        label = _("Remove 1 %(token)s")
        held = [bane for bane in BANES if unit.count(bane)]
        return [Option(bane, label % {"token": word(bane)}, token=bane) for bane in held]

    def ask(self, ref: Referee) -> Decision:
        prompt = _("%(unit)s: spend inspiration to remove a bane?") % {"unit": ref.name(self.unit)}
        return self.decision(ref, "inspire-bane", prompt, topic="inspire-bane")

    def spent(self, ref: Referee, option: Option) -> None:
        remove(ref, self.unit, cast(Token, option.token), 1, self.rule)


class InspireUpgrade(Inspire, frozen=True):
    def uses(self, board: Board, unit: Unit) -> list[Option]:
        label = _("Ready %(card)s")
        return [
            Option(key, label % {"card": card_name(board, key)}, card=key)
            for key in readiable(board, unit)
        ]

    def ask(self, ref: Referee) -> Decision:
        prompt = _("%(unit)s: spend inspiration to ready a card?") % {"unit": ref.name(self.unit)}
        return self.decision(ref, "inspire-upgrade", prompt, topic="inspire-upgrade")

    def spent(self, ref: Referee, option: Option) -> None:
        ref.emit(ev.UpgradeChanged(self.unit, option.id, "ready"))


class Rally(Many, frozen=True):
    rule: ClassVar[str] = "TOK-7"
    unit: str

    def options(self, ref: Referee) -> list[Option]:
        unit = ref.unit(self.unit)
        return [
            Option(f"{bane}-{n}", word(bane), token=bane)
            for bane in BANES
            for n in range(1, unit.count(bane) + 1)
        ]

    def ask(self, ref: Referee) -> Decision:
        prompt = _("%(unit)s rallies: which banes go?") % {"unit": ref.name(self.unit)}
        return self.decision(ref, "rally", prompt, default=tuple(o.id for o in self.options(ref)))

    def chosen(self, ref: Referee, options: list[Option]) -> None:
        unit = ref.unit(self.unit)
        for bane in BANES:
            remove(ref, self.unit, bane, len([o for o in options if o.token == bane]), self.rule)
        for key in readiable(ref.board, unit):
            ref.emit(ev.UpgradeChanged(self.unit, key, "ready"))
        if not unit.banes and not exhausted(unit):
            give(ref, self.unit, "inspiration", 1, self.rule)
