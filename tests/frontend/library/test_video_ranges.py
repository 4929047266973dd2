"""A rendered file, a part at a time."""

import pytest
from django.test import Client

from replays import workers
from tests.replays.stored_games import uploaded

VIDEO = bytes(range(250)) * 800


@pytest.fixture(params=["{game}exports/{key}/?show", "/api/v1{game}renders/{key}/file/"])
def video(request, client, user, monkeypatch):
    monkeypatch.setattr("replays.rendering.pictures.mp4", lambda *_, **__: VIDEO)
    game = uploaded(user, visibility="private")
    client.force_login(user)
    client.post(game.get_absolute_url() + "exports/", {"form": "mp4", "start": 1, "end": 2})
    job = game.jobs.get(requested=True)
    workers.render_game(job.pk)
    return request.param.format(game=game.get_absolute_url(), key=job.content_key)


def test_each_range_gets_what_rfc_9110_says(client, video):
    def get(wanted, **more):
        headers = {"Range": wanted, "Accept-Encoding": "gzip", **more}
        return client.get(video, headers=headers)

    for wanted, (first, last) in {
        "0-1": (0, 1),  # Safari's first question
        "0-": (0, 199_999),
        "7-131079": (7, 131_079),
        "199999-900000": (199_999, 199_999),
        "-10": (199_990, 199_999),
        "-900000": (0, 199_999),
    }.items():
        part = get(f"bytes={wanted}")
        assert (part.status_code, part["Content-Type"]) == (206, "video/mp4")
        assert part["Content-Range"] == f"bytes {first}-{last}/200000"
        assert int(part["Content-Length"]) == last - first + 1
        assert part.getvalue() == VIDEO[first : last + 1]
        assert part["Cache-Control"] == "private, no-cache"
    for beyond in map(get, ("bytes=200000-", "bytes=-0")):
        assert (beyond.status_code, beyond["Content-Range"]) == (416, "bytes */200000")
    for whole in map(get, ("", "bytes=5-2", "bytes=0-1,4-5", "bytes=-", "bytes=" + "9" * 5000)):
        assert (whole.status_code, whole["Accept-Ranges"]) == (200, "bytes")
        assert whole.getvalue() == VIDEO
    assert get("bytes=0-1", **{"If-Range": whole["ETag"]}).getvalue() == VIDEO[:2]
    assert get("bytes=0-1", **{"If-Range": '"another"'}).getvalue() == VIDEO
    assert get("", **{"If-None-Match": whole["ETag"]}).status_code == 304

    for headers in ({"Range": "bytes=0-1"}, {"If-None-Match": whole["ETag"]}):
        assert Client().get(video, headers=headers).status_code == 404
