"""Reviewing a game: the viewer, its files, and the odds page."""
