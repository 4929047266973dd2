"""Ratings, by the Plackett-Luce model of the openskill library.

They are never stored. Events are rated in order, each from the skills that its players bring to
it. An event is rated again only if it or those skills have changed, so a correction or a claim
reaches every later rating, and an ordinary result costs one event.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import exp, sqrt
from typing import NamedTuple

from openskill.models import PlackettLuce

from tournaments.cache import StampedCache
from tournaments.publishing.identity import Ties
from tournaments.publishing.load_events import KEPT_EVENTS
from tournaments.publishing.public_event import PublicEvent
from tournaments.rules.records import show_record

#: A rating is the model's cautious estimate (mean less three deviations), on a familiar scale.
START, SCALE = 1000, 40
FEWEST_SETTLED_GAMES = 10
_MODEL = PlackettLuce()
_TAU2, _BETA2 = _MODEL.tau**2, _MODEL.beta**2

#: The mean and the variance of a player's skill.
Skill = tuple[float, float]
NEWCOMER: Skill = (_MODEL.mu, _MODEL.sigma**2)


@dataclass(frozen=True)
class Rating:
    value: int
    wins: int
    losses: int
    draws: int

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def win_loss(self) -> str:
        return show_record(self.wins, self.losses, self.draws)

    @property
    def provisional(self) -> bool:
        return self.games < FEWEST_SETTLED_GAMES


#: A skill, and the wins, losses and draws that led to it.
_Form = tuple[Skill, int, int, int]
_UNRATED: _Form = (NEWCOMER, 0, 0, 0)
_after = StampedCache[dict[str, _Form]](KEPT_EVENTS)


class Ratings(NamedTuple):
    """Of each person that `Ties.accounts_in` names."""

    now: Mapping[str, _Form]
    by_event: Mapping[str, Mapping[str, _Form]]

    def of(self, person: str, after: PublicEvent | None = None) -> Rating | None:
        """None for someone with no rated game, or with none at that event."""
        form = (self.by_event.get(after.slug, {}) if after else self.now).get(person)
        if form is None:
            return None
        (mean, variance), wins, losses, draws = form
        return Rating(round(START + SCALE * (mean - 3 * sqrt(variance))), wins, losses, draws)


def ratings(events: Sequence[PublicEvent], ties: Ties) -> Ratings:
    """From `events`, oldest first."""
    now: dict[str, _Form] = {}
    by_event = {}
    for event in events:
        # A name proves nothing, so an unclaimed entrant starts afresh at each event.
        if claimed := ties.accounts_in(event):
            stamp = (event.stamp, claimed, list(map(now.get, claimed.values())))
            after = _after.get(event.slug, stamp)
            if after is None:
                after = _after.set(event.slug, stamp, _rate(event, claimed, now))
            now |= after
            by_event[event.slug] = after
    return Ratings(now, by_event)


def _rate(
    event: PublicEvent, claimed: Mapping[str, str], before: Mapping[str, _Form]
) -> dict[str, _Form]:
    skills = dict.fromkeys(event.entrants, NEWCOMER)
    skills |= {id_: before[person][0] for id_, person in claimed.items() if person in before}
    for winner, loser, drawn in event.decided:
        skills[winner], skills[loser] = after_game(skills[winner], skills[loser], drawn)
    after = {}
    for id_, person in claimed.items():
        if record := event.wins_losses_draws.get(id_):
            _, wins, losses, draws = before.get(person, _UNRATED)
            after[person] = skills[id_], wins + record[0], losses + record[1], draws + record[2]
    return after


def after_game(winner: Skill, loser: Skill, drawn: bool) -> tuple[Skill, Skill]:
    """The model's update for two players (Weng and Lin, 2011), which a test holds to the library's.

    The library's `rate` takes any number of teams, and a hundred times as long. With it, a result
    in a league that began months ago would hold a page for seconds.
    """
    first, second = winner[1] + _TAU2, loser[1] + _TAU2
    c = sqrt(first + second + 2 * _BETA2)
    expected = 1 / (1 + exp((loser[0] - winner[0]) / c))
    surprise = ((0.5 if drawn else 1) - expected) / c
    learnt = expected * (1 - expected) / (c * c * c)
    return (
        (winner[0] + first * surprise, first * (1 - learnt * first * sqrt(first))),
        (loser[0] - second * surprise, second * (1 - learnt * second * sqrt(second))),
    )
