"""Ratings, by the Plackett-Luce model of the openskill library.

They are never stored. All games are rated again, in order, whenever any event has changed, so a
correction or a claim reaches every later rating.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from openskill.models import PlackettLuce, PlackettLuceRating

from tournaments.cache import StampedCache
from tournaments.publishing.identity import accounts
from tournaments.publishing.public_event import PublicEntrant, PublicEvent
from tournaments.rules.records import show_record

#: A rating is the model's cautious estimate (mean less three deviations), on a familiar scale.
START, SCALE = 1000, 40
FEWEST_SETTLED_GAMES = 10


@dataclass
class Rating:
    """`after` is the rating at the end of each event, by its slug."""

    value: int = START
    games: int = 0
    wins: int = 0
    draws: int = 0
    after: dict[str, int] = field(default_factory=dict)

    @property
    def losses(self) -> int:
        return self.games - self.wins - self.draws

    @property
    def win_loss(self) -> str:
        return show_record(self.wins, self.losses, self.draws)

    @property
    def provisional(self) -> bool:
        return self.games < FEWEST_SETTLED_GAMES


_ratings = StampedCache[dict[str, Rating]](2)


def ratings(events: Sequence[PublicEvent]) -> dict[str, Rating]:
    """The rating of each `PublicEntrant.person`, from `events`, oldest first."""
    stamps = " ".join(event.stamp for event in events)
    simulated = any(event.simulated for event in events)
    return _ratings.get_or_set(simulated, stamps, lambda: _rate(events))


def _rate(events: Sequence[PublicEvent]) -> dict[str, Rating]:
    model = PlackettLuce()
    skills: dict[str, PlackettLuceRating] = defaultdict(model.rating)
    rated: dict[str, Rating] = defaultdict(Rating)
    claimed = accounts(events)

    def key(event: PublicEvent, entrant: PublicEntrant) -> str:
        # A name proves nothing, so an unclaimed entrant starts afresh at each event.
        return claimed.get((event.slug, entrant.id), f"{event.slug} {entrant.id}")

    for event in events:
        for table in filter(event.counts, event.tables):
            sides = sorted(filter(None, (table.a, table.b)), key=lambda e: e is not table.winner)
            places = [1.0, 1.0] if table.drawn else [1.0, 2.0]
            teams = model.rate([[skills[key(event, entrant)]] for entrant in sides], ranks=places)
            for entrant, (skill,) in zip(sides, teams, strict=True):
                skills[key(event, entrant)] = skill
                if person := claimed.get((event.slug, entrant.id)):
                    rating = rated[person]
                    rating.value = rating.after[event.slug] = round(START + SCALE * skill.ordinal())
                    rating.games += 1
                    rating.wins += entrant is table.winner
                    rating.draws += table.drawn
    return dict(rated)
