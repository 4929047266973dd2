import gzip

import httpx
import pytest


@pytest.mark.parametrize("path", ["/", "/accounts/", "/api/v1/cards/"])
def test_pages_and_json_are_compressed(client, user, path):
    client.force_login(user)
    size = len(client.get(path).content)
    packed = client.get(path, headers={"Accept-Encoding": "gzip"})
    assert len(gzip.decompress(packed.content)) == size > len(packed.content)
    assert "Accept-Encoding" in packed["Vary"]


def test_another_site_learns_nothing_from_the_size_of_a_visitors_page(client, user):
    def get(site):
        return client.get("/", headers={"Accept-Encoding": "gzip", "Sec-Fetch-Site": site})

    assert get("cross-site")["Content-Encoding"] == "gzip", "with no cookie there is no secret"
    client.force_login(user)
    assert "Content-Encoding" not in get("cross-site")
    assert "Content-Encoding" not in get("same-site")
    assert len({len(get("same-origin").content) for _ in range(6)}) > 1


def test_the_live_stream_is_not_held_back(live_site):
    with httpx.stream("GET", live_site + "/live/?channel=news", trust_env=False) as stream:
        assert "Content-Encoding" not in stream.headers
        assert "event: hello" in stream.iter_lines()
