"""Games stored by earlier rules still replay to the same boards.

Beside each game is a digest of the board after every entry, taken when the game was played.
"""

import pytest

from runewars_core import __version__
from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.cards.differences import uncorrected
from runewars_core.engine.cards.pack_documents import read_pack
from runewars_core.engine.gamefile import read_game
from runewars_core.engine.history import log
from runewars_core.engine.rule_changes import FIRST_RULES_VERSION, RULES_VERSION
from runewars_core.engine.verify import verify_file
from tests.samples.board_digest import digest
from tests.samples.frozen_sets import SAMPLES, SETS, content

GAMES = sorted(SAMPLES.rglob("*.jsonl.gz"))


def test_this_version_is_frozen():
    assert SAMPLES / __version__ in SETS, "Run: python -m tests.samples.freeze"
    assert len(GAMES) >= 2 + len(SETS)


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.relative_to(SAMPLES).as_posix())
def test_a_stored_game_replays_to_the_same_boards(path):
    file = read_game(content(path))
    stored = content(path.with_name(path.name.replace(".jsonl.gz", ".boards"))).decode().split()
    assert [digest(board) for board in log.boards(file.game.entries)] == stored
    pack = path.with_name("pack.toml")
    cards = read_pack(content(pack), pack.name)[1] if file.game.board.catalogue.pack else None
    in_person = file.game.board.mode == "table"  # Its checkpoints count as overrides.
    sound = ("overrides" if in_person else "verified", "older-rules")
    assert verify_file(file, cards).status in sound


@pytest.mark.parametrize("rules", range(FIRST_RULES_VERSION, RULES_VERSION))
def test_the_cards_of_each_earlier_rules_version_are_kept(rules):
    assert "spearmen" in uncorrected(builtin_catalogue(), rules).units
