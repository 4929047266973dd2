"""The two ways in which input can be wrong."""

from collections.abc import Iterable, Mapping
from itertools import islice


class Unreadable(ValueError):
    """Input that could not be read. The message names the file, the line and the cause."""


class Mistakes(Unreadable):
    """What is wrong in an override file or a rule pack: the cause for each key."""

    MOST = 20  # that are told; one slip can be repeated through a whole file

    def __init__(self, causes: Mapping[str, str], name: str = "") -> None:
        self.causes = dict(islice(causes.items(), self.MOST))
        prefix = f"{name}: " if name else ""
        super().__init__("\n".join(f"{prefix}{key}: {text}" for key, text in self.causes.items()))


def refuse_mistakes(found: Iterable[tuple[str, str]]) -> None:
    """Raise `Mistakes` if there are any, with the first cause for each key."""
    causes: dict[str, str] = {}
    for key, cause in found:
        causes.setdefault(key, cause)
    if causes:
        raise Mistakes(causes)


class Refused(Exception):
    """A well-formed command that the rules do not allow. `rule` is the id it breaks."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(message)
        self.rule = rule
        self.message = message


class Stale(Refused):
    """An answer to a decision that is no longer open."""
