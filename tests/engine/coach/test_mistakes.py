"""What the coach calls a mistake, and what may not sway it."""

from typing import get_args

import pytest
from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.coach.dialled_rounds import dialled_rounds
from runewars_core.engine.coach.drawing import drawing_of
from runewars_core.engine.coach.findings import Fault, Gain
from runewars_core.engine.coach.mistakes import Effort, judge
from runewars_core.engine.coach.review import review
from runewars_core.engine.coach.wording import advice
from runewars_core.engine.errors import Refused
from runewars_core.engine.game import new_game
from runewars_core.engine.setup import Settings
from runewars_core.engine.unit import Order
from tests.engine.coach.coached_games import CAVALRY, at_the_flank, blundered, dials, first_round_of
from tests.engine.present.sample_games import by_checkpoints

SMALL = Effort(picking=4, measuring=8, luck=2)


def mistakes_of(game, seat=0):
    return judge(dialled_rounds(game.entries)[0], seat, SMALL).mistakes


def rolls(game):
    return [e for entry in game.entries for e in entry.events if isinstance(e, ev.DiceRolled)]


@pytest.mark.slow
def test_rallying_at_an_open_flank_is_named_with_the_attack_that_it_passed_up():
    game = blundered()
    (mistake,) = [one for one in review(game, SMALL).mistakes if one.unit == CAVALRY]
    assert (mistake.round, mistake.seat, mistake.better.order.action.kind) == (1, 0, "melee")
    assert advice(game.board, mistake).why.startswith("This passed up an attack on Reanimates.")
    assert mistake.played.dealt == 0 < mistake.better.dealt
    assert not any(unit.order for unit in game.at(mistake.entry).board.in_play())


def test_attacking_that_flank_before_it_can_turn_is_not():
    (dialled, *_later) = dialled_rounds(blundered().entries)
    card = dialled.board.card(dialled.board.units[CAVALRY])
    early = next(a for a in card.actions if (a.kind, a.initiative) == ("melee", 3))
    defend = next(modifier for modifier in card.modifiers if modifier.kind == "defend")
    orders = dialled.orders | {CAVALRY: Order(early, defend)}
    verdict = judge(dialled._replace(orders=orders), 0, SMALL)
    assert CAVALRY not in [mistake.unit for mistake in verdict.mistakes]


@pytest.mark.slow
def test_neither_the_dice_nor_the_opponents_dials_change_a_verdict():
    start = at_the_flank()
    games = [
        first_round_of(start, enemy=enemy, seed=seed)
        for enemy, seed in (("melee", 1), ("melee", 2), ("reform", 1))
    ]
    assert len({str(rolls(game)) for game in games}) == 3
    reviews = [review(game.play(0, cmd.Concede()), SMALL) for game in games]
    first, *others = ([m for m in one.mistakes if m.seat == 0] for one in reviews)
    assert first
    assert others == [first, first]


def test_in_person_only_the_revealed_orders_are_judged():
    game = new_game(Settings(mode="table", advanced=True))
    game = game.play(0, cmd.Draw("1", at_the_flank().board.energy, typed=True))
    game = game.play(0, at_the_flank().entries[-1].command)
    card, (action, modifier) = (
        game.board.card(game.board.units[CAVALRY]),
        dials(game, CAVALRY, "rally"),
    )
    for order in (
        Order(card.actions[action], card.modifiers[modifier]),
        Order(card.actions[action]),
    ):
        (dialled,) = dialled_rounds(game.play(0, cmd.Reveal("3", CAVALRY, order)).entries)
        verdict = judge(dialled, 0, SMALL)
        assert (verdict.judged, [one.unit for one in verdict.mistakes]) == (1, [CAVALRY])
        assert judge(dialled, 1, SMALL) == (0, [])


def test_checkpoints_give_nothing_to_judge_and_nothing_is_put_down_to_play():
    found = review(by_checkpoints(), SMALL)
    assert (found.judged, found.mistakes, found.wasted, found.units) == ((0, 0), (), (), ())
    assert found.luck.play == 0
    assert found.luck.setup + found.luck.unrecorded == pytest.approx(-0.5, abs=0.001)


def test_a_game_that_is_not_over_is_refused():
    with pytest.raises(Refused, match="once it is over"):
        review(at_the_flank())


def test_every_reason_has_its_sentence_and_can_be_drawn():
    game = blundered()
    mistake = replace(mistakes_of(game)[0], fault_unit="b1", gain_unit="b2")
    board = game.at(mistake.entry).board
    faults = [replace(mistake, fault=fault) for fault in get_args(Fault)]
    gains = [replace(mistake, fault="position", gain=gain) for gain in get_args(Gain)]
    assert len({advice(board, one).why for one in faults}) == len(faults)
    assert len({advice(board, one).why for one in gains}) == len(gains)
    assert all(drawing_of(board, one).both.art for one in faults)
