"""Random event days, checked after every step against a model that shares no code with them."""

import itertools
import os
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import timedelta
from fractions import Fraction
from uuid import uuid4

import pytest
from django.db import transaction
from django.utils import timezone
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
from tests.tournaments.event_day import ARMY, Day, field
from tests.tournaments.league_season import League, by_the_book, fresh_figures, fresh_merit
from tournaments import eventfile, selectors, tasks
from tournaments.rules import Ending
from tournaments.rules.event_types import EVENT_TYPES
from tournaments.services import Applicant
from tournaments.slips import Slip

pytestmark = pytest.mark.slow

picks = st.integers(0, 60)
slips = st.builds(
    Slip,
    st.integers(0, 260),
    st.integers(0, 260),
    st.sampled_from([Ending.PLAYED, Ending.PLAYED, Ending.CONCESSION, Ending.DESTROYED]),
    st.sampled_from(["a", "b"]),
).map(lambda s: s if s.ending != "played" or s.score_a == s.score_b else Slip(s.score_a, s.score_b))


class RandomDay(RuleBasedStateMachine):
    user = None
    kind = "swiss"
    in_the_cut = False  # start with the Swiss rounds played, so that most steps fall in the cut
    done = Counter()

    @initialize(size=st.integers(3, 8), rounds=st.integers(1, 4), cut=st.integers(2, 8))
    def open_the_doors(self, size, rounds, cut):
        self.transaction = transaction.atomic()
        self.transaction.__enter__()
        rounds = None if self.kind == "round-robin" else 1 if self.in_the_cut else rounds
        self.day = Day(self.user, *field(size), kind=self.kind, swiss_rounds=rounds, cut_size=cut)
        self.typed = defaultdict(list)  # every slip that was accepted, by table
        self.agreed = set()  # the rematches and further byes that staff asked for or were shown
        self.day.start_round()
        if self.in_the_cut:
            self.next_round([Slip(100 + 10 * n, 50) for n in range(8)], rematches=False, up=True)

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
        before, repeats = list(self.day.event.tables.values()), self.repeats()
        with suppress(Refusal, Refused):
            getattr(self.day.do, service)(**arguments)
            self.done[service] += 1
            for repeat in self.repeats() - repeats:
                if arguments.get("allow_rematches" if len(repeat[1]) == 2 else "confirm"):
                    self.agreed.add(repeat)
            return True
        assert list(self.day.event.tables.values()) == before
        return False

    def repeats(self):
        """Each rematch and further bye before the cut, as (round, players)."""
        seen, repeats = set(), set()
        tables = self.day.event.tables.filter(round__stage="swiss").exclude(kind="absent")
        for round, *pair in tables.values_list("round__number", "a__name", "b__name"):
            players = frozenset(pair) - {None}
            if players in seen:
                repeats.add((round, players))
            seen.add(players)
        return repeats

    def leader(self):
        return self.day.standings()[0][0]

    def left_in_the_cut(self):
        """Once a game of the cut is decided, those who have neither lost one nor left."""
        games = self.day.event.tables.filter(round__stage="cut", result__isnull=False)
        out = {table.b_id if table.result.winner == "a" else table.a_id for table in games}
        seeded = self.day.event.entrants.filter(cut_seed__isnull=False, status="active")
        return [entrant.name for entrant in seeded.exclude(pk__in=out)] if out else None

    def holder_of_the_final(self):
        finals = selectors.tables_of(self.day.event).filter(round__players_left=2)
        semi_finals = self.day.event.tables.filter(round__players_left=4, result__isnull=False)
        beaten = [table.b_id if table.result.winner == "a" else table.a_id for table in semi_finals]
        final = finals.exclude(a__in=beaten).first()
        if final and not final.is_out:
            return final.player_on(final.result.winner) if final.result else final.a
        return None

    def entrant(self, pick):
        entrants = list(selectors.roster(self.day.event))
        return entrants[pick % len(entrants)]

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
                self.attempt("seat_waiting", round=round, allow_rematches=True, confirm=True)
            if round.draft:
                shown = selectors.cautions(self.day.event, round)
                self.agreed |= {
                    (round.number, frozenset([entrant.name]))
                    for entrant in selectors.roster(self.day.event)
                    if any(line.startswith(f"{entrant} has the bye again") for line in shown)
                }
            self.attempt("publish_round", round=round, version=round.version)

    @rule(pick=picks, slip=slips)
    def enter_or_correct(self, pick, slip):
        if tables := list(selectors.tables_of(self.day.event).filter(kind="game")):
            self.enter(tables[pick % len(tables)], slip)

    @rule()
    def late_entrant(self):
        self.attempt("add_player", applicant=Applicant(f"Late {self.day.event.entrants.count()}"))

    @rule(pick=picks, yes=st.booleans())
    def leave_or_come_back(self, pick, yes):
        entrant = self.entrant(pick)
        if entrant.status == "active":
            self.drop(entrant)
        else:
            self.attempt("reinstate", entrant=entrant, confirm=yes)

    @precondition(lambda self: self.day.round and self.day.round.in_cut)
    @rule(first=picks, how_many=st.integers(1, 4))
    def several_leave_the_cut(self, first, how_many):
        for _ in range(how_many):
            if seeded := list(self.day.event.entrants.filter(status="active", cut_seed__gt=0)):
                self.drop(seeded[first % len(seeded)])

    def drop(self, entrant):
        """A drop never takes the title from whoever has won the final or outlasted the rest."""
        holder, left = self.holder_of_the_final(), self.left_in_the_cut()
        begun = holder and selectors.cut_has_begun(self.day.round)
        self.attempt("drop", entrant=entrant)
        if begun and holder.status != "disqualified":
            assert self.leader() == holder.name
        elif left and len(left) == 1:
            assert self.leader() == left[0]

    @precondition(lambda self: not self.day.event.penalties.exists())
    @rule(pick=picks)
    def disqualify(self, pick):
        self.attempt("disqualify", entrant=self.entrant(pick), reason="r")

    @precondition(lambda self: self.day.round and not self.day.round.in_cut)
    @rule(
        service=st.sampled_from(["swap_players", "seat_players"]),
        first=picks,
        second=picks,
        yes=st.booleans(),
    )
    def edit_by_hand(self, service, first, second, yes):
        players = {"first": self.entrant(first), "second": self.entrant(second)}
        self.attempt(service, round=self.day.round, **players, allow_rematches=yes, confirm=yes)

    @precondition(lambda self: self.day.round and not self.day.round.in_cut)
    @rule(pick=picks, drop=st.booleans(), yes=st.booleans())
    def unseat(self, pick, drop, yes):
        self.attempt(
            "unseat", round=self.day.round, entrant=self.entrant(pick), drop=drop, confirm=yes
        )

    @precondition(lambda self: self.day.round)
    @rule(service=st.sampled_from(["take_back_round", "pair_again", "seat_waiting", "start_clock"]))
    def think_again(self, service):
        self.attempt(service, round=self.day.round)

    @precondition(lambda self: self.day.round and not self.day.round.draft)
    @rule()
    def add_a_round_and_discard_it(self):
        plan = selectors.plan_of(self.day.event)
        if self.attempt("pair_round", extra=True, allow_rematches=True):
            self.attempt("take_back_round", round=self.day.round)
        assert selectors.plan_of(self.day.event) == plan

    @invariant()
    def no_result_vanishes(self):
        tables = self.day.event.tables.filter(round__published_at__isnull=False)
        tables = tables.exclude(result__source__in=("left", "overdue"))
        kept = set(tables.filter(result__isnull=False).values_list("pk", flat=True))
        assert kept == {pk for pk, slips in self.typed.items() if slips}

    @invariant()
    def no_rematch_or_second_bye_arises_unasked(self):
        draft = self.day.event.rounds.filter(published_at=None).first()
        for round, players in self.repeats() - self.agreed:
            assert (round, len(players)) == (draft and draft.number, 1)

    @invariant()
    def the_champion_is_who_holds_a_win_in_the_final(self):
        holder, left = self.holder_of_the_final(), self.left_in_the_cut()
        if holder and holder.status != "disqualified":
            assert self.leader() == holder.name
            assert selectors.bracket_of(self.day.event).champion == holder.player
        elif left and len(left) == 1 and not holder:
            assert self.leader() == left[0]

    @invariant()
    def a_round_robin_ends_when_all_have_met(self):
        progress = selectors.progress_of(self.day.event)
        if self.kind == "round-robin" and progress.current and not progress.draft:
            met = {frozenset(pair) for pair in self.day.event.tables.values_list("a", "b")}
            playing = self.day.event.entrants.filter(status="active").values_list("pk", flat=True)
            all_met = met >= set(map(frozenset, itertools.combinations(playing, 2)))
            assert (progress.next_stage is None) == all_met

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
                for entrant, other, award in awards:
                    lines[entrant.player].append(award)
                    opponents[entrant.player].append(other.player)

        def expected(player):
            means = [
                Fraction(sum(p for p, _ in lines[o]), len(lines[o])) for o in opponents[player]
            ]
            totals = [sum(line[part] for line in lines[player]) for part in (0, 1)]
            return (*totals, sum(means) / len(means) if means else 0)

        rows = sorted(selectors.standings(self.day.event), key=lambda row: row.swiss_rank)
        assert {row.player.id for row in rows} >= set(lines)
        figures = [(row.tp, row.mov, row.sos) for row in rows]
        assert figures == [expected(row.player.id) for row in rows]
        order = [(row.player.status != "disqualified", *expected(row.player.id)) for row in rows]
        assert order == sorted(order, reverse=True)

    @invariant()
    def the_desk_can_always_be_drawn(self):
        progress = selectors.progress_of(self.day.event)
        if round := progress.draft or progress.current:
            selectors.explanations(self.day.event, round)
            selectors.cut_is_outdated(self.day.event, round)
            selectors.walkovers(self.day.event, round)
            selectors.effects_of_leaving(self.day.event)


class RandomLeague(RandomDay):
    """The same steps and more, with many rounds open at once. `kind` is the league's format."""

    @initialize(
        size=st.integers(4, 7),
        pools=st.integers(1, 2),
        cut=st.integers(2, 5),
        overdue=st.sampled_from(["void", "loss", "decide"]),
    )
    def open_the_doors(self, size, pools, cut, overdue):
        self.transaction = transaction.atomic()
        self.transaction.__enter__()
        chosen = {"pools": pools, "cut_size": cut, "overdue": overdue, "third_place": True}
        self.day = League(
            self.user, *field(size), league_format=self.kind, swiss_rounds=2, **chosen
        )
        self.stage = self.day.do.save_stage(changes={"first_round": 2, "points_limit": 250})
        self.typed, self.agreed = defaultdict(list), set()
        self.day.open()
        if self.in_the_cut:
            for number, table in enumerate(selectors.tables_out(self.day.event)):
                self.enter(table, Slip(100 + 10 * number, 50))
            self.day.start_round()

    def repeats(self):
        """In a pool, `each_two_of_a_pool_have_their_fixtures` counts the meetings."""
        return super().repeats() if self.kind == "swiss" else set()

    def fixture(self, pick, **wanted):
        tables = list(selectors.tables_of(self.day.event).filter(kind="game", **wanted))
        return tables[pick % len(tables)] if tables else None

    @rule(pick=picks, slip=slips, both=st.booleans())
    def players_report(self, pick, slip, both):
        if table := self.fixture(pick, result=None):
            for entrant in table.players[: 1 + both]:
                self.day.player(entrant.name).report_result(table=table, slip=slip)
            if table.result:
                self.typed[table.pk].append(slip)

    @rule(pick=picks)
    def call_off(self, pick):
        if (table := self.fixture(pick)) and not table.is_called_off:
            self.enter(table, Slip(ending=Ending.VOID))

    @rule(pick=picks)
    def fall_overdue(self, pick):
        if table := self.fixture(pick, result=None):
            untouched = not (table.reports.exists() or table.results.exists() or table.round.in_cut)
            self.day.lapse(table)
            tasks.settle_overdue_fixtures()
            table.refresh_from_db()
            if untouched:
                ending = {"void": "void", "loss": "absent"}.get(self.day.event.overdue)
                assert (table.result and table.result.ending) == ending
            assert (table in selectors.needing_a_decision(self.day.event)) == table.is_out

    @rule(pick=picks, more_time=st.booleans())
    def open_again(self, pick, more_time):
        if table := self.fixture(pick, result__isnull=False):
            if more_time:
                later = timezone.now() + timedelta(days=7)
                opened = self.attempt("set_fixture_due", table=table, due_at=later)
            else:
                opened = self.attempt("undo_result", table=table, version=table.version, clear=True)
            if opened:
                self.typed[table.pk].clear()

    @rule(pick=picks, pool=st.integers(1, 2))
    def change_pool(self, pick, pool):
        if self.attempt("update_entrant", entrant=self.entrant(pick), changes={"pool": pool}):
            for pk in self.typed.keys() - set(self.day.event.tables.values_list("pk", flat=True)):
                assert all(slip.ending == "void" for slip in self.typed.pop(pk)[-1:])

    @rule(pick=picks)
    def hand_in_a_later_list(self, pick):
        self.attempt("submit_list", entrant=self.entrant(pick), army=ARMY, stage=self.stage)
        assert not self.entrant(pick).army

    @invariant()
    def nobody_is_paired_twice_in_a_round(self):
        if self.kind == "swiss":
            super().nobody_is_paired_twice_in_a_round()

    @invariant()
    def each_two_of_a_pool_have_their_fixtures(self):
        if self.kind == "swiss" or not self.day.round:
            return
        tables = self.day.event.tables.filter(round__stage="swiss")
        met = Counter(map(frozenset, tables.values_list("a", "b")))
        for a, b in itertools.combinations(self.day.event.entrants.filter(status="active"), 2):
            wanted = (2 if self.kind == "twice" else 1) * (a.pool == b.pool)
            assert met[frozenset((a.pk, b.pk))] == wanted
        both_in = tables.filter(a__status="active", b__status="active")
        assert not both_in.filter(result__source="left").exists()

    @invariant()
    def the_play_off_waits_for_every_fixture(self):
        if self.day.event.rounds.filter(stage="cut").exists():
            assert not selectors.tables_out(self.day.event).filter(round__stage="swiss").exists()

    @invariant()
    def standings_equal_a_fresh_calculation(self):
        games, alone = [], []
        for table in selectors.tables_of(self.day.event).filter(round__stage="swiss"):
            if not table.is_game:
                alone.append((table.a.player, *((8, 70) if table.kind == "bye" else (0, 0))))
            elif slips := self.typed[table.pk]:
                games.append((table.a.player, table.b.player, slips[-1]))
            elif table.result:
                lost = table.result.source == "overdue" and self.day.event.overdue == "loss"
                slip = Slip(ending=Ending.ABSENT if lost else Ending.VOID)
                games.append((table.a.player, table.b.player, slip))
        rows = sorted(selectors.standings(self.day.event), key=lambda row: row.pool_rank)
        figures = fresh_figures([row.player.id for row in rows], games, alone)
        assert {r.player.id: (r.rounds, r.tp, *r.values.values()) for r in rows} == figures
        left = [row.player.id for row in rows if row.player.status != "active"]
        merit = fresh_merit(figures, games, left, [row.player.id for row in rows if row.cut_round])
        for pool in {row.player.pool for row in rows}:
            mates = [row.player for row in rows if row.player.pool == pool]
            order = [(one.status != "disqualified", merit[one.id]) for one in mates]
            assert order == sorted(order, reverse=True)


@pytest.mark.parametrize(
    ("machine", "kind", "in_the_cut"),
    [
        (RandomDay, "swiss-cut", False),
        (RandomLeague, "once", True),
        # The rest make the same queries by other rules, so PostgreSQL is spared them.
        *(
            pytest.param(*case, marks=pytest.mark.one_database)
            for case in (
                *(
                    (RandomDay, kind, kind == "swiss-cut")
                    for kind in EVENT_TYPES
                    if kind != "league"
                ),
                *((RandomLeague, kind, False) for kind in ("once", "twice", "swiss")),
            )
        ),
    ],
)
def test_random_days(user, monkeypatch, machine, kind, in_the_cut):
    """RANDOM_DAYS=200 is a long run."""
    given = {"user": user, "kind": kind, "in_the_cut": in_the_cut, "done": Counter()}
    for name, value in given.items():
        monkeypatch.setattr(RandomDay, name, value)
    quick = settings(
        max_examples=int(os.environ.get("RANDOM_DAYS", "5" if machine is RandomDay else "2")),
        stateful_step_count=22,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],  # Shrinking a day takes minutes.
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(machine, settings=quick)
    assert RandomDay.done["enter_result"]


def test_the_steps_of_a_random_day_are_not_all_refused(user, monkeypatch):
    """Scripted, as a few random days need not take every kind of step."""
    monkeypatch.setattr(RandomDay, "user", user)
    monkeypatch.setattr(RandomDay, "done", Counter())
    day = RandomDay()
    day.open_the_doors(size=6, rounds=2, cut=2)
    try:
        for other in (1, 2):  # one of them is at another table
            day.edit_by_hand(service="swap_players", first=0, second=other, yes=False)
        day.late_entrant()
        day.enter_or_correct(pick=0, slip=Slip(120, 80))
        day.leave_or_come_back(pick=6, yes=False)
        day.nobody_is_paired_twice_in_a_round()
    finally:
        day.teardown()
    assert day.done.keys() >= {"drop", "add_player", "enter_result", "swap_players"}
