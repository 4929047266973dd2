"""The plans that are worth trying: most settings of the dials are pointless, or plainly worse."""

from math import hypot

from runewars_core.engine.analysis.forecast.field import Position
from runewars_core.engine.analysis.forecast.fighters import Fighter
from runewars_core.engine.analysis.forecast.plans import Plan


def useful_plans(position: Position, fighter: Fighter) -> list[Plan]:
    """Never empty. In the middle of a round, an initiative that has passed is ruled out too."""
    board, box = position.field.board, position.boxes[fighter.index]
    earliest = (board.initiative or 0) if board.phase == "activation" else 0
    gaps = [
        hypot(other.x - box.x, other.y - box.y) - other.radius - box.radius - enemy.pace
        for enemy in position.field.armies[1 - fighter.seat]
        if (other := position.boxes.get(enemy.index))
    ]
    plans = list(dict.fromkeys(fighter.plans.values()))
    useful = [
        plan
        for plan in plans
        if plan.initiative >= earliest
        and not _out_of_reach(fighter, plan, min(gaps, default=0.0))
        and not _held_fast(fighter, plan)
        and not any(_outdoes(other, plan) for other in plans)
    ]
    return useful or plans


def _out_of_reach(fighter: Fighter, plan: Plan, gap: float) -> bool:
    """Whether it attacks though no enemy can come near. `gap` is the least that they can leave."""
    for act in plan.acts[len(fighter.planner.forced) :][:1]:
        if act.kind in ("melee", "ranged"):
            shoots = act.kind == "ranged" or fighter.melee_at_range
            return gap > fighter.range * shoots + fighter.tray * len(fighter.planner.forced)
        # With some cards every march is a charge.
        calm = act._replace(charge=False)
        if act.charge and any(calm in other.acts for other in fighter.plans.values()):
            return gap > fighter.pace
    return False


def _held_fast(fighter: Fighter, plan: Plan) -> bool:
    """Whether it only marches, though it is engaged (ENG-6)."""
    marches = bool(plan.acts) and all(act.kind == "march" for act in plan.acts)
    return marches and fighter.unit.engaged and not (fighter.unit.terrain or plan.guard)


def _outdoes(one: Plan, other: Plan) -> bool:
    """Whether it does all that the other does, at the same moment, and something harmless too."""
    if one.initiative != other.initiative or one == other or one.guard < other.guard:
        return False
    if one.acts[: len(other.acts)] == other.acts:
        return all(act.kind in ("rally", "skill") for act in one.acts[len(other.acts) :])
    return len(one.acts) == len(other.acts) and all(
        ours == theirs or ours._replace(icons=()) == theirs
        for ours, theirs in zip(one.acts, other.acts, strict=True)
    )
