"""What must hold across every app."""

import re
import subprocess
import sys
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from django.core.management import call_command

from frontend.cli import COMMANDS, cli
from frontend.cli.listening import network_addresses
from frontend.site.navigation import SECTIONS
from tests.fixtures.prerequisites import ROOT


@pytest.mark.django_db
def test_the_migrations_match_the_models():
    call_command("makemigrations", "--check", "--dry-run")


@pytest.mark.slow
def test_the_api_schema_is_valid_and_nothing_in_it_is_guessed(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "schema.yaml")


def test_the_schema_gives_every_operation_the_error_format_and_every_write_a_retry_key(client):
    schema = client.get("/api/v1/schema/", headers={"Accept": "application/json"}).json()
    assert "/api/v1/me/" in schema["paths"]
    for operations in schema["paths"].values():
        for method, operation in operations.items():
            assert "4XX" in operation["responses"]
            names = [parameter["name"] for parameter in operation.get("parameters", ())]
            assert method == "get" or names.count("Idempotency-Key") == 1


@pytest.mark.parametrize("url", [url for _, url in SECTIONS])
def test_each_section_of_the_masthead_exists(client, user, url):
    client.force_login(user)
    assert client.get(url).status_code == 200


@pytest.mark.django_db
def test_pages_forbid_inline_code_framing_and_referrers(client):
    headers = client.get("/").headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "same-origin"


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help(name):
    result = CliRunner().invoke(cli, [name, "--help"])
    assert result.exit_code == 0
    assert "help" in result.output


def test_the_version_is_known_without_being_installed():
    assert re.search(r"version \d+\.\d+", CliRunner().invoke(cli, ["--version"]).output)


def test_commands_that_need_no_database_do_not_load_django():
    names = ["army", "cards", "odds", "pair", "replay", "simulate", "standings", "verify"]
    imports = "; ".join(f"import frontend.cli.{name}" for name in names)
    code = f"{imports}; import sys; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0


def test_the_lan_address_is_the_wifi_before_a_bridge_or_a_dead_port(monkeypatch):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=address)])
        for name, address in [
            ("lo", "127.0.0.1"),
            ("docker0", "172.17.0.1"),
            ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
            ("eth0", "169.254.7.7"),
            ("wlan0", ("fe80::1", 0, 0)),
            ("wlan0", "10.0.0.5"),
        ]
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert network_addresses() == ["10.0.0.5", "169.254.7.7", "192.168.56.1", "172.17.0.1"]


def test_lock_files_name_no_registry():
    for lock in ROOT.glob("deploy/requirements*.txt"):
        assert not re.search(r"https?://", lock.read_text())
    assert '"resolved"' not in (ROOT / "package-lock.json").read_text()
