"""Every event in plain words, in the reader's language.

To narrate a new event, add one `@tells` function to the module for its subject.
"""

from runewars_core.engine.narration import abilities, attacks, corrections, moves, rounds, tokens  # noqa: F401
from runewars_core.engine.narration.passages import Passage, leading_up_to, lines_of, narrate
from runewars_core.engine.narration.telling import Chip, Line

__all__ = ["Chip", "Line", "Passage", "leading_up_to", "lines_of", "narrate"]
