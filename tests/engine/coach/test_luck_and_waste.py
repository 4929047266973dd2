"""The chart, luck, wasted orders and what each unit earned."""

from random import Random

import pytest

from runewars_core.engine import commands as cmd
from runewars_core.engine.coach.chances import chances_of
from runewars_core.engine.coach.luck import luck_of
from runewars_core.engine.coach.unit_returns import unit_returns
from runewars_core.engine.coach.waste import unused_cards, waste_in, wasted_orders
from runewars_core.engine.unit import Order
from tests.engine.coach.coached_games import CAVALRY, at_the_flank, dials
from tests.engine.game_builders import DAQAN, WAIQAR, full_game, played_until, set_orders
from tests.engine.present.sample_games import by_checkpoints, introductory, meddled_with, standard


def test_the_chart_has_each_round_and_ends_with_the_result():
    game = introductory()
    chances = chances_of(game.entries)
    assert [one.round for one in chances.rounds] == list(range(1, game.board.round + 1))
    assert chances.course[-1].chance == 1 - game.board.result.winner


def test_a_tray_lost_at_a_checkpoint_lowers_the_chance():
    first, second, _third = (one.chance for one in chances_of(by_checkpoints().entries).rounds)
    assert second < first


def attack_with(face):
    """The Cavalry attack, every die shows that face, and the game is given up."""
    game = at_the_flank()
    for seat in (0, 1):
        chosen = {u.id: dials(game, u.id, "reform") for u in game.board.in_play(seat)}
        game = set_orders(game, seat, **chosen | {CAVALRY: dials(game, CAVALRY, "melee")})
    game = played_until(game, "roll")
    while game.board.attack:
        decision = game.decisions[0]
        if decision.chance:
            faces = [max(s.values, key=face) for s in decision.chance.sources]
            rolling = decision.kind.startswith("roll")
            command = cmd.Draw(
                decision.id, tuple(faces) if rolling else decision.chance.sample(Random(0))
            )
        else:
            command = decision.default_answer() or cmd.Choose(decision.id, decision.options[0].id)
        game = game.play(decision.seat, command)
    return luck_of(game.play(0, cmd.Concede()).entries, 12, lambda done: None)


def test_the_same_orders_with_other_dice_differ_in_luck_and_not_in_play():
    lucky = attack_with(lambda face: face.split().count("hit"))
    unlucky = attack_with(lambda face: face == "blank")
    assert lucky.dice > 0 > unlucky.dice
    assert lucky.final > unlucky.final > 0, "a concession is neither luck nor play"
    assert lucky.play == pytest.approx(unlucky.play, abs=0.01)


def wasted(table, unit, *order, **more):
    board = table.board
    table.events.clear()
    table.reveal(unit, *order, **more).finish()
    return [
        (kind, what) for kind, what, _cause in waste_in(board, board.units[unit.id], table.events)
    ]


@pytest.mark.parametrize(
    ("gap", "order", "expected"),
    [
        (600, ("march", 2, "charge"), ["missed-charge"]),
        (30, ("march", 2, "charge"), []),
        (30, ("march", 2), ["collision"]),
        (600, ("march", 2), []),
        (600, ("melee",), ["action"]),
        (0, ("march", 2), ["action"]),
        (0, ("melee",), []),
    ],
)
def test_an_order_is_wasted_only_if_it_comes_to_nothing(table, gap, order, expected):
    enemy = table.waiqar("reanimates", 2, 1, at=(900, 850, 270))
    unit = table.daqan("spearmen", 2, 1, facing=enemy, gap=gap)
    assert [kind for kind, _what in wasted(table, unit, *order)] == expected


def test_a_march_into_an_ally_names_it(table):
    ally = table.daqan("spearmen", 2, 1)
    unit = table.daqan("spearmen", 2, 1, facing=ally, edge="rear", gap=30)
    assert wasted(table, unit, "march", 2) == [("ally", ally.id)]


def test_a_modifier_of_the_wrong_colour_counts_only_if_another_would_have_helped(table):
    for card, expected in (("spearmen", [("modifier", "")]), ("reanimate-archers", [])):
        unit = table.daqan(card, 2, 1, at=(300 + 600 * len(expected), 200, 90))
        faces = table.board.card(unit.now)
        red = next(modifier for modifier in faces.modifiers if modifier.colour == "red")
        assert wasted(table, unit, Order(faces.actions[0], red)) == expected


def test_a_card_is_unused_only_if_it_needs_choosing():
    found = unused_cards(full_game((DAQAN, WAIQAR)).entries)
    assert [(waste.unit, waste.what) for waste in found] == [("a1", "shield-wall")]


def test_what_one_side_destroyed_is_no_more_than_the_other_lost():
    game = standard()
    returns = unit_returns(game.entries)
    for seat in (0, 1):
        own, enemy = ([one for one in returns if one.seat == s] for s in (seat, 1 - seat))
        tokens = (
            game.board.objective_tokens[seat]
            * game.board.catalogue.objectives[game.board.objective].value
        )
        assert sum(one.cost - one.lost for one in own) == game.board.result.scores[seat] - tokens
        assert 0 < sum(one.destroyed for one in own) <= sum(one.lost for one in enemy) + 0.5


@pytest.mark.slow
def test_a_record_full_of_corrections_still_adds_up():
    entries = meddled_with(1).entries
    luck = luck_of(entries, 1, lambda done: None)
    parts = luck.setup + luck.dice + luck.morale + luck.runes + luck.play + luck.unrecorded
    assert 0.5 + parts == pytest.approx(luck.final, abs=0.001)
    assert all(waste.entry <= len(entries) for waste in wasted_orders(entries))
