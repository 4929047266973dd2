from datetime import date
from uuid import uuid4

import pytest
from django.apps import apps
from django.core import serializers
from openskill.models import PlackettLuce

from runewars_core.site.refusals import Forbidden
from tests.tournaments.event_day import Day
from tests.tournaments.publishing.published_events import claim, imported
from tournaments import selectors
from tournaments.publishing import services
from tournaments.publishing.careers import career_of, ladder
from tournaments.publishing.selectors import entrants_named


@pytest.fixture
def ana(make_user):
    return make_user("a")


def profile_of(user, name="Ana Ruiz"):
    return services.save_profile(user=user, name=name)


def test_a_career_over_two_events(user, ana):
    first = imported(
        user, "1,Ana,90,Ben,10", "2,Ana,,,", "3,Ana,,Cy,,Ana,no-show", date=date(2026, 1, 1)
    )
    second = imported(user, "1,A. Ruiz,10,Ben,90", "2,A. Ruiz,9,Dee,1", date=date(2026, 2, 1))
    claim(first, "Ana", ana)
    claim(second, "A. Ruiz", ana)
    second.do.update_entrant(entrant=second["A. Ruiz"], changes={"faction": "latari"})
    career = career_of(profile_of(ana))
    assert [(a.event.slug, a.place) for a in career.history] == [
        (second.event.slug, 1),
        (first.event.slug, 1),
    ]
    assert [(t.name, t.wins, t.losses) for t in career.opponents] == [("Ben", 1, 1), ("Dee", 1, 0)]
    assert [(t.name, t.wins, t.losses) for t in career.factions] == [("Latari Elves", 1, 1)]
    assert (career.rating.wins, career.rating.losses) == (2, 1)


def test_the_rating_is_the_librarys_and_follows_a_correction(user, ana):
    model = PlackettLuce()
    won, lost = (
        round(1000 + 40 * team[0].ordinal())
        for team in model.rate([[model.rating()], [model.rating()]])
    )
    day = imported(user, "1,Ana,90,Ben,10")
    claim(day, "Ana", ana)
    profile = profile_of(ana)
    assert career_of(profile).rating.value == won > lost
    day.score("Ana", 10, 90, reason="Backwards")
    assert career_of(profile).rating.value == lost


def test_simulated_unlisted_and_hidden_events_count_for_nothing(user, ana, owner):
    days = [
        imported(user, "1,Ana,90,Ben,10", **how)
        for how in ({"simulated": True}, {"listed": False}, {})
    ]
    for day in days:
        claim(day, "Ana", ana)
    Day(owner, event=days[2].event).do.hide_event(hidden=True)
    career = career_of(profile_of(ana))
    assert (career.rating, career.opponents) == (None, [])
    assert [appearance.event.simulated for appearance in career.history] == [True]


def test_the_ladder_holds_only_those_who_made_a_profile(user, ana, make_user):
    day = imported(user, "1,Ana,10,Ben,90", "1,Cy,200,Dee,0")
    ben, cy = make_user("b"), make_user("c")
    for name, account in (("Ana", ana), ("Ben", ben), ("Cy", cy)):
        claim(day, name, account)
    for name, account in (("Ana", ana), ("Ben", ben), ("Abe", user)):
        profile_of(account, name)
    assert [(rung.rank, rung.profile.name) for rung in ladder()] == [
        (1, "Ben"),
        (2, "Ana"),
        (None, "Abe"),
    ]


def everything_stored():
    return "".join(
        serializers.serialize("json", model.objects.all()) for model in apps.get_models()
    )


def test_a_name_is_removed_from_every_row_and_results_stand(user, ana, owner):
    days = [imported(user, "1,Xanthe,90,Ben,10") for _ in range(2)]
    for day in days:
        claim(day, "Xanthe", ana)
    profile_of(ana, "Xanthe")
    Day(owner, event=days[1].event).do.hide_event(hidden=True)
    assert "Xanthe" in everything_stored()
    assert services.remove_my_name(user=ana, key=uuid4()) == 2
    assert "xanthe" not in everything_stored().lower()
    assert [(s.player.name, s.tp) for s in selectors.standings(days[0].event)] == [
        ("Player 1", 8),
        ("Ben", 3),
    ]


def test_only_the_owner_removes_the_name_of_someone_without_an_account(user, owner):
    imported(user, "1,Inés Ruiz,90,Ben,10")
    ids = [entrant.pk for entrant in entrants_named("ines")]
    with pytest.raises(Forbidden):
        services.remove_names(owner=user, key=uuid4(), entrant_ids=ids)
    assert services.remove_names(owner=owner, key=uuid4(), entrant_ids=ids) == 1
    assert entrants_named("ines") == []
