"""A game as one viewer may watch it, with the names that its log leaves out."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.names import faction_name
from runewars_core.engine.history import log
from runewars_core.engine.text import _
from runewars_core.engine.view import SeenEntry

Players = tuple[str, str]


def player_names(board: Board, players: Players) -> Players:
    """A player with no name goes by their faction, or by their seat when both have the same."""
    factions = [faction_name(army.faction) for army in board.setup.armies]
    if factions[0] == factions[1]:
        factions = [_("Player %(number)d") % {"number": number} for number in (1, 2)]
    return players[0].strip() or factions[0], players[1].strip() or factions[1]


class PinnedNote(NamedTuple):
    sequence: int
    author: str
    text: str
    marks: list[dict[str, Any]]
    concealed: bool


class Recording(NamedTuple):
    """`entries` come from `view.seen_entries`: all that they hold is shown."""

    entries: Sequence[SeenEntry]
    players: Players = ("", "")
    title: str = ""
    simulated: bool = False
    notes: tuple[PinnedNote, ...] = ()  # public ones, for the viewer in a single file

    @property
    def names(self) -> Players:
        return player_names(log.opening(self.entries), self.players)

    @property
    def heading(self) -> str:
        first, second = self.names
        return self.title or _("%(first)s against %(second)s") % {"first": first, "second": second}
