"""Choosing an attack's target, and working out what the attack starts with (ATK-1 to ATK-8)."""

from typing import ClassVar

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine import geometry
from runewars_core.engine.abilities.amounts import printed
from runewars_core.engine.abilities.stats import stat
from runewars_core.engine.board import Attack, Board
from runewars_core.engine.cards.model import AttackKind, Icon
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.errors import Refused
from runewars_core.engine.geometry import Point
from runewars_core.engine.rules import space
from runewars_core.engine.rules.attack import begin_attack
from runewars_core.engine.rules.frames import DECLINE, Choice, Referee
from runewars_core.engine.text import _
from runewars_core.engine.unit import Unit

Line = tuple[Point, Point]


def shot(board: Board, unit: Unit, enemy: Unit) -> tuple[int, Line | None] | None:
    """The range and the line of a ranged attack on an enemy, if it can be made (LOS-3)."""
    nearest = space.range_between(board, unit, enemy)
    if nearest > space.LONGEST_RANGE:
        return None
    if stat(board, unit, "ignores-sight"):
        return nearest, None
    line = space.sight(board, unit, enemy)
    if line is None:
        return None
    band = geometry.range_band(line.length, board.catalogue.measures)
    start, end = ((round(x, 2), round(y, 2)) for x, y in (line.start, line.end))
    return (band, (start, end)) if band <= space.LONGEST_RANGE else None


def legal_targets(board: Board, unit: Unit, kind: AttackKind) -> list[Unit]:
    enemies = board.in_play(1 - unit.seat)
    if kind == "melee":
        reached = [enemy for enemy in enemies if enemy.id in unit.contacts]
    elif unit.engaged:
        reached = []
    else:
        reached = [enemy for enemy in enemies if shot(board, unit, enemy)]
    protectors = [
        enemy for enemy in reached if len(reached) > 1 and stat(board, enemy, "protector")
    ]
    return [
        enemy
        for enemy in reached
        if enemy in protectors or not any(_protects(board, p, enemy) for p in protectors)
    ]


def _protects(board: Board, protector: Unit, ally: Unit) -> bool:
    shares_enemy = bool(protector.contacts.keys() & ally.contacts.keys())
    return shares_enemy or space.range_between(board, protector, ally) <= 2


def dice_of(board: Board, unit: Unit, kind: AttackKind) -> tuple[str, ...] | None:
    """ATK-3. None if the unit has no such attack."""
    for profile in board.card(unit).attacks:
        if profile.kind == kind:
            return tuple(c for c, n in profile.dice.items() for _die in range(printed(board, n)))
    return None


def planned_attack(
    board: Board, unit: Unit, enemy: Unit, kind: AttackKind, pool: tuple[str, ...]
) -> Attack:
    """The attack as it stands before any token or ability."""
    advanced, threat = board.setup.advanced, unit.width
    reach: tuple[int, Line | None] = (1, None)
    if kind == "ranged":
        reach = shot(board, unit, enemy) or (space.range_between(board, unit, enemy), None)
    elif enemy.id in unit.contacts and not unit.terrain:
        threat = geometry.edge_threat(space.body(board, unit), space.body(board, enemy)) or threat
    return Attack(
        unit.id,
        enemy.id,
        kind,
        threat,
        pool,
        full_ranks=unit.full_ranks - 1,
        partial_rank=unit.ranks > unit.full_ranks,
        flanking=advanced and kind == "melee" and space.flanks(unit, enemy),
        flanked=advanced and space.flanks(enemy, unit),
        range=reach[0],
        sight=reach[1],
    )


class ChooseTarget(Choice, frozen=True):
    """At a table, enemies that the engine finds out of reach are offered too, as overrulings."""

    rule: ClassVar[str] = "ATK-1"
    unit: str
    kind: AttackKind
    icons: tuple[Icon, ...] = ()  # from an enhance modifier (MOD-3)
    only: tuple[str, ...] = ()
    optional: bool = False

    @property
    def kind_rule(self) -> str:
        return "ATK-1" if self.kind == "melee" else "ATK-2"

    def options(self, ref: Referee) -> list[Option]:
        board, unit = ref.board, ref.unit(self.unit)
        if not unit.in_play or dice_of(board, unit, self.kind) is None:
            return []
        legal = [
            enemy.id
            for enemy in legal_targets(board, unit, self.kind)
            if not self.only or enemy.id in self.only
        ]
        options = [Option(key, ref.name(key), unit=key) for key in legal]
        if self.optional or (ref.at_table and not legal):
            options.append(Option(DECLINE, _("Do not attack")))
        if ref.at_table:
            label = _("It could reach %(enemy)s")
            options += [
                Option(
                    enemy.id,
                    label % {"enemy": ref.name(enemy.id)},
                    unit=enemy.id,
                    minor=True,
                    overrules=self.kind_rule,
                )
                for enemy in board.in_play(1 - unit.seat)
                if enemy.id not in legal
            ]
        return options

    def refusal(self) -> Refused:
        if self.kind == "melee":
            return Refused("ATK-1", _("A melee attack needs an engaged enemy."))
        return Refused("ATK-2", _("A ranged attack needs an enemy in line of sight at range 1-5."))

    def ask(self, ref: Referee) -> Decision:
        prompt = _("Whom does %(unit)s attack?") % {"unit": ref.name(self.unit)}
        legal = [o for o in self.options(ref) if o.unit and not o.overrules]
        decision = self.decision(ref, "target", prompt, propose=True)
        return replace(
            decision, rule=self.kind_rule, default=decision.default if len(legal) < 2 else None
        )

    def chosen(self, ref: Referee, option: Option) -> None:
        if option.id == DECLINE:
            return None if self.optional else self.skip(ref)
        if option.overrules:
            ref.emit(ev.Overruled(option.overrules, "target", self.unit))
        board, unit = ref.board, ref.unit(self.unit)
        pool = dice_of(board, unit, self.kind) or ()
        attack = planned_attack(board, unit, ref.unit(option.unit), self.kind, pool)
        return begin_attack(ref, attack, self.icons)

    def skip(self, ref: Referee) -> None:
        ref.emit(ev.ActionCancelled(self.unit, self.kind, self.kind_rule))
