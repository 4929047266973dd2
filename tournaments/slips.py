"""A result as it is written on a slip, by the sides of its table, and what it comes to."""

from dataclasses import dataclass, replace
from typing import Literal

from django.utils.translation import gettext as _

from runewars_core.site.refusals import Invalid
from tournaments.rules import Ending, GamePoints, Scoring, TableResult, score_game

Side = Literal["a", "b", ""]

HIGHEST_SCORE = 99_999
# ABSENT at a table: neither player came.
ENDINGS = tuple(ending for ending in Ending if ending != Ending.BYE)


@dataclass(frozen=True)
class Slip:
    """Scores are what is on the table. A conceder keeps only `kept`, their objective points."""

    score_a: int | None = None
    score_b: int | None = None
    ending: Ending = Ending.PLAYED
    winner: Side = ""
    kept: int = 0

    def as_dict(self) -> dict[str, int | str | None]:
        return {
            "score_a": self.score_a,
            "score_b": self.score_b,
            "ending": self.ending.value,
            "winner": self.winner,
        }

    def reversed(self) -> "Slip":
        winner: Side = "b" if self.winner == "a" else "a" if self.winner else ""
        return replace(self, score_a=self.score_b, score_b=self.score_a, winner=winner)

    def as_typed(self) -> "Slip":
        """A settled slip in the form that settles to itself."""
        return replace(self, kept=(self.score_b if self.winner == "a" else self.score_a) or 0)

    def agrees_with(self, other: "Slip") -> bool:
        """Whether two settled slips score alike: "played" and "at time" do."""
        first, second = (
            replace(slip, ending=Ending.PLAYED) if slip.ending == Ending.TIME else slip
            for slip in (self, other)
        )
        return first == second


def settle(slip: Slip, scoring: Scoring) -> Slip:
    """The slip with final scores and a named winner, or a refusal that says what is missing."""
    if slip.ending not in ENDINGS:
        raise Invalid(_("A bye is given in the pairings, not as a result."), field="ending")
    if slip.ending == Ending.DRAW and scoring.draw_points is None:
        raise Invalid(_("The scores are level and there are no draws: who won?"), field="ending")
    if slip.ending == Ending.VOID and not scoring.per_game:
        raise Invalid(_("Only a league's fixture can be called off."), field="ending")
    if slip.ending in (Ending.ABSENT, Ending.VOID):
        return Slip(0, 0, slip.ending)
    if slip.ending in (Ending.CONCESSION, Ending.NO_SHOW, Ending.DESTROYED) and not slip.winner:
        raise Invalid(_("Say who won."), field="winner")
    if slip.ending == Ending.NO_SHOW:
        return Slip(0, 0, Ending.NO_SHOW, slip.winner)
    score_a, score_b = slip.score_a, slip.score_b
    if slip.ending == Ending.CONCESSION:  # OP-7
        score_a, score_b = (score_a, slip.kept) if slip.winner == "a" else (slip.kept, score_b)
    for field, score in (("score_a", score_a), ("score_b", score_b)):
        if score is None:
            raise Invalid(_("Enter both scores."), field=field)
        if not 0 <= score <= HIGHEST_SCORE:
            message = _("A score is a whole number from 0 to %(most)s.") % {"most": HIGHEST_SCORE}
            raise Invalid(message, field=field)
    if slip.ending == Ending.DRAW:
        return Slip(score_a, score_b, Ending.DRAW)
    if score_a == score_b and not slip.winner:
        raise Invalid(_("The scores are level and there are no draws: who won?"), field="winner")
    final = Slip(score_a, score_b, slip.ending, slip.winner)
    return replace(final, winner="a" if outcome(final, scoring).winner == "a" else "b")


def outcome(slip: Slip, scoring: Scoring) -> GamePoints:
    """The points and margins of a settled slip. Its winner is "a" or "b"."""
    game = TableResult(
        round=1,
        a="a",
        b="b",
        score_a=slip.score_a or 0,
        score_b=slip.score_b or 0,
        ending=slip.ending,
        winner=slip.winner or None,
    )
    return score_game(game, scoring)


def if_scored_instead(slip: Slip, scoring: Scoring) -> GamePoints | None:
    """What a concession would give if the players agreed to stop and score (EV-16)."""
    if slip.ending != Ending.CONCESSION or slip.score_a is None or slip.score_b is None:
        return None
    winner = slip.winner if slip.score_a == slip.score_b else ""
    return outcome(settle(Slip(slip.score_a, slip.score_b, winner=winner), scoring), scoring)
