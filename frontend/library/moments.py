"""A game's moments in words, since nobody remembers an entry's number."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from replays import selectors
from replays.access import Access
from runewars_core.engine import events as ev
from runewars_core.engine import log


def asked_moment(request: HttpRequest) -> int | None:
    """The entry in the address, as the viewer's links give it."""
    given = request.GET.get("at", "")
    return max(1, int(given)) if given.isdecimal() and len(given) < 8 else None


class Moments:
    def __init__(self, access: Access) -> None:
        entries = selectors.entries_of(access, side="spectator")
        self.last, self.finished = len(entries), access.game.finished
        self.rounds = {
            entry.sequence: event.round
            for entry in log.standing(entries)
            for event in entry.events
            if isinstance(event, ev.RoundStarted)
        }

    def label(self, sequence: int) -> str:
        if sequence >= self.last:
            return _("The end") if self.finished else _("The latest move")
        if sequence in self.rounds:
            return _("Start of round %(round)d") % {"round": self.rounds[sequence]}
        if sequence <= 1:
            return _("The opening")
        begun = [number for start, number in self.rounds.items() if start < sequence]
        if not begun:
            return _("Set-up, entry %(entry)d") % {"entry": sequence}
        return _("Round %(round)d, entry %(entry)d") % {"round": begun[-1], "entry": sequence}

    def choices(self, also: int | None = None) -> list[tuple[int, str]]:
        sequences = {1, *self.rounds, self.last, min(also or 1, self.last)}
        return [(sequence, self.label(sequence)) for sequence in sorted(sequences)]
