"""`runewars serve`, as a newcomer runs it."""

import signal
import socket

import httpx
import pytest
from click.testing import CliRunner

from frontend.cli import cli


@pytest.mark.smoke
def test_first_start_prints_a_link_that_signs_the_owner_in_once(serve):
    site = serve()
    link = site.sign_in_link
    assert link.startswith("http://127.0.0.1:")
    with httpx.Client(base_url=site.url, trust_env=False, timeout=60) as client:
        client.get(link)
        form = {"csrfmiddlewaretoken": client.cookies["csrftoken"], "password": "oathsworn-77"}
        assert client.post(link, data=form).status_code == 302
        assert client.get(link).status_code == 404
        assert client.get("/", headers={"Host": "elsewhere.test"}).status_code == 400

        site.kill()
        site.start()
        assert client.get("/api/v1/me/").json()["is_owner"]
        assert client.get("/readyz").json() == {"status": "ok", "database": "ok"}
    assert site.output.splitlines() == [
        f"Runewars is at {site.url}  (Ctrl+C stops it)",
        f"Its data is in {site.data}",
    ]


def test_lan_prints_a_qr_code_and_answers_to_any_name(serve, tmp_path):
    site = serve("--lan", "--host", "127.0.0.1", "--autosave", tmp_path / "stick")
    assert f"Phones on this network open {site.url}" in site.output
    assert "█" in site.output
    assert f"Events are saved to {tmp_path / 'stick'}" in site.output
    page = httpx.get(site.url, headers={"Host": "laptop.test"}, trust_env=False, timeout=60)
    assert page.status_code == 200


def test_ctrl_c_stops_it_quietly_with_a_viewer_connected(serve):
    site = serve()
    with httpx.stream("GET", f"{site.url}/live/?channel=a", trust_env=False, timeout=60) as stream:
        site.process.send_signal(signal.SIGINT)
        assert b"hello" in stream.read()
    assert site.finish() == 0
    assert "Traceback" not in site.output


def test_a_port_in_use_gets_one_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(cli, ["serve", "--port", str(port)])
    assert result.exit_code == 2
    assert result.stderr == f"Port {port} is in use. Choose another with --port.\n"


def test_a_damaged_database_gets_one_message(runewars, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/secret-key").write_text("k" * 50)
    (tmp_path / "data/runewars.sqlite3").write_text("not a database, though it is long enough" * 9)
    process = runewars("sign-in-link")
    assert process.finish() == 2
    assert process.output.endswith("could not be used: file is not a database\n")
    assert process.output.count("\n") == 1
