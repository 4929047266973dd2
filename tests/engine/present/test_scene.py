from math import dist
from typing import get_args

import msgspec
import pytest
import shapely
from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine.catalogue.model import ActionKind, Icon, Rune
from runewars_core.engine.history import log
from runewars_core.engine.present.drawing.action_marks import action_of, actions
from runewars_core.engine.present.drawing.icons import ICONS
from runewars_core.engine.present.drawing.projection import KINDS, Affine, projected
from runewars_core.engine.present.drawing.scene import scene_of
from runewars_core.engine.present.drawing.shapes import Box, Disc, Pin, Polygon, Stamp, Text
from runewars_core.engine.present.drawing.sight import sight_marks
from runewars_core.engine.present.drawing.sprites import STAMPS
from runewars_core.engine.present.film import film_of, sights_of
from runewars_core.engine.rules import space
from runewars_core.engine.unit import Token, Upgrade
from tests.engine.present.sample_games import (
    by_checkpoints,
    first_entry_with,
    introductory,
    meddled_with,
    recorded,
    standard,
)


def stamps(item):
    return sorted(shape.name for shape in item.art if isinstance(shape, Stamp))


def words(item):
    near = [pin for pin in item.art if isinstance(pin, Pin) and pin.seen != "far"]
    return [shape.text for pin in near for shape in pin.art if isinstance(shape, Text)]


def test_every_word_of_the_game_has_an_icon():
    assert {w for kind in (ActionKind, Icon, Rune, Token) for w in get_args(kind)} <= set(ICONS)


def test_a_unit_shows_its_figures_upgrades_wounds_tokens_and_spent_cards(table):
    spearmen = table.daqan("spearmen", 3, 2, upgrades=["shield-wall", "front-line-rune-golem"])
    golems = table.daqan("rune-golems", 2, 1, at=(300, 300, 90), wounds=1, panic=2)
    table.change(spearmen, upgrades=(Upgrade("shield-wall", "exhausted"),))
    items = scene_of(table.board).items
    assert stamps(items[spearmen.id]) == ["foot-0"] * 20 + ["upgrade-0"]
    assert items[spearmen.id].title.endswith("21 figures; exhausted: Shield Wall")
    assert len([shape for shape in items[golems.id].art if isinstance(shape, Disc)]) == 1
    assert words(items[f"label:{golems.id}"]) == ["Golems", "1", "2"]


def test_the_sides_differ_in_shape():
    assert isinstance(STAMPS["foot-0"][-1], Disc)
    assert isinstance(STAMPS["foot-1"][-1], Polygon)


def test_terrain_shows_its_keywords_and_that_its_size_is_a_stand_in(table):
    piece = table.terrain(500, 500, "forest")
    scene = scene_of(table.board)
    assert words(scene.items[f"label:{piece}"]) == ["Forest*", "Cover 1 · Capacity 6"]
    assert scene.items[piece].art[-1].dash
    assert "stand-in" in scene.table.caveat


def test_a_scenario_card_that_is_a_stand_in_is_starred(table):
    table.set(deployment="standoff", objective="confluence-of-magic")
    assert scene_of(table.board).status.scenario == "Standoff* · Confluence of Magic"


def test_a_label_steps_aside_for_an_enemy_behind_its_unit(table):
    spearmen = table.daqan("spearmen", 2, 2)
    assert scene_of(table.board).items[f"label:{spearmen.id}"].art[0].at == (0, -127)
    table.waiqar("reanimates", 2, 2, facing=spearmen, edge="rear")
    assert abs(scene_of(table.board).items[f"label:{spearmen.id}"].art[0].at[0]) == 63.5


def test_a_terrain_sign_moves_from_under_a_unit_and_is_never_painted_over_one(table):
    piece = table.terrain(500, 500, "forest")
    assert scene_of(table.board).items[f"label:{piece}"].art[0].lean[1] < 0
    table.daqan("spearmen", 3, 2, at=(500, 400, 90))
    sign = scene_of(table.board).items[f"label:{piece}"]
    assert sign.art[0].lean[1] > 0
    assert KINDS.index(sign.kind) < KINDS.index("unit")


@pytest.mark.parametrize("scale", [0.5, 0.21], ids=["laptop", "phone"])
def test_labels_hide_little_of_the_armies_in_a_whole_game(scale):
    view, hidden = Affine(scale, 0, 0, -scale, 0, 0, scale), []
    for board in list(log.boards(standard().entries))[60::6]:
        items = scene_of(board).items.values()
        plates = [
            shapely.Polygon(shape.points)
            if isinstance(shape, Polygon)
            else shapely.box(
                *[
                    c + s * way / 2
                    for way in (-1, 1)
                    for c, s in zip(shape.at, shape.size, strict=True)
                ]
            )
            for shape in projected([item for item in items if item.kind == "label"], view)
            if isinstance(shape, Polygon | Box)
        ]
        bodies = [view.points(space.body(board, unit).outline) for unit in board.in_play()]
        armies = shapely.union_all([shapely.Polygon(outline) for outline in bodies])
        hidden.append(armies.intersection(shapely.union_all(plates)).area / armies.area)
    assert max(hidden) < 0.03


def test_two_units_of_an_army_never_share_their_initials(table):
    units = (
        table.waiqar("ardus-ixerebus"),
        table.waiqar("reanimate-archers", 2, 1, at=(300, 700, 270)),
    )
    items = scene_of(table.board).items
    assert [items[f"label:{unit.id}"].art[1].art[1].text for unit in units] == ["Ard", "Arc"]


def test_a_turn_is_animated_along_its_curve():
    game = standard()
    curved = lambda e: e.template and e.template.kind != "straight" and e.fraction > 0.5  # noqa: E731
    at = first_entry_with(game, ev.UnitMoved, curved)
    moved = next(
        e for e in game.entries[at - 1].events if isinstance(e, ev.UnitMoved) and curved(e)
    )
    motion = next(m for m in action_of(game.entries[:at], at - 1).motions if m.unit == moved.unit)
    start, middle, end = ((p.x, p.y) for p in motion.poses[::4])
    assert dist(end, (moved.pose.x, moved.pose.y)) < 0.1
    assert dist(start, middle) + dist(middle, end) > dist(start, end) + 0.2


def test_the_action_since_an_entry_is_the_same_as_when_played_through():
    entries = meddled_with(1).entries[:120]
    for at, action in enumerate(actions(entries), 1):
        assert action_of(entries[:at], at - 1) == action, at


def test_sight_is_blocked_by_what_stands_between(table):
    archers = table.waiqar("reanimate-archers", 2, 1, at=(900, 700, 270))
    near = table.daqan("spearmen", 4, 1, at=(900, 450, 90))
    far = table.daqan("kari-wraithstalker", at=(900, 350, 90))
    marks = sight_marks(table.board, archers.id)
    assert marks[f"sight:{near.id}"].title == "Range 3"
    assert marks[f"sight:{far.id}"].title == "No line of sight"


def test_sight_is_not_traced_through_a_pile_of_terrain(table):
    archers = table.waiqar("reanimate-archers", 2, 1, at=(900, 800, 270))
    table.daqan("spearmen", 4, 1, at=(900, 150, 90))
    for _ in range(20):
        table.terrain(900, 450, "forest")
    (mark,) = sight_marks(table.board, archers.id).values()
    assert mark.title == "Too crowded to trace lines of sight"


def merged(items, changes):
    kept = {key: item for key, item in items.items() if changes.get(key, {}) is not None}
    return kept | {key: {**items.get(key, {}), **c} for key, c in changes.items() if c is not None}


@pytest.mark.parametrize("game", [introductory, by_checkpoints, lambda: meddled_with(2)])
def test_merging_a_films_changes_gives_every_scene(game):
    recording = recorded(game())
    film, items, status = film_of(recording), {}, None
    for step, board in zip(film.steps, log.boards(recording.entries), strict=True):
        items, status, scene = merged(items, step.items), step.status or status, scene_of(board)
        assert items == {key: msgspec.structs.asdict(item) for key, item in scene.items.items()}
        assert status == scene.status


def test_stored_lines_of_sight_are_the_ones_that_the_server_would_find(monkeypatch):
    recording = recorded(introductory().at(60))
    changes, items = sights_of(recording)["b2"], {}
    for at, board in enumerate(log.boards(recording.entries), 1):
        items = merged(items, changes.get(at, {}))
        assert items == {k: msgspec.structs.asdict(i) for k, i in sight_marks(board, "b2").items()}
    monkeypatch.setattr("runewars_core.engine.present.film.MOST_SIGHT_LINES", 100)
    assert sights_of(recording) == {}


def test_a_film_can_be_sent_in_parts():
    recording = recorded(meddled_with(1).at(90))
    whole = film_of(recording)
    for since in (1, 37, len(recording.entries)):
        assert film_of(recording, since) == replace(whole, since=since, steps=whole.steps[since:])


def test_the_timeline_marks_every_destroyed_unit():
    game = introductory()
    marked = [h for step in film_of(recorded(game)).steps for h in step.highlights]
    assert any(unit.destroyed for unit in game.board.units.values())
    for seat in (0, 1):
        lost = [u for u in game.board.units.values() if u.destroyed and u.seat == seat]
        assert len([h for h in marked if (h.kind, h.seat) == ("destroyed", seat)]) == len(lost)
