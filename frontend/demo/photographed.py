"""The demo's game that was recorded with one photo a round. Bots played it, and it says so."""

from collections.abc import Iterator
from random import Random
from uuid import UUID, uuid4

from django.db import transaction

from frontend.demo.made_up_photos import Camera, made_up_photo
from replays import services
from replays.access import access_to
from replays.models import StoredGame, Visibility
from replays.photos.worker import develop_photo
from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.armies import random_army
from runewars_core.engine.board import Board
from runewars_core.engine.bots import play_game
from runewars_core.engine.cards import catalogue
from runewars_core.engine.game import Game
from runewars_core.engine.history import log
from runewars_core.engine.history.apply import apply_all
from runewars_core.engine.homography import rectangle
from runewars_core.engine.setup import Settings
from runewars_core.site.models import User

TITLE = "Recorded with one photo a round (simulated)"


def simulated_battle(seed: int) -> Game:
    rng = Random(seed)
    armies = random_army(rng, catalogue(), 200), random_army(rng, catalogue(), 200)
    return play_game(seed, armies=armies)


def round_ends(battle: Game) -> list[Board]:
    """The board after deployment, and after each round."""
    board, ends = log.opening(battle.entries), []
    for event in (event for entry in battle.entries for event in entry.events):
        if isinstance(event, ev.RoundStarted):
            ends.append(board)
        board = apply_all(board, [event])
    return [*ends, board]


def _seen_changes(before: Board | None, after: Board) -> Iterator[cmd.AnyChange]:
    """What someone tracing the photo would enter."""
    if before is None:
        yield cmd.SetScenario(after.deployment, after.objective, after.red_seat)
        yield cmd.SetFirstPlayer(after.first_player)
        yield from (cmd.MoveTerrain(p.pose, card=p.card) for p in after.terrain.values())
    for unit in after.units.values():
        was = before.units[unit.id] if before else None
        if was and (unit.destroyed, len(unit.trays)) != (was.destroyed, len(was.trays)):
            yield cmd.SetFigures(unit.id, 0 if unit.destroyed else unit.figures)
        if unit.in_play and unit.pose and not (was and was.pose == unit.pose):
            yield cmd.MoveUnit(unit.id, unit.pose)
            if unit.terrain:
                yield cmd.Occupy(unit.id, unit.terrain)


def make_photographed_game(owner: User, key: UUID) -> None:
    if StoredGame.objects.filter(owner=owner, title=TITLE).exists():
        return
    battle, rng = simulated_battle(1), Random(1)
    boards, setup = round_ends(battle), battle.board.setup
    cameras = [Camera(setup.area, 0, rng) for _board in boards]
    pictures = list(map(made_up_photo, boards, cameras))
    first, second = (f"{army.faction.capitalize()} bot" for army in setup.armies)
    with transaction.atomic():
        game = services.create_game(
            user=owner,
            key=key,
            settings=Settings("standard", "table"),
            armies=setup.armies,
            players=(services.SeatHolder(first, mine=True), services.SeatHolder(second)),
            title=TITLE,
            visibility=Visibility.PUBLIC,
            simulated=True,
        )
        access = access_to(game, owner)
        if result := battle.board.result:
            services.submit(access=access, key=uuid4(), commands=[cmd.DeclareResult(result)])
        for round, (board, camera) in enumerate(zip(boards, cameras, strict=True)):
            photo = services.add_photo(
                access=access, key=uuid4(), data=pictures[round], round=round
            )
            develop_photo(photo.pk)
            marks = [(*camera.fraction(corner), *corner) for corner in rectangle(setup.area)]
            services.mark_photo(access=access, photo=photo, marks=marks)
            changes = list(_seen_changes(boards[round - 1] if round else None, board))
            services.trace_round(access=access, key=uuid4(), round=round, changes=changes)
