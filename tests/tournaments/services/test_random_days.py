"""Random event days, checked after every step against a model that shares no code with them."""

import os
from collections import Counter, defaultdict
from contextlib import suppress
from fractions import Fraction
from uuid import uuid4

from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from runewars_core.engine.errors import Refused
from runewars_core.site.refusals import Refusal
from tests.tournaments.day import Day, field
from tournaments import eventfile, selectors
from tournaments.rules import Ending
from tournaments.rules.event_types import EVENT_TYPES
from tournaments.services import Applicant
from tournaments.slips import Slip

BANDS = [(150, 10, 1), (110, 9, 2), (70, 8, 3), (30, 7, 4), (0, 6, 5)]
picks = st.integers(0, 60)
slips = st.builds(
    Slip,
    st.integers(0, 260),
    st.integers(0, 260),
    st.sampled_from([Ending.PLAYED, Ending.PLAYED, Ending.CONCESSION, Ending.DESTROYED]),
    st.sampled_from(["a", "b"]),
).map(lambda s: s if s.ending != "played" or s.score_a == s.score_b else Slip(s.score_a, s.score_b))


def by_the_book(slip):
    """(points, margin) for sides a and b."""
    a_won = slip.winner == "a" if slip.winner else slip.score_a > slip.score_b
    won, lost = (slip.score_a, slip.score_b) if a_won else (slip.score_b, slip.score_a)
    margin = min(max(won, 70) if slip.ending == "concession" else max(won - lost, 0), 200)
    _, high, low = next(band for band in BANDS if margin >= band[0])
    awards = (high, margin), (0 if slip.ending == "concession" else low, 0)
    return awards if a_won else awards[::-1]


class RandomDay(RuleBasedStateMachine):
    user = None
    done = Counter()

    @initialize(
        size=st.integers(3, 8),
        kind=st.sampled_from(["swiss", "swiss-cut", *list(EVENT_TYPES)[1:]]),
        rounds=st.integers(1, 3),
        cut=st.integers(2, 4),
    )
    def open_the_doors(self, size, kind, rounds, cut):
        self.transaction = transaction.atomic()
        self.transaction.__enter__()
        self.day = Day(self.user, *field(size), kind=kind, swiss_rounds=rounds, cut_size=cut)
        self.typed = defaultdict(list)  # every slip that was accepted, by table
        self.day.start_round()

    def teardown(self):
        if hasattr(self, "transaction"):
            try:
                self.moves_to_another_laptop()
            finally:
                transaction.set_rollback(True)
                self.transaction.__exit__(None, None, None)

    def moves_to_another_laptop(self):
        saved = eventfile.read(eventfile.write(self.day.event), "day.json")
        moved = eventfile.restore_event(user=self.user, key=uuid4(), saved=saved)
        assert Day(self.user, event=moved).standings() == self.day.standings()

    def attempt(self, service, **arguments):
        """A refusal is a fine answer, so long as it changes nothing."""
        before = list(self.day.event.tables.values())
        with suppress(Refusal, Refused):
            getattr(self.day.do, service)(**arguments)
            self.done[service] += 1
            return True
        assert list(self.day.event.tables.values()) == before
        return False

    def entry(self, pick):
        entries = list(selectors.roster(self.day.event))
        return entries[pick % len(entries)]

    def enter(self, table, slip):
        if self.attempt("enter_result", table=table, slip=slip, version=table.version, reason="r"):
            self.typed[table.pk].append(slip)

    @rule(
        results=st.lists(slips, min_size=8, max_size=8), rematches=st.booleans(), up=st.booleans()
    )
    def next_round(self, results, rematches, up):
        for table, slip in zip(list(selectors.tables_out(self.day.event)), results, strict=False):
            self.enter(table, slip)
        self.attempt("pair_round", allow_rematches=rematches)
        if up:
            self.publish()

    @precondition(lambda self: self.day.round)
    @rule()
    def publish(self):
        if round := self.day.round:
            if selectors.waiting_for_a_seat(self.day.event, round):
                self.attempt("seat_waiting", round=round, allow_rematches=True)
            self.attempt("publish_round", round=round, version=round.version)

    @rule(pick=picks, slip=slips)
    def enter_or_correct(self, pick, slip):
        if tables := list(selectors.tables_of(self.day.event).filter(kind="game")):
            self.enter(tables[pick % len(tables)], slip)

    @rule()
    def late_entry(self):
        self.attempt("add_player", applicant=Applicant(f"Late {self.day.event.entries.count()}"))

    @rule(pick=picks)
    def leave_or_come_back(self, pick):
        entry = self.entry(pick)
        self.attempt("drop" if entry.status == "active" else "reinstate", entry=entry)

    @precondition(lambda self: self.day.round)
    @rule(service=st.sampled_from(["swap_players", "seat_players"]), first=picks, second=picks)
    def edit_by_hand(self, service, first, second):
        players = {"first": self.entry(first), "second": self.entry(second)}
        self.attempt(service, round=self.day.round, **players)

    @precondition(lambda self: self.day.round)
    @rule(pick=picks, drop=st.booleans())
    def unseat(self, pick, drop):
        self.attempt("unseat", round=self.day.round, entry=self.entry(pick), drop=drop)

    @precondition(lambda self: self.day.round)
    @rule(service=st.sampled_from(["take_back_round", "pair_again", "seat_waiting"]))
    def think_again(self, service):
        self.attempt(service, round=self.day.round)

    @invariant()
    def nobody_is_paired_twice_in_a_round(self):
        seats = self.day.event.tables.values_list("round", "a", "b")
        seated = Counter((round, player) for round, *pair in seats for player in pair if player)
        assert set(seated.values()) <= {1}

    @invariant()
    def standings_equal_a_fresh_calculation(self):
        lines, opponents = defaultdict(list), defaultdict(list)
        for table in selectors.tables_of(self.day.event).filter(round__stage="swiss"):
            if not table.is_game:
                lines[table.a.player].append((8, 70) if table.kind == "bye" else (0, 0))
            elif slips := self.typed[table.pk]:
                awards = zip(
                    table.players, table.players[::-1], by_the_book(slips[-1]), strict=True
                )
                for entry, other, award in awards:
                    lines[entry.player].append(award)
                    opponents[entry.player].append(other.player)

        def expected(player):
            means = [
                Fraction(sum(p for p, _ in lines[o]), len(lines[o])) for o in opponents[player]
            ]
            totals = [sum(line[part] for line in lines[player]) for part in (0, 1)]
            return (*totals, sum(means) / len(means) if means else 0)

        rows = sorted(selectors.standings(self.day.event), key=lambda row: row.swiss_rank)
        assert {row.player.id for row in rows} >= set(lines)
        figures = [(row.tp, row.mov, row.sos) for row in rows]
        assert figures == [expected(row.player.id) for row in rows] == sorted(figures, reverse=True)

    @invariant()
    def the_desk_can_always_be_drawn(self):
        progress = selectors.progress_of(self.day.event)
        if round := progress.draft or progress.current:
            selectors.explanations(self.day.event, round)
            selectors.cut_is_outdated(self.day.event, round)


def test_random_days(user, monkeypatch):
    monkeypatch.setattr(RandomDay, "user", user)
    quick = settings(
        max_examples=int(os.environ.get("RANDOM_DAYS", "15")),
        stateful_step_count=22,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],  # Shrinking a day takes minutes.
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(RandomDay, settings=quick)
    assert RandomDay.done["enter_result"]


def test_the_steps_of_a_random_day_are_not_all_refused(user, monkeypatch):
    """Scripted, as a few random days need not take every kind of step."""
    monkeypatch.setattr(RandomDay, "user", user)
    monkeypatch.setattr(RandomDay, "done", Counter())
    day = RandomDay()
    day.open_the_doors(size=6, kind="swiss", rounds=2, cut=2)
    try:
        for other in (1, 2):  # one of them is at another table
            day.edit_by_hand(service="swap_players", first=0, second=other)
        day.late_entry()
        day.enter_or_correct(pick=0, slip=Slip(120, 80))
        day.leave_or_come_back(pick=6)
        day.nobody_is_paired_twice_in_a_round()
    finally:
        day.teardown()
    assert day.done.keys() >= {"drop", "add_player", "enter_result", "swap_players"}
