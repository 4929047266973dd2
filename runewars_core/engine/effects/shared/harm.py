"""Effects that deal damage or wounds, or take trays."""

from typing import ClassVar

from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Amount, PlayedCard
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.effects.shared.choices import EffectChoice
from runewars_core.engine.rulebook.names import card_name
from runewars_core.engine.rules import formation
from runewars_core.engine.rules.abilities.amounts import LARGEST, amount, so_many
from runewars_core.engine.rules.abilities.clauses import Effect
from runewars_core.engine.rules.abilities.scope import Role, Use, role_name
from runewars_core.engine.rules.abilities.stats import wound_threshold
from runewars_core.engine.rules.abilities.targets import Target, target_words, targets
from runewars_core.engine.rules.abilities.windows import window
from runewars_core.engine.rules.combat.damage import AssignDamage, harm
from runewars_core.engine.rules.combat.losses import (
    FillGap,
    Reconfigure,
    empty_tray,
    tray_label,
    tray_options,
)
from runewars_core.engine.rules.frames import Choice, Frame, Referee
from runewars_core.engine.text import _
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


Place = tuple[Tray, int]


def _expendable(unit: Unit, place: Place) -> bool:
    """No loss may split a unit (Q14)."""
    return len(place[0].figures) > 1 or not formation.splits(unit.trays, place[0])


def _wound_figure(ref: Referee, unit_id: str, place: Place, wounds: int, use: Use) -> None:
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


class WoundThisFigure(Effect, frozen=True):
    worth: ClassVar[float] = -1.0

    def possible(self, board: Board, use: Use) -> bool:
        unit = board.units[use.holder]
        place = formation.holder_of(unit, use.source)
        return place is not None and _expendable(unit, place)

    def resolve(self, ref: Referee, use: Use) -> None:
        if place := formation.holder_of(ref.unit(use.holder), use.source):
            _wound_figure(ref, use.holder, place, 1, use)

    def words(self, card: PlayedCard | None) -> str:
        return _("deal 1 wound to this card's figure")


def wounded_figures(unit: Unit) -> dict[str, Place]:
    """By the id of the option that stands for each."""
    return {
        f"{tray.file},{tray.rank} {index}": (tray, index)
        for tray in unit.trays
        for index, figure in enumerate(tray.figures)
        if figure.wounds
    }


def figure_options(ref: Referee, unit: Unit, places: dict[str, Place]) -> list[Option]:
    options = []
    for key, (tray, index) in places.items():
        figure = tray.figures[index]
        name = card_name(ref.board, figure.upgrade) if figure.upgrade else tray_label(tray)
        label = f"{name} ({so_many(figure.wounds, 'wounds', None)})"
        options.append(
            Option(key, label, unit.id, tray.cell, card=figure.upgrade, count=figure.wounds)
        )
    return options


def _doomed(unit: Unit) -> dict[str, Place]:
    return {key: place for key, place in wounded_figures(unit).items() if _expendable(unit, place)}


class Execute(Effect, frozen=True):
    worth: ClassVar[float] = -8.0
    off: Role

    def possible(self, board: Board, use: Use) -> bool:
        return any(_doomed(unit) for unit in targets(board, self.off, use))

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(*(PickVictim(use, unit.id) for unit in targets(ref.board, self.off, use)))

    def words(self, card: PlayedCard | None) -> str:
        return _("destroy 1 wounded figure of %(unit)s") % {"unit": role_name(self.off)}


class PickVictim(EffectChoice, frozen=True):
    unit: str

    def options(self, ref: Referee) -> list[Option]:
        return figure_options(ref, ref.unit(self.unit), _doomed(ref.unit(self.unit)))

    def ask(self, ref: Referee) -> Decision:
        return self.question(ref, "pick-figure", _("choose a figure."))

    def chosen(self, ref: Referee, option: Option) -> None:
        _wound_figure(ref, self.unit, _doomed(ref.unit(self.unit))[option.id], LARGEST, self.use)


class RemoveTray(Effect, frozen=True):
    worth: ClassVar[float] = -7.0

    def possible(self, board: Board, use: Use) -> bool:
        unit = board.units[use.unit]
        return unit.in_play and len(formation.manned(unit.trays)) > 1

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(GiveUpTray(use.unit, use.card))

    def words(self, card: PlayedCard | None) -> str:
        return _("remove a tray, of its owner's choice, from this unit's last rank")


class GiveUpTray(Choice, frozen=True):
    rule: ClassVar[str] = "MOR-3"
    unit: str
    cause: str

    def options(self, ref: Referee) -> list[Option]:
        unit = ref.unit(self.unit)
        trays = sorted(formation.exposed_trays(unit.trays), key=lambda tray: len(tray.figures))
        return tray_options(unit, trays)

    def ask(self, ref: Referee) -> Decision:
        prompt = _("Which tray does %(unit)s lose?") % {"unit": ref.name(self.unit)}
        return self.decision(ref, "lose-tray", prompt, propose=True)

    def chosen(self, ref: Referee, option: Option) -> None:
        assert option.tray is not None
        ref.push(Reconfigure(self.unit))
        empty_tray(ref, self.unit, option.tray, self.cause)
