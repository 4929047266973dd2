"""Effects that harm figures, heal them, or add trays of them."""

from typing import ClassVar

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Amount, PlayedCard
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.effects.shared.choices import EffectChoice
from runewars_core.engine.rulebook.names import card_name
from runewars_core.engine.rules import formation, space
from runewars_core.engine.rules.abilities.amounts import amount, so_many
from runewars_core.engine.rules.abilities.clauses import Clauses, Effect, Perform, effects_words
from runewars_core.engine.rules.abilities.scope import Role, Use, role_name
from runewars_core.engine.rules.abilities.stats import stat, wound_threshold
from runewars_core.engine.rules.abilities.targets import Target, target_words, targets
from runewars_core.engine.rules.abilities.windows import window
from runewars_core.engine.rules.combat.damage import AssignDamage, harm
from runewars_core.engine.rules.combat.losses import FillGap, Reconfigure, tray_label, tray_options
from runewars_core.engine.rules.frames import DECLINE, Frame, Referee
from runewars_core.engine.rules.position import update_contacts
from runewars_core.engine.text import _
from runewars_core.engine.text import gettext_noop as N_
from runewars_core.engine.unit import Figure, Tray, Unit


class Damage(Effect, frozen=True):
    worth: ClassVar[float] = -2.0
    dealt: ClassVar[str] = "damage"
    to: Target
    count: Amount

    def possible(self, board: Board, use: Use) -> bool:
        return amount(board, self.count, use) > 0 and bool(targets(board, self.to, use))

    def resolve(self, ref: Referee, use: Use) -> None:
        count = amount(ref.board, self.count, use)
        hurt = targets(ref.board, self.to, use)
        ref.push(*[frame for unit in hurt for frame in self.frames(ref, unit.id, count, use)])

    def frames(self, ref: Referee, unit_id: str, count: int, use: Use) -> list[Frame]:
        return harm(ref, unit_id, use.card, damage=count, by=use.unit)

    def words(self, card: PlayedCard | None) -> str:
        harm_dealt = so_many(self.count, self.dealt, card)
        return _("deal %(harm)s to %(unit)s") % {
            "harm": harm_dealt,
            "unit": target_words(self.to, card),
        }


class Wound(Damage, frozen=True):
    worth: ClassVar[float] = -3.5
    dealt: ClassVar[str] = "wounds"
    count: Amount = 1

    def frames(self, ref: Referee, unit_id: str, count: int, use: Use) -> list[Frame]:
        return harm(ref, unit_id, use.card, wounds=count, by=use.unit)


FigurePlace = tuple[Tray, int]


def expendable(unit: Unit, place: FigurePlace) -> bool:
    """No loss may split a unit (Q14)."""
    return len(place[0].figures) > 1 or not formation.splits(unit.trays, place[0])


def wound_figure(ref: Referee, unit_id: str, place: FigurePlace, wounds: int, use: Use) -> None:
    (tray, index), by = place, use.unit
    figure = tray.figures[index]
    left = max(1, wound_threshold(ref.board, ref.unit(unit_id), figure.upgrade) - figure.wounds)
    wounds, falls = min(wounds, left), wounds >= left
    hurt = () if falls else (Figure(figure.upgrade, figure.wounds + wounds),)
    after = formation.with_figures(tray, (*tray.figures[:index], *hurt, *tray.figures[index + 1 :]))
    ref.emit(ev.DamageDealt(unit_id, use.card, wounds=wounds))
    ref.emit(ev.FiguresWounded(unit_id, after, wounds, int(falls), by))
    tally = AssignDamage(unit_id, by=by, wounds_dealt=wounds, figures_lost=int(falls))
    ref.push(tally, Reconfigure(unit_id, by))
    if falls and figure.upgrade:
        ref.emit(ev.UpgradeChanged(unit_id, figure.upgrade, "discarded"))
        ref.push(*window(ref, "loss.upgrade", unit_id, by, detail=figure.upgrade))
    if falls:
        ref.push(FillGap(unit_id, tray.cell))


def wounded_figures(unit: Unit) -> dict[str, FigurePlace]:
    """By the id of the option that stands for each."""
    return {
        f"{tray.file},{tray.rank} {index}": (tray, index)
        for tray in unit.trays
        for index, figure in enumerate(tray.figures)
        if figure.wounds
    }


def figure_options(ref: Referee, unit: Unit, places: dict[str, FigurePlace]) -> list[Option]:
    options = []
    for key, (tray, index) in places.items():
        figure = tray.figures[index]
        name = card_name(ref.board, figure.upgrade) if figure.upgrade else tray_label(tray)
        label = f"{name} ({so_many(figure.wounds, 'wounds', None)})"
        options.append(
            Option(key, label, unit.id, tray.cell, card=figure.upgrade, count=figure.wounds)
        )
    return options


class Heal(Effect, frozen=True):
    text: ClassVar[str] = N_("remove 1 wound from this unit")
    worth: ClassVar[float] = 3.5

    def possible(self, board: Board, use: Use) -> bool:
        return board.units[use.unit].wounds > 0

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(PickHealed(use, use.unit))


class PickHealed(EffectChoice, frozen=True):
    asks: ClassVar = "pick-figure", N_("choose a figure.")
    unit: str

    def options(self, ref: Referee) -> list[Option]:
        return figure_options(ref, ref.unit(self.unit), wounded_figures(ref.unit(self.unit)))

    def chosen(self, ref: Referee, option: Option) -> None:
        tray, index = wounded_figures(ref.unit(self.unit))[option.id]
        figures = list(tray.figures)
        figures[index] = Figure(figures[index].upgrade, figures[index].wounds - 1)
        ref.emit(ev.WoundHealed(self.unit, formation.with_figures(tray, figures), self.use.card))


def _new_trays(board: Board, unit: Unit) -> list[Tray]:
    """Each tray that could be added. One that lingers empty is replaced first."""
    figures = (Figure(),) * board.card(unit).figures_per_tray
    if empty := [tray for tray in formation.refilling_order(unit) if not tray.figures]:
        return [formation.with_figures(empty[0], figures)]
    trays = [Tray(*cell, figures) for cell in formation.open_cells(unit)]
    if unit.terrain:
        capacity = board.catalogue.terrain[board.terrain[unit.terrain].card].capacity
        trays = trays if len(unit.trays) < capacity else []
    # Trays join from the side of those already in the rank, so that it stays in one piece.
    rank = [tray.file for tray in unit.trays if tray.rank == unit.full_ranks]
    trays = [tray for tray in trays if not rank or {tray.file - 1, tray.file + 1} & set(rank)]
    return [
        tray
        for tray in trays
        if unit.terrain
        or not space.clash(board, space.trays_at(board, _with(unit, tray)), without=(unit.id,))
    ]


def _with(unit: Unit, tray: Tray) -> Unit:
    others = [other for other in unit.trays if other.cell != tray.cell]
    return replace(unit, trays=formation.in_order([*others, tray]))


class AddTrays(Effect, frozen=True):
    """The number added is X."""

    worth: ClassVar[float] = 7.0
    to: Role
    most: Amount
    after: Clauses = ()

    def _most(self, board: Board, use: Use) -> int:
        unstable = stat(board, board.units[use.unit], "unstable-trays")
        return amount(board, "unstable" if unstable else self.most, use)

    def possible(self, board: Board, use: Use) -> bool:
        # A hero stands alone on its tray (UNIT-2), so there are no more of it to add.
        units = [
            unit
            for unit in targets(board, self.to, use)
            if unit.in_play and not board.card(unit).unique_name
        ]
        return self._most(board, use) > 0 and any(_new_trays(board, unit) for unit in units)

    def resolve(self, ref: Referee, use: Use) -> None:
        [unit] = targets(ref.board, self.to, use)
        ref.push(PlaceTray(replace(use, x=0), unit.id, self._most(ref.board, use), self.after))

    def words(self, card: PlayedCard | None) -> str:
        return _("add X full trays to %(unit)s (up to %(trays)s); then %(then)s") % {
            "unit": role_name(self.to),
            "trays": so_many(self.most, "trays", card),
            "then": effects_words(self.after, card),
        }


class PlaceTray(EffectChoice, frozen=True):
    unit: str
    most: int
    after: Clauses

    def options(self, ref: Referee) -> list[Option]:
        unit = ref.unit(self.unit)
        trays = _new_trays(ref.board, unit) if self.use.x < self.most else []
        return [*tray_options(unit, trays), Option(DECLINE, _("Add no more"))]

    def ask(self, ref: Referee) -> Decision:
        prompt = _("add a tray to %(unit)s?") % {"unit": ref.name(self.unit)}
        return replace(self.question(ref, "add-tray", prompt, hint=self.after), topic="")

    def skip(self, ref: Referee) -> None:
        ref.push(Perform(self.after, self.use))

    def chosen(self, ref: Referee, option: Option) -> None:
        if option.id == DECLINE:
            return self.skip(ref)
        unit = ref.unit(self.unit)
        tray = next(tray for tray in _new_trays(ref.board, unit) if tray.cell == option.tray)
        trays, added = _with(unit, tray).trays, len(tray.figures)
        ref.emit(
            ev.FormationChanged(unit.id, trays, unit.pose, self.use.card, figures_change=added)
        )
        update_contacts(ref, unit.id)
        return ref.push(replace(self, use=replace(self.use, x=self.use.x + 1)))
