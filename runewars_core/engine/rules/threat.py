"""What an attack takes from the attacker's trays: its threat and its rank rerolls (ATK-5, ATK-8).

Each counts as the units stand when it is used, so they are measured again whenever either unit
loses a tray or moves in the middle of the attack.
"""

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine import geometry
from runewars_core.engine.board import Attack, Board
from runewars_core.engine.rule_changes import RuleChange
from runewars_core.engine.rules import space
from runewars_core.engine.rules.frames import Referee


def with_threat(board: Board, attack: Attack) -> Attack:
    unit, enemy = board.units[attack.attacker], board.units[attack.defender]
    if attack.fixed_threat:
        return attack
    if attack.in_column:
        threat = unit.ranks
    elif attack.kind == "ranged" or unit.terrain:
        threat = unit.width
    elif enemy.id in unit.contacts:
        threat = geometry.edge_threat(space.body(board, unit), space.body(board, enemy))
    else:  # D13
        threat = min(attack.threat, max(unit.width, unit.ranks))
    return replace(attack, threat=threat or unit.width)


def with_rerolls(board: Board, attack: Attack) -> Attack:
    unit, enemy = board.units[attack.attacker], board.units[attack.defender]
    return replace(
        attack,
        full_ranks=(unit.width if attack.in_column else unit.full_ranks) - 1,
        partial_rank=not attack.in_column and unit.ranks > unit.full_ranks,
        flanked=board.setup.advanced and space.flanks(enemy, unit),
    )


def measure_again(ref: Referee) -> None:
    """Bring up to date whatever the attack in progress has yet to use."""
    board, attack = ref.board, ref.board.attack
    if attack is None or attack.plain or board.before(RuleChange.THREAT_WHEN_HITS_ARE_SPENT):
        return
    pair = (ref.unit(attack.attacker), ref.unit(attack.defender))
    ahead = next((steps for frame in reversed(ref.stack) if (steps := frame.steps_ahead)), ())
    if "damage" not in ahead or not all(unit.in_play and unit.trays for unit in pair):
        return
    revised = with_threat(board, attack)
    if "rank rerolls" in ahead:
        revised = with_rerolls(board, revised)
    if revised != attack:
        ref.emit(ev.AttackRevised(revised, "ATK-8"))
