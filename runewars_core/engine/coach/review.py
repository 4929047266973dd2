"""A whole game's review."""

from collections.abc import Callable

from runewars_core.engine import events as ev
from runewars_core.engine.board import SEATS
from runewars_core.engine.coach.dialled_rounds import dialled_rounds, fully_recorded
from runewars_core.engine.coach.findings import Mistake, Review
from runewars_core.engine.coach.luck import luck_of
from runewars_core.engine.coach.mistakes import Effort, judge
from runewars_core.engine.coach.unit_returns import unit_returns
from runewars_core.engine.coach.waste import unused_cards, wasted_orders
from runewars_core.engine.errors import Refused
from runewars_core.engine.game import Game
from runewars_core.engine.history import log
from runewars_core.engine.text import _, untranslated

MOST_UNITS = 40  # a 200-point game has about 12, and the work grows with their square
MOST_ENTRIES = 5_000
_JUDGING = 0.7  # of the work


def require_reviewable(game: Game) -> None:
    board, entries = game.board, game.entries
    if board.result is None:
        raise Refused("GAME-1", _("The coach reviews a game once it is over."))
    if len(board.units) > MOST_UNITS or len(log.not_undone(entries)) > MOST_ENTRIES:
        message = _("The coach reviews games of at most %(units)d units and %(entries)d entries.")
        raise Refused("GAME-1", message % {"units": MOST_UNITS, "entries": MOST_ENTRIES})


def review(
    game: Game,
    effort: Effort | None = None,
    progress: Callable[[float], None] = lambda fraction: None,
) -> Review:
    """The same game always gets the same review. The rules run on it, so check a file first."""
    require_reviewable(game)
    entries = game.entries
    effort, rounds = effort or Effort(), dialled_rounds(entries)
    mistakes: list[Mistake] = []
    judged = [0, 0]
    with untranslated():
        turns = [(dialled, seat) for dialled in rounds for seat in SEATS]
        for done, (dialled, seat) in enumerate(turns):
            progress(_JUDGING * done / len(turns))
            verdict = judge(dialled, seat, effort)
            judged[seat] += verdict.judged
            mistakes += verdict.mistakes
        luck = luck_of(entries, effort.luck, lambda f: progress(_JUDGING + (1 - _JUDGING) * f))
    whole, units = fully_recorded(entries), log.opening(entries).units
    revealed = [
        units[event.unit].seat
        for entry in log.not_undone(entries)
        for event in entry.events
        if isinstance(event, ev.OrderRevealed)
    ]
    return Review(
        tuple(sorted(mistakes, key=lambda mistake: -mistake.loss)),
        (judged[0], judged[1]),
        luck,
        (*wasted_orders(entries), *(unused_cards(entries) if whole else ())),
        (revealed.count(0), revealed.count(1)),
        unit_returns(entries) if whole else (),
    )
