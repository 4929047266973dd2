"""Every event in plain words, in the reader's language.

To narrate a new event, add one `@tells` function to the module for its subject.
"""

from runewars_core.engine.present.narration import (
    abilities,  # noqa: F401
    attacks,  # noqa: F401
    corrections,  # noqa: F401
    inferred,  # noqa: F401
    moves,  # noqa: F401
    rounds,  # noqa: F401
    tokens,  # noqa: F401
)
from runewars_core.engine.present.narration.narrator import Chip, Line
from runewars_core.engine.present.narration.passages import (
    Passage,
    leading_up_to,
    lines_of,
    narrate,
)

__all__ = ["Chip", "Line", "Passage", "leading_up_to", "lines_of", "narrate"]
