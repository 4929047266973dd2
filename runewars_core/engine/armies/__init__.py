"""Armies: reading, pricing and checking lists."""
