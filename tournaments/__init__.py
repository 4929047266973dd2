"""Organized play: events, rounds, clocks, results and standings."""
