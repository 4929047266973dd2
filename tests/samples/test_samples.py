"""Games stored by earlier rules still replay to the same boards.

Beside each game is a digest of the board after every entry, taken when the game was played.
"""

import gzip
import json
from hashlib import sha256
from pathlib import Path

import pytest

from runewars_core.engine import log
from runewars_core.engine.gamefile import read_game
from runewars_core.engine.rules.score import totals
from runewars_core.engine.verify import verify_file

GAMES = sorted(Path(__file__).parent.glob("*.jsonl.gz"))


def digest(board):
    units = [
        [
            unit.id,
            unit.card,
            unit.pose and [unit.pose.x, unit.pose.y, unit.pose.facing],
            [[tray.cell, [[f.upgrade, f.wounds] for f in tray.figures]] for tray in unit.trays],
            [[upgrade.id, upgrade.state] for upgrade in unit.upgrades],
            unit.tokens,
            unit.contacts,
        ]
        for unit in board.units.values()
    ]
    facts = [board.round, board.phase, board.energy, units, totals(board)]
    return sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:8]


def test_there_are_samples():
    assert len(GAMES) >= 2


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.name)
def test_a_stored_game_replays_to_the_same_boards(path):
    file = read_game(gzip.decompress(path.read_bytes()))
    stored = path.with_name(path.name.replace(".jsonl.gz", ".boards")).read_text().split()
    assert [digest(board) for board in log.boards(file.game.entries)] == stored
    assert verify_file(file).status in ("verified", "older-rules")
