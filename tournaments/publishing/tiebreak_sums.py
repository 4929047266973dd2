"""How a player's place came about: each figure's sum, and what parts them from their neighbours."""

from dataclasses import dataclass

from django.utils.formats import get_format
from django.utils.translation import gettext as _

from tournaments.publishing.public_event import PublicEntrant, PublicEvent, placed_on_merit
from tournaments.rules import Standing, Tiebreak
from tournaments.rules.tiebreaks import Term


@dataclass(frozen=True)
class Step:
    """`value` is empty for a game that does not count."""

    round: int
    opponent: PublicEntrant | None
    result: str
    detail: str
    value: str


@dataclass(frozen=True)
class Sum:
    key: str
    label: str
    description: str
    steps: list[Step]
    sum: str
    total: str


def columns(event: PublicEvent) -> list[Tiebreak]:
    """The figures that rank, in the order in which they do."""
    return list(event.scoring.figures)


def local_decimals(figures: object) -> str:
    """Figures, or a sum of them, as the reader's language writes them. Not for files or the API."""
    text = str(figures)
    return text.replace(".", get_format("DECIMAL_SEPARATOR")) if "." in text else text


def sums_of(event: PublicEvent, player: str) -> list[Sum]:
    """Empty unless both standings and results are public, for a sum gives away both."""
    if not event.shows_rounds or player not in event.records:
        return []
    sums = []
    for column in columns(event):
        working = column.working(event.records[player], event.records)
        steps = [_step(event, column, term) for term in working.terms]
        total = column.show(working.total)
        sums.append(Sum(column.key, column.label, column.description, steps, working.sum, total))
    return sums


def _step(event: PublicEvent, column: Tiebreak, term: Term) -> Step:
    line = term.line
    return Step(
        round=line.game.round,
        opponent=event.entrants[line.opponent] if line.opponent else None,
        result=f"{line.score}–{line.opponent_score}" if line.opponent else line.game.ending.label,
        detail=term.detail,
        value="" if term.value is None else column.show(term.value),
    )


def separations(event: PublicEvent, standing: Standing) -> list[str]:
    """What decided the order against the players just above and just below."""
    field = [
        row for row in event.standings if event.bracket or row.player.pool == standing.player.pool
    ]
    place = next(index for index, row in enumerate(field) if row is standing)
    neighbours = [*field[max(place - 1, 0) : place], *field[place + 1 : place + 2]]
    return [
        _separation(event, standing, other)
        for other in neighbours
        if placed_on_merit(standing) and placed_on_merit(other)
    ]


def _separation(event: PublicEvent, mine: Standing, other: Standing) -> str:
    if (mine.cut_round, mine.eliminated) != (other.cut_round, other.eliminated):
        reason = _("the round reached in the cut")
    elif mine.won_third_place != other.won_third_place:
        reason = _("the game for third place")
    elif mine.ranked_after != other.ranked_after:
        reason = _("having played the league through")
    elif mine.player.pool != other.player.pool and mine.pool_rank != other.pool_rank:
        reason = _("the place in the pool")
    else:
        reason = _("the lot drawn at the start, as every tiebreak is level")
        for column in reversed(columns(event)):
            own, theirs = mine.figure(column), other.figure(column)
            if own != theirs:
                shown = (column.show(own), column.show(theirs))
                first, second = (own, theirs) if shown[0] == shown[1] else shown
                reason = _("%(figure)s, %(own)s to %(other)s") % {
                    "figure": column.short,
                    "own": local_decimals(first),
                    "other": local_decimals(second),
                }
    if mine.rank < other.rank:
        sentence = _("Ahead of %(name)s on %(reason)s.")
    else:
        sentence = _("Behind %(name)s on %(reason)s.")
    # The isolates keep a right-to-left name from turning the sentence around it.
    name = f"\u2068{event.entrants[other.player.id].label}\u2069"
    return sentence % {"name": name, "reason": reason}
