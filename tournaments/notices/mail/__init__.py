"""The mail that a player has asked for."""
