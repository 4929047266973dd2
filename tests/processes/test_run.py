"""`./run`, in a checkout that holds only an empty lock and a command that echoes."""

import shutil
import subprocess
import sys

import pytest

from tests.fixtures.prerequisites import ROOT

pytestmark = pytest.mark.slow


def test_run_installs_only_when_the_lock_has_changed_and_passes_everything_on(tmp_path):
    checkout = tmp_path / "check out"
    for folder in ("deploy", "frontend"):
        (checkout / folder).mkdir(parents=True)
    shutil.copy(ROOT / "run", checkout)
    lock = checkout / "deploy/requirements.txt"
    lock.write_text("# one\n")
    (checkout / "frontend/cli.py").write_text(
        "import os, sys; print(os.getcwd(), *sys.argv[1:], sep='|'); sys.exit(1)"
    )

    def run(*arguments):
        command = [sys.executable, checkout / "run", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == 1, done.stderr
        return done.stdout, "Installing" in done.stderr

    assert run() == (f"{tmp_path}|serve|--demo\n", True)
    assert run("army", "my list.txt") == (f"{tmp_path}|army|my list.txt\n", False)
    lock.write_text("# two\n")
    assert run("cards") == (f"{tmp_path}|cards\n", True)
