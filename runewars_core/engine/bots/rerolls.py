"""Which dice `strong` rerolls: hits, surges and morale icons are all weighed in points."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import combinations

from runewars_core.engine.analysis.forecast.field import Field
from runewars_core.engine.analysis.forecast.fighters import BANE
from runewars_core.engine.analysis.forecast.weapons import Weapon, wounds_of
from runewars_core.engine.board import Attack, Board
from runewars_core.engine.decisions import Decision
from runewars_core.engine.rules.abilities.stats import defense, threat_of

Icons = tuple[int, ...]  # a count of each of `_ICONS`
_ICONS = ("hit", "mortal_strike", "surge", "morale")
_MOST_DICE = 6  # beyond this there are too many ways to choose


def can_weigh(board: Board) -> bool:
    attack = board.attack
    if attack is None or len(attack.dice) > _MOST_DICE:
        return False
    return all(board.units[key].in_play for key in (attack.attacker, attack.defender))


def best_rerolls(board: Board, decision: Decision) -> tuple[str, ...]:
    """The ids of the options. A defender who may reroll wants the least."""
    attack, options = board.attacks[-1], [o for o in decision.options if o.die]
    worth, faces = _worth(board, attack), board.catalogue.dice
    sign = 1 if board.units[attack.attacker].seat == decision.seat else -1

    def expected(rerolled: tuple[str, ...]) -> float:
        chances: dict[Icons, float] = {(0, 0, 0, 0): 1.0}
        for key, die in ((o.id, o.die) for o in options if o.die):
            shown = faces[die.colour] if key in rerolled else (tuple(die.face.split()),)
            before, chances = chances, defaultdict(float)
            for icons, chance in before.items():
                for face in shown:
                    more = tuple(n + face.count(i) for n, i in zip(icons, _ICONS, strict=True))
                    chances[more] += chance / len(shown)
        return sign * sum(chance * worth(icons) for icons, chance in chances.items())

    keys, counts = [o.id for o in options], range(decision.least, decision.most + 1)
    return max((each for count in counts for each in combinations(keys, count)), key=expected)


def _worth(board: Board, attack: Attack) -> Callable[[Icons], float]:
    field = Field(board)
    ours, enemy = field.by_id[attack.attacker], field.by_id[attack.defender]
    weapon = ours.weapons.get(attack.kind, Weapon(attack.pool))
    added = [icon for icon, count in attack.extra_icons.items() for _n in range(count)]
    weapon = weapon._replace(icons=(*weapon.icons, *added))
    armour = max(1, defense(board, enemy.unit, attacked=True))
    threat, extra = threat_of(board, attack), ours.lethal - enemy.protected

    @cache
    def worth(icons: Icons) -> float:
        hits, strikes, surges, morale = icons
        wounds = wounds_of(weapon, hits, strikes, surges, threat=threat, extra=extra, armour=armour)
        left = max(0, enemy.health - wounds)
        # A wound is worth more than its share of the score, since it also weakens the enemy.
        harm = -1.5 * enemy.worth[left] - 0.5 * enemy.points[left]
        return harm + (BANE * morale + weapon.surge_worth * surges) * bool(left)

    return worth
