"""The versions of the rules, and what each decides differently from the one before.

Play always follows today's rules. Only the check asks for an older version, to tell an entry that
a release really decided that way from one that merely claims so.
"""

from enum import Enum

RULES_VERSION = 3
FIRST_RULES_VERSION = 2  # that of the first release


class RuleChange(Enum):
    """The code that changed asks `board.before(change)`, and then decides as it used to."""

    def __init__(self, version: int, rule: str, summary: str) -> None:
        self.version = version  # the first that has it
        self.rule = rule
        self.summary = summary

    # Corrections of the rules themselves

    # What counts as an override at a table
