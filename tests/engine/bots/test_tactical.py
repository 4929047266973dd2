from random import Random

import pytest
from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.bots import BOTS, bot_command, play_game, play_on
from runewars_core.engine.bots.position_value import Outlook
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.errors import Refused
from runewars_core.engine.game import new_game
from runewars_core.engine.setup import Settings
from tests.engine.bots.positions import CARDS, duel, facing, ordering

CAVALRY, REANIMATES = ("oathsworn-cavalry", 2, 1), ("reanimates", 2, 2)
ARCHERS, SPEARMEN = ("reanimate-archers", 2, 1), ("spearmen", 2, 2)


def against_a_statue(game, rounds=1):
    """The bot's events over some rounds in which seat 1 only rallies."""
    start, rng = len(game.entries), Random(0)
    while not game.finished and game.board.round <= rounds:
        decision = game.decisions[0]
        if decision.form == "orders" and decision.seat == 1:
            game = ordering(game, 1, "rally")
        else:
            game = game.play(decision.seat, bot_command("tactical", game.board, decision, rng))
    return [event for entry in game.entries[start:] for event in entry.events]


def attacks(events):
    return [event.attack for event in events if isinstance(event, ev.AttackDeclared)]


@pytest.mark.slow
def test_it_beats_random_in_at_least_90_of_100_games():
    wins = 0
    for seed in range(100):
        bots = ("random", "tactical") if seed % 2 else ("tactical", "random")
        wins += play_game(seed, bots=bots, catalogue=CARDS).board.result.winner == seed % 2
    assert wins >= 90


def test_it_charges_an_enemy_in_reach():
    events = against_a_statue(duel(CAVALRY, REANIMATES, *facing((500, 300, 90), (500, 450, 270))))
    assert ev.Collided("a1", "b1", charge=True) in events
    assert [attack.kind for attack in attacks(events)] == ["melee"]


def test_it_turns_round_and_closes_on_a_distant_enemy():
    game = duel(SPEARMEN, REANIMATES, *facing((400, 200, 200), (800, 700, 270)))
    assert attacks(against_a_statue(game, rounds=5))


def test_it_gets_past_terrain_that_it_cannot_enter():
    rock = cmd.MoveTerrain(pose=facing((500, 400, 90), (0, 0, 0))[0].pose, card="rocky-outcrop")
    game = duel(SPEARMEN, REANIMATES, rock, *facing((500, 200, 90), (500, 700, 270)))
    assert attacks(against_a_statue(game, rounds=6))


def test_it_takes_an_open_flank():
    game = duel(CAVALRY, REANIMATES, *facing((200, 520, 0), (700, 450, 270)))
    assert attacks(against_a_statue(game, rounds=3))[0].flanking


def test_it_turns_to_face_a_unit_that_flanks_it():
    positions = facing((500, 400, 90), (595.25, 400, 180))
    game = duel(("spearmen", 3, 2), REANIMATES, cmd.SetFigures("a1", 12), *positions)
    assert game.board.units["a1"].contacts == {"b1": ("right",)}
    assert not attacks(against_a_statue(game, rounds=2))[-1].flanked


def test_archers_shoot_rather_than_advance():
    game = duel(ARCHERS, SPEARMEN, *facing((500, 200, 90), (500, 600, 270)))
    assert [attack.kind for attack in attacks(against_a_statue(game, rounds=2))] == ["ranged"] * 2


def test_it_spends_surges_on_its_abilities():
    game = duel(ARCHERS, SPEARMEN, *facing((500, 200, 90), (500, 600, 270)))
    used = [e.card for e in against_a_statue(game, rounds=4) if isinstance(e, ev.AbilityUsed)]
    assert "reanimate-archers" in used


def test_it_goes_for_an_objective():
    positions = facing((300, 300, 90), (1300, 150, 90))
    game = duel(CAVALRY, REANIMATES, *positions, objective="break-their-defenses")
    [theirs] = [marker.id for marker in game.board.markers.values() if marker.seat == 1]
    game = game.play(None, cmd.Adjust((cmd.MoveMarker(theirs, (200, 800)),)))
    assert ev.ObjectiveScored(0, 1) in against_a_statue(game, rounds=5)


@pytest.mark.slow
@pytest.mark.parametrize("name", BOTS)
def test_a_bot_is_never_shown_the_opponents_dials(name, monkeypatch):
    honest, shown = BOTS[name], []

    def spy(board, decision, rng):
        shown.extend(u.order for u in board.in_play(1 - decision.seat) if not u.revealed)
        return honest(board, decision, rng)

    monkeypatch.setitem(BOTS, name, spy)
    games = play_on(new_game(catalogue=CARDS), (name, name), Random(1))
    next(game for game in games if game.board.round == 3)
    assert set(shown) == {None}


@pytest.mark.parametrize("name", BOTS)
def test_a_bot_answers_kinds_of_decision_that_it_has_never_met(name):
    board = new_game(catalogue=CARDS).board
    options = (Option("no", ""), Option("ally", "", unit="a2"), Option("enemy", "", unit="b2"))
    one = Decision(seat=0, kind="novel", rule="MOD-6", prompt="", unit="a1", options=options)
    assert bot_command(name, board, one, Random(0)).option in ("no", "ally", "enemy")
    several = replace(one, form="many", least=2, most=2)
    assert len(set(bot_command(name, board, several, Random(0)).options)) == 2


def test_play_stops_for_a_person_and_the_bot_allows_their_undo():
    rng = Random(0)
    *_, game = play_on(new_game(catalogue=CARDS), (None, "tactical"), rng)
    assert [d.seat for d in game.decisions if not d.answered] == [0]
    before = len(game.entries)
    while game.board.round == 1:
        game = game.play(
            game.decisions[0].seat, bot_command("random", game.board, game.decisions[0], rng)
        )
    game = next(play_on(game.play(0, cmd.Undo(before)), (None, "tactical"), rng))
    assert game.board.round == 1


def test_bots_do_not_play_at_a_table():
    with pytest.raises(Refused, match="online"):
        play_game(0, settings=Settings(mode="table"))


def test_it_does_not_brace_for_a_charge_that_terrain_is_in_the_way_of():
    ours, theirs = facing((500, 250, 90), (500, 420, 270))
    rock = cmd.MoveTerrain(pose=facing((500, 350, 90), (0, 0, 0))[0].pose, card="rocky-outcrop")
    for terrain, feared in (((), ["b1"]), ((rock,), [])):
        board = duel(SPEARMEN, CAVALRY, *terrain, ours, theirs).board
        outlook, unit = Outlook(board), board.units["a1"]
        assert [enemy.id for enemy in outlook.chargers(unit, outlook.shape(unit))] == feared
