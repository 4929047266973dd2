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
    OCCUPANT_BLOCKS_SIGHT = 3, "TER-8", "A unit in Exposed terrain blocks sight."
    ENGAGED_SHIFT_MAY_STAY = 3, "D14", "An engaged unit need not make its shift."
    ABILITIES_IN_EVERY_MOVE = 3, "D15", "Cards that change a move do so in every kind of move."
    EVERY_EDGE_KEPT = 3, "REF-3", "An engaged reform or shift keeps every enemy edge touched."
    REFORM_TOUCHES_NOTHING_NEW = 3, "REF-2", "A reform ends touching no new obstacle."
    THREAT_WHEN_HITS_ARE_SPENT = 3, "ATK-8", "Threat and ranks count as they stand when used."
    LEAVING_CLEAR_OF_MAT_EDGE = 3, "TER-11", "A unit leaves terrain clear of the table's edge."
    NO_BONUS_MOVE_AFTER_SPEED_0 = 3, "D11", "A move of speed 0 cancels a bonus march or shift."
    SKILLS_ARE_COMPULSORY = 3, "MOD-5", "A skill's cost does not make it optional."
    LISTED_TERRAIN = 3, "OP-45", "A tournament game draws from its lists' terrain cards."
    DEPLOY_SIDEWAYS = 3, "SCO-2", "A unit that fits its zone only sideways is not destroyed."

    # What counts as an override in person
    TIES_ALTERNATE_IN_PERSON = 3, "GAME-4", "At a table, a tie taken out of turn is an override."
    TOKENS_BY_OWN_HALF = 3, "SCO-3", "Where zones are unknown, a player's half stands for theirs."
    RECORDER_NAMES_TARGET = 3, "ATK-1", "At a table, even the only possible target is asked for."
    ASSUMED_ZONE_SAYS_SO = 3, "SCO-2", "A zone that nobody recorded is marked as assumed."
