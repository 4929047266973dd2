"""A short game in person, with what a battle report can pick from."""

from uuid import uuid4

from replays import services
from replays.photos.worker import develop_photo
from runewars_core.engine import commands as cmd
from runewars_core.engine.board import Result
from runewars_core.engine.geometry import Pose
from tests.replays.photo_files import made_up
from tests.replays.stored_games import access_for, new_game, send

RESULT = cmd.DeclareResult(Result(0, (8, 7), "time"))


def checkpointed(*, finished=True, **details):
    """Two rounds. In the second, Ana's Spearmen reach Ben's Reanimates, which lose a tray."""
    game = new_game(mode="table", **details)
    facing = (cmd.MoveUnit("a1", Pose(450, 300, 90)), cmd.MoveUnit("b1", Pose(450, 500, 270)))
    contact = (cmd.MoveUnit("a1", Pose(450, 500, 90)), cmd.SetFigures("b1", 12))
    for changes in (facing, (), contact):
        send(game, 0, cmd.Checkpoint(changes))
    if finished:
        send(game, 0, RESULT)
    game.refresh_from_db()
    return game


def photographed(game, round, seat=0, size=(120, 80)):
    data = made_up(size=(size[0] + round, size[1]))
    photo = services.add_photo(access=access_for(game, seat), key=uuid4(), data=data, round=round)
    develop_photo(photo.pk)
    photo.refresh_from_db()
    return photo


def noted(game, seat, text, **details):
    details.setdefault("sequence", 2)
    return services.add_note(access=access_for(game, seat), key=uuid4(), text=text, **details)
