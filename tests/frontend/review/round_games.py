"""Table games recorded round by round, by checkpoints or photos."""

from uuid import uuid4

from replays import services
from replays.photos.worker import develop_photo
from runewars_core.engine import commands as cmd
from runewars_core.engine.board import Result
from runewars_core.engine.geometry import Template, path_poses
from runewars_core.engine.rules import space
from tests.replays.photo_files import made_up
from tests.replays.stored_games import access_for, load_game, new_game, send

RESULT = cmd.DeclareResult(Result(1, (7, 8), "time"))
ROUNDS = (
    {"a1": Template("straight", 2), "b1": Template("straight", 3)},
    {"a1": Template("straight", 2)},
)


def checkpointed_game(rounds=ROUNDS, **details):
    """In each round some units go the whole way along a template, and only the end is recorded."""
    game = new_game(mode="table", **details)
    send(game, 0, cmd.Checkpoint())
    for marches in rounds:
        board, changes = load_game(game).board, []
        for unit, template in marches.items():
            body = space.trays_at(board, board.units[unit])
            changes.append(
                cmd.MoveUnit(unit, path_poses(body, template, board.catalogue.measures)[-1])
            )
        send(game, 0, cmd.Checkpoint(tuple(changes)))
    send(game, 0, RESULT)
    game.refresh_from_db()
    return game


def photographed(game, round, data=None):
    photo = services.add_photo(
        access=access_for(game, 0),
        key=uuid4(),
        data=data or made_up(size=(120 + round, 80)),
        round=round,
    )
    develop_photo(photo.pk)
    photo.refresh_from_db()
    return photo
