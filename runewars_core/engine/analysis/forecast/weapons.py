"""An attack's dice and what the unit's cards add to them, and the wounds that it should deal."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from runewars_core.engine import odds
from runewars_core.engine.analysis import card_value
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Ability, AttackKind, Clause, Icon
from runewars_core.engine.rules.abilities.amounts import printed
from runewars_core.engine.unit import Unit

Faces = tuple[tuple[str, tuple[tuple[Icon, ...], ...]], ...]
_MOST_DICE, _MOST_REROLLS = 5, 2  # beyond these the exact odds are slow
_BEFORE_SURGES = ("attack.pool", "attack.modify", "attack.damage")


class Harm(NamedTuple):
    """What a card adds to an attack."""

    hits: int = 0
    lethal: int = 0
    damage: int = 0  # dealt apart from the attack's own
    wounds: int = 0


class Weapon(NamedTuple):
    pool: tuple[str, ...]
    icons: tuple[Icon, ...] = ()
    lethal: int = 0
    dropped: int = 0  # dice that are removed after the roll
    surge: Harm = Harm()  # each use of its most harmful surge ability
    surge_cost: int = 1
    surge_uses: int = 0  # the most in one attack
    surge_worth: float = 0.0  # in points, of each surge, if no ability turns them into harm


class Blow(NamedTuple):
    """The wounds of one attack."""

    mean: float
    spread: tuple[tuple[float, int], ...]  # rising, each with the chance of no more than that

    def at(self, luck: float) -> int:
        return next((wounds for share, wounds in self.spread if luck < share), self.spread[-1][1])


NO_BLOW = Blow(0.0, ((1.0, 0),))


def weapon_of(board: Board, unit: Unit, kind: AttackKind, pool: tuple[str, ...]) -> Weapon:
    """With the abilities that apply whatever the target."""
    weapon, surges = Weapon(pool), []
    for ability in card_value.ready_abilities(board, unit):
        if ability.whose != "self" or ability.during not in (None, kind):
            continue
        if ability.cost.get("surges"):
            surges.append(ability)
        elif ability.when in _BEFORE_SURGES and not ability.given:
            for clause in ability.do:
                weapon = _with_clause(board, weapon, clause)
    harmful = [
        weapon._replace(surge=harm, surge_cost=_price(each), surge_uses=1 if _once(each) else 3)
        for each in surges
        for harm in _harms(board, each.do)
        if not each.given
    ]
    if harmful:
        return max(harmful, key=lambda w: (sum(w.surge) + w.surge.hits) / w.surge_cost)
    worths = [min(3.0, card_value.weight(each.do)) / (_price(each) + 0.5) for each in surges]
    return weapon._replace(surge_worth=max(worths, default=0.0))


def _price(ability: Ability) -> int:
    cost = ability.cost["surges"]
    return cost if isinstance(cost, int) else 1


def _once(ability: Ability) -> bool:
    return bool(ability.limit or ability.cost.get("exhaust"))


def _number(board: Board, clause: Clause, key: str = "count") -> int:
    """A number that the roll or the target decides is 0, or 1 if it grows with surges spent."""
    value = clause.get(key, 1)
    known = isinstance(value, int) or value in ("stable", "unstable", "natural", "round")
    return max(0, printed(board, value)) if known else int("x" in value)


def _with_clause(board: Board, weapon: Weapon, clause: Clause) -> Weapon:
    pool = weapon.pool
    match clause:
        case {"do": "add-dice", "colour": colour}:
            return weapon._replace(pool=pool + (colour,) * _number(board, clause))
        case {"do": "swap-die", "to": [colour, *_others]} if "colour" not in clause:
            return weapon._replace(pool=(*pool[:-1], colour))
        case {"do": "drop-die"}:
            return weapon._replace(dropped=weapon.dropped + 1)
        case {"do": "add-icons", "icon": icon}:
            return weapon._replace(icons=weapon.icons + (icon,) * _number(board, clause))
        case {"do": "boost", "stat": "lethal"}:
            return weapon._replace(lethal=weapon.lethal + _number(board, clause, "by"))
    return weapon


def _harms(board: Board, clauses: tuple[Clause, ...]) -> Iterator[Harm]:
    """Harm to any enemy is counted as the defender's."""
    for clause in clauses:
        match clause:
            case {"do": "pick", "units": {"side": "enemy"}, "then": then}:
                yield from _harms(board, tuple(then))
            case {"do": "add-icons", "icon": "hit"}:
                yield Harm(hits=1)
            case {"do": "add-icons", "icon": "mortal_strike"} | {"do": "wound"}:
                yield Harm(wounds=1)
            case {"do": "boost", "stat": "lethal"}:
                yield Harm(lethal=_number(board, clause, "by"))
            case {"do": "damage"}:
                yield Harm(damage=_number(board, clause))


@lru_cache(maxsize=256)
def mean_icons(faces: Faces, pool: tuple[str, ...], icon: Icon) -> float:
    dice = [dict(faces)[colour] for colour in pool]
    return sum(face.count(icon) / len(die) for die in dice for face in die)


@lru_cache(maxsize=256)
def _surges(faces: Faces, pool: tuple[str, ...]) -> dict[int, float]:
    """The chance of each count of surges on a first roll."""
    chances = {0: 1.0}
    for colour in pool:
        die, before, chances = dict(faces)[colour], chances, {}
        for count, chance in before.items():
            for face in die:
                total = count + face.count("surge")
                chances[total] = chances.get(total, 0.0) + chance / len(die)
    return chances


@lru_cache(maxsize=256)
def _results(faces: Faces, pool: tuple[str, ...], rerolls: int) -> list[tuple[int, int, float]]:
    """Each count of hits and of mortal strikes, with its chance."""
    # With so high a threat the wounds spell both counts, and one table serves every defender.
    attack = odds.Attack(dice=Counter(pool), threat=50, defense=1, rerolls=rerolls)
    chances = odds.estimated_odds(attack, dict(faces)).wounds
    return [(*divmod(wounds, 50), float(chance)) for wounds, chance in chances.items()]


def wounds_of(
    weapon: Weapon, hits: int, strikes: int, surges: int, *, threat: int, extra: int, armour: int
) -> int:
    """From the icons rolled. `extra` is Lethal less Protected."""
    icons, surge = weapon.icons, weapon.surge
    used = min(weapon.surge_uses, (surges + icons.count("surge")) // weapon.surge_cost)
    hits += icons.count("hit") + used * surge.hits
    damage = max(0, hits * threat + extra + weapon.lethal + used * surge.lethal)
    wounds = damage // armour + used * surge.damage // armour
    return wounds + strikes + icons.count("mortal_strike") + used * surge.wounds


@lru_cache(maxsize=8192)
def blow_of(
    faces: Faces, weapon: Weapon, rerolls: int, threat: int, extra: int, armour: int
) -> Blow:
    """Surges are taken to fall independently of hits."""
    pool = weapon.pool[:_MOST_DICE]
    kept = sorted(max(face.count("hit") for face in dict(faces)[colour]) for colour in pool)
    most_hits = sum(kept[weapon.dropped :])
    surges = _surges(faces, pool[weapon.dropped :]) if weapon.surge_uses else {0: 1.0}
    chances: dict[int, float] = {}
    for rolled, strikes, chance in _results(faces, pool, min(_MOST_REROLLS, rerolls)):
        hits = min(rolled, most_hits)
        for count, share in surges.items():
            wounds = wounds_of(
                weapon, hits, strikes, count, threat=threat, extra=extra, armour=armour
            )
            chances[wounds] = chances.get(wounds, 0.0) + chance * share
    rising = sorted(chances)
    shares = accumulate(chances[wounds] for wounds in rising)
    mean = sum(wounds * chance for wounds, chance in chances.items())
    return Blow(mean, tuple(zip(shares, rising, strict=True)))
