"""Objectives and the score."""

from itertools import pairwise

import pytest

from runewars_core.engine.board import Marker, Result
from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.commands import Concede
from runewars_core.engine.history import log
from runewars_core.engine.rules import score as scoring
from runewars_core.engine.rules.score import score, totals, totals_differ, unit_value
from runewars_core.engine.unit import Upgrade
from tests.engine.game_builders import asked, full_game, played_until
from tests.engine.present.sample_games import meddled_with, standard
from tests.engine.rules.test_setup import place, refused
from tests.engine.table import Table


@pytest.fixture
def table():
    return Table(reserves=False)


def last_round(table):
    table.set(round=8)
    return table.end_round().board.result


def kill(table, attacker):
    table.reveal(attacker, "melee").roll("hit hit", "hit hit", "hit").finish()


@pytest.mark.rule("SCO-6", "EX-11")
@pytest.mark.parametrize(("trays", "points"), [(9, 59), (8, 40), (5, 30), (3, 18), (1, 0)])
def test_a_unit_rounds_down_to_a_listed_size(trays, points):
    assert unit_value(builtin_catalogue().units["spearmen"], trays, 9) == points


@pytest.mark.rule("Q21")
def test_a_unit_that_grew_scores_what_it_cost():
    assert unit_value(builtin_catalogue().units["reanimates"], 9, 6) == 35


@pytest.mark.rule("SCO-4", "SCO-5")
def test_the_higher_score_wins_with_upgrades_and_tokens(table):
    """A unit below its smallest size still scores the upgrades that it has."""
    spearmen = table.daqan("spearmen", 1, 1)
    table.change(
        spearmen, upgrades=(Upgrade("shield-wall", "exhausted"), Upgrade("trumpets", "discarded"))
    )
    table.waiqar("carrion-lancers")
    table.set(objective="supply-raid", objective_tokens=(2, 0))
    lines = [(line.kind, line.points) for line in score(table.board, 0).lines]
    assert lines == [("unit", 0), ("upgrade", 5), ("upgrade", 0), ("objective", 20)]
    assert last_round(table) == Result(0, (25, 15), "played")


@pytest.mark.rule("SCO-3")
def test_supply_raid_scores_tokens_carried_at_the_end(table):
    golem = table.daqan("rune-golems")
    table.waiqar("carrion-lancers")
    tokens = {"m1": Marker("m1", 0, (900, 400)), "m2": Marker("m2", 0, (900, 500))}
    table.set(objective="supply-raid", markers=tokens)
    table.reveal(golem, "march", 2)
    assert (score(table.board, 0).total, score(table.board, 0).held_tokens) == (17, 1)
    assert last_round(table).scores == (17 + 10, 15)


def test_a_destroyed_carrier_drops_its_tokens(table):
    archers = table.waiqar("reanimate-archers")
    table.waiqar("carrion-lancers", at=(100, 800, 270))
    cavalry = table.daqan("oathsworn-cavalry", 2, 1, facing=archers)
    table.set(objective="supply-raid", markers={"m1": Marker("m1", 1, unit=archers.id)})
    kill(table, cavalry)
    assert table.board.markers["m1"] == Marker("m1", 1, (900, 731.75))


@pytest.mark.parametrize(
    ("objective", "scores"), [("bounty", (20 + 30, 15)), ("escort", (20 + 30, 15))]
)
def test_marked_units(table, objective, scores):
    """Seat 1's marked unit is destroyed, and seat 0's survives."""
    archers = table.waiqar("reanimate-archers")
    table.waiqar("carrion-lancers", at=(100, 800, 270))
    cavalry = table.daqan("oathsworn-cavalry", 2, 1, facing=archers)
    marks = {"m1": Marker("m1", 1, unit=archers.id), "m2": Marker("m2", 0, unit=cavalry.id)}
    table.set(objective=objective, markers=marks)
    kill(table, cavalry)
    assert table.board.objective_tokens == ((1, 0) if objective == "bounty" else (0, 0))
    assert last_round(table).scores == scores


@pytest.mark.rule("OP-7")
def test_conceding_does_not_save_the_bounty(table):
    """The conceder's army counts as destroyed, its marked unit too."""
    archers, cavalry = table.waiqar("reanimate-archers"), table.daqan("oathsworn-cavalry", 2, 1)
    marks = {"m1": Marker("m1", 1, unit=archers.id), "m2": Marker("m2", 0, unit=cavalry.id)}
    table.set(objective="bounty", markers=marks)
    assert table.play(Concede(), seat=1).board.result == Result(0, (20 + 30, 0), "concession")


@pytest.mark.parametrize(("owner", "tokens"), [(1, (1, 0)), (0, (0, 0))])
def test_break_their_defenses_scores_the_enemys_token(table, owner, tokens):
    golem = table.daqan("rune-golems")
    table.waiqar("carrion-lancers")
    table.set(objective="break-their-defenses", markers={"m1": Marker("m1", owner, (900, 400))})
    assert table.reveal(golem, "march", 2).board.objective_tokens == tokens


def test_demoralize_their_forces_scores_once_a_round_for_flanking(table):
    reanimates = table.waiqar("reanimates", 2, 2)
    table.daqan("rune-golems", facing=reanimates, edge="left")
    table.daqan("kari-wraithstalker", facing=reanimates, edge="rear")
    table.set(objective="demoralize-their-forces")
    assert table.end_round().board.objective_tokens == (1, 0)


def test_confluence_of_magic_holds_the_energy_and_lets_carriers_recast(table):
    spearmen = table.daqan("spearmen", 2, 1)
    table.waiqar("carrion-lancers")
    table.set(objective="confluence-of-magic", markers={"m1": Marker("m1", 0, unit=spearmen.id)})
    table.reveal(spearmen, "skill")
    assert (table.decision.least, table.decision.most) == (1, 1)
    table.pick(2).draw("natural")
    assert table.board.runes("natural") == 1
    assert (table.end_round().decision.kind, table.board.round) == ("orders", 2)


@pytest.mark.rule("SCO-3")
def test_confluence_tokens_go_near_the_enemys_zone():
    """The second player places first, and seat 1's zone ends at y = 714.4."""
    game = full_game(deployment="standoff", objective="confluence-of-magic", terrain=("spikes",))
    game = played_until(place(played_until(game, "place-terrain"), 900, 450), "place-token")
    assert asked(game).seat == 0
    assert "range 1-2" in refused(game, 300, 400)
    assert "edges" in refused(game, 100, 650)
    assert "terrain" in refused(game, 900, 560)
    game = place(game, 300, 650)
    assert len(played_until(game, "orders").board.markers) == 6


def test_a_change_of_score_is_always_found_and_most_moves_total_nothing(monkeypatch):
    games = (standard(), meddled_with(1))
    moves = [pair for game in games for pair in pairwise(log.boards(game.entries))]
    expected = [totals(before) != totals(after) for before, after in moves]
    totalled = []
    monkeypatch.setattr(scoring, "totals", lambda board: totalled.append(board) or totals(board))
    assert [totals_differ(*move) for move in moves] == expected
    assert 2 * sum(expected) <= len(totalled) < len(moves) / 2
