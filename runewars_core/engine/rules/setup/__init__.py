"""Setting up a game, from the first player to the first round (SCO-1 to SCO-3)."""
