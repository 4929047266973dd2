"""One-offs of the neutral upgrades, card by card. Data: `catalogue/data/neutral.toml`."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from runewars_core.engine import geometry
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import MoraleType, PlayedCard
from runewars_core.engine.commands import Answer
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.effects.shared.conditions import STATES
from runewars_core.engine.geometry import Stop, Template
from runewars_core.engine.rule_changes import RuleChange
from runewars_core.engine.rulebook.names import word
from runewars_core.engine.rules import paths, space
from runewars_core.engine.rules.abilities.clauses import Condition
from runewars_core.engine.rules.abilities.glossary import PERMISSIONS
from runewars_core.engine.rules.abilities.scope import Use
from runewars_core.engine.rules.abilities.stats import stat
from runewars_core.engine.rules.frames import Choice, Frame, Referee
from runewars_core.engine.rules.movement.collisions import Manoeuvre
from runewars_core.engine.rules.movement.marching import (
    SHORTER_PATH_HOOKS,
    STOP_HOOKS,
    arrive,
    is_bound,
    may_end,
)
from runewars_core.engine.rules.paths import Path
from runewars_core.engine.text import _
from runewars_core.engine.text import gettext_noop as N_
from runewars_core.engine.unit import Unit

# Close Quarters Targeting
PERMISSIONS["shoots-engaged"] = N_(
    "%(unit)s may make ranged attacks on enemies engaged with it, and takes no morale test "
    "for doing so"
)
# File Leader
STATES["braced"] = (
    N_("%(unit)s has revealed a melee attack"),
    lambda b, u, use: u.revealed and u.order and u.order.action.kind == "melee",
)
STATES["charged"] = (N_("the enemy was charging"), lambda b, u, use: use.detail == "charged")
# Heartseeker
PERMISSIONS["ignores-sight"] = N_("%(unit)s needs no line of sight for ranged attacks")
# Trumpets
PERMISSIONS["curves-keep-speed"] = N_("turn and wheel modifiers never lower the speed of %(unit)s")


# Corruption Rune
class MoraleIs(Condition, frozen=True):
    """Of the morale card just drawn or suffered."""

    type: MoraleType

    def holds(self, board: Board, use: Use) -> bool:
        drawn = board.catalogue.morale.get(use.detail)
        return drawn is not None and drawn.type == self.type

    def words(self, card: PlayedCard | None) -> str:
        return _("it is a %(kind)s card") % {"kind": word(self.type)}


# Cursed Signets
PERMISSIONS["banes-wound"] = N_(
    "whenever %(unit)s would gain banes, it suffers that many wounds instead"
)
# Metered March
PERMISSIONS["may-stop-short"] = N_("%(unit)s may stop anywhere along its movement template")
STOP_STEP = 5  # millimetres between the places offered to a unit that may stop short


def _may_stop_short(board: Board, unit: Unit, path: Path) -> bool:
    if board.before(RuleChange.ABILITIES_IN_EVERY_MOVE) and (unit.engaged or path.through):
        return False
    return stat(board, unit, "may-stop-short") > 0


def _furthest(ref: Referee, unit: Unit, move: Manoeuvre, path: Path) -> Iterator[Path]:
    """The whole template is too much, so show the furthest that it may go."""
    if path.template.kind == "straight" and _may_stop_short(ref.board, unit, path):
        stops = StopShort(unit.id, move, path.template, path.through).offered(ref)
        if furthest := next(stops, None):
            stop = paths.travel(ref.board, unit, path.template, furthest.fraction, path.through)
            yield path._replace(stop=stop)


def _ask_how_far(board: Board, unit: Unit, move: Manoeuvre, path: Path) -> Iterator[Frame]:
    if _may_stop_short(board, unit, path):
        yield StopShort(unit.id, move, path.template, path.through)


SHORTER_PATH_HOOKS.append(_furthest)
STOP_HOOKS.append(_ask_how_far)


class StopShort(Choice, frozen=True):
    """There are dozens of places to list, so deciding measures only the one that was picked."""

    rule: ClassVar[str] = "MOVE-1"
    unit: str
    manoeuvre: Manoeuvre
    template: Template
    through: tuple[str, ...] = ()

    def advance(self, ref: Referee) -> bool:
        """It asks even with one place to stop. With none, an adjustment has taken them away."""
        return not any(self.offered(ref))

    def answer(self, ref: Referee, command: Answer) -> None:
        for option in self.offered(ref, getattr(command, "option", "")):
            return self.chosen(ref, option)
        raise self.refusal()

    def options(self, ref: Referee) -> list[Option]:
        return list(self.offered(ref))

    def offered(self, ref: Referee, only: str | None = None) -> Iterator[Option]:
        """The furthest first."""
        board, unit, template = ref.board, ref.unit(self.unit), self.template
        whole, measures = self._stop(ref, 1.0), board.catalogue.measures
        all_the_way = Option(
            "all", _("All the way"), pose=whole.pose, template=template, fraction=whole.fraction
        )
        # An engaged unit may have to stop sooner; then the furthest stop is the plain choice.
        minor = may_end(board, unit, self.manoeuvre, template, whole)
        if minor and only in (None, "all"):
            yield all_the_way
        length = round(template.speed * measures.tray)
        shape, steps = space.trays_at(board, unit), length // STOP_STEP
        for step in range(steps - 1, -1, -1):
            key, fraction = f"stop {step}", step / steps
            if only not in (None, key) or fraction >= whole.fraction:
                continue
            pose = geometry.path_poses(shape, template, measures, fraction, steps=1)[-1]
            if not space.clash(board, shape.at(pose), without=(unit.id,)) and self._allows(
                ref, fraction
            ):
                travelled = round(fraction * length)
                label = _("Stop after %(millimetres)d mm") % {"millimetres": travelled}
                short = replace(all_the_way, id=key, label=label, pose=pose, fraction=fraction)
                yield replace(short, count=travelled, minor=minor)
                minor = True

    def _stop(self, ref: Referee, limit: float) -> Stop:
        return paths.travel(ref.board, ref.unit(self.unit), self.template, limit, self.through)

    def _allows(self, ref: Referee, fraction: float) -> bool:
        unit, move = ref.unit(self.unit), self.manoeuvre
        return not is_bound(unit, move) or may_end(
            ref.board, unit, move, self.template, self._stop(ref, fraction)
        )

    def ask(self, ref: Referee) -> Decision:
        prompt = _("How far does %(unit)s go?") % {"unit": ref.name(self.unit)}
        return self.decision(ref, "stop-short", prompt, topic="stop-short", propose=True)

    def chosen(self, ref: Referee, option: Option) -> None:
        stop = self._stop(ref, 1.0 if option.id == "all" else option.fraction)
        arrive(ref, self.unit, self.manoeuvre, self.template, stop)
