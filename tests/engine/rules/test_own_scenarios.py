"""Drawn zones, objectives scored by hand, and lists' terrain. The mat is 1828.8 x 914.4 mm."""

from random import Random

import pytest
import shapely
from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine.armies import Army, ArmyUnit
from runewars_core.engine.bots import BOTS, bot_command, play_on
from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.cards.scenario_checks import deployment_mistakes, objective_mistakes
from runewars_core.engine.catalogue.model import DeploymentCard, ObjectiveCard, Zone
from runewars_core.engine.game import new_game
from runewars_core.engine.rules import space
from runewars_core.engine.rules.score import totals
from runewars_core.engine.setup import Settings
from runewars_core.engine.tabletop import scribe
from runewars_core.engine.verify import verify
from tests.engine.game_builders import DAQAN, WAIQAR, answer, asked, full_game, played_until

CARDS = builtin_catalogue()
HORDE = Army("waiqar", (ArmyUnit("reanimates", 4, 3), ArmyUnit("ardus-ixerebus", 1, 1)))
HILL = {"objective": "hill", "objective_name": "The Hill", "token_value": 15}


def drawn(red, blue=None, defensive=0):
    return DeploymentCard(
        id="drawn", name="Drawn", defensive=defensive, dangerous=0, red=red, blue=blue or red
    )


@pytest.mark.parametrize("bot", ["random", "tactical", "strong"])
@pytest.mark.parametrize(
    ("zone", "near_box"),
    [
        (Zone(2, "left", width=6, offset=1, gap=1.5), (100, 150, 700, 350)),
        (Zone(2, "right", width=6, offset=1, gap=1.5), (1128.8, 150, 1728.8, 350)),
        (Zone(9, "left", width=2), (0, 0, 200, 900)),  # four files fit only sideways
    ],
)
def test_bots_deploy_inside_zones_that_stand_anywhere(bot, zone, near_box):
    cards = replace(CARDS, deployments={"drawn": drawn((zone,))})
    settings = Settings("standard", deployment="drawn", objective="bounty")
    game = played_until(new_game(settings, (HORDE, HORDE), cards), "orders", bots=(bot, bot))
    left, near, right, far = near_box
    far_box = (1828.8 - right, 914.4 - far, 1828.8 - left, 914.4 - near)
    assert len(game.board.in_play()) == 4
    for unit in game.board.in_play():
        box = shapely.box(*(far_box if unit.seat else near_box))
        assert box.buffer(0.5).covers(space.body(game.board, unit).polygon)


def test_a_unit_too_deep_for_a_forward_zone_backs_onto_its_rear():
    cards = replace(CARDS, deployments={"drawn": drawn((Zone(1, gap=2),))})
    settings = Settings("standard", deployment="drawn", objective="bounty")
    game = played_until(new_game(settings, (HORDE, HORDE), cards), "orders")
    assert game.board.units["a1"].pose.y == pytest.approx(200 + 3 * 63.5)
    assert game.board.units["b1"].pose.y == pytest.approx(914.4 - 200 - 3 * 63.5)


@pytest.mark.parametrize(
    ("card", "key"),
    [
        (drawn((Zone(2, "left", width=6, offset=13),), (Zone(2),)), "red[0]"),
        (drawn((Zone(2),), (Zone(2), Zone(2, gap=8))), "blue[1]"),
        (drawn((Zone(2), Zone(0.5, gap=3)), (Zone(2),)), "red[1]"),
        (drawn((Zone(2),), (Zone(2, width=2),)), "blue"),
        (drawn((Zone(5),)), "blue[0]"),
        (drawn((Zone(2),), defensive=5), "dangerous"),
        (drawn((Zone(2, gap=float("nan")),), (Zone(2),)), "red[0]"),
    ],
)
def test_an_unplayable_deployment_is_refused_by_its_field(card, key):
    assert next(deployment_mistakes(card, CARDS))[0] == key


@pytest.mark.parametrize(
    ("parts", "key"),
    [
        ({"scoring": "carried", "placing": "enemy-half", "tokens": 2}, "carried"),
        ({"scoring": "own-survives", "placing": "own-zone", "tokens": 1}, "placing"),
        ({"scoring": "enemy-token-reached"}, "placing"),
        ({"scoring": "by-hand", "placing": "own-zone"}, "tokens"),
        ({"scoring": "none", "holds_energy": True}, "holds_energy"),
        ({"scoring": "flanking", "value": 1001}, "value"),
    ],
)
def test_an_objective_that_could_never_work_is_refused_by_its_field(parts, key):
    card = ObjectiveCard(id="new", name="New", **parts)
    assert [key for key, _cause in objective_mistakes(card)] == [key]


def test_every_built_in_scenario_is_playable():
    assert not [m for card in CARDS.deployments.values() for m in deployment_mistakes(card, CARDS)]
    assert not [m for card in CARDS.objectives.values() for m in objective_mistakes(card)]


@pytest.mark.rule("SCO-4")
def test_online_a_claim_scores_once_the_opponent_agrees():
    game = played_until(full_game(deployment="standoff", **HILL), "score-by-hand")
    claimant, before = asked(game).seat, totals(game.board)
    game = answer(game, "3")
    assert (asked(game).kind, asked(game).seat) == ("allow-tokens", 1 - claimant)
    game = answer(game, "no")
    assert (asked(game).seat, game.board.objective_tokens) == (claimant, (0, 0))
    game = answer(answer(game, "2"), "yes")
    assert totals(game.board)[claimant] == before[claimant] + 30
    assert (asked(game).kind, asked(game).seat) == ("score-by-hand", 1 - claimant)
    report = verify(answer(game, "0").entries)
    assert report.status == "verified"
    assert "own-scenario" in report.qualifications


def test_in_person_ending_the_round_stops_to_ask_for_each_players_tokens():
    game = full_game(mode="table", deployment="standoff", **HILL).play(0, cmd.Checkpoint())
    for command in scribe.end_round(game, 1):
        game = game.play(0, command)
    first = asked(game).seat
    tokens = answer(answer(game, "1"), "4").board.objective_tokens
    assert (tokens[first], tokens[1 - first]) == (1, 4)


@pytest.mark.slow
def test_bots_play_cards_that_are_only_names_and_claim_nothing():
    game = full_game(deployment="ford", deployment_name="The Ford", **HILL)
    games = list(play_on(game, ("tactical", "random"), Random(1)))
    board = games[-1].board
    claims = [g for g in games if g.decisions and g.decisions[0].kind == "score-by-hand"]
    assert board.result
    assert (len(claims), board.objective_tokens) == (2 * board.round, (0, 0))


@pytest.mark.parametrize("bot", BOTS)
def test_every_bot_claims_nothing(bot):
    game = played_until(full_game(deployment="standoff", **HILL), "score-by-hand")
    assert bot_command(bot, game.board, asked(game), Random(1)).option == "0"


def test_tokens_go_in_ones_own_half_where_the_zones_are_unknown():
    named = {"deployment": "maelstrom", "deployment_name": "Maelstrom"}
    game = played_until(full_game(objective="break-their-defenses", **named), "deploy-unit")
    halves = {marker.seat: marker.point[1] > 457.2 for marker in game.board.markers.values()}
    assert halves == {0: False, 1: True}


@pytest.mark.rule("OP-45")
@pytest.mark.parametrize(
    ("deployment", "tournament", "decks"),
    [
        (
            "unprepared",
            True,
            [(["crumbling-wall", "stronghold", "stronghold"], 2), (["spikes"], 1)],
        ),
        # Two dangerous pieces are needed, so the wall is turned over.
        ("head-to-head", True, [(["stronghold"] * 2, 1), (["spikes", "stone-terrace"], 2)]),
        ("standoff", False, [(sorted("/".join(card) for card in CARDS.terrain_deck), 3)]),
    ],
)
def test_a_tournament_game_draws_from_its_lists_terrain(deployment, tournament, decks):
    brought = replace(DAQAN, terrain=("stronghold", "stronghold", "crumbling-wall", "spikes"))
    game = full_game((brought, WAIQAR), deployment=deployment, tournament=tournament)
    sources = asked(played_until(game, "draw-terrain")).chance.sources
    assert [(sorted(source.values), source.count) for source in sources] == decks


@pytest.mark.rule("OP-45")
def test_both_lists_cards_are_shuffled_together():
    armies = replace(DAQAN, terrain=("stronghold",) * 4), replace(WAIQAR, terrain=("forest",) * 4)
    game = played_until(full_game(armies, deployment="standoff", tournament=True), "draw-terrain")
    assert sorted(asked(game).chance.sources[0].values) == ["forest"] * 4 + ["stronghold"] * 4
    placed = played_until(game, "deploy-unit").board.terrain.values()
    assert placed
    assert {piece.card for piece in placed} <= {"forest", "stronghold"}
