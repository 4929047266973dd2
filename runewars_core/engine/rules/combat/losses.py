"""After losses: filling gaps, removing trays and destroying units (ATK-12, UPG-5, UPG-6)."""

from typing import ClassVar

from runewars_core.engine import events as ev
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.geometry import Cell
from runewars_core.engine.rules import formation, objective_tokens
from runewars_core.engine.rules.abilities.stats import stat
from runewars_core.engine.rules.abilities.windows import window
from runewars_core.engine.rules.engagement import CloseIn
from runewars_core.engine.rules.frames import Choice, Frame, Referee, Step
from runewars_core.engine.rules.position import update_contacts
from runewars_core.engine.rules.score import CheckVictory
from runewars_core.engine.text import _
from runewars_core.engine.unit import Figure, Tray, Unit


class Loss(Frame, frozen=True):
    """Marks losses still being taken. They all happen before anyone has won."""


def tray_label(tray: Tray) -> str:
    label = _("Rank %(rank)d, tray %(file)d from its left")
    return label % {"rank": tray.rank + 1, "file": tray.file + 1}


def tray_options(unit: Unit, trays: list[Tray]) -> list[Option]:
    return [Option(f"{t.file},{t.rank}", tray_label(t), unit.id, t.cell) for t in trays]


class FillGap(Choice, Loss, frozen=True):
    """A figure, or a whole tray for an emptied one, comes up from the back (D2)."""

    rule: ClassVar[str] = "UPG-5"
    unit: str
    gap: Cell

    def seat(self, ref: Referee) -> int:
        return 1 - ref.unit(self.unit).seat

    def options(self, ref: Referee) -> list[Option]:
        unit = ref.unit(self.unit)
        gap = next((tray for tray in unit.trays if tray.cell == self.gap), None)
        if gap is None:
            return []
        # Count the gap as manned: it still holds the unit together.
        held = formation.with_tray(unit.trays, Tray(*self.gap, (Figure(),)))
        exposed = [tray.cell for tray in formation.exposed_trays(held)]
        if self.gap in exposed:
            return []
        donors = [
            tray
            for tray in unit.trays
            if tray.cell in exposed
            and (not gap.figures or any(not figure.upgrade for figure in tray.figures))
        ]
        return tray_options(unit, sorted(donors, key=lambda tray: len(tray.figures)))

    def ask(self, ref: Referee) -> Decision:
        prompt = _("Which tray of %(unit)s fills the gap?") % {"unit": ref.name(self.unit)}
        return self.decision(ref, "fill-gap", prompt, propose=True)

    def skip(self, ref: Referee) -> None:
        if options := self.options(ref):
            self.chosen(ref, options[0])

    def chosen(self, ref: Referee, option: Option) -> None:
        unit = ref.unit(self.unit)
        by_cell = {tray.cell: tray for tray in unit.trays}
        gap, donor = by_cell[self.gap], by_cell[option.tray or self.gap]
        if gap.figures:
            index = max(i for i, figure in enumerate(donor.figures) if not figure.upgrade)
            filled = formation.with_figures(gap, (*gap.figures, donor.figures[index]))
            donor, cause = formation.without_figure(donor, index), "UPG-5"
        else:
            filled = formation.with_figures(gap, donor.figures)
            donor, cause = formation.with_figures(donor, ()), "UPG-6"
        trays = formation.with_tray(unit.trays, filled, donor)
        ref.emit(ev.FormationChanged(unit.id, trays, unit.pose, cause))


def remove_figure_upgrade(ref: Referee, unit_id: str, upgrade: str, cause: str) -> list[Frame]:
    """Take a discarded card's figure off the mat, if it has one."""
    unit = ref.unit(unit_id)
    held = formation.holder_of(unit, upgrade)
    if held is None:
        return []
    trays = formation.with_tray(unit.trays, formation.without_figure(*held))
    ref.emit(ev.FormationChanged(unit_id, trays, unit.pose, cause, figures_change=-1))
    lost_card = window(ref, "loss.upgrade", unit_id, detail=upgrade)
    return [FillGap(unit_id, held[0].cell), *lost_card, Reconfigure(unit_id)]


def empty_tray(ref: Referee, unit_id: str, cell: Cell, cause: str) -> None:
    unit = ref.unit(unit_id)
    tray = next(tray for tray in unit.trays if tray.cell == cell)
    trays = formation.with_tray(unit.trays, formation.with_figures(tray, ()))
    ref.emit(ev.FormationChanged(unit_id, trays, unit.pose, cause, 0, -len(tray.figures)))
    for figure in tray.figures:
        if figure.upgrade:
            ref.emit(ev.UpgradeChanged(unit_id, figure.upgrade, "discarded"))
            ref.push(*window(ref, "loss.upgrade", unit_id, detail=figure.upgrade))


def remove_empty_trays(ref: Referee, unit_id: str) -> int:
    unit = ref.unit(unit_id)
    trays, pose = formation.closed_up(ref.board, unit)
    if lost := len(unit.trays) - len(trays):
        ref.emit(ev.FormationChanged(unit_id, trays, pose, "ATK-12", lost))
        update_contacts(ref, unit_id)
    return lost


class Reconfigure(Step, Loss, frozen=True):
    unit: str
    by: str = ""
    phase_over: bool = False

    def run(self, ref: Referee) -> None:
        unit = ref.unit(self.unit)
        engaged = " ".join(unit.contacts)
        if not unit.figures:
            if Destroy(unit.id) not in ref.stack:
                trays = window(
                    ref, "loss.tray", unit.id, self.by, amount=len(unit.trays), detail=engaged
                )
                ref.push(*trays, *window(ref, "loss.unit", unit.id, self.by), Destroy(unit.id))
        elif not self.phase_over and stat(ref.board, unit, "trays-linger"):
            return
        elif lost := remove_empty_trays(ref, unit.id):
            parted = [key for key in unit.contacts if key not in ref.unit(unit.id).contacts]
            ref.push(
                *(CloseIn(enemy, unit.id) for enemy in parted if ref.board.setup.advanced),
                *window(ref, "loss.tray", unit.id, self.by, amount=lost, detail=engaged),
            )


def lingering_trays(ref: Referee) -> list[Frame]:
    """Remove the emptied trays that a card kept until the end of the phase."""
    units = [unit for unit in ref.board.in_play() if not all(t.figures for t in unit.trays)]
    return [Reconfigure(unit.id, phase_over=True) for unit in units]


class Destroy(Step, Loss, frozen=True):
    unit: str

    def run(self, ref: Referee) -> None:
        before = ref.unit(self.unit)
        destroy(ref, self.unit)
        ref.push(*window(ref, "loss.after", self.unit, detail=" ".join(before.contacts)))


def destroy(ref: Referee, unit_id: str) -> None:
    unit = ref.unit(unit_id)
    objective_tokens.release(ref, unit_id)
    lost = len(unit.trays)
    ref.emit(ev.FormationChanged(unit_id, (), unit.pose, "ATK-12", lost, -unit.figures))
    update_contacts(ref, unit_id)
    ref.emit(ev.UnitDestroyed(unit_id))
    pending = [index for index, frame in enumerate(ref.stack) if isinstance(frame, Loss)]
    ref.stack.insert(min(pending, default=len(ref.stack)), CheckVictory())
