"""One person across events, whoever shares their name and whichever entrants are erased."""

from datetime import date
from random import Random
from uuid import uuid4

import pytest
from django.core import serializers

from tests.tournaments.publishing.published_events import claim, imported
from tournaments import eventfile
from tournaments.models import Pseudonym
from tournaments.publishing import services
from tournaments.publishing.careers import career_of
from tournaments.publishing.seasons import season_table
from tournaments.publishing.selectors import season_events


def played(user, month, *games):
    """Each game is "winner-loser", a player "name" or "name/club". Earlier games win by more."""
    pairs = [game.split("-") for game in games]
    rows = [f"1,p{n}a,{200 - 30 * n},p{n}b,0" for n in range(len(pairs))]
    day = imported(user, *rows, name=f"Month {month}", date=date(2026, month, 1))
    for n, pair in enumerate(pairs):
        for side, player in zip("ab", pair, strict=True):
            name, _, club = player.partition("/")
            day.do.update_entrant(entrant=day[f"p{n}{side}"], changes={"name": name, "club": club})
    return day


def season_of(user, days):
    settings = {"name": "Year", "place_points": [10, 6, 3, 1], "attendance_points": 0}
    events = [day.event for day in days]
    return services.save_season(user=user, key=uuid4(), settings=settings, events=events)


def rows(season):
    return season_table(season, season_events(season))


def points(season):
    return [(row.entrant.name, row.entrant.club, row.points) for row in rows(season)]


def totals(season):
    return sorted(
        (row.rank, row.points, [(f.event.slug, f.entrant.id) for f in row.finishes])
        for row in rows(season)
    )


def test_a_namesake_in_one_event_does_not_split_a_season(user):
    days = [
        played(user, 1, "Jo/Owls-Ana", "Ben-Jo/Bats"),
        played(user, 2, "Jo/Owls-Ana", "Ben-Cy"),
        played(user, 3, "Ben-Jo/Bats"),
    ]
    assert points(season_of(user, days)) == [
        ("Ben", "", 22),
        ("Jo", "Owls", 20),
        ("Jo", "Bats", 9),
        ("Cy", "", 3),
        ("Ana", "", 2),
    ]


def test_a_change_of_club_splits_nobody_whose_name_is_their_own(user):
    days = [played(user, 1, "Jo/Owls-Ana"), played(user, 2, "Jo/Bats-Ana")]
    assert points(season_of(user, days)) == [("Jo", "Bats", 20), ("Ana", "", 12)]


def test_namesakes_whom_nothing_tells_apart_are_given_no_other_results(user):
    days = [played(user, 1, "Jo-Jo"), played(user, 2, "Jo-Ana"), played(user, 3, "Jo-Ana")]
    assert [row.points for row in rows(season_of(user, days))] == [20, 12, 10, 6]


def test_head_to_head_follows_a_namesake_by_club(user, make_user):
    ana = make_user("ana")
    days = [played(user, 1, "Ana-Jo/Owls", "Ben-Jo/Bats"), played(user, 2, "Jo/Owls-Ana")]
    for day in days:
        claim(day, "Ana", ana)
    career = career_of(services.save_profile(user=ana, name="Ana"))
    assert [(t.name, t.wins, t.losses) for t in career.opponents] == [("Jo", 1, 1)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.one_database
def test_erasing_entries_in_any_order_changes_no_figure(user, owner, make_user, seed):
    rng = Random(seed)
    field = ["Jo/Owls", "JO/Bats", "Jo", "Cy/Owls", "Cy/Bats", "Dee", "Eli"]
    days = []
    for month in (1, 2, 3, 4):
        first, *others = rng.sample(field, 3)
        days.append(played(user, month, f"Ana-{first}", "-".join(others)))
    ana, rival = make_user("ana"), make_user("rival")
    for day in days:
        claim(day, "Ana", ana)
    for day in rng.sample(days, 2):
        services.claim_by_link(
            user=rival, key=uuid4(), token=day.event.entrants.get(number=2).token
        )
    profile = services.save_profile(user=ana, name="Ana")
    seasons = [season_of(user, days), season_of(user, days[1:3])]

    def figures():
        career = career_of(profile)
        tallies = sorted((tally.wins, tally.losses) for tally in career.opponents)
        return [totals(season) for season in seasons], career.rating, tallies

    before = figures()
    entrants = [
        (day, entrant) for day in days for entrant in day.event.entrants.exclude(name="Ana")
    ]
    rng.shuffle(entrants)
    for day, entrant in entrants:
        if rng.random() < 0.5:
            day.do.erase_name(entrant=entrant)
        else:
            services.remove_names(owner=owner, key=uuid4(), entrant_ids=[entrant.pk])
        assert figures() == before
        labels = [row.label for row in rows(seasons[0])]
        assert len(labels) == len(set(labels))
    assert not Pseudonym.objects.filter(account=rival).exists()


def test_an_erased_result_counts_and_is_never_shown_beside_the_name(user, make_user, client):
    ana = make_user("ana")
    days = [played(user, 1, "Zuri-Ben"), played(user, 2, "Zuri-Ben")]
    for day in days:
        claim(day, "Zuri", ana)
    profile, season = services.save_profile(user=ana, name="Zuri"), season_of(user, days)
    rating = career_of(profile).rating.value
    days[0].do.erase_name(entrant=days[0]["Zuri"])

    assert [(row.label, row.points) for row in rows(season)] == [("Player 1", 20), ("Ben", 12)]
    assert "Zuri" not in client.get(f"/seasons/{season.slug}/").text
    career = career_of(profile)
    assert [one.event.name for one in career.history] == ["Month 2"]
    assert career.rating.value == rating
    assert "zuri" not in serializers.serialize("json", Pseudonym.objects.all()).lower()


def test_an_entry_corrected_to_another_name_leaves_the_erased_one(user):
    days = [played(user, 1, "Jo-Ben"), played(user, 2, "Jo-Ben")]
    days[0].do.erase_name(entrant=days[0]["Jo"])
    days[1].do.update_entrant(entrant=days[1]["Jo"], changes={"name": "Joan"})
    assert points(season_of(user, days)) == [("Ben", "", 12), ("Joan", "", 10), ("", "", 10)]


def test_an_erased_player_stays_whole_when_the_events_are_restored(user):
    days = [played(user, 1, "Jo/Owls-Ana", "Ben-Jo/Bats"), played(user, 2, "Jo/Owls-Ana")]
    days[0].do.erase_name(entrant=days[0].event.entrants.get(club="Owls"))
    for day in days:
        saved = eventfile.read(eventfile.write(day.event), "day")
        day.event = eventfile.restore_event(user=user, key=uuid4(), saved=saved)
    assert points(season_of(user, days))[0] == ("", "", 20)
