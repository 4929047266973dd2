"""What a card's effects are roughly worth, in points: judged from its data, never its name."""

from collections.abc import Iterator

from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Ability, AttackKind
from runewars_core.engine.effects.shared.flow import leaves
from runewars_core.engine.effects.shared.picking import Each, Pick
from runewars_core.engine.rules import space
from runewars_core.engine.rules.abilities.clauses import Clauses, effect
from runewars_core.engine.rules.abilities.scope import Use
from runewars_core.engine.rules.abilities.windows import ChooseSkill
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.unit import Unit

_NEAR = 2  # the range at which an enemy is caught by what is done to an ally


def weight(clauses: Clauses) -> float:
    """How much the effects matter, for good or ill; roughly in points."""
    return sum(abs(leaf.value()) for leaf in leaves(clauses))


def enemies_near(board: Board, unit: Unit) -> int:
    enemies = board.in_play(1 - unit.seat) if unit.in_play else []
    return sum(space.in_range(board, unit, enemy, _NEAR) for enemy in enemies)


def rough_gain(board: Board, clauses: Clauses, use: Use) -> float:
    """As `weight`, but harm to the bot's own side counts against."""
    total = 0.0
    for clause in clauses:
        outer = effect(clause)
        worth = sum(leaf.value() for leaf in leaves((clause,)))
        if isinstance(outer, Each) and worth < 0:
            hit = outer.units.matching(board, use)
            total += worth * sum(1 if unit.seat == use.seat else -1 for unit in hit)
        elif isinstance(outer, Pick) and worth < 0 and outer.units.side == "ally":
            near = [enemies_near(board, ally) for ally in outer.units.matching(board, use)]
            total += -worth / 2 * (max(near, default=0) - 0.8)
        else:
            for leaf in leaves((clause,)):
                own = getattr(leaf, "to", None) == "self"
                total += leaf.value() if own else abs(leaf.value())
    return total


def ready_abilities(board: Board, unit: Unit) -> Iterator[Ability]:
    for key in (unit.card, *(u.card for u in unit.upgrades if u.state == "ready")):
        yield from board.setup.cards[key].abilities or ()


def spends_surges(board: Board, unit: Unit, kind: AttackKind) -> bool:
    return any(
        a.cost.get("surges") and a.during in (None, kind) for a in ready_abilities(board, unit)
    )


def skill_worth(board: Board, unit: Unit) -> float:
    """The best skill that the unit could use as things stand; 0 if it has none."""
    offers = ChooseSkill(unit.id).offers(Referee(board))
    return max([0.0, *(rough_gain(board, offer.ability.do, offer.use) for offer in offers)])
