"""Choosing an attack's target, and working out what the attack starts with (ATK-1 to ATK-8)."""

from typing import ClassVar

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine import geometry
from runewars_core.engine.board import Attack, Board
from runewars_core.engine.catalogue.model import AttackKind, Icon
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.errors import Refused
from runewars_core.engine.geometry import Edge, Point
from runewars_core.engine.rule_changes import RuleChange
from runewars_core.engine.rules import space
from runewars_core.engine.rules.abilities.amounts import printed
from runewars_core.engine.rules.abilities.stats import stat
from runewars_core.engine.rules.combat.attack import begin_attack
from runewars_core.engine.rules.combat.dice import RemoveDice
from runewars_core.engine.rules.frames import DECLINE, Choice, Referee
from runewars_core.engine.rules.threat import with_rerolls, with_threat
from runewars_core.engine.text import _
from runewars_core.engine.unit import Unit

SightLine = tuple[Point, Point]
SIDE_ARCS: tuple[Edge, ...] = ("left", "right")
AT_RANGE = "at range "


def shot(
    board: Board, unit: Unit, enemy: Unit, arcs: tuple[Edge, ...] = ()
) -> tuple[int, SightLine | None] | None:
    """The range and the line of a ranged attack on an enemy, if it can be made (LOS-3)."""
    longest = stat(board, unit, "longest-range") or space.LONGEST_RANGE
    if not space.in_range(board, unit, enemy, longest):
        return None
    if stat(board, unit, "ignores-sight"):
        return space.range_between(board, unit, enemy), None
    arcs = arcs or (("front", *SIDE_ARCS) if stat(board, unit, "side-arcs") else ("front",))
    line = space.sight(board, unit, enemy, arcs)
    if line is None:
        return None
    band = geometry.range_band(line.length, board.catalogue.measures)
    start, end = ((round(x, 2), round(y, 2)) for x, y in (line.start, line.end))
    return (band, (start, end)) if band <= longest else None


def _within_reach(board: Board, unit: Unit, enemies: list[Unit]) -> list[str]:
    """The enemies at range 1 that a card lets the unit attack as if it touched them."""
    arcs: tuple[Edge, ...] = ("front",) if stat(board, unit, "reaches-ahead") else ()
    arcs += SIDE_ARCS if stat(board, unit, "reaches-sideways") else ()
    around = stat(board, unit, "reaches-around")
    return [
        enemy.id
        for enemy in (enemies if arcs or around else ())
        if space.range_between(board, unit, enemy) == 1
        and (around or space.in_arc(board, unit, enemy, arcs, 1))
    ]


def legal_targets(board: Board, unit: Unit, kind: AttackKind) -> list[Unit]:
    enemies = board.in_play(1 - unit.seat)
    if kind == "melee":
        near = (*unit.contacts, *_within_reach(board, unit, enemies))
        reached = [enemy for enemy in enemies if enemy.id in near]
    else:
        if unit.engaged:
            close = unit.contacts if stat(board, unit, "shoots-engaged") else ()
            enemies = [enemy for enemy in enemies if enemy.id in close]
        reached = [e for e in enemies if not stat(board, e, "unseen") and shot(board, unit, e)]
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
    return shares_enemy or space.in_range(board, protector, ally, 2)


def dice_of(board: Board, unit: Unit, kind: AttackKind) -> tuple[str, ...] | None:
    """ATK-3. None if the unit has no such attack."""
    for profile in board.card(unit).attacks:
        if profile.kind == kind:
            # Not in the card's own order: a file's keys can be reordered without changing its hash.
            colours = sorted(profile.dice, key=lambda colour: (colour != "red", colour))
            return tuple(c for c in colours for _die in range(printed(board, profile.dice[c])))
    return None


def planned_attack(
    board: Board, unit: Unit, enemy: Unit, kind: AttackKind, pool: tuple[str, ...]
) -> Attack:
    """The attack as it stands before any token or ability."""
    reach: tuple[int, SightLine | None] = (1, None)
    if kind == "ranged":
        reach = shot(board, unit, enemy) or (space.range_between(board, unit, enemy), None)
    flanking = board.setup.advanced and kind == "melee" and space.flanks(unit, enemy)
    attack = Attack(
        unit.id, enemy.id, kind, unit.width, pool, flanking=flanking, range=reach[0], sight=reach[1]
    )
    return with_rerolls(board, with_threat(board, attack))


class ChooseTarget(Choice, frozen=True):
    """In person, enemies that the engine finds out of reach are offered too, as overrulings."""

    rule: ClassVar[str] = "ATK-1"
    unit: str
    kind: AttackKind
    icons: tuple[Icon, ...] = ()  # from an enhance modifier (MOD-3)
    only: tuple[str, ...] = ()
    optional: bool = False  # after a charge (MOVE-9)
    # What a card that grants the attack may change in it.
    pool: tuple[str, ...] = ()
    threat: int | None = None
    fewer_dice: int = 0
    cause: str = ""

    @property
    def kind_rule(self) -> str:
        return "ATK-1" if self.kind == "melee" else "ATK-2"

    def options(self, ref: Referee) -> list[Option]:
        board, unit = ref.board, ref.unit(self.unit)
        if not unit.in_play or (not self.pool and dice_of(board, unit, self.kind) is None):
            return []
        # Squaring up may bring a charging unit against enemies that it did not collide with.
        allowed = (*self.only, *unit.contacts) if self.optional else self.only
        legal = [
            enemy.id
            for enemy in legal_targets(board, unit, self.kind)
            if not self.only or enemy.id in allowed
        ]
        options = [Option(key, ref.name(key), unit=key) for key in legal]
        if self.kind == "melee" and not self.only and stat(board, unit, "melee-at-range"):
            label = _("%(enemy)s, as a ranged attack")
            options += [
                Option(AT_RANGE + enemy.id, label % {"enemy": ref.name(enemy.id)}, unit=enemy.id)
                for enemy in legal_targets(board, unit, "ranged")
            ]
        if self.optional or (ref.in_person and not options):
            options.append(Option(DECLINE, _("Do not attack")))
        if ref.in_person:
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

    def advance(self, ref: Referee) -> bool:
        asks = ref.in_person and not ref.board.before(RuleChange.RECORDER_NAMES_TARGET)
        if asks and any(option.unit for option in self.options(ref)):
            return False  # the players may have made no attack
        return super().advance(ref)

    def refusal(self) -> Refused:
        if self.kind == "melee":
            return Refused("ATK-1", _("A melee attack needs an engaged enemy."))
        return Refused("ATK-2", _("A ranged attack needs an enemy in line of sight at range 1-5."))

    def ask(self, ref: Referee) -> Decision:
        prompt = _("Whom does %(unit)s attack?") % {"unit": ref.name(self.unit)}
        decision = self.decision(ref, "target", prompt, propose=True)
        legal = [o for o in decision.options if o.unit and not o.overrules]
        return replace(
            decision, rule=self.kind_rule, default=decision.default if len(legal) < 2 else None
        )

    def chosen(self, ref: Referee, option: Option) -> None:
        if option.id == DECLINE:
            return None if self.optional else self.skip(ref)
        if option.overrules:
            ref.emit(ev.Overruled(option.overrules, "target", self.unit))
        board, unit = ref.board, ref.unit(self.unit)
        pool = self.pool or dice_of(board, unit, self.kind) or ()
        kind: AttackKind = "ranged" if option.id.startswith(AT_RANGE) else self.kind
        attack = planned_attack(board, unit, ref.unit(option.unit), kind, pool)
        if self.threat is not None:
            attack = replace(attack, threat=self.threat, fixed_threat=True)
        begin_attack(ref, attack, self.icons)
        if self.fewer_dice:
            ref.push(RemoveDice(self.unit, self.fewer_dice, self.cause))
        return None

    def skip(self, ref: Referee) -> None:
        ref.cancel(self.unit, self.kind, self.kind_rule)
