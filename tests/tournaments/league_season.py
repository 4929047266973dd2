"""A league in a few words, and its standings worked out with none of the product's code."""

from collections import defaultdict
from datetime import timedelta
from fractions import Fraction

from django.utils import timezone

from tests.tournaments.event_day import Day
from tournaments import selectors
from tournaments.rules import Ending
from tournaments.slips import Slip

BANDS = [(150, 10, 1), (110, 9, 2), (70, 8, 3), (30, 7, 4), (0, 6, 5)]


class League(Day):
    def __init__(self, user, *names, **settings):
        super().__init__(user, *names, **{"name": "Test League", "kind": "league", **settings})

    def open(self):
        self.start_round()
        return self

    def between(self, first, second):
        """Their fixtures, earliest first."""
        pair = {self[first], self[second]}
        return [table for table in selectors.tables_of(self.event) if set(table.players) == pair]

    def fixture(self, first, second):
        """Their next that is open, or else their last."""
        tables = self.between(first, second)
        return next((table for table in tables if table.is_out), tables[-1])

    def beat(self, winner, loser, own=140, other=100, **options):
        table = self.fixture(winner, loser)
        slip = Slip(own, other) if table.a.name == winner else Slip(other, own)
        return self.do.enter_result(table=table, slip=slip, version=table.version, **options)

    def call_off(self, first, second):
        return self.do.enter_result(
            table=self.fixture(first, second), slip=Slip(ending=Ending.VOID)
        )

    def lapse(self, table):
        return self.do.set_fixture_due(table=table, due_at=timezone.now() - timedelta(minutes=1))

    def opponents(self, name):
        me = self[name]
        return sorted(
            table.opponent_of(me).name for table in selectors.open_fixtures(self.event, me)
        )

    def order(self):
        return [row[0] for row in self.standings()]


def by_the_book(slip):
    """(points, margin) for sides a and b."""
    if slip.ending == "absent":
        return (0, 0), (0, 0)
    a_won = slip.winner == "a" if slip.winner else slip.score_a > slip.score_b
    won, lost = (slip.score_a, slip.score_b) if a_won else (slip.score_b, slip.score_a)
    margin = min(max(won, 70) if slip.ending == "concession" else max(won - lost, 0), 200)
    _, high, low = next(band for band in BANDS if margin >= band[0])
    awards = (high, margin), (0 if slip.ending == "concession" else low, 0)
    return awards if a_won else awards[::-1]


def fresh_figures(players, games, alone=()):
    """For each player: games played, TP, and TP, margin and opponents' TP per game.

    `games` are (a, b, slip) before the play-off. `alone` are (player, TP, margin) for byes and
    missed rounds.
    """
    lines, opponents = defaultdict(list), defaultdict(list)
    for player, *award in alone:
        lines[player].append(award)
    for a, b, slip in games:
        if slip.ending != "void":
            for player, other, award in zip((a, b), (b, a), by_the_book(slip), strict=True):
                lines[player].append(award)
                opponents[player] += [other] * (slip.ending != "absent")

    def mean(values):
        return Fraction(sum(values), len(values)) if values else 0

    points = {player: [line[0] for line in lines[player]] for player in players}
    return {
        player: (
            len(points[player]),
            sum(points[player]),
            mean(points[player]),
            mean([line[1] for line in lines[player]]),
            mean([mean(points[other]) for other in opponents[player]]),
        )
        for player in players
    }


def fresh_merit(figures, games, left, qualified=()):
    """For each player, what ranks them in their pool. Higher is better."""
    called_off = defaultdict(int)
    for a, b, slip in games:
        for player in (a, b) if slip.ending == "void" and not {a, b} & set(left) else ():
            called_off[player] += 1
    return {
        player: (
            (player not in left or player in qualified) and called_off[player] <= played,
            *means,
        )
        for player, (played, _points, *means) in figures.items()
    }
