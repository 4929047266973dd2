import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from PIL import Image, ImageColor

from replays import workers
from replays.models import StoredGame
from replays.services import SeatHolder
from runewars_core.engine.events import RoundStarted
from runewars_core.engine.gamefile import write_game
from runewars_core.engine.present.drawing.palette import MAT
from tests.engine.present.sample_games import by_checkpoints
from tests.replays.stored_games import game_file, new_game, uploaded, whole_battle

pytestmark = pytest.mark.django_db


def seated(game, seat):
    client = Client()
    assert client.get(game.seat(seat).private_path).url == game.play_url
    return client


def test_the_library_s_queries_do_not_grow_with_its_games(client, user):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert "Ana against Ben" in client.get("/games/").text
        return len(captured)

    new_game(user, visibility="public")
    few = queries()
    for _ in range(4):
        new_game(user, visibility="public")
    assert queries() == few


def test_names_stay_text_and_a_bad_search_finds_nothing(client, user):
    uploaded(user, data=game_file(players=("<script>", "Ben")), visibility="public")
    assert "&lt;script&gt; against Ben" in client.get("/games/").text
    for search in ("faction=orcs", "player=%00", "player=Zoe"):
        assert "No game matches" in client.get(f"/games/?{search}").text


def test_a_browser_keeps_its_games_until_their_links_are_revoked():
    game = new_game(visibility="private")
    phone, laptop = seated(game, 1), seated(game, 1)
    assert game.play_url in phone.get("/games/mine/").text
    laptop.post(f"{game.get_absolute_url()}seats/1/link/")
    assert game.play_url in laptop.get("/games/mine/").text
    assert game.play_url not in phone.get("/games/mine/").text
    assert phone.get(game.seat(1).private_path).status_code == 404


def test_opening_an_invitation_takes_no_seat_until_the_button_is_pressed(client):
    game = new_game(players=(SeatHolder("Ana", mine=True), SeatHolder()), visibility="private")
    path = game.seat(1).invitation_path
    assert "Take my seat" in Client().get(path).text
    assert client.post(path, {"name": "Ben"}).url == game.play_url
    assert client.get(path).url == game.play_url
    assert "already taken" in Client().get(path).text
    assert StoredGame.objects.get().names == ("Ana", "Ben")


def test_an_upload_leads_to_its_report(client, user):
    def upload(data):
        file = SimpleUploadedFile("final.jsonl", data)
        return client.post("/games/upload/", {"file": file, "visibility": "public", "title": "T"})

    client.force_login(user)
    assert "not a Runewars game file" in upload(b"hello").text
    report = upload(game_file().replace(b'"time":1700000016000', b'"time":5')).url
    assert "waiting for a worker" in client.get(report).text

    game = StoredGame.objects.get()
    workers.check_game(game.jobs.get(kind="check").pk)
    page = client.get(report).text
    assert "Failed the check" in page
    assert f'href="{game.get_absolute_url()}?at=3"' in page
    assert whole_battle().entries[-1].hash in page


def test_pictures_and_files_follow_the_game_s_visibility(client, user):
    game, maker = uploaded(user), Client()
    maker.force_login(user)
    url = game.get_absolute_url()
    maker.post(url + "exports/", {"form": "svg", "at": 5})
    job = game.jobs.get(requested=True)
    workers.render_game(job.pk)
    pages = ["check/", "exports/", "download/", "branch/", "picture/preview.png"]
    paths = [url + page for page in (*pages, f"exports/{job.content_key}/")]
    paths += [f"/api/v1{url}{end}" for end in ("file/", f"renders/{job.content_key}/file/")]

    assert {client.get(path).status_code for path in paths} == {200}
    assert all("private" in client.get(path)["Cache-Control"] for path in paths[4:])
    maker.post(url + "settings/", {"visibility": "private", "name_0": "Ana", "name_1": "Ben"})
    assert {client.get(path).status_code for path in paths} == {404}
    assert {maker.get(path).status_code for path in paths} == {200}


def test_a_picture_shows_its_moment_and_is_not_sent_twice(client):
    url = uploaded().get_absolute_url() + "picture/preview.png"
    early, last = client.get(url + "?at=5"), client.get(url)
    assert Image.open(BytesIO(early.content)).size == (1200, 630)
    assert early.content != last.content
    assert client.get(url, headers={"If-None-Match": last["ETag"]}).status_code == 304


def test_a_thumbnail_is_filled_by_the_table(client, user):
    uploaded(user, visibility="public")
    (url,) = re.findall(r'<img src="(/games/[^"]+)"', client.get("/games/").text)
    picture = Image.open(BytesIO(client.get(url).content)).convert("RGB")
    # The square mat is in the middle, and no words stand beside it.
    assert len(picture.crop((560, 0, 720, 378)).getcolors()) == 1
    assert max(picture.crop((180, 0, 540, 378)).getcolors(2**24))[1] == ImageColor.getrgb(MAT)


def test_the_guest_changes_only_their_own_name():
    game = new_game()
    url = game.get_absolute_url()
    guest = seated(game, 1)
    guest.post(url + "settings/", {"title": "Mine", "name_0": "X", "name_1": "Benedict"})
    assert StoredGame.objects.get().display_title == "Ana against Benedict"
    assert game.seat(0).token not in guest.get(url + "settings/").text
    assert guest.post(url + "delete/").status_code == 403
    assert Client().get(url + "settings/").status_code == 403
    seated(game, 0).post(url + "delete/")
    assert not StoredGame.objects.exists()


def test_a_visitor_with_no_account_branches_and_holds_the_new_seat(client):
    url = uploaded().get_absolute_url() + "branch/?at=25"
    assert 'value="25" selected' in client.get(url).text
    response = client.post(url, {"at": 25, "opponent": "bot", "seat": 1})
    made = StoredGame.objects.get(origin_sequence=25)
    assert response.url == made.play_url
    assert client.get(f"/api/v1{made.get_absolute_url()}").json()["yours"] == [1]


def test_a_clip_is_of_the_round_that_was_being_watched_or_else_of_the_whole_game(client):
    url, entries = uploaded().get_absolute_url() + "exports/", whole_battle().entries
    first, second, *_later = (
        entry.sequence
        for entry in entries
        if any(isinstance(event, RoundStarted) for event in entry.events)
    )
    assert client.get(url, {"at": first + 1}).context["clip"] == (first, second)
    assert client.get(url).context["clip"] == (1, len(entries))
    assert client.get(url, {"at": 99999}).context["clip"][1] == len(entries)


def test_a_refused_clip_keeps_what_was_chosen(client):
    starts = [e.sequence for e in whole_battle().entries if RoundStarted in map(type, e.events)]
    url = uploaded().get_absolute_url() + "exports/"
    page = client.post(url, {"form": "gif", "start": starts[2], "end": starts[1]}).text
    assert "The start must come before the end." in page
    chosen = re.findall(r'<option value="(\d+)" selected', page)
    assert chosen[:2] == [str(starts[2]), str(starts[1])]


def test_checkpoints_are_not_listed_for_a_judge(client, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        game = uploaded(data=write_game(by_checkpoints().entries))
    page = client.get(game.get_absolute_url() + "check/").text
    for_a_judge, checkpoints = page.split("for a judge")[1].split('id="checkpoints"')
    assert for_a_judge.count("<li") == 1, "only the result, which was entered by hand"
    assert "3 checkpoints took the table as it stood" in checkpoints
