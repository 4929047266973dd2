"""A game's photos: adding, ordering, who sees them, and what becomes of their files."""

import os
import zipfile
from datetime import timedelta
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from replays import selectors, services, tasks
from replays.access import site_access
from replays.models import Photo, StoredGame
from replays.photos import files
from replays.photos.worker import develop_photo
from replays.services import expiry, photos
from runewars_core.engine import commands as cmd
from runewars_core.site.accounts.quotas import stored_bytes
from runewars_core.site.db.backup import restore_backup, write_backup
from tests.replays.photo_files import CAMERA, MARKS, holds_only_pixels, made_up
from tests.replays.stored_games import access_for, new_game, send


@pytest.fixture
def game(db):
    return new_game(mode="table")


@pytest.fixture
def stored(settings):
    return lambda: sorted(path.name for path in settings.MEDIA_ROOT.glob("photos/*/*"))


def holder(game, seat):
    return Client(headers={"Seat-Token": game.seat(seat).token})


def api(game):
    return f"/api/v1/games/{game.public_id}/photos/"


@pytest.fixture
def post(worker):
    def post(client, game, data=None, key=None, **fields):
        file = SimpleUploadedFile("IMG_1.jpg", made_up() if data is None else data)
        with worker():
            headers = {"Idempotency-Key": key or str(uuid4())}
            return client.post(api(game), {"file": file, **fields}, headers=headers)

    return post


def listed(client, game):
    return client.get(api(game)).json()["results"]


def rounds(client, game):
    return {photo["id"]: photo["round"] for photo in listed(client, game)}


def queued(game, data=None):
    """With no worker yet."""
    return services.add_photo(access=access_for(game, 0), key=uuid4(), data=data or made_up())


def test_a_photo_has_no_address_until_it_is_ready_and_the_upload_is_not_kept(game, stored):
    ana, photo = holder(game, 0), queued(game)
    assert [(one["id"], one["url"]) for one in listed(ana, game)] == [(photo.pk, None)]
    assert ana.get(f"{photo.api_url}picture/").status_code == 404
    for _twice in range(2):
        develop_photo(photo.pk)
    (ready,) = listed(ana, game)
    for address in ready["url"], ready["thumbnail_url"]:
        response = ana.get(address)
        assert holds_only_pixels(response.content)
        assert response["Cache-Control"] == "private, no-cache"
        again = {"If-None-Match": response["ETag"]}
        assert ana.get(address, headers=again).status_code == 304
        assert holder(game, 1).get(address, headers=again).status_code == 404
    assert stored() == ["picture.jpg", "thumbnail.jpg"]


def test_a_retry_and_the_same_shot_picked_again_add_nothing(game, post, stored):
    ana, key, shot = holder(game, 0), str(uuid4()), made_up(taken="19:00:00")
    assert len({post(ana, game, key=key, round=2).json()["id"] for _ in range(2)}) == 1
    assert len({post(ana, game, shot).json()["id"] for _ in range(2)}) == 1
    assert len(stored()) == 4
    assert post(holder(game, 1), game, key=key).json()["id"] not in rounds(ana, game)


def test_a_batch_is_ordered_by_time_around_the_rounds_that_were_given(game, post):
    ana = holder(game, 0)
    given = post(ana, game, round=1).json()["id"]
    post(holder(game, 1), game, made_up(taken="18:00:00"))
    times = ("19:40:00", None, "19:00:00", "19:20:10", "19:20:00")
    late, timeless, first, retaken, second = (
        post(ana, game, made_up(taken=time)).json()["id"] for time in times
    )
    expected = [(first, 0), (given, 1), (second, 2), (retaken, 2), (late, 3), (timeless, 4)]
    assert list(rounds(ana, game).items()) == expected


def test_a_marked_photo_keeps_its_round_when_an_earlier_one_comes(game, post):
    ana = holder(game, 0)
    marked = post(ana, game, made_up(taken="20:00:00")).json()["id"]
    Photo.objects.update(marks=MARKS)
    post(ana, game, made_up(taken="19:00:00"))
    assert rounds(ana, game)[marked] == 0


def test_an_order_set_by_hand_stays_and_reaches_nobody_elses_photo(game, post):
    ana, ben = holder(game, 0), holder(game, 1)
    first, second = (post(ana, game, made_up(taken=f"{h}:00:00")).json()["id"] for h in (19, 20))
    order = {"photos": [{"id": first, "round": 5}]}
    assert ben.post(api(game) + "order/", order, "application/json").status_code == 404
    assert ana.post(api(game) + "order/", order, "application/json").status_code == 204
    earliest = post(ana, game, made_up(taken="18:00:00")).json()["id"]
    assert rounds(ana, game) == {earliest: 0, second: 1, first: 5}


@pytest.mark.parametrize(
    "fields", [{"round": 9}, {"round": -1}, {"round": "x"}, {"sequence": 99}, {"data": b"%PDF"}]
)
def test_a_bad_upload_stores_nothing(game, post, stored, fields):
    response = post(holder(game, 0), game, **fields)
    assert response.status_code == 400
    assert len(response.json()["error"]["fields"]) == 1
    assert (Photo.objects.count(), stored()) == (0, [])


def test_damage_that_only_the_worker_finds_is_told_to_the_taker_alone(game, post, stored):
    post(holder(game, 0), game, made_up(progressive=True)[:-40])
    send(game, 0, cmd.Concede())
    (photo,) = listed(holder(game, 0), game)
    assert (photo["url"], "cut short" in photo["error"]) == (None, True)
    assert (listed(holder(game, 1), game), stored()) == ([], [])


def test_the_count_and_the_quota_are_limits(game, post, stored, settings, monkeypatch):
    ana, before = holder(game, 0), stored_bytes(None)
    post(ana, game)
    on_disk = sum(path.stat().st_size for path in settings.MEDIA_ROOT.glob("photos/*/*"))
    assert stored_bytes(None) == before + on_disk
    settings.QUOTA_BYTES = 1000
    assert post(ana, game).json()["error"]["code"] == "over_quota"
    monkeypatch.setattr(photos, "MOST_PHOTOS", 1)
    assert "at most 1 photos" in post(ana, game).json()["error"]["message"]
    assert len(stored()) == 2


@pytest.mark.slow
def test_only_its_taker_sees_a_photo_until_the_game_ends_and_then_as_the_game(game, post, owner):
    ana, ben, second_phone, staff, stranger = Client(), holder(game, 1), *(Client() for _ in "123")
    for browser in ana, second_phone:
        browser.get(game.seat(0).private_path)
    staff.force_login(owner)
    everyone = [ana, ben, second_phone, staff, stranger]
    assert post(stranger, game).status_code == 403
    post(ana, game)
    Photo.objects.update(marks=MARKS)
    photo = Photo.objects.get()

    def who_sees():
        ways = [
            (
                client.get(photo.url).status_code == 200,
                client.get(photo.thumbnail_url).status_code == 200,
                client.get(photo.straight_url).status_code == 200,
                photo.url in client.get(api(game)).text,
                photo.url in client.get(f"/games/{game.public_id}/photos/").text,
            )
            for client in everyone
        ]
        assert all(len(set(way)) == 1 for way in ways)
        return [client for client, way in zip(everyone, ways, strict=True) if way[0]]

    assert who_sees() == [ana]
    assert not selectors.shared_photos(StoredGame.objects.get())
    for client in ben, staff:
        client.delete(photo.api_url)
    send(game, 0, cmd.Concede())
    assert who_sees() == everyone
    other = new_game(mode="table")
    assert holder(other, 0).get(f"{api(other)}{photo.pk}/picture/").status_code == 404
    services.update_game(access=access_for(game, 0), changes={"visibility": "private"})
    assert who_sees() == [ana, ben, second_phone, staff]
    send(game, 0, cmd.Undo())
    assert who_sees() == [ana]


def test_either_player_or_staff_removes_a_photo_of_a_finished_game(
    game, post, owner, stored, worker
):
    staff = Client()
    staff.force_login(owner)
    added = [post(holder(game, 0), game).json()["id"] for _ in range(2)]
    send(game, 0, cmd.Concede())
    assert Client().delete(f"{api(game)}{added[0]}/").status_code == 403
    for client, photo in zip((holder(game, 1), staff), added, strict=True):
        for _twice in range(2):
            with worker():
                assert client.delete(f"{api(game)}{photo}/").status_code == 204
    assert (Photo.objects.count(), stored()) == (0, [])


def test_photos_keep_a_game_from_expiring_and_go_when_it_does(game, post, worker, settings):
    post(holder(game, 0), game)
    queued(game)
    StoredGame.objects.update(played_at=timezone.now() - timedelta(days=30))
    expiry.expire_unplayed_games()
    with worker():
        services.purge_game(access=site_access(StoredGame.objects.get()))
    assert list(settings.MEDIA_ROOT.glob("photos/*")) == []


@pytest.mark.parametrize(("attempt", "status"), [(1, "ready"), (3, "failed")])
def test_the_sweep_finds_a_photo_whose_worker_died(game, stored, attempt, status):
    photo = queued(game)
    long_ago = timezone.now() - timedelta(hours=1)
    Photo.objects.update(status="running", attempt=attempt, touched_at=long_ago)
    photos.resend_lost_photos()
    photo.refresh_from_db()
    assert photo.status == status
    assert files.UPLOAD not in stored()


def test_a_row_that_was_saved_before_its_files_were_made_still_becomes_ready(game):
    photo = queued(game)
    develop_photo(photo.pk)
    Photo.objects.update(status="queued", width=0)
    develop_photo(photo.pk)
    assert Photo.objects.values_list("status", "width").get() == ("ready", 120)


@pytest.mark.slow
def test_photos_come_back_from_a_backup(transactional_db, tmp_path):
    game = new_game(mode="table")
    queued(game)
    (before,) = listed(holder(game, 0), game)
    picture = holder(game, 0).get(before["url"]).content
    write_backup(tmp_path / "site.zip", lambda *_: None)
    with zipfile.ZipFile(tmp_path / "site.zip") as backup:
        assert not any(CAMERA.encode() in backup.read(name) for name in backup.namelist())
    services.purge_game(access=site_access(game))
    restore_backup(tmp_path / "site.zip", lambda *_: None, replace=True)
    assert holder(game, 0).get(before["url"]).content == picture


@pytest.mark.slow
def test_a_backup_holds_a_waiting_photo_without_its_metadata(transactional_db, tmp_path):
    game = new_game(mode="table")
    waiting, damaged = queued(game), queued(game)
    Photo.objects.update(status="queued", width=0)
    for photo, upload in (waiting, made_up()), (damaged, made_up()[:-200]):
        files.erase(photo)
        files.write(photo, files.UPLOAD, upload)
    files.write(waiting, files.PICTURE, b"half written")
    write_backup(tmp_path / "site.zip", lambda *_: None)
    with zipfile.ZipFile(tmp_path / "site.zip") as backup:
        assert not any(CAMERA.encode() in backup.read(name) for name in backup.namelist())
    services.purge_game(access=site_access(game))
    restore_backup(tmp_path / "site.zip", lambda *_: None, replace=True)
    for photo in waiting, damaged:
        develop_photo(photo.pk)
    first, second = listed(holder(game, 0), game)
    assert holds_only_pixels(holder(game, 0).get(first["url"]).content)
    assert (second["url"], Photo.objects.get(pk=damaged.pk).status) == (None, "failed")


def test_the_sweep_erases_old_uploads_that_no_photo_waits_for(game, settings):
    waiting, failed = queued(game), queued(game)
    arriving, stray, developed = Photo(), Photo(), Photo()
    Photo.objects.filter(pk=failed.pk).update(status="failed")
    files.write(stray, files.UPLOAD, made_up())
    files.write(developed, files.PICTURE, made_up())
    for path in settings.MEDIA_ROOT.glob("photos/*/*"):
        os.utime(path, (0, 0))
    files.write(arriving, files.UPLOAD, made_up())
    tasks.discard_stray_uploads()
    left = {f"photos/{path.name}/" for path in settings.MEDIA_ROOT.glob("photos/*")}
    assert left == {waiting.folder, arriving.folder, developed.folder}
