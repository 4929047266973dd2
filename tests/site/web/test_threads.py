"""What passes between the server and Django's threads. This module is also its URLs."""

import io
import socket
import threading
from contextlib import ExitStack
from random import Random

import httpx
import pytest
from django.http import FileResponse, HttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from runewars_core.site.web.threads import PART_BYTES

closed = threading.Event()


class Download(io.BytesIO):
    def close(self):
        closed.set()


@csrf_exempt
def echo(request):
    response = FileResponse(Download(request.body))
    response.set_cookie("first", "1")
    response.set_cookie("second", "2")
    return response


urlpatterns = [
    path("echo/", echo),
    path("film/", lambda _: FileResponse(Download(bytes(20 * PART_BYTES)))),
    path("made/", lambda _: HttpResponse("Año", status=201)),
]
pytestmark = pytest.mark.urls(__name__)


@pytest.mark.parametrize("size", [0, 10, PART_BYTES, 3 * PART_BYTES + 1])
@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_of_any_size_goes_in_and_comes_out_whole(live_site, size, chunked):
    sent = Random(1).randbytes(size)
    closed.clear()
    content = iter([sent[:5], sent[5:]]) if chunked else sent
    answer = httpx.post(f"{live_site}/echo/", content=content, trust_env=False, timeout=60)
    assert answer.content == sent
    assert dict(answer.cookies) == {"first": "1", "second": "2"}
    assert closed.wait(60)


def test_phones_that_stop_downloading_do_not_freeze_the_site(live_site, settings):
    closed.clear()
    with ExitStack() as phones:
        for _ in range(settings.WEB_THREADS + 2):
            phone = phones.enter_context(
                socket.create_connection(("127.0.0.1", live_site.port), 40)
            )
            phone.sendall(b"GET /film/ HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert phone.recv(12) == b"HTTP/1.1 200"
        assert httpx.get(f"{live_site}/made/", trust_env=False, timeout=40).status_code == 201
        assert not closed.is_set()
    assert closed.wait(60)


def test_head_has_the_status_and_length_and_no_body(live_site):
    with httpx.Client(base_url=live_site.url, trust_env=False) as client:
        head, get = client.head("/made/"), client.get("/made/")
    assert (head.status_code, head.headers["content-length"], head.content) == (201, "4", b"")
    assert (get.status_code, get.text) == (201, "Año")
