"""A league with a little of everything: a pack, a stage, a time to play, a game and photos."""

from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from replays import services as games
from runewars_core.engine import commands as cmd
from runewars_core.engine.board import Result
from runewars_core.engine.geometry import Pose
from runewars_core.engine.tabletop import mending
from tests.replays.photo_files import MARKS
from tests.replays.reported_games import photographed
from tests.replays.stored_games import access_for, send
from tests.rule_packs import BANNER, costing, make_pack
from tests.tournaments.league_season import League

# 30 points, and 1 under the pack for a card that is printed with 5.
ARMY = "Spearmen 2x2 with Shield Wall"


def full_league(user, **settings):
    """Ana has beaten Ben 140 to 100, in `league.game`, and Cy has beaten Ben 180 to 20.

    In that game an amendment leaves Ben's unit 12 figures. Rounds 0 and 1 have a photo each.
    """
    pack = make_pack(user, {"upgrades": costing(1)["upgrades"] | BANNER["upgrades"]})
    league = League(user, pack=pack, lists_shown=True, time_zone="Europe/Madrid", **settings)
    stage = league.do.save_stage(changes={"first_round": 3, "points_limit": 150})
    for name in ("Ana", "Ben", "Cy"):
        league.do.submit_list(entrant=league.add(name, army=ARMY), army=ARMY, stage=stage)
    league.open()
    league.game = _recorded(league.do.start_game(table=league.fixture("Ana", "Ben"), mode="table"))
    league.beat("Ana", "Ben", 140, 100)
    league.beat("Cy", "Ben", 180, 20)
    league.do.post_announcement(text="The hall is shut on Monday.")
    league.do.give_award(title="Best painted", entrant=league["Ben"])
    fixture, time = league.fixture("Ana", "Cy"), timezone.now() + timedelta(days=1)
    league.player("Ana").propose_time(table=fixture, time=time)
    league.player("Cy").agree_time(table=fixture, time=time)
    return league


def _recorded(table):
    game = table.game
    facing = (cmd.MoveUnit("a1", Pose(900, 300, 90)), cmd.MoveUnit("b1", Pose(900, 500, 270)))
    for changes in (facing, (), ()):
        send(game, 0, cmd.Checkpoint(changes))
    edit = mending.SetCheckpoint(1, (cmd.SetFigures("b1", 12),))
    games.amend(access=access_for(game, 0), key=uuid4(), edit=edit)
    send(game, 0, cmd.DeclareResult(Result(0, (140, 100), "time")))
    photographed(game, 0)
    marked = photographed(game, 1, size=(800, 600))
    games.mark_photo(access=access_for(game, 0), photo=marked, marks=MARKS)
    return game
