"""The secrets inside links and tokens."""

import hashlib
from uuid import UUID

from django.utils.crypto import salted_hmac


def secret_for(purpose: str, key: UUID) -> str:
    """A secret that a retried request gets again, though only its digest was stored."""
    return salted_hmac(purpose, key.bytes, algorithm="sha256").hexdigest()[:40]


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
