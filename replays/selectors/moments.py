"""A game's moments in words, since nobody remembers an entry's number."""

from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from replays.access import Access
from replays.selectors.watching import entries_of
from runewars_core.engine import events as ev
from runewars_core.engine.analysis.turning_points import turning_points
from runewars_core.engine.history import log
from runewars_core.engine.rulebook.names import unit_name


class Stretch(NamedTuple):
    """A part of the game, from the moment before it to its last entry."""

    before: int
    last: int
    name: str


class Moments:
    def __init__(self, access: Access) -> None:
        entries = entries_of(access, side="spectator")
        self.last, self.finished = len(entries), access.game.finished
        self._opening, self._standing = log.opening(entries), log.not_undone(entries)
        self.rounds = {
            entry.sequence: event.round
            for entry in self._standing
            for event in entry.events
            if isinstance(event, ev.RoundStarted)
        }

    def _having(self, kind: type) -> list[int]:
        return [e.sequence for e in self._standing if any(isinstance(x, kind) for x in e.events)]

    @cached_property
    def turning_points(self) -> dict[int, Stretch]:
        """The activations that moved the lead most, by the entry at which the viewer shows each."""
        starts, ends = self._having(ev.ActivationStarted), self._having(ev.ActivationEnded)
        return {
            point.entry: Stretch(
                max([start for start in starts if start <= point.entry], default=2) - 1,
                min([end for end in ends if end >= point.entry], default=self.last),
                _("%(unit)s, round %(round)d")
                % {"unit": unit_name(self._opening, point.unit), "round": point.round},
            )
            for point in turning_points(self._opening, self._standing)
            if point.unit in self._opening.units
        }

    def clip_at(self, sequence: int | None) -> tuple[int, int]:
        """The turning point that holds a moment, or else its round; with none, the whole game."""
        if sequence is None:
            return 1, self.last
        sequence = min(sequence, self.last)
        for point in self.turning_points.values():
            if point.before < sequence <= point.last:
                return point.before, point.last
        starts = [start for start in self.rounds if start < self.last]
        start = max([start for start in starts if start <= sequence], default=1)
        return start, min([later for later in starts if later > start], default=self.last)

    def label(self, sequence: int) -> str:
        if sequence >= self.last:
            return _("The end") if self.finished else _("The latest move")
        if sequence in self.rounds:
            return _("Start of round %(round)d") % {"round": self.rounds[sequence]}
        if sequence <= 1:
            return _("The opening")
        points = self.turning_points.values()
        for point in points:
            if sequence == point.before:
                return _("Before %(turning_point)s") % {"turning_point": point.name}
        for point in points:
            if sequence == point.last:
                return _("After %(turning_point)s") % {"turning_point": point.name}
        begun = [number for start, number in self.rounds.items() if start < sequence]
        if not begun:
            return _("Set-up, entry %(entry)d") % {"entry": sequence}
        return _("Round %(round)d, entry %(entry)d") % {"round": begun[-1], "entry": sequence}

    def choices(self, also: int | None = None) -> list[tuple[int, str]]:
        around = [end for point in self.turning_points.values() for end in point[:2]]
        sequences = {1, *self.rounds, *around, min(also or 1, self.last), self.last}
        return [(sequence, self.label(sequence)) for sequence in sorted(sequences)]
