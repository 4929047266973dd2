"""Opening a timing window: finding the abilities that apply, and resolving them in order.

The first player's abilities go first, and each player orders their own. Chains always end: an
ability fires once a window unless it pays each time, and never while it is still resolving.
"""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Ability
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.rule_changes import RuleChange
from runewars_core.engine.rulebook.names import card_name
from runewars_core.engine.rules import objective_tokens, space
from runewars_core.engine.rules.abilities.clauses import Perform, any_possible, effect
from runewars_core.engine.rules.abilities.costs import cost_of, limit_of, usage, within_limit
from runewars_core.engine.rules.abilities.scope import Use
from runewars_core.engine.rules.abilities.stats import (
    applies,
    cards_held,
    concerns,
    in_season,
    stat,
)
from runewars_core.engine.rules.abilities.timing import OWN_CARD
from runewars_core.engine.rules.abilities.wording import outcome_words, sentence
from runewars_core.engine.rules.frames import DECLINE, Choice, Frame, Referee, Step
from runewars_core.engine.text import _
from runewars_core.engine.unit import Unit

# The skill that an objective which holds the energy gives to a unit that carries its tokens.
_RECAST = Ability("recast", "skill", ({"do": "recast", "count": "x"},))
# Windows in which a unit may use a card that it does not hold: one discarded, or an ally's.
_NOT_ONLY_HELD = {*OWN_CARD, "attack.surge"}


class Offer(NamedTuple):
    ability: Ability
    use: Use

    @property
    def key(self) -> str:
        return f"{self.use.unit} {self.use.source} {self.ability.id}"

    def option(self, board: Board) -> Option:
        use, cost = self.use, cost_of(self.ability)
        label = card_name(board, use.source)
        if cost.or_more:
            label = f"{label} (X = {use.x})"
        return Option(
            f"{self.key} {use.x}" if cost.or_more else self.key,
            label,
            unit=use.unit,
            card=use.card,
            count=use.x if cost.surges else None,
            detail=self.ability.id,
        )


def window(
    ref: Referee,
    name: str,
    subject: str = "",
    other: str = "",
    *,
    amount: int = 0,
    detail: str = "",
) -> list[Frame]:
    """The frame that opens a window, or none if no card in the game uses it."""
    if name not in ref.board.setup.windows:
        return []
    return [Window(name, subject, other, amount, detail)]


def _abilities(board: Board, unit: Unit, name: str) -> Iterator[tuple[str, Ability]]:
    cards = board.setup.cards
    for held in cards_held(unit, among=board.setup.cards_in_window.get(name, ())):
        for ability in cards[held.card].abilities or ():
            if ability.when == name and (ability.while_exhausted or not held.exhausted):
                yield held.source, ability


class Window(Step, frozen=True):
    name: str
    subject: str = ""
    other: str = ""
    amount: int = 0
    detail: str = ""
    second: bool = False  # the first player is done
    closed: tuple[str, ...] = ()  # abilities already used or declined
    firing: str = ""  # the one being resolved

    @property
    def follows(self) -> tuple[str, str] | None:
        waiting = self.name == "action.after" and not self.firing
        return (self.subject, self.detail) if waiting else None

    def seat(self, board: Board) -> int:
        return board.first_player ^ self.second

    def _use(self, unit: Unit, source: str, lender: str = "") -> Use:
        about = (self.subject, self.other, self.amount, self.detail)
        return Use(unit.id, source, unit.seat, *about, lender=lender)

    def _own_card(self, board: Board) -> Iterator[Offer]:
        """It may have been discarded by now."""
        unit, card = board.units[self.subject], board.setup.cards[self.detail.partition("#")[0]]
        for ability in card.abilities or ():
            if ability.when == self.name and unit.seat == self.seat(board) and not unit.destroyed:
                yield Offer(ability, self._use(unit, self.detail))

    def _held(self, board: Board) -> Iterator[Offer]:
        seat, subject = self.seat(board), board.units.get(self.subject)
        if subject is None or board.setup.windows.get(self.name):
            holders = [u for u in board.units.values() if u.seat == seat and not u.destroyed]
        else:
            holders = [subject] if subject.seat == seat and not subject.destroyed else []
        for unit in holders:
            for source, ability in _abilities(board, unit, self.name):
                if (subject is None or concerns(ability, unit, subject)) and in_season(
                    board, ability
                ):
                    yield Offer(ability, self._use(unit, source))
        if self.name == "attack.surge" and subject and subject.seat == seat:
            yield from self._borrowed(board, subject)

    def _borrowed(self, board: Board, unit: Unit) -> Iterator[Offer]:
        if not board.attacks[-1].icons("surge") or not (
            reach := stat(board, unit, "borrows-surges")
        ):
            return
        for ally in board.in_play(unit.seat):
            if ally.id != unit.id and space.in_range(board, unit, ally, reach):
                for source, ability in _abilities(board, ally, self.name):
                    yield Offer(ability, self._use(unit, source, ally.id))

    def offers(self, ref: Referee) -> list[Offer]:
        board = ref.board
        found, seen = [], set(self.closed)
        for offer in self._own_card(board) if self.name in OWN_CARD else self._held(board):
            ability, use = offer
            if offer.key in seen or any(getattr(f, "firing", "") == offer.key for f in ref.stack):
                continue
            payments = cost_of(ability).payments(board, use)
            if payments and applies(board, ability, use) and within_limit(board, ability, use):
                paid = [replace(use, x=x) for x in payments]
                found += [Offer(ability, u) for u in paid if any_possible(board, ability.do, u)]
                seen.add(offer.key)
        return found

    def _unheard(self, board: Board) -> bool:
        """Most windows are for their subject's own cards, and it holds none that uses them."""
        setup, subject = board.setup, board.units.get(self.subject)
        if subject is None or setup.windows.get(self.name, True) or self.name in _NOT_ONLY_HELD:
            return False
        return not cards_held(subject, among=setup.cards_in_window[self.name])

    def run(self, ref: Referee) -> None:
        if self._unheard(ref.board):
            return
        offers = self.offers(ref)
        if not offers:
            if not self.second:
                replace(self, second=True, closed=(), firing="").run(ref)
        elif plain := next((offer for offer in offers if _needs_no_choice(offer.ability)), None):
            self.fire(ref, plain)
        elif len(offers) > 1 or offers[0].ability.optional:
            ref.push(ChooseAbility(replace(self, firing="")))
        else:
            self.fire(ref, offers[0])

    def fire(self, ref: Referee, offer: Offer) -> None:
        limit = limit_of(offer.ability)
        repeats = cost_of(offer.ability).surges or (
            offer.ability.optional and limit and limit.times > 1
        )
        closed = self.closed if repeats else (*self.closed, offer.key)
        ref.push(replace(self, closed=closed, firing=offer.key))
        resolve(ref, offer)


def _needs_no_choice(ability: Ability) -> bool:
    return not ability.optional and all(effect(clause).orderless for clause in ability.do)


def resolve(ref: Referee, offer: Offer) -> None:
    ability, use = offer
    ref.emit(usage(ability, use))
    ref.push(*cost_of(ability).settle(ref, use), Perform(ability.do, use))


def _explained(ref: Referee, decision: Decision, offers: list[Offer]) -> Decision:
    """Add each ability's words. Only a person needs them, so deciding never works them out."""
    words = {
        offer.option(ref.board).id: outcome_words(
            offer.ability, ref.board.setup.cards.get(offer.use.card)
        )
        for offer in offers
    }
    options = tuple(
        replace(option, hint=sentence(words[option.id])) if option.id in words else option
        for option in decision.options
    )
    return replace(decision, options=options)


class ChooseAbility(Choice, frozen=True):
    rule: ClassVar[str] = "MOD-6"
    window: Window

    def seat(self, ref: Referee) -> int:
        return self.window.seat(ref.board)

    def advance(self, ref: Referee) -> bool:
        if self.window.offers(ref):
            return False
        ref.push(self.window)
        return True

    def options(self, ref: Referee) -> list[Option]:
        return self._options(ref, self.window.offers(ref))

    def _options(self, ref: Referee, offers: list[Offer]) -> list[Option]:
        options = [offer.option(ref.board) for offer in offers]
        if any(offer.ability.optional for offer in offers):
            options.append(Option(DECLINE, _("Use none")))
        return options

    def ask(self, ref: Referee) -> Decision:
        offers = self.window.offers(ref)
        optional = sorted({f"{o.use.card} {o.ability.id}" for o in offers if o.ability.optional})
        surges = self.window.name == "attack.surge"
        if surges:
            prompt = _("Spend surges? %(count)d left.") % {
                "count": ref.board.attacks[-1].icons("surge")
            }
        else:
            prompt = _("Use an ability?") if optional else _("Which ability comes first?")
        kind = "spend-surges" if surges else "use-ability"
        options, topic = self._options(ref, offers), ", ".join(optional)
        decision = self.decision(
            ref, kind, prompt, topic=topic, propose=not optional, options=options
        )
        rule = "ATK-6" if surges else self.rule
        return _explained(ref, replace(decision, rule=rule, unit=offers[0].use.unit), offers)

    def chosen(self, ref: Referee, option: Option) -> None:
        offers = self.window.offers(ref)
        if option.id == DECLINE:
            declined = dict.fromkeys(offer.key for offer in offers if offer.ability.optional)
            ref.push(replace(self.window, closed=(*self.window.closed, *declined)))
        else:
            self.window.fire(ref, next(o for o in offers if o.option(ref.board).id == option.id))


class ChooseSkill(Choice, frozen=True):
    """MOD-5."""

    rule: ClassVar[str] = "MOD-5"
    unit: str
    further: bool = False  # an extra one: optional, the unit's own, and not one already used

    def _window(self, board: Board) -> Window:
        return Window("skill", self.unit, second=board.units[self.unit].seat != board.first_player)

    def offers(self, ref: Referee) -> list[Offer]:
        board = ref.board
        offers = self._window(board).offers(ref)
        if self.further:
            used = board.done(self.unit, "ability")
            own = [offer for offer in offers if offer.use.unit == self.unit]
            return [o for o in own if f"{o.use.card} {o.ability.id}" not in used]
        carried = len([marker for marker in board.markers.values() if marker.unit == self.unit])
        if carried and objective_tokens.objective(board).holds_energy:
            use = Use(self.unit, board.objective, board.units[self.unit].seat, x=carried)
            offers.append(Offer(_RECAST, use))
        return offers

    def options(self, ref: Referee) -> list[Option]:
        return self._options(ref, self.offers(ref))

    def _options(self, ref: Referee, offers: list[Offer]) -> list[Option]:
        options = [offer.option(ref.board) for offer in offers]
        by_cost = ref.board.before(RuleChange.SKILLS_ARE_COMPULSORY)
        declinable = all(o.ability.optional or (by_cost and o.ability.cost) for o in offers)
        if offers and (self.further or declinable):
            options.append(Option(DECLINE, _("Use none")))
        return options

    def ask(self, ref: Referee) -> Decision:
        prompt = _("Which skill does %(unit)s use?") % {"unit": ref.name(self.unit)}
        offers = self.offers(ref)
        decision = self.decision(ref, "skill", prompt, options=self._options(ref, offers))
        return _explained(ref, replace(decision, default=None), offers)

    def chosen(self, ref: Referee, option: Option) -> None:
        for offer in self.offers(ref):
            if offer.option(ref.board).id == option.id:
                ref.push(Resolving(offer.key))
                return resolve(ref, offer)
        return None

    def skip(self, ref: Referee) -> None:
        if not self.further:
            ref.cancel(self.unit, "skill", self.rule)


class Resolving(Step, frozen=True):
    """Holds a skill's place on the stack, so that it cannot set itself off."""

    firing: str

    def run(self, ref: Referee) -> None:
        pass
