"""Assigning damage and wounds to figures (ATK-9 to ATK-11, UPG-3, UPG-4).

The damaged unit's opponent always assigns. To spare them a question a wound, picking a tray puts
as many wounds on it as it can take; a single wound is there as a minor option.
"""

from typing import ClassVar

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.rulebook.names import card_name
from runewars_core.engine.rules import formation
from runewars_core.engine.rules.abilities.stats import defense, wound_threshold
from runewars_core.engine.rules.abilities.windows import window
from runewars_core.engine.rules.combat.losses import FillGap, Loss, Reconfigure, tray_options
from runewars_core.engine.rules.frames import Choice, Frame, Referee
from runewars_core.engine.text import _
from runewars_core.engine.unit import Figure, Tray, Unit

ONE_WOUND = "one "


class AssignDamage(Choice, Loss, frozen=True):
    rule: ClassVar[str] = "ATK-10"
    unit: str
    damage: int = 0
    wounds: int = 0  # these ignore defense, and go first
    accuracy: int = 0
    by: str = ""
    from_attack: bool = False
    wounds_dealt: int = 0
    figures_lost: int = 0

    def seat(self, ref: Referee) -> int:
        return 1 - ref.unit(self.unit).seat

    def _cost(self, board: Board, unit: Unit, figure: Figure) -> int:
        return defense(board, unit, figure.upgrade, attacked=self.from_attack)

    def options(self, ref: Referee) -> list[Option]:
        board, unit = ref.board, ref.unit(self.unit)
        if not self.wounds and not self.damage:
            return []
        exposed = sorted(formation.exposed_trays(unit.trays), key=_nearest_to_falling)
        plain = self.wounds or self.damage >= self._cost(board, unit, Figure())
        ordinary = [t for t in exposed if plain and any(not f.upgrade for f in t.figures)]
        options = tray_options(unit, ordinary)
        spread = []
        if len(options) > 1:
            label = _("One wound only: %(tray)s")
            spread = [
                replace(o, id=ONE_WOUND + o.id, label=label % {"tray": o.label}, minor=True)
                for o in options
            ]
        for tray in unit.trays if unit.upgrades else ():
            reached = tray in exposed or (self.accuracy and not formation.splits(unit.trays, tray))
            for figure in tray.figures if reached else ():
                if figure.upgrade and (
                    self.wounds or self.damage >= self._cost(board, unit, figure)
                ):
                    name = card_name(board, figure.upgrade)
                    options.append(
                        Option(figure.upgrade, name, unit.id, tray.cell, card=figure.upgrade)
                    )
        return options + spread

    def advance(self, ref: Referee) -> bool:
        options = self.options(ref)
        if not options:
            self.skip(ref)
        elif len(options) == 1 or self._all_fall(ref, options):
            self.chosen(ref, options[0])
        else:
            return False
        return True

    def _all_fall(self, ref: Referee, options: list[Option]) -> bool:
        """Whether the whole back rank is lost in any order, so that there is nothing to choose."""
        board, unit = ref.board, ref.unit(self.unit)
        back = max(tray.rank for tray in unit.trays if tray.figures)
        figures = [f for tray in unit.trays if tray.rank == back for f in tray.figures]
        if any(option.card for option in options) or any(f.upgrade for f in figures):
            return False
        needed = sum([wound_threshold(board, unit) - figure.wounds for figure in figures])
        return self.wounds + self.damage // self._cost(board, unit, Figure()) >= needed

    def ask(self, ref: Referee) -> Decision:
        prompt = _("Assign %(wounds)d wounds and %(damage)d damage to %(unit)s.")
        if not self.wounds:
            prompt = _("Assign %(damage)d damage to %(unit)s.")
        elif not self.damage:
            prompt = _("Assign wounds to %(unit)s: %(wounds)d left.")
        values = {"unit": ref.name(self.unit), "damage": self.damage, "wounds": self.wounds}
        return self.decision(ref, "assign-damage", prompt % values, propose=True)

    def chosen(self, ref: Referee, option: Option) -> None:
        board, unit = ref.board, ref.unit(self.unit)
        tray = next(tray for tray in unit.trays if tray.cell == option.tray)
        aimed = bool(option.card) and tray not in formation.exposed_trays(unit.trays)
        cost = self._cost(board, unit, Figure(option.card))
        most = self.wounds + self.damage // cost
        if option.card or option.id.startswith(ONE_WOUND):
            most = 1
        after, dealt = wounded(tray, option.card, most, wound_threshold(board, unit, option.card))
        lost = len(tray.figures) - len(after.figures)
        ref.emit(ev.FiguresWounded(unit.id, after, dealt, lost, self.by))
        direct = min(dealt, self.wounds)
        ref.push(
            replace(
                self,
                wounds=self.wounds - direct,
                damage=self.damage - (dealt - direct) * cost,
                accuracy=self.accuracy - aimed,
                wounds_dealt=self.wounds_dealt + dealt,
                figures_lost=self.figures_lost + lost,
            )
        )
        if option.card and lost:
            ref.emit(ev.UpgradeChanged(unit.id, option.card, "discarded"))
            lost_card = window(ref, "loss.upgrade", unit.id, self.by, detail=option.card)
            ref.push(FillGap(unit.id, tray.cell), *lost_card)

    def skip(self, ref: Referee) -> None:
        if self.figures_lost:
            ref.push(*window(ref, "loss.figure", self.unit, self.by, amount=self.figures_lost))
        if self.wounds_dealt:
            ref.push(*window(ref, "loss.wound", self.unit, self.by, amount=self.wounds_dealt))


def _nearest_to_falling(tray: Tray) -> tuple[int, int]:
    return len(tray.figures), -sum([figure.wounds for figure in tray.figures])


def wounded(tray: Tray, upgrade: str, most: int, threshold: int) -> tuple[Tray, int]:
    """The tray after up to `most` wounds on figures of one kind, the worst hurt first."""
    others = [figure for figure in tray.figures if figure.upgrade != upgrade]
    targets = sorted([f for f in tray.figures if f.upgrade == upgrade], key=lambda f: f.wounds)
    dealt = 0
    while targets and dealt < most:
        figure = targets.pop()
        taken = min(most - dealt, max(1, threshold - figure.wounds))
        dealt += taken
        if figure.wounds + taken < threshold:
            targets.append(Figure(upgrade, figure.wounds + taken))
    return formation.with_figures(tray, others + targets), dealt


def harm(
    ref: Referee, unit: str, cause: str, *, damage: int = 0, wounds: int = 0, by: str = ""
) -> list[Frame]:
    """The frames for damage or wounds that do not come from an attack's dice."""
    if (damage <= 0 and wounds <= 0) or not ref.unit(unit).in_play:
        return []
    damage, wounds = max(0, damage), max(0, wounds)
    ref.emit(ev.DamageDealt(unit, cause, damage, wounds))
    return [AssignDamage(unit, damage, wounds, by=by), Reconfigure(unit, by)]
