"""Checking a game. Each violation is planted once, and the hashes are made to fit."""

from random import Random

import pytest
from django.utils import translation
from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine import geometry
from runewars_core.engine.bots import play_on
from runewars_core.engine.game import Game
from runewars_core.engine.rules import space
from runewars_core.engine.rules.combat import attack
from runewars_core.engine.rules.phases import rounds
from runewars_core.engine.verify import verify
from tests.engine.game_builders import (
    answer,
    asked,
    battle,
    first_round,
    played_until,
    rechained,
    set_orders,
)


def first(game, wanted):
    return next((entry, event) for entry in game.entries for event in entry.events if wanted(event))


def edited(game, entry, old, new, **changes):
    events = tuple(new if event is old else event for event in entry.events)
    forged = replace(entry, events=events, **changes)
    return rechained(forged if other is entry else other for other in game.entries)


def played_out(game):
    *_earlier, last = play_on(game, ("tactical", "tactical"), Random(1))
    return last.entries


def findings(entries):
    report = verify(entries)
    assert report.status == "failed"
    return [(finding.entry, finding.rule) for finding in report.findings]


def test_an_honest_game_is_verified():
    report = verify(battle().entries)
    assert (report.status, report.findings, report.finished) == ("verified", (), True)
    assert report.final_hash == battle().entries[-1].hash


def test_a_refused_command_is_explained_in_the_readers_language():
    entry = next(e for e in battle().entries if isinstance(e.command, cmd.Choose))
    forged = edited(battle(), entry, None, None, command=replace(entry.command, decision="0"))
    with translation.override("es"):
        spanish = translation.gettext("That decision has already been answered.")
        assert verify(forged).findings[0].message == spanish
    assert "decision has" not in spanish


def _too_far():
    entry, move = first(battle(), lambda e: isinstance(e, ev.UnitMoved) and e.how == "march")
    further = replace(move, pose=geometry.Pose(*move.pose.point(0, 30), move.pose.facing))
    return entry, edited(battle(), entry, move, further)


@pytest.mark.parametrize("played_on", [False, True])
def test_a_move_too_far(played_on):
    """The same whether the file was edited afterwards or the game went on from there."""
    entry, entries = _too_far()
    if played_on:
        entries = played_out(Game.load(entries[: entry.sequence]))
    assert findings(entries) == [(entry.sequence, "MOVE-1")]
    [finding] = verify(entries).findings
    assert finding.assumed
    assert "30 mm" in finding.message


@pytest.mark.slow
def test_an_attack_out_of_sight(monkeypatch):
    game = set_orders(set_orders(first_round(), 0, a2=(4, 4)), 1)
    with monkeypatch.context() as cheat:
        cheat.setattr(
            space, "range_between", lambda board, unit, other: 5 if other.id == "b1" else 9
        )
        cheat.setattr(space, "in_range", lambda board, unit, other, reach: other.id == "b1")
        cheat.setattr(space, "sight", lambda *_: geometry.Sight(450, (0, 0), (1, 1)))
        game = answer(game, "a2")
    assert findings(played_out(game)) == [(len(game.entries), "ATK-2")]


def test_an_extra_reroll(monkeypatch):
    game = played_until(first_round(), "roll", bots=("tactical", "tactical"))
    with monkeypatch.context() as cheat:
        cheat.setattr(attack, "rank_rerolls", lambda ref, attack: (1, False))
        game = game.settled(Random(0))
    rerolled = game.play(asked(game).seat, cmd.ChooseMany(asked(game).id, ("0",)))
    assert findings(played_out(rerolled)) == [(len(game.entries), "ATK-5")]


@pytest.mark.slow
def test_the_wrong_order(monkeypatch):
    game = set_orders(set_orders(first_round(), 0, a1=(1, 0)), 1)
    with monkeypatch.context() as cheat:
        cheat.setattr(rounds, "next_to_activate", lambda board: [board.units["a1"]])
        game = answer(game, "a1")
    assert findings(played_out(game)) == [(len(game.entries), "GAME-3")]


def test_an_impossible_die_face():
    entry, roll = first(battle(), lambda event: isinstance(event, ev.DiceRolled))
    dice = (replace(roll.dice[0], face="hit hit hit"), *roll.dice[1:])
    command = replace(entry.command, values=tuple(die.face for die in dice))
    entries = edited(battle(), entry, roll, replace(roll, dice=dice), command=command)
    assert findings(entries) == [(entry.sequence, "ATK-3")]


@pytest.mark.slow
def test_a_changed_dial():
    game = set_orders(set_orders(first_round(), 0), 1)
    kari = game.board.units["a2"]
    swapped = replace(kari.order, action=game.board.card(kari).actions[3])
    cheated = replace(game.board, units={**game.board.units, "a2": replace(kari, order=swapped)})
    game = Game.load(answer(Game(game.entries, cheated), "a2").entries)
    assert findings(played_out(game)) == [(len(game.entries), "GAME-5")]


def test_a_wrong_score():
    entry, end = first(battle(), lambda event: isinstance(event, ev.GameEnded))
    entries = edited(battle(), entry, end, ev.GameEnded(replace(end.result, scores=(99, 0))))
    assert findings(entries) == [(entry.sequence, "SCO-5")]


def test_an_army_that_starts_with_more_than_it_bought():
    entry, created = first(battle(), lambda event: isinstance(event, ev.GameCreated))
    units = (replace(created.units[0], tokens={"inspiration": 5}), *created.units[1:])
    entries = edited(battle(), entry, created, replace(created, units=units))
    assert findings(entries)[0] == (1, "UPG-1")


def test_a_changed_entry_breaks_its_hash():
    entries = list(battle().entries)
    entries[5] = replace(entries[5], time=1)
    assert findings(entries) == [(6, "LOG")]


def test_older_rules_do_not_excuse_what_they_forbade_too():
    entry, entries = _too_far()
    older = rechained(replace(each, rules=2) for each in entries)
    assert findings(older) == [(entry.sequence, "MOVE-1")]


def test_typed_dice_are_listed():
    game = first_round(mode="table").at(1)
    faces = tuple(source.values[0] for source in asked(game).chance.sources)
    game = game.play(0, cmd.Draw(asked(game).id, faces, typed=True))
    assert (verify(game.entries).status, verify(game.entries).typed_dice) == ("verified", (2,))
