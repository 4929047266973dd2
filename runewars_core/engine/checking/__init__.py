"""Judging a recorded game: a file's bounds, and the parts of the check that `verify` runs."""
