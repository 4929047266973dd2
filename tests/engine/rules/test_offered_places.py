"""The shortcuts that list a placement's options agree with the rule that judges one."""

from itertools import chain, islice
from random import Random

import pytest

from runewars_core.engine.armies import random_army
from runewars_core.engine.bots import play_on
from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.game import new_game
from runewars_core.engine.rules.frames import Placement, Referee
from runewars_core.engine.rules.setup.deployment import Deploy
from runewars_core.engine.setup import Settings


def tried(frame, ref):
    if not isinstance(frame, Deploy):
        return frame.candidates(ref)
    rows = frame._rows(ref.board)
    ahead = (frame._on_edge(ref.board, x, row) for _zone, row, files in rows for x in files)
    return chain(ahead, frame._sideways(ref.board))


@pytest.mark.parametrize("seed", range(3))
def test_the_places_offered_are_those_without_a_fault(seed):
    rng, cards, kinds = Random(seed), builtin_catalogue(), set()
    start = new_game(
        Settings("standard"), (random_army(rng, cards), random_army(rng, cards)), cards
    )
    for game in islice(play_on(start, ("random", "random"), rng), 120):
        frame = game.state.stack[-1] if game.state.stack else None
        if isinstance(frame, Placement):
            ref = Referee(game.board, game.state.stack[:-1])
            judged = (pose for pose in tried(frame, ref) if frame.fault(ref, pose) is None)
            assert list(islice(frame.legal(ref), 60)) == list(islice(judged, 60))
            kinds.add(game.decisions[0].kind)
    assert {"deploy", "reform"} <= kinds
