"""`./run`, in a checkout that holds only empty locks and a command that echoes."""

import os
import re
import runpy
import shutil
import subprocess
import sys

import pytest

from tests.fixtures.prerequisites import ROOT, free_port

SCRIPT = runpy.run_path(str(ROOT / "run"))


def locked(name):
    return set(re.findall(r"(?m)^(\S+)==(\S+)", (ROOT / "deploy" / name).read_text()))


@pytest.mark.slow
def test_run_installs_only_what_is_needed_and_says_why_it_could_not(tmp_path):
    checkout = tmp_path / "check out"
    for folder in ("deploy", "frontend"):
        (checkout / folder).mkdir(parents=True)
    shutil.copy(ROOT / "run", checkout)
    for lock in (ROOT / "deploy").glob("requirements*.txt"):
        (checkout / "deploy" / lock.name).write_text("# one\n")
    (checkout / "frontend/cli.py").write_text(
        "import os, sys; print(os.getcwd(), *sys.argv[1:], sep='|'); sys.exit(1)"
    )
    lock = checkout / "deploy/requirements.txt"
    plain = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}

    def run(*arguments, status=1, **env):
        command = [sys.executable, checkout / "run", *arguments]
        env = {**plain, "PIP_CONFIG_FILE": os.devnull, "no_proxy": "*", **env}
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        if status == 2:
            return done.stderr.splitlines()[-1]
        return done.stdout, re.findall(r"Installing (\S+)", done.stderr)

    assert run() == (f"{tmp_path}|serve|--demo\n", ["requirements.txt"])
    assert run("army", "my list.txt") == (f"{tmp_path}|army|my list.txt\n", [])
    assert run("install", "video", status=0) == ("", ["requirements-video.txt"])
    assert run("render", "--out=game.mp4")[1] == []

    lock.write_text(f"shapely==2.2.0 --hash=sha256:{'0' * 64}\n")
    assert "no build of shapely==2.2.0 for this Python" in run(status=2, PIP_NO_INDEX="1")
    closed = {"PIP_INDEX_URL": f"http://127.0.0.1:{free_port()}/", "PIP_RETRIES": "1"}
    assert run(status=2, **closed).endswith("Check the connection and retry.")


@pytest.mark.parametrize(
    ("command", "database", "extras"),
    [
        ("", "", []),
        ("serve --lan", "", []),
        ("render game.jsonl --out game.gif", "", []),
        ("render game.jsonl --out GAME.MP4", "", ["video"]),
        ("serve", "postgresql:///runewars", ["postgresql"]),
        ("test --all", "", ["test"]),
    ],
)
def test_a_command_brings_the_extras_that_it_needs(monkeypatch, command, database, extras):
    monkeypatch.setenv("DATABASE_URL", database)
    assert SCRIPT["extras_for"](command.split()) == extras


def test_windows_on_arm_is_sent_to_the_x64_python(monkeypatch):
    monkeypatch.setattr("sysconfig.get_platform", lambda: "win-arm64")
    cause = SCRIPT["cause_of"]("ERROR: No matching distribution found for pi-heif==1.4.0")
    assert "pi-heif==1.4.0" in cause
    assert "x64 Python" in cause


def test_serving_needs_no_extra_and_the_locks_agree_on_every_version():
    serving = locked("requirements.txt")
    assert not {name for name, _ in serving} & {"av", "psycopg", "pytest", "playwright"}
    video, postgresql, test = (locked(f"requirements-{extra}.txt") for extra in SCRIPT["EXTRAS"])
    assert serving | video | postgresql == locked("requirements-server.txt")
    assert video | postgresql < test
    assert serving | test < locked("requirements-dev.txt")
