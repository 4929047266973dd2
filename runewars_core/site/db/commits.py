"""What follows a commit must not fail the request, whose write is already stored."""

from collections.abc import Callable

from django.db import transaction


def after_commit(action: Callable[..., object], *arguments: object) -> None:
    """Call `action` once the current transaction has committed. A failure is only logged."""
    # Not a `partial`: to log the failure Django reads `__qualname__`, which that lacks.
    transaction.on_commit(lambda: action(*arguments), robust=True)
