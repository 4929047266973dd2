"""What an ability shows to one player reaches nobody else, in a view, the log or an export."""

import msgspec

from runewars_core.engine import commands as cmd
from runewars_core.engine.armies import Army, ArmyUnit
from runewars_core.engine.game import new_game
from runewars_core.engine.present.drawing.scene import scene_of
from runewars_core.engine.present.narration import narrate
from runewars_core.engine.setup import Settings
from runewars_core.engine.view import exportable, seen_entries, view
from tests.engine.game_builders import played_until

REANIMATES = Army("waiqar", (ArmyUnit("reanimates", 2, 1),))


def asked_about(kind, faction, unit, *upgrades):
    army = Army(faction, (ArmyUnit(unit, 3, 2, upgrades),))
    return played_until(new_game(Settings("skirmish"), (army, REANIMATES), time=0), kind)


def seen(game, viewer):
    entries, shown = seen_entries(game.entries, viewer), view(game, viewer)
    words = narrate(entries, ("Ana", "Bo"))
    return msgspec.json.encode((shown, entries, words, scene_of(shown.board), exportable(game)))


def only_seat_0_can_tell(games):
    for viewer in (1, None):
        assert len({seen(game, viewer) for game in games}) == 1
    assert len({seen(game, 0) for game in games}) == len(games)


def test_a_peek_at_the_morale_deck():
    game = asked_about("draw-morale", "uthuk", "berserkers", "blood-diviner")
    [decision] = game.decisions
    count = decision.chance.sources[0].count
    draws = [cmd.Draw(decision.id, (card,) * count) for card in ("betrayal", "disarray")]
    only_seat_0_can_tell([game.play(0, draw, time=0) for draw in draws])


def test_a_change_of_initiative():
    game = asked_about("shift-initiative", "daqan", "spearmen", "raven-pennon-bearer")
    [decision] = game.decisions
    games = [game.play(0, cmd.Choose(decision.id, o.id), time=0) for o in decision.options]
    for viewer in (1, None):  # whose turn it is may differ, as it would with other dials
        assert len({msgspec.json.encode(seen_entries(g.entries, viewer)) for g in games}) == 1
        assert len({msgspec.json.encode(view(g, viewer).board) for g in games}) == 1
