"""What a result is worth (OP-4 to OP-12, OP-31, OP-33). Every number is a setting.

The defaults are the best that is known of Runewars' regulations, and are not official.
"""

from collections.abc import Mapping
from itertools import pairwise
from typing import Annotated, Any

import msgspec

from runewars_core.engine.errors import Refused, Unreadable
from runewars_core.engine.text import _
from tournaments.rules.games import Ending, Stage, TableResult
from tournaments.rules.tiebreaks import PER_GAME, POINTS, POINTS_PER_GAME, TIEBREAKS, Tiebreak

Amount = Annotated[int, msgspec.Meta(ge=0, le=1_000_000)]


class _Setting(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Written out in full, so that a stored event keeps its numbers if a default changes."""


class Band(_Setting, frozen=True, rename={"least": "from"}):
    least: Amount
    winner: Amount
    loser: Amount


class ByeAward(_Setting, frozen=True):
    points: Amount = 8
    margin: Amount = 70


class Concession(_Setting, frozen=True):
    loser_points: Amount = 0
    least_margin: Amount = 70


class NoShow(_Setting, frozen=True):
    """The player who came gets what a bye is worth, unless `points` or `margin` is set."""

    points: Amount | None = None
    margin: Amount | None = None
    loser_points: Amount = 0


class Scoring(_Setting, frozen=True):
    margin_cap: Amount = 200
    bye: ByeAward = ByeAward()
    concession: Concession = Concession()
    bands: tuple[Band, ...] = (
        Band(0, 6, 5),
        Band(30, 7, 4),
        Band(70, 8, 3),
        Band(110, 9, 2),
        Band(150, 10, 1),
    )
    no_show: NoShow = NoShow()
    absent_points: Amount = 0
    # None: no game may be drawn (OP-12). One that was gets what the narrowest loss does.
    draw_points: Amount | None = None
    tiebreaks: tuple[str, ...] = ("mov", "sos")
    per_game: bool = False  # as a league is ranked, where some have played more than others

    def __post_init__(self) -> None:
        if not self.bands or self.bands[0].least != 0:
            raise ValueError(_("The first band must start from a margin of 0."))
        if any(low.least >= high.least for low, high in pairwise(self.bands)):
            raise ValueError(_("Each band must start from a higher margin than the one before."))
        if any(band.winner < band.loser for band in self.bands):
            raise ValueError(_("A band gives the loser more points than the winner."))
        if len(set(self.tiebreaks)) < len(self.tiebreaks):
            raise ValueError(_("A tiebreak is listed twice."))
        for key in self.tiebreaks:
            if key not in TIEBREAKS:
                raise ValueError(
                    _("There is no tiebreak called “%(name)s”. Choose from: %(known)s.")
                    % {"name": key, "known": ", ".join(TIEBREAKS)}
                )

    @property
    def figures(self) -> tuple[Tiebreak, ...]:
        """What ranks players, in the order in which it does."""
        if self.per_game:
            return (POINTS_PER_GAME, *(PER_GAME.get(k, TIEBREAKS[k]) for k in self.tiebreaks))
        return (POINTS, *(TIEBREAKS[key] for key in self.tiebreaks))

    def band(self, margin: int) -> Band:
        for band in reversed(self.bands):
            if margin >= band.least:
                return band
        return self.bands[0]

    def as_dict(self) -> dict[str, Any]:
        """The keys of the scoring file, as plain JSON values."""
        settings: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        settings["no_show"] = {k: v for k, v in settings["no_show"].items() if v is not None}
        if self.draw_points is None:
            del settings["draw_points"]
        if not self.per_game:
            del settings["per_game"]
        return settings

    @classmethod
    def from_dict(cls, settings: Mapping[str, Any]) -> "Scoring":
        try:
            return msgspec.convert(settings, cls)
        except msgspec.ValidationError as error:
            raise Unreadable(str(error).replace("$.", "")) from error


DEFAULT_SCORING = Scoring()


class GamePoints(msgspec.Struct, frozen=True, gc=False):
    winner: str | None
    points_a: int
    points_b: int
    margin_a: int
    margin_b: int


class NeedsWinner(Refused):
    """The scores don't say who won, and nobody may guess (OP-12)."""


def score_game(game: TableResult, scoring: Scoring = DEFAULT_SCORING) -> GamePoints:
    """The tournament points and margin of victory that each player takes from a game.

    >>> score_game(Game(1, "Ana", "Ben", 140, 100))
    Outcome(winner='Ana', points_a=7, points_b=4, margin_a=40, margin_b=0)
    """
    winner = winner_of(game)
    if game.ending is Ending.VOID:
        return GamePoints(None, 0, 0, 0, 0)
    if game.ending is Ending.DRAW:
        points = scoring.bands[0].loser if scoring.draw_points is None else scoring.draw_points
        return GamePoints(None, points, points, 0, 0)
    if winner is None:
        second = 0 if game.b is None else scoring.absent_points
        return GamePoints(None, scoring.absent_points, second, 0, 0)
    if game.b is None:
        return GamePoints(winner, scoring.bye.points, 0, scoring.bye.margin, 0)

    lead = game.score_a - game.score_b if winner == game.a else game.score_b - game.score_a
    won, lost, margin = _award(game.ending, lead, scoring)
    if winner == game.a:
        return GamePoints(winner, won, lost, margin, 0)
    return GamePoints(winner, lost, won, 0, margin)


def _award(ending: Ending, lead: int, scoring: Scoring) -> tuple[int, int, int]:
    """The winner's points, the loser's points and the winner's margin."""
    if ending is Ending.NO_SHOW:
        award, bye = scoring.no_show, scoring.bye
        return (
            bye.points if award.points is None else award.points,
            award.loser_points,
            bye.margin if award.margin is None else award.margin,
        )
    if ending is Ending.CONCESSION:
        lead = max(lead, scoring.concession.least_margin)
    margin = min(max(lead, 0), scoring.margin_cap)
    band = scoring.band(margin)
    lost = scoring.concession.loser_points if ending is Ending.CONCESSION else band.loser
    return band.winner, lost, margin


def winner_of(game: TableResult) -> str | None:
    """Who won, or None if nobody did. Refuses a self-contradictory result."""
    if game.ending is Ending.ABSENT:
        if game.winner is not None:
            raise Refused("OP-31", _("An unpaired loss has no winner."))
        return None
    if game.winner is not None and game.winner not in game.players:
        raise Refused("OP-11", _("The winner must be one of the game's players."))
    if game.ending is Ending.BYE:
        if game.b is not None:
            raise Refused("OP-5", _("A bye has no opponent."))
        return game.a
    if game.b is None or game.a == game.b:
        raise Refused("OP-13", _("A game needs two different players."))
    if game.score_a < 0 or game.score_b < 0:
        raise Refused("OP-1", _("A score cannot be negative."))
    if game.ending is Ending.VOID:
        if game.stage is Stage.CUT or game.winner is not None:
            raise Refused("OP-34", _("A game that has or needs a winner cannot be called off."))
        return None
    if game.ending is Ending.DRAW:
        if game.stage is Stage.CUT:
            raise NeedsWinner("OP-34", _("An elimination game cannot be drawn. Say who won."))
        if game.winner is not None:
            raise Refused("OP-12", _("A drawn game has no winner."))
        return None

    if game.score_a == game.score_b:
        if game.winner is not None:
            return game.winner
        if game.ending is Ending.NO_SHOW:
            raise NeedsWinner("OP-33", _("Name the player who came as the winner."))
        raise NeedsWinner("OP-12", _("The scores are level and there are no draws. Say who won."))
    ahead = game.a if game.score_a > game.score_b else game.b
    if game.winner not in (None, ahead) and game.ending in (Ending.PLAYED, Ending.TIME):
        raise Refused(
            "OP-10",
            _(
                "The winner has the lower score. That can only be so if the other army was "
                "destroyed or its player conceded."
            ),
        )
    return game.winner or ahead
