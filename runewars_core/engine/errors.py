"""The two ways in which input can be wrong."""


class Unreadable(ValueError):
    """Input that could not be read. The message names the file, the line and the cause."""


class Refused(Exception):
    """A well-formed command that the rules do not allow. `rule` is the id it breaks."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(message)
        self.rule = rule
        self.message = message


class Stale(Refused):
    """An answer to a decision that is no longer open."""
