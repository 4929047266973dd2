import secrets
import sys

import pytest

from runewars_core.engine.errors import Unreadable
from runewars_core.site import environment
from runewars_core.site.production import refuse_unsafe_settings
from runewars_core.site.web.absolute_urls import absolute_url


@pytest.fixture
def production(settings, monkeypatch):
    monkeypatch.setenv("RUNEWARS_SECRET_KEY", secrets.token_urlsafe(48))
    settings.PRODUCTION, settings.PROXY_COUNT = True, 1
    settings.SITE_URL = "https://runewars.test"
    settings.DATABASE_URL, settings.REDIS_URL = "postgresql:///runewars", "redis://redis.test"
    refuse_unsafe_settings()
    return settings


@pytest.mark.parametrize(
    ("setting", "value", "named"),
    [
        ("DEBUG", True, "RUNEWARS_DEBUG"),
        ("SITE_URL", "http://runewars.test", "RUNEWARS_URL"),
        ("ALLOWED_HOSTS", ["*"], "RUNEWARS_HOSTS"),
        ("PROXY_COUNT", 0, "RUNEWARS_PROXIES"),
        ("DATABASE_URL", "", "DATABASE_URL"),
        ("REDIS_URL", "", "REDIS_URL"),
        ("METRICS_TOKEN", "short", "RUNEWARS_METRICS_TOKEN"),
    ],
)
def test_production_refuses_an_unsafe_setting_by_name(production, setting, value, named):
    setattr(production, setting, value)
    with pytest.raises(Unreadable, match=named):
        refuse_unsafe_settings()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("RUNEWARS_SECRET_KEY", ""),
        ("RUNEWARS_SECRET_KEY", "a" * 60),
        ("DATABASE_URL", "postgresql://runewars:change-me@postgres/runewars"),
    ],
)
def test_production_refuses_a_guessable_secret(production, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(Unreadable, match=name):
        refuse_unsafe_settings()


@pytest.mark.parametrize(
    "read",
    [
        environment.flag,
        environment.origin,
        environment.json_object,
        lambda name: environment.number(name, 0),
    ],
)
def test_a_value_that_cannot_be_read_names_its_variable(monkeypatch, read):
    monkeypatch.setenv("RUNEWARS_EXAMPLE", "perhaps")
    with pytest.raises(Unreadable, match="RUNEWARS_EXAMPLE"):
        read("RUNEWARS_EXAMPLE")


def test_a_bad_database_address_is_not_repeated_as_it_holds_a_password():
    with pytest.raises(Unreadable) as caught:
        environment.database("postgresql://runewars:hunter2@host:port/name")
    assert "hunter2" not in str(caught.value)


def test_each_installation_makes_and_keeps_a_key_of_its_own(tmp_path_factory):
    one, two = tmp_path_factory.mktemp("one"), tmp_path_factory.mktemp("two")
    key = environment.stored_secret_key(one)
    assert len(key) >= 50
    assert key == environment.stored_secret_key(one) != environment.stored_secret_key(two)
    assert [path.name for path in one.iterdir()] == ["secret-key"]


@pytest.mark.parametrize("left", [None, b"", b"\n", b"\0" * 64, "key".encode("utf-16")])
@pytest.mark.parametrize("data", ["runewars.sqlite3", "in-use.lock"])
def test_a_lost_key_is_never_replaced_beside_existing_data(tmp_path, left, data):
    (tmp_path / data).touch()
    key = tmp_path / "secret-key"
    if left is not None:
        key.write_bytes(left)
    with pytest.raises(Unreadable, match=r"secret-key: .* missing or damaged"):
        environment.stored_secret_key(tmp_path)
    assert (key.read_bytes() if key.exists() else None) == left

    key.write_text("the letters that the message asks for\n")
    assert environment.stored_secret_key(tmp_path) == "the letters that the message asks for"


def test_an_empty_key_is_made_again_where_nothing_is_stored_yet(tmp_path):
    (tmp_path / "secret-key").touch()
    assert len(environment.stored_secret_key(tmp_path)) >= 50
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0


def test_postgresql_without_its_driver_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(Unreadable, match=r'pip install "\.\[postgresql\]"'):
        environment.database("postgresql:///runewars")


def test_a_link_made_at_localhost_carries_the_laptops_address_on_the_network(rf, settings):
    settings.LAN_URL, settings.ALLOWED_HOSTS = "http://192.0.2.7:8000", ["*"]
    assert absolute_url(rf.get("/", HTTP_HOST="localhost"), "/p/") == "http://192.0.2.7:8000/p/"
    assert absolute_url(rf.get("/", HTTP_HOST="laptop.test"), "/p/") == "http://laptop.test/p/"


def test_metrics_need_their_token_and_count_by_route(client, settings):
    assert client.get("/metrics").status_code == 404
    settings.METRICS_TOKEN = "scraper"
    assert client.get("/metrics", headers={"Authorization": "Bearer other"}).status_code == 401
    client.get("/language/es/")
    text = client.get("/metrics", headers={"Authorization": "Bearer scraper"}).text
    assert 'requests_total{method="GET",route="/language/<str:language>/",status="302"}' in text
