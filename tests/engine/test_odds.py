from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import pytest

from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.odds import (
    Attack,
    attack_odds,
    best_reroll,
    estimated_odds,
    is_workable,
    wounds_dealt,
)

FACES = builtin_catalogue().dice


def brute_force(attack):
    """Every face of every die and every choice of dice to reroll, one by one."""
    colours = [colour for colour, number in attack.dice.items() for _ in range(number)]
    steps = [len(colours)] * attack.rerolls + [1] * attack.partial_rank

    def merit(odds):
        return sum(w * p for w, p in odds.items()), [odds[w] for w in range(40, -1, -1)]

    @cache
    def rolling(kept, step):
        ways = [
            range(len(FACES[c])) if k is None else [k] for c, k in zip(colours, kept, strict=True)
        ]
        rolls = list(product(*ways))
        odds = Counter()
        for roll in rolls:
            odds.update(holding(roll, step))
        return Counter({wounds: Fraction(weight, len(rolls)) for wounds, weight in odds.items()})

    @cache
    def merit_of(kept, step):
        return merit(rolling(kept, step))

    @cache
    def holding(roll, step):
        if step == len(steps):
            icons = [icon for c, face in zip(colours, roll, strict=True) for icon in FACES[c][face]]
            damage = (icons.count("hit") + attack.hits) * attack.threat
            damage = max(0, damage + attack.lethal - attack.protected)
            wounds = damage // attack.defense + icons.count("mortal_strike") + attack.mortal_strikes
            return Counter({min(wounds, attack.most_wounds or wounds): 1})
        choices = [
            tuple(None if die in chosen else face for die, face in enumerate(roll))
            for size in range(steps[step] + 1)
            for chosen in combinations(range(len(roll)), size)
        ]
        return rolling(max(choices, key=lambda kept: merit_of(kept, step + 1)), step + 1)

    return dict(rolling((None,) * len(colours), 0))


@pytest.mark.parametrize("dice", [{"white": 1}, {"red": 2}, {"blue": 1, "white": 1}], ids=str)
@pytest.mark.parametrize(("threat", "defense"), [(1, 1), (3, 2), (2, 3), (1, 4)])
@pytest.mark.parametrize(("rerolls", "partial"), [(0, False), (0, True), (1, False), (2, True)])
def test_small_pools_agree_exactly_with_brute_force(dice, threat, defense, rerolls, partial):
    attack = Attack(
        dice=dice, threat=threat, defense=defense, rerolls=rerolls, partial_rank=partial
    )
    assert attack_odds(attack, FACES).wounds == brute_force(attack)


@pytest.mark.parametrize(
    "extra",
    [{"hits": 1}, {"mortal_strikes": 1, "lethal": 2}, {"protected": 3}, {"most_wounds": 2}],
    ids=str,
)
def test_three_dice_with_modifiers_agree_exactly_with_brute_force(extra):
    dice = {"red": 1, "blue": 1, "white": 1}
    attack = Attack(dice=dice, threat=2, defense=3, rerolls=1, partial_rank=True, **extra)
    assert attack_odds(attack, FACES).wounds == brute_force(attack)


def test_one_red_die_worked_by_hand():
    """Three faces have no hit, four have one and one has two; only a miss is worth rerolling."""
    odds = attack_odds(Attack(dice={"red": 1}, threat=1, defense=1, rerolls=1), FACES)
    assert odds.wounds == {0: Fraction(9, 64), 1: Fraction(44, 64), 2: Fraction(11, 64)}
    assert (odds.mean, odds.at_least(1)) == (Fraction(66, 64), Fraction(55, 64))


@pytest.mark.rule("Q12", "ATK-9")
def test_two_hits_at_threat_three_are_two_wounds_against_defense_three():
    """A mortal strike wounds whatever the defense."""
    attack = Attack(dice={"red": 2}, threat=3, defense=3)
    assert wounds_dealt(attack, ["hit", "hit", "surge"]) == 2
    assert wounds_dealt(attack, ["mortal_strike"]) == 1


def test_a_hit_is_rerolled_when_only_a_double_would_wound():
    one_hit = FACES["red"].index(("hit",))
    for defense, expected in ((1, ()), (2, (0,))):
        attack = Attack(dice={"red": 1}, threat=1, defense=defense, rerolls=1)
        assert best_reroll(attack, FACES, [("red", one_hit)]) == expected


def test_a_partial_rank_rerolls_the_one_die_with_most_to_gain():
    attack = Attack(dice={"blue": 1, "red": 1}, threat=1, defense=1, partial_rank=True)
    blanks = [(colour, FACES[colour].index(())) for colour in ("blue", "red")]
    assert best_reroll(attack, FACES, blanks) == (1,)


def test_with_no_dice_only_added_icons_count():
    assert attack_odds(Attack(dice={}, threat=2, defense=1, hits=1), FACES).wounds == {2: 1}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"dice": {"green": 1}}, "green"),
        ({"dice": {"red": 7, "blue": 6}}, "0 to 12, not 13"),
        ({"dice": {"red": -1, "blue": 2}}, "not -1"),
        ({"defense": 0}, "defense"),
        ({"rerolls": 11}, "rerolls"),
    ],
)
def test_an_impossible_attack_names_its_cause(changes, cause):
    with pytest.raises(Unreadable, match=cause):
        attack_odds(Attack(**{"dice": {"red": 1}, "threat": 1, "defense": 1, **changes}), FACES)


VARIED = {
    **FACES,
    "red": [("hit",) * h + ("mortal_strike",) * m for h in range(5) for m in range(5 - h)],
}


@pytest.mark.parametrize("red", [VARIED["red"], [(), ("hit",) * 400], [(), ("hit",)] * 200])
def test_unworkable_dice_have_no_exact_odds_but_can_be_estimated(red):
    attack, faces = Attack(dice={"red": 9}, threat=1, defense=1), {"red": red}
    with pytest.raises(Unreadable, match="too many ways"):
        attack_odds(attack, faces)
    assert estimated_odds(attack, faces).mean == 9 * Fraction(sum(map(bool, red)), len(red))


def test_a_few_varied_dice_and_any_twelve_printed_ones_are_workable():
    # The 15 faces show each count of up to 4 wounding icons once more than the count before.
    assert attack_odds(Attack(dice={"red": 2}, threat=1, defense=1), VARIED).mean == Fraction(
        80, 15
    )
    for red, blue in product(range(13), repeat=2):
        if red + blue <= 12:
            assert is_workable({"red": red, "blue": blue, "white": 12 - red - blue}, FACES)
