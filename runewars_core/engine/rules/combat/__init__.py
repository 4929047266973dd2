"""Attacks, losses and morale."""
