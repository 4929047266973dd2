"""Finished games to review."""

from uuid import uuid4

from replays import services
from runewars_core.engine.gamefile import Header, write_game
from tests.engine.present.sample_games import HOSTILE, introductory

__all__ = ["HOSTILE", "stored_game"]


def stored_game(user, battle=None, players=("Ana", "Ben"), visibility="public"):
    data = write_game((battle or introductory()).entries, Header(players=players, simulated=True))
    return services.store_game(
        data=data, name="game.jsonl", key=uuid4(), user=user, visibility=visibility
    )
