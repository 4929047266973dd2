"""Effects that add to a unit's trays or rearrange them."""

from typing import ClassVar

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Amount, PlayedCard
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.effects.shared.choices import EffectChoice
from runewars_core.engine.rules import formation, space
from runewars_core.engine.rules.abilities.amounts import amount, so_many
from runewars_core.engine.rules.abilities.clauses import Clauses, Effect, Perform, effects_words
from runewars_core.engine.rules.abilities.scope import Role, Use, role_name
from runewars_core.engine.rules.abilities.stats import stat
from runewars_core.engine.rules.abilities.targets import targets
from runewars_core.engine.rules.combat.losses import tray_options
from runewars_core.engine.rules.frames import DECLINE, Referee
from runewars_core.engine.rules.position import update_contacts
from runewars_core.engine.text import _
from runewars_core.engine.unit import Figure, Tray, Unit

LONGEST_SIDE = 4  # of a unit that is reshaped, in trays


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


def _other_widths(unit: Unit) -> list[int]:
    count = len(unit.trays)
    widths = [
        w for w in range(1, LONGEST_SIDE + 1) if count % w == 0 and count // w <= LONGEST_SIDE
    ]
    return [width for width in widths if width != unit.width and unit.pose is None]


class Reshape(Effect, frozen=True):
    """Only before set-up, when no figure upgrade has taken its place."""

    worth: ClassVar[float] = 0.0
    unit: Role = "it"

    def possible(self, board: Board, use: Use) -> bool:
        return any(_other_widths(unit) for unit in targets(board, self.unit, use))

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(*(PickShape(use, unit.id) for unit in targets(ref.board, self.unit, use)))

    def words(self, card: PlayedCard | None) -> str:
        text = _("rearrange into full ranks, at most 4 wide and 4 deep, the trays of %(unit)s")
        return text % {"unit": role_name(self.unit)}


class PickShape(EffectChoice, frozen=True):
    unit: str

    def options(self, ref: Referee) -> list[Option]:
        unit, label = ref.unit(self.unit), _("%(width)d wide, %(ranks)d deep")
        shapes = [
            Option(str(w), label % {"width": w, "ranks": len(unit.trays) // w}, count=w)
            for w in _other_widths(unit)
        ]
        return [*shapes, Option(DECLINE, _("Keep its shape"), count=unit.width)]

    def ask(self, ref: Referee) -> Decision:
        prompt = _("choose a shape for %(unit)s.") % {"unit": ref.name(self.unit)}
        return replace(self.question(ref, "reshape", prompt), unit=self.unit)

    def chosen(self, ref: Referee, option: Option) -> None:
        if option.id != DECLINE:
            unit, width = ref.unit(self.unit), int(option.id)
            per_tray = ref.board.card(unit).figures_per_tray
            trays = formation.full_trays(width, len(unit.trays) // width, per_tray)
            ref.emit(ev.FormationChanged(unit.id, trays, None, self.use.card))
