"""The field: what is played and what wins, each figure with its sample and its uncertainty."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

from django.utils.translation import gettext as _

from runewars_core.engine.cards import catalogue
from runewars_core.engine.catalogue.model import Card
from runewars_core.engine.catalogue.names import FACTIONS, faction_name, full_name
from runewars_core.packs.selectors import pack_cards
from tournaments.publishing.public_event import PublicEntrant, PublicEvent

Z = NormalDist().inv_cdf(0.975)
MOST_CARDS = 15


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


Trials = Mapping[str, list[bool]]


def field_of(events: Sequence[PublicEvent]) -> FieldStatistics:
    """Figures from what these events have made public. Byes and no-shows are not games."""
    events = [event for event in events if any(map(event.counts, event.tables))]
    wins: dict[str, list[bool]] = defaultdict(list)
    match_ups: dict[str, list[bool]] = defaultdict(list)
    first: dict[str, list[bool]] = defaultdict(list)
    deployments: Counter[str] = Counter()
    objectives: Counter[str] = Counter()
    entrants: list[PublicEntrant] = []
    games = 0
    for event in events:
        played: dict[tuple[str, int], PublicEntrant] = {}  # once for each list
        for table in filter(event.counts, event.tables):
            assert table.b is not None
            games += 1
            round = event.round_of[table.round]
            a, b = event.fielded(table, table.a), event.fielded(table, table.b)
            played |= {(one.id, id(round.league_stage)): one for one in (a, b)}
            winner = a if table.winner is table.a else b
            deployments.update(filter(None, [round.deployment]))
            objectives.update(filter(None, [round.objective]))
            if table.drawn:  # Nobody won or lost it, so it is in no win rate.
                continue
            one, other = sorted((a, b), key=lambda entrant: entrant.faction or "")
            if one.faction and one.faction != other.faction:
                wins[one.faction].append(winner is one)
                wins[str(other.faction)].append(winner is other)
                match_ups[f"{one.faction} {other.faction}"].append(winner is one)
            if opener := _first_player(a, b):
                for key in filter(None, ("all", round.objective)):
                    first[key].append(winner is opener)
        entrants += played.values()

    cards = catalogue()
    armies = [entrant.army for entrant in entrants if entrant.army]
    factions: Counter[str] = Counter(entrant.faction for entrant in entrants if entrant.faction)
    units, upgrades = Counter[str](), Counter[str]()
    for entrant in entrants:
        held, own = entrant.army.units if entrant.army else (), pack_cards(entrant.pack_id)
        units.update({_counted_as(unit.card, cards.units, own.units) for unit in held})
        upgrades.update(
            {_counted_as(key, cards.upgrades, own.upgrades) for u in held for key in u.upgrades}
        )
    faction: dict[str, str] = {key: faction_name(key) for key in FACTIONS}
    objective = _card_namer(cards.objectives)

    def versus(key: str) -> str:
        one, other = key.split()
        return _("%(one)s against %(other)s") % {"one": faction[one], "other": faction[other]}

    by_objective = _rates(first, lambda key: _("All games") if key == "all" else objective(key))
    return FieldStatistics(
        events=len(events),
        games=games,
        lists=len(armies),
        factions=_shares(factions, factions.total(), faction.__getitem__),
        win_rates=_rates(wins, faction.__getitem__),
        match_ups=_rates(match_ups, versus),
        first_player=sorted(by_objective, key=lambda share: share.key != "all"),
        deployments=_shares(deployments, deployments.total(), _card_namer(cards.deployments)),
        objectives=_shares(objectives, objectives.total(), objective),
        units=_shares(units, len(armies), _card_namer(cards.units))[:MOST_CARDS],
        upgrades=_shares(upgrades, len(armies), _card_namer(cards.upgrades))[:MOST_CARDS],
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


def _rates(trials: Trials, name: Callable[[str], str]) -> list[Share]:
    shares = [Share(key, name(key), sum(won), len(won)) for key, won in trials.items()]
    return sorted(shares, key=lambda share: (-share.rate, share.label))
