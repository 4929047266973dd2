"""What of a history sheet is new to its organizer.

Games are compared with those stored, and no mark of a name is kept. So a game is known again
after its event or a player was renamed, a name erased, or its result corrected.
"""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from runewars_core.site.models import User
from tournaments.files.history import History, PastEvent
from tournaments.files.history_events import SAME_EVENT
from tournaments.files.sheets import simplify
from tournaments.models import Entrant, Event, Result, Staff, Table
from tournaments.rules import Player, Stage, TableResult
from tournaments.selectors import plain_name

#: How many stored games with the same scores a renamed player's game is looked for among.
MOST_TRIED = 200


@dataclass(frozen=True, eq=False)
class _Side:
    player: int | str  # a stored entrant's key, or an id in the sheet
    name: str
    score: int


@dataclass(frozen=True, eq=False)
class _Game:
    """`when` is a casual game's date, or the stage of an event's game."""

    when: object
    sides: tuple[_Side, ...]


@dataclass
class Comparison:
    """`new` and `changed` are places among the sheet's games. `entrants` are by the sheet's ids."""

    new: list[int] = field(default_factory=list)
    changed: list[int] = field(default_factory=list)
    entrants: dict[str, Entrant] = field(default_factory=dict)


@dataclass
class EventPlan:
    past: PastEvent
    event: Event | None  # None until a new one is stored
    games: Comparison
    is_new: bool

    @property
    def new_games(self) -> list[TableResult]:
        return [self.past.results.games[place] for place in self.games.new]

    @property
    def left_alone(self) -> bool:
        """An event that was run here, or is being, takes no games from a sheet."""
        return self.event is not None and not (self.event.imported_as and self.event.finished_at)

    @property
    def changed(self) -> list[tuple[str, ...]]:
        """The players of each game that is stored with other scores."""
        sheet = self.past.results
        names = {player.id: player.name for player in sheet.players}
        return [tuple(map(names.__getitem__, sheet.games[n].players)) for n in self.games.changed]

    @property
    def added(self) -> int:
        return 0 if self.left_alone else sum(game.b is not None for game in self.new_games)


@dataclass
class HistoryPlan:
    history: History
    events: list[EventPlan]
    holder: Event | None
    casual: Comparison
    #: Whether some of the games are stored with their day and month the other way round.
    dates_swapped: bool = False

    @property
    def new_events(self) -> int:
        return sum(event.is_new for event in self.events)

    @property
    def new_games(self) -> int:
        return sum(event.added for event in self.events) + len(self.casual.new)

    @property
    def changed_games(self) -> int:
        return sum(len(event.games.changed) for event in self.events) + len(self.casual.changed)


def import_mark(date: datetime.date, name: str) -> str:
    return f"{date} {simplify(name) or name}"[:140]


def plan_history(user: User, history: History) -> HistoryPlan:
    own = list(Event.with_casual.filter(staff__user=user, staff__role=Staff.Role.ORGANIZER))
    by_name = defaultdict(list)
    for event in sorted(own, key=lambda event: event.pk):
        for mark in {event.imported_as, import_mark(event.date, event.name)} - {""}:
            if not (event.casual or event.simulated):
                by_name[mark[11:]].append((mark[:10], event))
    plans, swapped = [], False
    for past in history.events:
        first, last = str(past.date - SAME_EVENT), str(past.last_date + SAME_EVENT)
        named = by_name[import_mark(past.date, past.name)[11:]]
        stored = next((event for date, event in named if first <= date <= last), None)
        sheet = _from_sheet(past.results.players, ((g.stage, g) for g in past.results.games))
        games = _compare(stored, _at_tables(stored) if stored else [], sheet, past.results.players)
        twins = [event for date, event in named if date == str(_day_for_month(past.date))]
        for twin in [] if stored else twins[:1]:
            again = _compare(twin, _at_tables(twin), sheet, past.results.players)
            if not (again.new or again.changed):
                stored, games, swapped = twin, again, True
        plans.append(EventPlan(past, stored, games, is_new=stored is None))
    holder = next((event for event in own if event.casual), None)
    players = history.casual_players
    sheet = _from_sheet(players, ((one.date, one.game) for one in history.casual_games))
    kept = _casual(holder) if holder else []
    redated = _on_stored_dates(sheet, kept)
    casual = _compare(holder, kept, redated, players)
    return HistoryPlan(history, plans, holder, casual, swapped or redated != sheet)


def _day_for_month(date: datetime.date) -> datetime.date:
    return date.replace(month=date.day, day=date.month) if date.day <= 12 else date


def _on_stored_dates(sheet: list[_Game], stored: list[_Game]) -> list[_Game]:
    """The order of day and month is asked at each import, and may be answered otherwise."""

    def key(game: _Game) -> object:
        return game.when, frozenset((side.name, side.score) for side in game.sides)

    def redated(game: _Game) -> _Game:
        assert isinstance(game.when, datetime.date)
        twin = replace(game, when=_day_for_month(game.when))
        return twin if key(twin) in only_stored and key(game) not in known else game

    known = set(map(key, stored))
    only_stored = known - set(map(key, sheet))
    return [redated(game) for game in sheet]


def _from_sheet(
    players: Sequence[Player], games: Iterable[tuple[object, TableResult]]
) -> list[_Game]:
    names = {player.id: plain_name(player.name) for player in players}
    return [
        _Game(
            when,
            tuple(
                _Side(id_, names[id_], score)
                for id_, score in zip(game.players, (game.score_a, game.score_b), strict=False)
            ),
        )
        for when, game in games
    ]


def _stored(when: object, *sides: tuple[Entrant | None, int]) -> _Game:
    return _Game(when, tuple(_Side(e.pk, plain_name(e.name), score) for e, score in sides if e))


def _at_tables(event: Event) -> list[_Game]:
    """Each with the result that was first entered, since the sheet may lack a later correction."""
    firsts = Result.objects.filter(table__event=event).order_by("-version")
    scores = {pk: pair for pk, *pair in firsts.values_list("table", "score_a", "score_b")}
    tables = Table.objects.filter(event=event).select_related("round", "a", "b")
    return [
        _stored(Stage(t.round.stage), *zip((t.a, t.b), scores.get(t.pk, (0, 0)), strict=True))
        for t in tables
    ]


def _casual(holder: Event) -> list[_Game]:
    games = holder.casual_games.select_related("a", "b")
    return [_stored(game.date, (game.a, game.score_a), (game.b, game.score_b)) for game in games]


def _compare(
    event: Event | None, stored: list[_Game], sheet: list[_Game], players: Sequence[Player]
) -> Comparison:
    entrants = {entrant.pk: entrant for entrant in event.entrants.all()} if event else {}
    in_sheet = {side.name for game in sheet for side in game.sides}
    in_store = {plain_name(entrant.name) for entrant in entrants.values()}
    same: dict[int | str, int | str] = {}  # the stored entrant of each id in the sheet
    waiting = dict(enumerate(sheet))
    unmatched = dict.fromkeys(stored)

    def match(key: Callable[[_Game], object], fits: Callable[[_Side, _Side], bool]) -> list[int]:
        candidates = defaultdict(list)
        for game in unmatched:
            candidates[game.when, key(game)].append(game)
        found = []
        for place, game in list(waiting.items()):
            alike = candidates[game.when, key(game)]
            ways = (
                (other, order)
                for other in alike[:MOST_TRIED]
                for order in (other.sides, other.sides[::-1])
            )
            for other, order in ways:
                if all(map(fits, game.sides, order)):
                    for new, old in zip(game.sides, order, strict=True):
                        same.setdefault(new.player, old.player)
                    alike.remove(other)
                    del waiting[place], unmatched[other]
                    found.append(place)
                    break
        return found

    def scores(game: _Game) -> object:
        return tuple(sorted(side.score for side in game.sides))

    def is_known_as(new: _Side, old: _Side) -> bool:
        return new.name == old.name or same.get(new.player) == old.player

    def may_be(new: _Side, old: _Side) -> bool:
        # A name that is not stored was changed since, or taken for a near one last time.
        renamed = new.name not in in_store and (
            old.name not in in_sheet or new.name[:2] == old.name[:2]
        )
        return new.score == old.score and (is_known_as(new, old) or renamed or not old.name)

    match(
        lambda game: frozenset((side.name, side.score) for side in game.sides) | {len(game.sides)},
        lambda new, old: (new.name, new.score) == (old.name, old.score),
    )
    match(scores, may_be)

    by_name = defaultdict(list)
    for entrant in entrants.values():
        by_name[plain_name(entrant.name)].append(entrant.pk)
    taken = set(same.values())
    for player in players:
        free = [pk for pk in by_name[plain_name(player.name)] if pk not in taken]
        if free and player.id not in same:
            same[player.id] = free[0]
            taken.add(free[0])
    changed = match(
        lambda game: frozenset(same.get(side.player, side.player) for side in game.sides),
        lambda new, old: same.get(new.player) == old.player,
    )
    found = {str(id_): entrants[pk] for id_, pk in same.items() if isinstance(pk, int)}
    return Comparison(list(waiting), changed, found)
