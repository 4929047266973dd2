from random import Random
from typing import get_args

import pytest
from django.utils import translation

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.board import Attack, Die, Result
from runewars_core.engine.game import new_game
from runewars_core.engine.geometry import Pose, Template
from runewars_core.engine.present.narration import corrections, lines_of, narrate
from runewars_core.engine.present.narration.narrator import TELLINGS
from runewars_core.engine.unit import Boost, Tray
from runewars_core.engine.view import seen_entries
from tests.engine.present.sample_games import HOSTILE, meddled_with, recorded, standard

BOARD = new_game().board
ATTACK = ev.AttackDeclared(Attack("a1", "b1", "melee", 2, ("red", "blue")))


def told(*events, players=("Ana", "Ben")):
    return lines_of(BOARD, events, players)


def test_every_event_type_has_a_narration():
    assert set(TELLINGS) == set(ev.Event.__subclasses__())


def test_every_way_of_overruling_and_of_moving_has_words():
    assert set(corrections._OVERRULED) == set(get_args(ev.Overruled.__annotations__["what"]))
    ways = get_args(ev.UnitMoved.__annotations__["how"])
    said = {told(ev.UnitMoved("a1", Pose(1, 1, 0), how))[0].text for how in ways}
    assert len(said) == len(ways)


@pytest.mark.parametrize("language", ["en", "es"])
def test_whole_games_read_as_sentences(language):
    for game in (standard(), meddled_with(1), meddled_with(2)):
        with translation.override(language):
            passages = narrate(recorded(game).entries, ("Ana", "Ben"))
        assert [p.sequence for p in passages] == [entry.sequence for entry in game.entries]
        for line in [line for passage in passages for line in passage.lines]:
            assert line.text.endswith((".", "”")), line
            assert "%(" not in line.text


def test_a_move_names_its_template_and_how_far_it_got():
    moved = ev.UnitMoved("a3", Pose(1, 1, 0), "march", Template("turn", 2, side="left"), 0.4, True)
    charge, struck = told(moved, ev.Collided("a3", "b1", charge=True))
    assert charge.text == (
        "Oathsworn Cavalry: charge, turn 2 to the left, stopping after 40% of the template."
    )
    assert (struck.text, struck.rule) == (
        "Oathsworn Cavalry: the charge strikes Reanimates.",
        "MOVE-9",
    )


def test_a_reroll_shows_the_dice_before_and_after():
    first = (Die("red", "blank"), Die("blue", "hit"))
    second = (Die("red", "hit morale"), Die("blue", "hit"))
    *_, reroll = told(ATTACK, ev.DiceRolled(first), ev.DiceRolled(second, (0,)))
    assert [(chip.icons, chip.marked) for chip in reroll.before] == [((), True), (("hit",), False)]
    assert [chip.text for chip in reroll.chips] == ["red: hit + morale", "blue: hit"]


def test_the_damage_sum_is_spelt_out_in_both_languages():
    total = ev.DamageTotalled(hits=3, threat=2, extra=-1, damage=5, mortal_strikes=1, defense=1)
    assert told(ATTACK, total)[1].text == (
        "Spearmen: 3 hits × threat 2 − 1 = 5 damage, against defense 1, and 1 mortal strike."
    )
    with translation.override("es"):
        assert told(ATTACK, total)[1].text.startswith("Lanceros: 3 impactos × amenaza 2 − 1 = 5")


def test_a_threat_above_the_trays_is_explained():
    total = ev.DamageTotalled(hits=1, threat=3, extra=0, damage=3, mortal_strikes=0, defense=1)
    assert "threat 3 (2 + Brutal 1) = 3 damage" in told(ATTACK, total)[1].text


def test_wounds_on_several_trays_are_one_line():
    wounds = [ev.FiguresWounded("b1", Tray(file, 1, ()), 4, 4, "a1") for file in (0, 1)]
    (line,) = told(*wounds)
    assert (line.text, line.units) == ("Reanimates: 8 wounds; 8 figures fall.", ("b1", "a1"))


def test_a_morale_card_says_what_it_does():
    (line,) = told(ev.MoraleResolved("a1", "rising-panic"))
    assert line.chips[0].text == "Rising Panic (fear 1)"
    assert "2 panic" in line.chips[0].detail


def test_the_rules_own_bookkeeping_is_not_told():
    assert told(ev.BoostGained("a1", Boost("halted", 1, "activation"), "TOK-4")) == []


def test_names_and_notes_are_never_read_as_formats():
    ended = ev.GameEnded(Result(1, (0, 8), "concession"))
    note, end = told(
        ev.Overruled("GAME-8", "adjustment", note="100%"), ended, players=(HOSTILE, "")
    )
    assert (note.weight, note.text) == ("override", "The table is adjusted by hand. “100%”")
    assert end.text == f"{HOSTILE} concedes. Waiqar the Undying wins, 8 to 0."


def test_orders_are_told_only_to_their_owner_and_an_undo_marks_them():
    game = new_game().settled(Random(1))
    decision = game.decisions[0]
    dials = {option.unit: cmd.Dials(0, 0) for option in decision.options}
    game = game.play(decision.seat, cmd.SetOrders(decision.id, dials)).play(
        None, cmd.Undo(len(game.entries))
    )
    own, others = (narrate(seen_entries(game.entries, seat)) for seat in (decision.seat, None))
    assert (len(own[-2].lines[0].chips), len(others[-2].lines[0].chips)) == (4, 0)
    assert [passage.undone for passage in own[-3:]] == [False, True, False]


def test_many_units_put_in_place_are_one_line():
    moves = [ev.UnitMoved(f"a{n}", Pose(200 * n, 300, 90), "place") for n in (1, 2, 3)]
    (line,) = told(*moves)
    assert line.text.startswith("New positions for Spearmen, ")
    assert line.units == ("a1", "a2", "a3")
    assert len(told(*moves[:2])) == 2
