"""Figures across events are kept between requests, and must equal those worked out from nothing."""

import datetime
import os
import sys
from collections import OrderedDict, defaultdict
from contextlib import contextmanager, suppress
from random import Random
from uuid import uuid4

import pytest
from django.utils import translation
from openskill.models import PlackettLuce

from runewars_core.site.accounts.people import change_status
from runewars_core.site.refusals import Conflict, Invalid, NotFound
from tests.tournaments.event_day import Day
from tests.tournaments.league_season import League
from tests.tournaments.publishing.published_events import DAQAN, WAIQAR, claim, imported
from tests.tournaments.services.test_import_history import CASUAL, OPEN, bring
from tournaments import services as desk
from tournaments.cache import StampedCache
from tournaments.models import Entrant
from tournaments.publishing import field_statistics, identity, merging, ratings, seasons, services
from tournaments.publishing.api import people, serializers
from tournaments.publishing.careers import career_of, ladder
from tournaments.publishing.field_statistics import field_of
from tournaments.publishing.head_to_head import rivalries_at
from tournaments.publishing.selectors import counted_events, season_events, served_profiles
from tournaments.slips import Slip

NAMES = ("Iris", "Omar", "Lena", "Teo", "Íris", "Zoe", "Max")
SEEDS = range(int(os.environ.get("FIGURE_HISTORIES", "2")))


@contextmanager
def as_process(memory):
    """With that process's caches. An empty `memory` is a process that has just started."""
    modules = [module for name, module in sys.modules.items() if name.startswith("tournaments.")]
    caches = {v for module in modules for v in vars(module).values() if type(v) is StampedCache}
    before = {cache: cache._values for cache in caches}
    for cache in caches:
        cache._values = memory.setdefault(cache, OrderedDict())
    try:
        yield
    finally:
        for cache, values in before.items():
            cache._values = values


class Club:
    """An organizer's events, to which anything may happen."""

    def __init__(self, user, owner, make_user, seed):
        self.user, self.owner, self.rng = user, owner, Random(seed)
        self.accounts = [make_user(f"player{number}") for number in range(3)]
        self.season = services.save_season(user=user, key=uuid4(), settings={"name": "All"})
        self.league = League(user, listed=True, date=datetime.date(2024, 2, 1), lists_shown=True)
        for name, army in zip(NAMES[:4], (DAQAN, WAIQAR) * 2, strict=True):
            self.league.add(name, army=army)
        self.days = [self.league.open()]
        self.season.events.add(self.league.event)
        for _ in range(3):
            self.import_results()
        for account, name in zip(self.accounts, NAMES, strict=False):
            services.save_profile(user=account, name=f"Profile {account.pk}")
            for day in self.days:
                with suppress(Entrant.DoesNotExist):
                    claim(day, name, account)

    def figures(self):
        self.season.refresh_from_db()
        in_season = season_events(self.season)
        table = seasons.season_table(self.season, in_season)
        return {
            "ladder": serializers.RatedProfileSerializer(ladder(), many=True).data,
            "careers": [
                serializers.CareerSerializer(career_of(profile)).data
                for profile in served_profiles().order_by("pk")
            ],
            "season": serializers.SeasonRowSerializer(table, many=True).data,
            "field": [field_of(counted_events()), field_of(in_season)],
            "head to head": [(one.total, one.opponents) for one in rivalries_at(self.user)],
            "people": people.PersonSerializer(merging.people_of(self.user), many=True).data,
        }

    def day(self):
        for day in self.days:
            day.event.refresh_from_db()
        return self.rng.choice([day for day in self.days if not day.event.hidden])

    def entrant(self):
        named = list(Entrant.objects.filter(event__hidden=False).exclude(name="").order_by("pk"))
        return self.rng.choice(named)

    def date(self):
        return datetime.date(2024, self.rng.randint(1, 12), 1)

    def slip(self):
        return Slip(*self.rng.sample(range(200), 2))

    def import_results(self):
        a, b, c, d = self.rng.sample(NAMES[:4] + NAMES[5:], 4)
        games = (f"1,{a},90,{b},10", f"1,{c},5,{d},70", f"2,{a},20,{d},80", f"2,{b},60,{c},1")
        self.days.append(imported(self.user, *games, date=self.date()))
        self.season.events.add(self.days[-1].event)

    def import_history(self):
        bring(self.user, *OPEN, *CASUAL)
        desk.list_history(user=self.user, key=uuid4())

    def play_in_the_league(self):
        if table := self.league.event.tables.filter(result=None).exclude(b=None).first():
            self.league.do.enter_result(table=table, slip=self.slip())

    def correct(self):
        day = self.day()
        if tables := list(day.event.tables.exclude(result=None).order_by("pk")):
            table = self.rng.choice(tables)
            day.do.enter_result(table=table, slip=self.slip(), version=table.version, reason="Oh")

    def merge(self):
        merging.merge_people(user=self.user, entrant_ids={self.entrant().pk, self.entrant().pk})

    def part(self):
        person = self.rng.choice(merging.people_of(self.user))
        first, last = person.entrants[0].pk, person.entrants[-1].pk
        merging.part_person(user=self.user, stays=first, leaving={last})

    def rename(self):
        entrant = self.entrant()
        changes = self.rng.choice([{"name": "Íris"}, {"club": "Owls"}, {"faction": "latari"}])
        if not entrant.event.casual:
            Day(self.user, event=entrant.event).do.update_entrant(entrant=entrant, changes=changes)

    def claim(self):
        account = self.rng.choice(self.accounts)
        services.claim_by_link(user=account, key=uuid4(), token=self.entrant().token)

    def release(self):
        services.release_entrant(user=self.rng.choice(self.accounts), event=self.day().event.slug)

    def erase_a_name(self):
        services.remove_names(owner=self.owner, key=uuid4(), entrant_ids=[self.entrant().pk])

    def erase_an_account(self):
        services.remove_my_name(user=self.rng.choice(self.accounts), key=uuid4())

    def suspend(self):
        account = self.rng.choice(self.accounts)
        change_status(by=self.owner, user=account, is_active=not account.is_active)

    def hide_or_show(self):
        event = self.rng.choice(self.days[1:]).event
        Day(self.owner, event=event).do.hide_event(hidden=not event.hidden)

    def change_settings(self):
        choices = [{"date": self.date()}, {"name": "Renamed"}]
        choices += [{name: self.rng.random() < 0.3} for name in ("listed", "pairings_public")]
        self.day().do.update_event(changes=self.rng.choice(choices))

    def delete(self):
        if (day := self.day()) is not self.league:
            desk.delete_event(event=day.event, actor=day.organizer)
            self.days.remove(day)
            self.import_results()  # which SQLite may give the same key

    def change_the_season(self):
        settings = {"best_of": self.rng.randint(1, 3), "win_points": self.rng.randint(0, 3)}
        services.save_season(user=self.user, key=uuid4(), settings=settings, season=self.season)

    def steps(self):
        """Each kind at least once, in a random order."""
        steps = [self.play_in_the_league, self.correct, self.merge] * 2
        steps += [self.import_results, self.import_history, self.part, self.rename, self.claim]
        steps += [self.release, self.erase_a_name, self.erase_an_account, self.suspend]
        steps += [self.hide_or_show, self.change_settings, self.delete, self.change_the_season]
        return self.rng.sample(steps, len(steps))


def the_librarys_ratings():
    model, ties = PlackettLuce(), identity.read_ties()
    skills, rated = defaultdict(model.rating), {}
    for event in counted_events():
        claimed = ties.accounts_in(event)
        for table in filter(event.counts, event.tables):
            sides = [claimed.get(one.id, (event.slug, one.id)) for one in (table.a, table.b)]
            ranks = [1, 1] if table.drawn else [1, 2] if table.winner is table.a else [2, 1]
            teams = model.rate([[skills[side]] for side in sides], ranks=ranks)
            for side, (skill,) in zip(sides, teams, strict=True):
                skills[side], rated[side] = skill, round(1000 + 40 * skill.ordinal())
    return rated


@pytest.mark.slow
@pytest.mark.one_database
@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_happens_each_process_gives_the_figures_of_a_new_one(
    user, owner, make_user, seed, monkeypatch
):
    monkeypatch.setattr(field_statistics, "BATCH", 2)
    club, busy, quiet, seen = Club(user, owner, make_user, seed), {}, {}, []
    for step in club.steps():
        with as_process(busy), suppress(Conflict, Invalid, NotFound):
            step()
        with translation.override("es" if club.rng.random() < 0.2 else "en"):
            with as_process({}):
                fresh, rated = club.figures(), the_librarys_ratings()
            for memory in (busy, quiet) if club.rng.random() < 0.3 else (busy,):
                with as_process(memory):
                    assert club.figures() == fresh, step.__name__
                    for rung in ladder():
                        expected = rated.get(str(rung.profile.user_id))
                        assert (rung.rating and rung.rating.value) == expected
        seen.append(repr(fresh))
    assert len(set(seen)) > len(seen) / 2


def test_a_game_moves_two_skills_as_the_library_does():
    model, rng = PlackettLuce(), Random(1)
    for drawn in (False, True) * 100:
        pair = [model.rating(rng.uniform(-10, 60), rng.uniform(0.5, 9)) for _ in range(2)]
        ours = ratings.after_game(*[(one.mu, one.sigma**2) for one in pair], drawn)
        theirs = model.rate([[one] for one in pair], ranks=[1, 1 if drawn else 2])
        for skill, (one,) in zip(ours, theirs, strict=True):
            assert skill == pytest.approx((one.mu, one.sigma**2), rel=1e-12, abs=1e-12)


def test_a_result_works_out_its_own_event_and_no_other(user, owner, make_user, monkeypatch):
    club, worked = Club(user, owner, make_user, seed=1), []
    club.league.do.update_event(changes={"date": datetime.date(2025, 1, 1)})
    club.play_in_the_league()
    club.figures()

    def watch(module, name):
        work = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given: worked.append(name) or work(*given))

    for module, name in (
        *((ratings, "_rate"), (field_statistics, "_tally"), (seasons, "_table")),
        *((identity, "_match"), (merging, "_group")),
    ):
        watch(module, name)
    table = club.league.event.tables.exclude(result=None).get()
    club.league.do.enter_result(table=table, slip=Slip(10, 190), version=table.version, reason="Oh")
    club.figures()
    assert sorted(worked) == ["_rate", "_tally"]
