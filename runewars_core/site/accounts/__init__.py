"""Signing up and in, one-time links and personal tokens."""
