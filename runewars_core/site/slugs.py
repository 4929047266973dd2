"""Addresses that are all that guards an unlisted page."""

import secrets

from django.utils.text import slugify

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another on paper


def unguessable(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _letter in range(length))


def unguessable_slug(name: str) -> str:
    """The name, for people to recognize, and 49 random bits."""
    return f"{slugify(name)[:60].strip('-')}-{unguessable(10)}".lstrip("-")
