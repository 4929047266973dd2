import io
import json
import zipfile

import pytest
from click.testing import CliRunner

from frontend.cli import cli
from tests.frontend.standings.parsed_page import Document
from tests.tournaments.event_day import small_event
from tests.tournaments.publishing.published_events import full_day


@pytest.fixture
def publish(tmp_path):
    def run(slug, *options):
        return CliRunner().invoke(cli, ["publish", slug, "--out", str(tmp_path), *options])

    return run


@pytest.mark.slow
def test_every_link_leads_to_a_file_and_the_button_gives_the_same_files(
    publish, tmp_path, user, client
):
    day = full_day(user)
    files = json.loads(publish(day.event.slug, "--json").stdout)["files"]
    links = {
        link.partition("#")[0]
        for page in tmp_path.glob("*.html")
        for link in Document(page.read_bytes()).links
    }
    assert links == set(files)
    client.force_login(user)
    download = client.get(f"/events/{day.event.slug}/publishing/site.zip")
    assert zipfile.ZipFile(io.BytesIO(download.content)).namelist() == [
        f"test-open/{name}" for name in files
    ]


def test_publishing_again_removes_what_is_no_longer_public_and_nothing_else(
    publish, tmp_path, user
):
    day = small_event(user)
    (tmp_path / "CNAME").write_text("mine")
    publish(day.event.slug)
    assert (tmp_path / "rounds-1.html").exists()
    day.do.update_event(changes={"pairings_public": False})
    assert publish(day.event.slug, "--language", "es").exit_code == 0
    assert not (tmp_path / "rounds-1.html").exists()
    assert (tmp_path / "CNAME").read_text() == "mine"
    assert 'lang="es"' in (tmp_path / "index.html").read_text("utf-8")


def test_someone_elses_file_is_never_overwritten(publish, tmp_path, user):
    (tmp_path / "style.css").write_text("mine")
    result = publish(small_event(user).event.slug)
    assert (result.exit_code, [path.name for path in tmp_path.iterdir()]) == (2, ["style.css"])
    assert "would be overwritten" in result.stderr


def test_an_unknown_event_names_the_known_ones(publish, user):
    small_event(user, rounds=0)
    result = publish("nothing")
    assert result.exit_code == 2
    assert "The latest are: test-open." in result.stderr
