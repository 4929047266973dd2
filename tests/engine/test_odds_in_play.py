"""The odds against the engine's own attacks, each played out thousands of times."""

from collections import Counter
from math import sqrt
from random import Random

import pytest
from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.analysis.attacks import attack_reports
from runewars_core.engine.board import BLANK
from runewars_core.engine.bots import play_on
from runewars_core.engine.decide import State, decide, open_decisions
from runewars_core.engine.game import new_game
from runewars_core.engine.gamefile import read_game, write_game
from runewars_core.engine.history import log
from runewars_core.engine.odds import Attack, attack_odds, best_reroll
from tests.engine.bots.positions import CARDS, duel, facing, ordering

pytestmark = pytest.mark.slow

SAMPLES = 2000


def answer(decision, attack, rng):
    """Roll, reroll for the most wounds, and use no ability."""
    if decision.chance:
        return cmd.Draw(decision.id, decision.chance.sample(rng))
    if decision.kind != "reroll":
        return decision.default_answer()
    dice = [option.die for option in decision.options]
    faces = [(d.colour, () if d.face == BLANK else tuple(d.face.split())) for d in dice]
    rolled = [(colour, CARDS.dice[colour].index(face)) for colour, face in faces]
    chosen = best_reroll(attack, CARDS.dice, rolled)
    return cmd.ChooseMany(decision.id, tuple(decision.options[die].id for die in chosen))


def wounds_of_one_attack(state, attack, rng):
    wounds = 0
    while state.board.attacks:
        [decision] = open_decisions(state)
        if decision.kind in ("draw-morale", "close-in"):
            break
        outcome = decide(state, decision.seat, answer(decision, attack, rng))
        if decision.kind == "reroll":
            attack = replace(attack, rerolls=max(0, attack.rerolls - 1))
        wounds += sum(e.wounds for e in outcome.events if isinstance(e, ev.FiguresWounded))
        state = State(outcome.board, outcome.stack, state.sequence + 1)
    return wounds


@pytest.mark.parametrize(
    ("attacker", "defender", "changes", "icons", "attack"),
    [
        (
            ("spearmen", 3, 3),
            ("carrion-lancers", 2, 2),
            [cmd.SetFigures("a1", 28)],
            ("hit",),
            Attack(
                dice={"red": 1, "blue": 1},
                threat=3,
                defense=3,
                rerolls=1,
                partial_rank=True,
                hits=1,
            ),
        ),
        (
            ("reanimates", 3, 3),
            ("oathsworn-cavalry", 3, 3),
            [cmd.AddBoost("a1", "lethal", 2), cmd.AddBoost("b1", "protected", 3)],
            None,
            Attack(dice={"red": 2}, threat=3, defense=2, rerolls=2, lethal=2, protected=3),
        ),
        (
            ("ardus-ixerebus", 1, 1),
            ("oathsworn-cavalry", 2, 1),
            [cmd.SetFigures("b1", 2)],
            None,
            Attack(dice={"white": 2}, threat=2, defense=2, most_wounds=2),
        ),
    ],
    ids=["partial rank and a hit", "lethal and protected", "mortal strikes on a weak unit"],
)
def test_the_engines_attacks_fall_as_the_odds_say(attacker, defender, changes, icons, attack):
    game = duel(attacker, defender, *facing((500, 400, 90), (500, 400, 270)), *changes)
    game = ordering(ordering(game, 0, "melee", icons), 1, "rally")
    rng = Random(0)
    rolling = next(g for g in play_on(game, ("tactical", "tactical"), rng) if g.board.attacks)
    seen = Counter(wounds_of_one_attack(rolling.state, attack, rng) for _ in range(SAMPLES))
    expected = attack_odds(attack, CARDS.dice).wounds
    assert seen.keys() <= expected.keys()
    for wounds, chance in expected.items():
        spread = sqrt(SAMPLES * chance * (1 - chance))
        assert abs(seen[wounds] - SAMPLES * chance) <= 4 * spread, wounds


def test_a_game_file_with_unworkable_dice_opens_whole_and_shows_no_odds():
    faces = tuple(("hit",) * h + ("mortal_strike",) * m for h in range(6) for m in range(3))
    cards = replace(CARDS, dice=dict.fromkeys(CARDS.dice, faces))
    for game in play_on(new_game(None, None, cards), ("tactical", "tactical"), Random(1)):
        if any(isinstance(event, ev.AttackEnded) for event in game.entries[-1].events):
            break
    assert not game.finished
    entries = read_game(write_game(game.entries)).game.entries
    assert len(entries) == len(game.entries)
    assert attack_reports(log.opening(entries), entries) == ()
