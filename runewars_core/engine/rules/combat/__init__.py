"""Attacks, losses, morale, boons and banes."""
