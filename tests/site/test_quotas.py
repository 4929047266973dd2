"""Nobody whom the owner does not trust can fill the disk."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from replays import services as games
from replays import store
from replays.access import site_access
from replays.models import Job, StoredGame
from replays.services import expiry
from runewars_core.engine.commands import Concede
from runewars_core.site.accounts import quotas
from runewars_core.site.jobs.sweeps import run_sweeps
from runewars_core.site.models import User
from runewars_core.site.refusals import OverQuota
from runewars_core.site.web.rate_limits import LIMITS
from tests.replays.stored_games import access_for, game_file, new_game, orders, send
from tests.tournaments.event_day import Day
from tests.tournaments.publishing.published_events import imported
from tournaments.publishing.services import save_season


@pytest.fixture
def stranger(make_user):
    return make_user("stranger", trusted=False)


def upload(user):
    return games.store_game(data=game_file(), name="a.jsonl", key=uuid4(), user=user)


def test_anonymous_branches_stop_at_the_quota_from_any_number_of_addresses(api, user, settings):
    origin = upload(user)
    assert origin.size == sum(map(len, store.lines(origin)))
    settings.QUOTA_BYTES = 4 * int(origin.size * 2.5 + 40_000)
    path, wanted = f"/api/v1/games/{origin.public_id}/branches/", {"at": origin.length - 2}
    answers = [api.post(path, wanted, REMOTE_ADDR=f"10.0.0.{number}") for number in range(3)]
    assert [answer.status_code for answer in answers] == [201, 201, 413]
    assert answers[2].json()["error"]["code"] == "over_quota"
    assert origin.branches.count() == 2
    games.purge_game(access=site_access(origin.branches.first()))
    assert api.post(path, wanted).status_code == 201


def test_one_address_cannot_use_up_the_anonymous_quota(api, user, monkeypatch):
    monkeypatch.setitem(LIMITS, "anonymous-game", LIMITS["anonymous-game"]._replace(uses=1))
    assert [api.post("/api/v1/games/", {}).status_code for _ in range(2)] == [201, 429]
    api.force_authenticate(user)
    assert api.post("/api/v1/games/", {}).status_code == 201


WAYS = {
    "game": new_game,
    "upload": upload,
    "note": lambda user: games.add_note(
        access=access_for(StoredGame.objects.first(), user=user),
        key=uuid4(),
        sequence=0,
        text="Hm.",
    ),
    "event": Day,
    "import": lambda user: imported(user, "1,Ana,200,Ben,0,,"),
    "season": lambda user: save_season(user=user, key=uuid4(), settings={"name": "Cup"}),
}


@pytest.mark.parametrize("way", WAYS)
def test_every_way_of_storing_counts_and_is_refused_when_full(user, stranger, settings, way):
    new_game(user)
    account = User.objects.filter(pk=stranger.pk)
    empty = quotas.stored_bytes(account)
    WAYS[way](stranger)
    used = quotas.stored_bytes(account)
    assert used > empty
    settings.QUOTA_BYTES = used * 10
    with pytest.raises(OverQuota, match="account of stranger is full"):
        WAYS[way](stranger)
    assert quotas.stored_bytes(account) == used
    WAYS[way](user)


@pytest.mark.slow
def test_more_accounts_bring_no_more_room(make_user, settings, client):
    settings.QUOTA_BYTES = 700_000
    with pytest.raises(OverQuota, match="no more room for accounts"):
        [Day(make_user(f"stranger{number}", trusted=False)) for number in range(20)]
    settings.QUOTA_BYTES = 600_000
    answer = client.post("/accounts/sign-up/", {"username": "jo", "password": "a long phrase"})
    assert "no more room" in answer.text


def test_a_game_under_way_stops_growing_unless_its_keeper_is_trusted(user, settings, monkeypatch):
    monkeypatch.setattr("replays.services.locking.QUOTA_STEP", 1)
    anonymous, trusted = new_game(), new_game(user)
    settings.QUOTA_BYTES = 4 * quotas.stored_bytes(None)
    send(anonymous, 0, orders(anonymous, 0))  # A full site lets a game go on for a while.
    settings.QUOTA_BYTES = 0
    length = access_for(anonymous).game.length
    with pytest.raises(OverQuota):
        send(anonymous, 1, orders(anonymous, 1))
    assert access_for(anonymous).game.length == length
    send(trusted, 0, orders(trusted, 0))


def test_an_events_history_stops_growing(user, stranger, settings, monkeypatch):
    def rename(day):
        for number in range(16):
            day.do.update_event(changes={"venue": f"Hall {number}"})

    theirs, ours = Day(stranger), Day(user, "Ana")
    settings.QUOTA_BYTES = 0
    with pytest.raises(OverQuota):
        rename(theirs)
    rename(ours)
    monkeypatch.setattr("tournaments.quotas.MOST_ACTIONS_A_PLAYER", 3)
    ana = ours.player("Ana")
    with pytest.raises(OverQuota, match="one player"):
        [ana.submit_list(entrant=ours["Ana"], army=f"Spearmen {1 + n % 3}x1") for n in range(20)]
    rename(ours)


def test_only_anonymous_games_that_nobody_played_expire(user):
    untouched, conceded, played, given_up, recent = (new_game() for _ in range(5))
    branch = games.branch(access=access_for(uploaded := upload(user)), key=uuid4(), at=20)
    owned, linked, from_before = new_game(user), new_game(), new_game()
    for game in (played, given_up):
        send(game, 0, orders(game, 0))
    for game in (conceded, given_up):
        send(game, 0, Concede())
    day = Day(user, "Ana", "Ben")
    day.start_round()
    day.do.attach_game(table=day.table("Ana"), game=linked)
    StoredGame.objects.filter(pk=from_before.pk).update(expires=False)
    StoredGame.objects.update(played_at=timezone.now() - timedelta(days=7, minutes=1))
    StoredGame.objects.filter(pk=recent.pk).update(played_at=timezone.now() - timedelta(days=6))
    everything = set(StoredGame.objects.all())
    run_sweeps()
    assert everything - set(StoredGame.objects.all()) == {untouched, conceded, branch}
    assert {uploaded, owned} <= everything


def test_the_oldest_renders_make_way(user, monkeypatch):
    game = new_game(user)
    for age in range(4):
        made = timezone.now() - timedelta(hours=age)
        game.jobs.create(kind="render", content_key=age, status="done", size=10, touched_at=made)
    monkeypatch.setattr(expiry, "RENDER_BYTES", 25)
    run_sweeps()
    assert {job.content_key for job in Job.objects.all()} == {"0", "1"}
