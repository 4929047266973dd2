"""The shortcuts that list a placement's options agree with the rule that judges one."""

from itertools import chain, islice
from random import Random

import pytest

from runewars_core.engine.armies import random_army
from runewars_core.engine.bots import play_on
from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.commands import Choose
from runewars_core.engine.decide import decide
from runewars_core.engine.game import new_game
from runewars_core.engine.geometry import rounded_pose
from runewars_core.engine.rules.frames import Placement, Referee
from runewars_core.engine.rules.setup.deployment import Deploy
from runewars_core.engine.rules.setup.objectives import PlaceMarker
from runewars_core.engine.rules.setup.regions import spots
from runewars_core.engine.rules.setup.terrain import PlaceTerrain
from runewars_core.engine.setup import Settings


def tried(frame, ref):
    if isinstance(frame, PlaceMarker | PlaceTerrain):
        grid = spots(*frame._field(ref.board))
        facings = (90, 0) if isinstance(frame, PlaceTerrain) else (90,)
        return (rounded_pose(x, y, facing) for facing in facings for x, y in grid)
    if not isinstance(frame, Deploy):
        return frame.candidates(ref)
    rows = frame._rows(ref.board)
    ahead = (frame._on_edge(ref.board, x, row) for _zone, row, files in rows for x in files)
    return chain(ahead, frame._sideways(ref.board))


def opening(rng, objective):
    cards = builtin_catalogue()
    armies = random_army(rng, cards), random_army(rng, cards)
    return new_game(Settings("standard", objective=objective), armies, cards)


# An objective for each way of placing tokens.
@pytest.mark.parametrize(
    ("seed", "objective"),
    list(enumerate(["confluence-of-magic", "supply-raid", "break-their-defenses"])),
)
def test_the_places_offered_are_those_without_a_fault(seed, objective):
    rng, kinds = Random(seed), set()
    start = opening(rng, objective)
    for game in islice(play_on(start, ("random", "random"), rng), 120):
        frame = game.state.stack[-1] if game.state.stack else None
        if isinstance(frame, Placement):
            ref = Referee(game.board, game.state.stack[:-1])
            judged = (pose for pose in tried(frame, ref) if frame.fault(ref, pose) is None)
            assert list(islice(frame.legal(ref), 60)) == list(islice(judged, 60))
            kinds.add(game.decisions[0].kind)
    assert {"deploy", "reform", "place-terrain", "place-token"} <= kinds


def test_an_answer_does_the_same_whether_or_not_its_options_were_listed():
    rng, compared = Random(4), 0
    for game in islice(play_on(opening(rng, "supply-raid"), ("random", "random"), rng), 120):
        decision = game.decisions[0]
        for option in decision.options[-3:] if decision.form in ("choice", "place") else ():
            asking = (game.state, decision.seat, Choose(decision.id, option.id))
            assert decide(*asking, game.decisions) == decide(*asking)
            compared += 1
    assert compared > 100
