"""What recurs over one player's reviewed games. Each figure keeps the size of its sample."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from runewars_core.engine.catalogue.model import Card
from runewars_core.engine.catalogue.names import display_name
from runewars_core.engine.coach.findings import Review, UnitReturn, WasteKind
from runewars_core.engine.coach.wording import habit_name, waste_name
from runewars_core.engine.value import Value


class ReviewedGame(NamedTuple):
    game: str
    seat: int  # the player's
    review: Review


class HabitMoment(Value, frozen=True):
    game: str
    round: int
    unit: str
    entry: int
    loss: float


class MistakeHabit(Value, frozen=True):
    name: str
    games: int  # in which it was found
    loss: float  # the mean of its moments
    moments: tuple[HabitMoment, ...]


class WasteHabit(Value, frozen=True):
    kind: WasteKind
    name: str
    count: int
    games: int


class UnitHabit(Value, frozen=True):
    """Mean points, for each time that it was fielded."""

    card: str
    name: str
    fielded: int
    games: int
    cost: float
    destroyed: float
    lost: float


class Habits(Value, frozen=True):
    reviewed: int  # games
    judged: int  # orders
    activations: int
    mistakes: tuple[MistakeHabit, ...]
    wasted: tuple[WasteHabit, ...]
    units: tuple[UnitHabit, ...]


def habits_of(games: Sequence[ReviewedGame]) -> Habits:
    return Habits(
        len(games),
        sum(review.judged[seat] for _game, seat, review in games),
        sum(review.activations[seat] for _game, seat, review in games),
        _mistakes(games),
        _wasted(games),
        _units(games),
    )


def _mistakes(games: Sequence[ReviewedGame]) -> tuple[MistakeHabit, ...]:
    by_name: dict[str, list[HabitMoment]] = defaultdict(list)
    for game, seat, review in games:
        for one in review.mistakes:
            if one.seat == seat:
                moment = HabitMoment(game, one.round, one.unit, one.entry, one.loss)
                by_name[habit_name(one.fault)].append(moment)
    habits = [
        MistakeHabit(
            name,
            len({moment.game for moment in moments}),
            round(fmean(moment.loss for moment in moments), 4),
            tuple(sorted(moments, key=lambda moment: -moment.loss)),
        )
        for name, moments in by_name.items()
    ]
    return tuple(sorted(habits, key=lambda habit: (-habit.games, -habit.loss * len(habit.moments))))


def _wasted(games: Sequence[ReviewedGame]) -> tuple[WasteHabit, ...]:
    found = [
        (w.kind, game) for game, seat, review in games for w in review.wasted if w.seat == seat
    ]
    in_games = Counter(kind for kind, _game in set(found))
    return tuple(
        WasteHabit(kind, waste_name(kind), count, in_games[kind])
        for kind, count in Counter(kind for kind, _game in found).most_common()
    )


def _units(games: Sequence[ReviewedGame]) -> tuple[UnitHabit, ...]:
    by_card: dict[str, list[tuple[str, UnitReturn]]] = defaultdict(list)
    for game, seat, review in games:
        for unit in review.units:
            if unit.seat == seat:
                by_card[unit.card].append((game, unit))
    habits = [
        UnitHabit(
            card,
            _name(fielded[0][1]),
            len(fielded),
            len({game for game, _unit in fielded}),
            round(fmean(unit.cost for _game, unit in fielded), 1),
            round(fmean(unit.destroyed for _game, unit in fielded), 1),
            round(fmean(unit.lost for _game, unit in fielded), 1),
        )
        for card, fielded in by_card.items()
    ]
    return tuple(sorted(habits, key=lambda habit: (-habit.games, habit.name)))


def _name(unit: UnitReturn) -> str:
    return display_name(Card(id=unit.card, name=unit.name, name_es=unit.name_es))
