"""The page of a game's photos."""
