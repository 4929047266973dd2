"""Only what trusted accounts make is listed, and the owner can take anything out of view."""

from datetime import date
from importlib import import_module
from uuid import uuid4

import pytest
from django.db.migrations.loader import MigrationLoader
from django.test import Client

from replays import services as games
from replays.models import StoredGame
from replays.selectors import library
from runewars_core.engine.commands import Concede
from runewars_core.site.accounts import one_time_links, people
from runewars_core.site.models import SignUp, User
from tests.replays.stored_games import game_file, new_game, send
from tests.tournaments.publishing.published_events import claim, imported, record
from tournaments import eventfile
from tournaments.models import Event
from tournaments.publishing.careers import ladder
from tournaments.publishing.selectors import field_events, listed_events
from tournaments.publishing.services import save_profile, save_season

LISTS = (
    *("/", "/events/", "/games/", "/players/", "/seasons/", "/field/"),
    *(
        "/api/v1/events/",
        "/api/v1/games/",
        "/api/v1/seasons/",
        "/api/v1/profiles/",
        "/api/v1/public/events/",
    ),
)


def lists_naming(word):
    pages = {path: Client().get(path) for path in LISTS}
    assert {page.status_code for page in pages.values()} == {200}
    return {path for path, page in pages.items() if word in page.text}


def publish_everything(user):
    day = imported(user, "1,Ana,200,Ben,0,,", name="Zzz Open", date=date(9999, 1, 1))
    day.do.update_event(changes={"listed": True, "lists_shown": True})
    claim(day, "Ana", user)
    profile = save_profile(user=user, name="Zzz")
    season = save_season(user=user, key=uuid4(), settings={"name": "Zzz Cup"}, events=[day.event])
    return day, profile, season


def upload(user):
    return games.store_game(
        data=game_file(), name="a.jsonl", key=uuid4(), user=user, title="Zzz", visibility="public"
    )


@pytest.fixture
def stranger(make_user):
    return make_user("stranger", trusted=False)


@pytest.fixture
def as_owner(client, owner):
    client.force_login(owner)
    return client


@pytest.mark.slow
def test_a_new_account_is_listed_nowhere_until_the_owner_trusts_it(stranger, as_owner):
    day, _, season = publish_everything(stranger)
    game = upload(stranger)
    assert lists_naming("Zzz") == set()
    assert (ladder(), field_events()) == ([], [])
    for path in (f"/events/{day.event.slug}/", f"/seasons/{season.slug}/", game.get_absolute_url()):
        assert "Zzz" in Client().get(path).text

    as_owner.post(f"/accounts/people/{stranger.pk}/", {"action": "trust"})
    assert lists_naming("Zzz") == set(LISTS)
    assert (ladder()[0].rating.wins, len(field_events())) == (1, 1)
    as_owner.post(f"/accounts/people/{stranger.pk}/", {"action": "distrust"})
    assert lists_naming("Zzz") == set()


@pytest.mark.slow
def test_the_owners_own_need_no_step_and_stay_when_they_step_down(make_user, as_owner):
    founder = make_user("founder", is_superuser=True, trusted=False)
    publish_everything(founder)
    upload(founder)
    assert lists_naming("Zzz") == set(LISTS)
    as_owner.post(f"/accounts/people/{founder.pk}/", {"action": "member"})
    assert lists_naming("Zzz") == set(LISTS)


def test_invented_wins_add_nothing_to_a_real_players_rating(user, stranger):
    real = imported(user, "1,Ana,0,Ben,200,,")
    real.do.update_event(changes={"listed": True})
    claim(real, "Ana", stranger)
    publish_everything(stranger)
    (rung,) = ladder()
    assert (rung.rating.wins, rung.rating.losses) == (0, 1)


@pytest.mark.slow
def test_an_events_games_follow_its_organizer_and_a_restored_copy_its_restorer(user, stranger):
    day = imported(user, "1,Ana,200,Ben,0,,", name="Zzz Open")
    day.do.update_event(changes={"listed": True, "lists_shown": True})
    game = record(day, "Ana")
    StoredGame.objects.filter(pk=game.pk).update(
        owner=stranger, visibility="public"
    )  # a judge's upload
    saved = eventfile.read(eventfile.write(day.event), "event.json")
    copy = eventfile.restore_event(user=stranger, key=uuid4(), saved=saved)
    Event.objects.filter(pk=copy.pk).update(listed=True)
    StoredGame.objects.update(visibility="public")
    assert StoredGame.objects.count() == 2
    assert (list(listed_events()), list(library())) == ([day.event], [game])


def test_an_anonymous_game_is_listed_nowhere(db):
    game = new_game(title="Zzz", visibility="public")
    send(game, 0, Concede())
    assert lists_naming("Zzz") == set()


@pytest.mark.parametrize("trusted", [False, True])
def test_an_invitation_trusts_only_if_the_owner_says_so(db, client, trusted):
    link = one_time_links.invitation_link(note="Maro", key=uuid4(), trusted=trusted)
    client.post(link, {"username": "maro", "password": "a long phrase", "trusted": "on"})
    assert User.objects.get().trusted is trusted


@pytest.mark.slow
@pytest.mark.parametrize("way", ["hide", "remove", "suspend"])
def test_a_profile_and_a_season_can_be_taken_out_of_view(user, as_owner, way):
    day, profile, season = publish_everything(user)
    paths = [
        f"{root}/{kind}/{row.slug}/".replace("v1/players", "v1/profiles")
        for root in ("", "/api/v1")
        for kind, row in (("players", profile), ("seasons", season))
    ]

    def statuses():
        return {Client().get(path).status_code for path in paths}

    def linked():
        return profile.slug in Client().get(f"/events/{day.event.slug}/players/1/").text

    def act(action):
        if action in ("suspend", "member"):
            as_owner.post(f"/accounts/people/{user.pk}/", {"action": action})
            return
        for kind, row in (("profiles", profile), ("seasons", season)):
            assert "Zzz" in as_owner.get(f"/accounts/content/{kind}/").text
            as_owner.post(f"/accounts/content/{kind}/{row.pk}/", {"action": action})

    assert (statuses(), linked()) == ({200}, True)
    act(way)
    assert (statuses(), linked()) == ({404}, False)
    assert not lists_naming("Zzz Cup") | lists_naming(profile.slug)
    if way != "remove":
        act("show" if way == "hide" else "member")
        assert (statuses(), linked()) == ({200}, True)


@pytest.mark.parametrize(("policy", "kept"), [(None, True), (SignUp.OPEN, False)])
def test_an_upgrade_trusts_whoever_was_listed_unless_sign_up_was_opened(
    stranger, make_user, policy, kept
):
    publish_everything(stranger)
    make_user("idle", trusted=False)
    if policy:
        people.set_sign_up_policy(sign_up=policy)
    migration = import_module("tournaments.publishing.migrations.0004_trust_earlier_publishers")
    before = ("publishing", "0004_trust_earlier_publishers")
    migration.trust_publishers(MigrationLoader(None).project_state(before).apps, None)
    assert list(User.objects.filter(trusted=True)) == ([stranger] if kept else [])
