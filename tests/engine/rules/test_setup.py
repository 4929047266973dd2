"""Setting up a full game. The table is 1828.8 x 914.4 mm, and a range segment 100 mm."""

from random import Random

import pytest
from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine.armies import Army, ArmyUnit, check_army
from runewars_core.engine.board import TerrainPiece
from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.catalogue.model import TerrainCard, Zone
from runewars_core.engine.errors import Refused
from runewars_core.engine.game import Game, new_game
from runewars_core.engine.geometry import Pose
from runewars_core.engine.setup import Settings
from tests.engine.game_builders import DAQAN, WAIQAR, answer, asked, full_game, played_until


def place(game, x, y, facing=90):
    decision = asked(game)
    return game.play(decision.seat, cmd.Place(decision.id, Pose(x, y, facing)))


def refused(game, x, y, facing=90):
    with pytest.raises(Refused) as refusal:
        place(game, x, y, facing)
    return refusal.value.message


@pytest.mark.rule("OP-41")
def test_the_cheaper_army_is_first_player_and_equal_ones_toss():
    assert played_until(full_game(), "scenario-card").board.first_player == 1
    assert played_until(full_game((WAIQAR, DAQAN)), "scenario-card").board.first_player == 0
    assert asked(full_game((WAIQAR, WAIQAR))).kind == "toss"


@pytest.mark.rule("SCO-1")
def test_each_player_chooses_one_of_the_two_cards():
    game = played_until(full_game(), "draw-scenario")
    cards = ("unprepared", "standoff", "battle-lines", "bounty", "escort", "supply-raid")
    game = game.play(asked(game).seat, cmd.Draw(asked(game).id, cards))
    assert (asked(game).seat, len(asked(game).options)) == (1, 6)
    game = answer(game, "deployment unprepared")
    assert (asked(game).seat, [o.card for o in asked(game).options]) == (0, list(cards[3:]))
    game = answer(game, "objective escort")
    assert (game.board.deployment, game.board.objective) == ("unprepared", "escort")
    assert (asked(game).kind, asked(game).seat) == ("zone", 1)


@pytest.mark.rule("SCO-2", "OP-40")
def test_with_given_cards_the_second_player_picks_a_zone():
    """Red is 8 segments wide and 5 deep; blue the whole edge, 1 deep."""
    game = played_until(full_game(deployment="unprepared", objective="bounty"), "zone")
    assert asked(game).seat == 0
    zones = answer(game, "blue").board.zones
    assert set(zones[0][0]) == {(0, 0), (1828.8, 0), (1828.8, 100), (0, 100)}
    assert set(zones[1][0]) == {(514.4, 414.4), (1314.4, 414.4), (1314.4, 914.4), (514.4, 914.4)}


@pytest.mark.rule("SCO-2")
def test_the_deployment_card_gives_the_kinds_of_terrain():
    board = played_until(full_game(deployment="hammer-and-anvil"), "orders").board
    kinds = [board.catalogue.terrain[piece.card].kind for piece in board.terrain.values()]
    assert sorted(kinds) == ["dangerous", "defensive", "defensive"]


@pytest.mark.rule("SCO-2")
def test_terrain_keeps_clear_of_edges_zones_and_other_terrain():
    game = played_until(
        full_game(deployment="head-to-head", terrain=("spikes", "spikes")), "place-terrain"
    )
    assert "edges" in refused(game, 240, 450)
    assert "zone" in refused(game, 900, 320)
    game = place(game, 900, 450)
    assert "other terrain" in refused(game, 1150, 450)
    assert len(place(game, 1250, 450).board.terrain) == 2


@pytest.mark.rule("TER-14")
def test_players_may_bring_their_own_terrain():
    outline = ((-60, -40), (60, -40), (60, 40), (0, 0), (-60, 40))
    own = TerrainCard(id="ruin", name="Ruin", kind="defensive", capacity=3, outline=outline)
    cards = builtin_catalogue()
    cards = replace(cards, terrain={**cards.terrain, "ruin": own})
    game = new_game(Settings("standard", terrain=("ruin",)), (DAQAN, WAIQAR), cards)
    board = played_until(game, "orders").board
    assert [board.catalogue.terrain[piece.card] for piece in board.terrain.values()] == [own]


def _deploying(colour, seat=0):
    game = played_until(full_game(deployment="unprepared", objective="escort"), "zone")
    return played_until(
        answer(game, colour),
        lambda g: (asked(g).kind, asked(g).unit) == ("deploy", f"{'ab'[seat]}1"),
    )


@pytest.mark.rule("SCO-2")
def test_a_unit_deploys_wholly_inside_its_zone_at_any_facing():
    game = _deploying("red")
    game = Game(
        game.entries,
        replace(
            game.board, units={**game.board.units, "a2": replace(game.board.units["a2"], pose=None)}
        ),
    )
    assert "inside your zone" in refused(game, 900, 501)
    assert place(game, 900, 300, 37).board.units["a1"].pose == Pose(900, 300, 37)


@pytest.mark.rule("Q19", "D8")
def test_a_unit_too_deep_stands_on_the_table_edge_clear_of_terrain():
    game = _deploying("blue")
    units = {**game.board.units, "a2": replace(game.board.units["a2"], pose=None)}
    rock = {"t9": TerrainPiece("t9", "rocky-outcrop", Pose(300, 140, 90))}
    game = Game(game.entries, replace(game.board, units=units, terrain=rock))
    assert "rear on your table edge" in refused(game, 900, 140, 70)
    assert "overlap" in refused(game, 300, 127)
    assert place(game, 900, 135).board.units["a1"].pose == Pose(900, 127, 90)


def test_a_unit_with_no_room_at_all_is_destroyed():
    cards = builtin_catalogue()
    narrow = replace(
        cards.deployments["standoff"], red=(Zone(2, width=1.2),), blue=(Zone(2, width=1.2),)
    )
    cards = replace(cards, deployments={"standoff": narrow})
    army = Army("waiqar", (ArmyUnit("reanimates", 3, 2), ArmyUnit("ardus-ixerebus", 1, 1)))
    board = played_until(new_game(Settings("standard"), (army, army), cards), "orders").board
    assert [unit.destroyed for unit in board.units.values()] == [True, False, True, False]


def test_the_players_alternate_and_scouts_come_last():
    scouts = Army("daqan", (ArmyUnit("outland-scouts", 2, 1), *DAQAN.units))
    game = played_until(full_game((scouts, WAIQAR), deployment="standoff"), "scout")
    deployed = [
        event.unit
        for entry in game.entries
        for event in entry.events
        if getattr(event, "how", "") == "deploy"
    ]
    assert [unit[0] for unit in deployed] == list("babaa")
    assert deployed[-1] == "a1"
    before = game.board.units["a1"].pose
    assert answer(game, "0 0").board.units["a1"].pose.y > before.y


def test_a_skirmish_has_its_own_table_and_deployment():
    board = played_until(full_game(kind="skirmish"), "orders").board
    assert (board.setup.area, board.deployment) == ((914.4, 914.4), "skirmish")


@pytest.mark.rule("Q20")
def test_two_unique_units_are_legal_under_the_limit():
    """The allowance goes by the agreed limit, not by the points spent."""
    army = Army("daqan", (ArmyUnit("kari-wraithstalker", 1, 1), ArmyUnit("lord-hawthorne", 1, 1)))
    assert not [p for p in check_army(army, builtin_catalogue()) if p.severity == "illegal"]


def test_a_game_keeps_the_values_it_was_played_with():
    cards = builtin_catalogue()
    cards = replace(cards, measures=replace(cards.measures, range_segment=76.0))
    game = Game.load(new_game(catalogue=cards).settled(Random(0)).entries)
    assert game.board.catalogue.measures.range_segment == 76


@pytest.mark.parametrize(
    ("unit", "cause"),
    [
        (ArmyUnit("obscenes", 2, 1), "dials"),
        (ArmyUnit("spearmen", 4, 1), "4 × 1"),
        (ArmyUnit("dragon", 1, 1), "dragon"),
    ],
)
def test_an_army_that_cannot_be_put_on_the_table_says_why(unit, cause):
    with pytest.raises(Refused, match=cause):
        full_game((Army("uthuk", (unit,)), WAIQAR))
