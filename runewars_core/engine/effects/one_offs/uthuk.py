"""One-offs of the Uthuk Y'llan, card by card. Data: `catalogue/data/uthuk.toml`."""

from typing import ClassVar, cast

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Amount, PlayedCard
from runewars_core.engine.decisions import Option
from runewars_core.engine.effects.shared.cards import (
    SpendCounter,
    card_options,
    copies,
    this_upgrade,
)
from runewars_core.engine.effects.shared.choices import EffectChoice, EffectMany
from runewars_core.engine.effects.shared.conditions import STATES
from runewars_core.engine.effects.shared.figures import expendable, wound_figure
from runewars_core.engine.effects.shared.morale_tests import DrawForEffect
from runewars_core.engine.rulebook.names import card_name
from runewars_core.engine.rules import formation, space
from runewars_core.engine.rules.abilities.amounts import amount, range_words
from runewars_core.engine.rules.abilities.clauses import Clauses, Effect, Perform, effects_words
from runewars_core.engine.rules.abilities.glossary import GRANTED, PERMISSIONS
from runewars_core.engine.rules.abilities.scope import Role, Use, role_name
from runewars_core.engine.rules.abilities.targets import targets
from runewars_core.engine.rules.abilities.windows import window
from runewars_core.engine.rules.combat import tokens
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.rules.setup.terrain import piece_options
from runewars_core.engine.text import _
from runewars_core.engine.text import gettext_noop as N_
from runewars_core.engine.unit import Token, Unit

# Bestial Ferocity
STATES["in-the-open"] = (N_("%(unit)s is not in terrain"), lambda b, u, use: not u.terrain)
# Bonecaster
PERMISSIONS["melee-at-range"] = N_("%(unit)s may make its melee attack as a ranged attack")
# Crushing Jaws
STATES["second-melee"] = (
    N_("it is the second melee attack of %(unit)s in this activation"),
    lambda b, u, use: len(b.done(u.id, "melee")) == 2,
)
# Driven Fury
STATES["granted"] = (N_("a skill of %(unit)s granted it"), lambda b, u, use: use.other == u.id)
PERMISSIONS["shift-charges"] = N_("%(unit)s treats a shift as a charge")
GRANTED["shift-charges"] = N_("have %(unit)s charge")
# Grasping Coils
STATES["active"] = (N_("%(unit)s is activating"), lambda b, u, use: b.active == u.id)
PERMISSIONS["cannot-reform"] = N_("%(unit)s cannot reform")
# Tyrant's Lash
PERMISSIONS["reaches-sideways"] = N_(
    "%(unit)s may make melee attacks on enemies at range 1 in its side arcs, as if front to front"
)
# Warsprinter
STATES["revealed"] = (N_("%(unit)s has revealed its order"), lambda b, u, use: u.revealed)
# Ynfernael Blood
PERMISSIONS["blight-keeps-dice"] = N_("blight cannot remove dice from the attacks of %(unit)s")


# Blood Diviner
class DiscardPeeked(Effect, frozen=True):
    text: ClassVar[str] = N_("discard 1 of the cards that you saw")

    def possible(self, board: Board, use: Use) -> bool:
        return board.mode == "table" or any(use.seat in top.seen_by for top in board.morale_top)

    def resolve(self, ref: Referee, use: Use) -> None:
        frame = (
            DrawForEffect(use.unit, 0, 1, use=use, then=()) if ref.in_person else PickPeeked(use)
        )
        ref.push(frame, *window(ref, "morale.drawn"))


class PickPeeked(EffectChoice, frozen=True):
    asks: ClassVar = "discard-morale", N_("which card do you discard?")

    def options(self, ref: Referee) -> list[Option]:
        return [
            Option(str(place), f"{place + 1}. {card_name(ref.board, top.card)}", card=top.card)
            for place, top in enumerate(ref.board.morale_top)
            if self.use.seat in top.seen_by
        ]

    def chosen(self, ref: Referee, option: Option) -> None:
        ref.emit(ev.MoraleDiscarded(int(option.id), option.card))


# Bloodrage Conduit
class ExhaustCopies(Effect, frozen=True):
    """The number exhausted is X."""

    then: Clauses

    def possible(self, board: Board, use: Use) -> bool:
        return bool(copies(board, use, "ready"))

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(PickCopies(use, self.then))

    def words(self, card: PlayedCard | None) -> str:
        then = {"then": effects_words(self.then, card)}
        return _("exhaust X copies of this card in your army to %(then)s") % then


class PickCopies(EffectMany, frozen=True):
    asks: ClassVar = "exhaust-copies", N_("which copies do you exhaust?")
    then: Clauses

    def options(self, ref: Referee) -> list[Option]:
        return card_options(ref, copies(ref.board, self.use, "ready"))

    def bounds(self, ref: Referee, available: int) -> tuple[int, int]:
        return min(1, available), available

    def chosen(self, ref: Referee, options: list[Option]) -> None:
        for option in options:
            ref.emit(ev.UpgradeChanged(option.unit, option.card, "exhausted"))
        ref.push(Perform(self.then, replace(self.use, x=len(options))))


# Cunning Strikes
def _unseen_by(board: Board, unit: Unit, use: Use) -> bool:
    return space.sight(board, unit, board.units[use.unit]) is None


STATES["unaware"] = (N_("%(unit)s has no line of sight to this unit"), _unseen_by)


class StrikeFromBehind(Effect, frozen=True):
    text: ClassVar[str] = N_("attack as if its front edge touched the defender's rear")

    def possible(self, board: Board, use: Use) -> bool:
        return board.attack is not None and not board.attack.flanking

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.emit(ev.AttackRevised(replace(ref.board.attacks[-1], flanking=True), use.card))


# Front Line Obscene
def _hurt(board: Board, unit: Unit, use: Use) -> bool:
    return bool(unit.wounds) or any(formation.vacancies(board, unit, tray) for tray in unit.trays)


STATES["hurt"] = (N_("%(unit)s has a wound or an empty slot"), _hurt)


# Grotesque Slasher
class WoundThisFigure(Effect, frozen=True):
    text: ClassVar[str] = N_("deal 1 wound to this card's figure")
    worth: ClassVar[float] = -1.0

    def possible(self, board: Board, use: Use) -> bool:
        unit = board.units[use.holder]
        place = formation.holder_of(unit, use.source)
        return place is not None and expendable(unit, place)

    def resolve(self, ref: Referee, use: Use) -> None:
        if place := formation.holder_of(ref.unit(use.holder), use.source):
            wound_figure(ref, use.holder, place, 1, use)


# Ritual Venom
class PassStoredBane(SpendCounter, frozen=True):
    worth: ClassVar[float] = -1.5
    to: Role

    def possible(self, board: Board, use: Use) -> bool:
        stored = super().possible(board, use) and this_upgrade(board, use).token
        return bool(stored and targets(board, self.to, use))

    def resolve(self, ref: Referee, use: Use) -> None:
        super().resolve(ref, use)
        for unit in targets(ref.board, self.to, use):
            tokens.give(ref, unit.id, cast(Token, this_upgrade(ref.board, use).token), 1, use.card)

    def words(self, card: PlayedCard | None) -> str:
        return _("move 1 bane from this card to %(unit)s") % {"unit": role_name(self.to)}


# Viper Trapmaster
class LayTrap(Effect, frozen=True):
    """With the bane last picked."""

    text: ClassVar[str] = N_("put 1 bane of that kind on a piece of terrain")

    def possible(self, board: Board, use: Use) -> bool:
        return bool(board.terrain and use.token)

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(PickTrapSite(use))


class PickTrapSite(EffectChoice, frozen=True):
    asks: ClassVar = "pick-terrain", N_("choose a piece of terrain.")

    def options(self, ref: Referee) -> list[Option]:
        return piece_options(ref.board, ref.board.terrain.values())

    def chosen(self, ref: Referee, option: Option) -> None:
        piece, use = ref.board.terrain[option.terrain], self.use
        traps = {**piece.traps, use.unit: cast(Token, use.token)}
        ref.emit(ev.TerrainMarked(use.unit, replace(piece, traps=traps)))


class SpringTrap(Effect, frozen=True):
    """On "it"."""

    worth: ClassVar[float] = -2.0
    range: Amount

    def possible(self, board: Board, use: Use) -> bool:
        unit, reach = use.who(board, "it"), amount(board, self.range, use)
        pieces = [space.piece_body(board, p) for p in board.terrain.values() if use.unit in p.traps]
        if unit is None or not unit.in_play:
            return False
        return any(space.range_to(board, unit, piece) <= reach for piece in pieces)

    def resolve(self, ref: Referee, use: Use) -> None:
        piece = next(piece for piece in ref.board.terrain.values() if use.unit in piece.traps)
        others = {key: bane for key, bane in piece.traps.items() if key != use.unit}
        ref.emit(ev.TerrainMarked(use.unit, replace(piece, traps=others)))
        tokens.give(ref, use.it, piece.traps[use.unit], 1, use.card)

    def words(self, card: PlayedCard | None) -> str:
        text = _("move that bane to the chosen unit, which must have that terrain %(within)s")
        return text % {"within": range_words(self.range, card)}
