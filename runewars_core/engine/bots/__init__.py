"""Bots. They play only by answering decisions, and see only their own view of the board."""

from runewars_core.engine.bots.playing import BOTS, bot_command, play_game, play_on

__all__ = ["BOTS", "bot_command", "play_game", "play_on"]
