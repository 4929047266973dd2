"""The field: what is played and what wins, each figure with its sample and its uncertainty."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import sqrt
from statistics import NormalDist

from django.utils.translation import gettext as _

from runewars_core.engine.cards import catalogue
from runewars_core.engine.catalogue.model import Card
from runewars_core.engine.catalogue.names import FACTIONS, faction_name, full_name
from runewars_core.packs.selectors import pack_cards
from tournaments.cache import StampedCache
from tournaments.publishing.load_events import KEPT_EVENTS
from tournaments.publishing.public_event import PublicEntrant, PublicEvent

Z = NormalDist().inv_cdf(0.975)
MOST_CARDS = 15
BATCH = 20


@dataclass(frozen=True)
class Share:
    """`count` of `sample`, with Wilson's 95% interval, which holds up for small samples."""

    key: str
    label: str
    count: int
    sample: int

    @property
    def rate(self) -> float:
        return self.count / self.sample

    @property
    def low(self) -> float:
        return max(0.0, self._bound(-1))

    @property
    def high(self) -> float:
        return min(1.0, self._bound(1))

    def _bound(self, side: int) -> float:
        n, p = self.sample, self.rate
        spread = Z * sqrt(p * (1 - p) / n + Z**2 / (4 * n**2))
        return (p + Z**2 / (2 * n) + side * spread) / (1 + Z**2 / n)


@dataclass(frozen=True)
class FieldStatistics:
    events: int
    games: int
    lists: int
    factions: list[Share]
    win_rates: list[Share]
    match_ups: list[Share]
    first_player: list[Share]
    deployments: list[Share]
    objectives: list[Share]
    units: list[Share]
    upgrades: list[Share]


#: How often each thing was seen, by its kind and its key. A game that it won is also under "won".
Tally = dict[tuple[str, str], int]

_tallies = StampedCache[Tally](KEPT_EVENTS)
_totals = StampedCache[Tally](KEPT_EVENTS // 4)


def _tally(event: PublicEvent) -> Tally:
    """Byes and no-shows are not games."""
    seen = Counter[tuple[str, str]]()

    def trial(kind: str, key: str, won: bool) -> None:
        seen[kind, key] += 1
        seen[f"{kind} won", key] += won

    played: dict[tuple[str, int], PublicEntrant] = {}  # once for each list
    for table in filter(event.counts, event.tables):
        assert table.b is not None
        round = event.round_of[table.round]
        a, b = event.fielded(table, table.a), event.fielded(table, table.b)
        played |= {(one.id, id(round.league_stage)): one for one in (a, b)}
        winner = a if table.winner is table.a else b
        seen.update([("all", "games"), ("deployment", round.deployment)])
        seen["objective", round.objective] += 1
        if table.drawn:  # Nobody won or lost it, so it is in no win rate.
            continue
        one, other = sorted((a, b), key=lambda entrant: entrant.faction or "")
        if one.faction and one.faction != other.faction:
            trial("against others", one.faction, winner is one)
            trial("against others", str(other.faction), winner is other)
            trial("match-up", f"{one.faction} {other.faction}", winner is one)
        if opener := _first_player(a, b):
            for key in ("all", round.objective):
                trial("first", key, winner is opener)

    cards = catalogue()
    seen["all", "events"] = bool(played)
    for entrant in played.values():
        seen["faction", entrant.faction or ""] += 1
        if entrant.army:
            held, own = entrant.army.units, pack_cards(entrant.pack_id)
            upgrades = {key for unit in held for key in unit.upgrades}
            seen["all", "lists"] += 1
            seen.update({("unit", _counted_as(u.card, cards.units, own.units)) for u in held})
            seen.update(
                {("upgrade", _counted_as(u, cards.upgrades, own.upgrades)) for u in upgrades}
            )
    return {(kind, key): int(count) for (kind, key), count in seen.items() if key}


def _sum(events: Sequence[PublicEvent]) -> dict[str, Counter[str]]:
    """Events are summed in batches, so that a result leaves all but one of the sums standing."""
    total = Counter[tuple[str, str]]()
    for first in range(0, len(events), BATCH):
        batch = events[first : first + BATCH]
        stamp = [event.stamp for event in batch], catalogue()
        key = tuple(event.slug for event in batch)
        total.update(_totals.get_or_set(key, stamp, partial(_sum_batch, batch)))
    by_kind: dict[str, Counter[str]] = defaultdict(Counter)
    for (kind, key_), count in total.items():
        by_kind[kind][key_] = count
    return by_kind


def _sum_batch(events: Sequence[PublicEvent]) -> Tally:
    total = Counter[tuple[str, str]]()
    for event in events:
        stamp = event.stamp, catalogue()
        total.update(_tallies.get_or_set(event.slug, stamp, partial(_tally, event)))
    return total


def field_of(events: Sequence[PublicEvent]) -> FieldStatistics:
    """Figures from what these events have made public."""
    seen, cards = _sum(events), catalogue()
    factions, deployments, objectives = seen["faction"], seen["deployment"], seen["objective"]
    lists = seen["all"]["lists"]

    def rates(kind: str, name: Callable[[str], str]) -> list[Share]:
        won = seen[f"{kind} won"]
        shares = [Share(key, name(key), won[key], games) for key, games in seen[kind].items()]
        return sorted(shares, key=lambda share: (-share.rate, share.label))

    faction: dict[str, str] = {key: faction_name(key) for key in FACTIONS}
    objective = _card_namer(cards.objectives)

    def versus(key: str) -> str:
        one, other = key.split()
        return _("%(one)s against %(other)s") % {"one": faction[one], "other": faction[other]}

    by_objective = rates("first", lambda key: _("All games") if key == "all" else objective(key))
    return FieldStatistics(
        events=seen["all"]["events"],
        games=seen["all"]["games"],
        lists=lists,
        factions=_shares(factions, factions.total(), faction.__getitem__),
        win_rates=rates("against others", faction.__getitem__),
        match_ups=rates("match-up", versus),
        first_player=sorted(by_objective, key=lambda share: share.key != "all"),
        deployments=_shares(deployments, deployments.total(), _card_namer(cards.deployments)),
        objectives=_shares(objectives, objectives.total(), objective),
        units=_shares(seen["unit"], lists, _card_namer(cards.units))[:MOST_CARDS],
        upgrades=_shares(seen["upgrade"], lists, _card_namer(cards.upgrades))[:MOST_CARDS],
    )


def _first_player(a: PublicEntrant, b: PublicEntrant) -> PublicEntrant | None:
    """The cheaper army goes first (OP-41). Equal totals were settled at the table."""
    if a.army_points is None or b.army_points in (None, a.army_points):
        return None
    return min((a, b), key=lambda entrant: entrant.army_points or 0)


def _counted_as(key: str, site: Mapping[str, Card], pack: Mapping[str, Card]) -> str:
    """A card's id, or the name of one that only a pack has: another pack may use the same id."""
    return key if key in site or key not in pack else full_name(pack[key])


def _card_namer(cards: Mapping[str, Card]) -> Callable[[str], str]:
    known = {key: full_name(card) for card in cards.values() for key in (card.id, card.name)}
    return lambda key: known.get(key, key)


def _shares(counts: Counter[str], sample: int, name: Callable[[str], str]) -> list[Share]:
    shares = [Share(key, name(key), count, sample) for key, count in counts.items()]
    return sorted(shares, key=lambda share: (-share.count, share.label))
