"""Organizers bring Windows and macOS, where no test runs. These hold what can be held from Linux.

mypy, which is set to Windows, finds the modules and functions that it lacks.
"""

import ast
import re
import subprocess
import sys

import httpx
import pytest
from django.core.files.storage import default_storage
from django.db import connection

from frontend.translations import PACKAGES
from replays.workers import delete_files
from tests.fixtures.prerequisites import ROOT, wait_until

SOURCES = [ROOT / "run", *(path for name in PACKAGES for path in (ROOT / name).rglob("*.py"))]
BANNED = {
    "rename": "fails over an existing file; use `replace`",
    "chmod": "sets only the read-only flag",
    "symlink": "needs a privilege",
    "symlink_to": "needs a privilege",
    "NamedTemporaryFile": "cannot be opened again while it is open",
    "add_signal_handler": "is not in Windows' event loop",
    "add_reader": "is not in Windows' event loop",
    "SO_REUSEADDR": "lets a second server take a port that is in use",
    "mimetypes": "reads the registry, where .js can be text/plain",
    "uvloop": "is not built for Windows",
    "multiprocessing": "does not fork there",
}
ENCODING_PLACE = {"read_text": 0, "write_text": 1}


def hazards(source):
    for node in ast.walk(ast.parse(source)):
        for name in (getattr(node, part, None) for part in ("attr", "id", "name", "module")):
            if name in BANNED:
                yield f"line {node.lineno}: {name} {BANNED[name]}"
        if isinstance(node, ast.Constant) and re.search(r"%-[dmHIj]\b", str(node.value)):
            yield f"line {node.lineno}: strftime has no %- on Windows"
        if isinstance(node, ast.keyword) and node.arg == "dir":
            yield f"line {node.lineno}: tempfile tries for ever in a folder that is not writable"
        if isinstance(node, ast.Call) and _opens_text_in_the_locale(node):
            yield f"line {node.lineno}: no encoding, and Windows' default is not UTF-8"


def _opens_text_in_the_locale(call):
    if any(keyword.arg == "encoding" for keyword in call.keywords):
        return False
    method = getattr(call.func, "attr", None)
    if method in ENCODING_PLACE:
        return len(call.args) <= ENCODING_PLACE[method]
    if method == "fdopen" or getattr(call.func, "id", None) == "open":
        mode = call.args[1:2]
    elif method == "open" and not re.search("storage|archive|Image|av", ast.unparse(call.func)):
        mode = call.args[:1]
    else:
        return False
    mode += [keyword.value for keyword in call.keywords if keyword.arg == "mode"]
    return not mode or (isinstance(mode[0], ast.Constant) and "b" not in mode[0].value)


@pytest.mark.slow
def test_the_source_has_no_known_hazard():
    found = {path: list(hazards(path.read_text(encoding="utf-8"))) for path in SOURCES}
    assert len(found) > 100
    assert {path: said for path, said in found.items() if said} == {}


@pytest.mark.parametrize(
    "line",
    [
        "path.read_text()",
        "path.write_text(text)",
        "path.open('w')",
        "open(name)",
        "draft.rename(path)",
        "import mimetypes",
        "mkstemp(dir=folder)",
        "f'{day:%-d %B}'",
    ],
)
def test_a_planted_hazard_is_found(line):
    assert len(list(hazards(line))) == 1


def test_every_file_can_be_checked_out():
    listed = subprocess.run(["git", "ls-files", "-sz"], cwd=ROOT, capture_output=True, check=False)
    if listed.returncode:
        pytest.skip("needs a git checkout")
    files = [line.split("\t") for line in listed.stdout.decode().split("\0") if line]
    assert [name for facts, name in files if facts.startswith("120000")] == []  # links
    names = [name.lower() for _facts, name in files]
    assert len(set(names)) == len(names)
    forbidden = r'[<>:"\\|?*]|[ .](/|$)|(^|/)(con|prn|aux|nul|com\d|lpt\d)([./]|$)'
    assert [name for name in names if re.search(forbidden, name)] == []


@pytest.fixture
def _without_uvloop(monkeypatch):
    monkeypatch.setitem(sys.modules, "uvloop", None)


@pytest.mark.usefixtures("_without_uvloop")
def test_the_site_listens_again_after_the_event_loop_closes_its_port(live_site):
    """As Windows' loop does when a connection is lost while it is being accepted."""
    server = live_site._server
    ((_address, listener),) = server._listening.items()
    loop = server.servers[0].get_loop()
    loop.call_soon_threadsafe(lambda: (loop.remove_reader(listener), listener.close()))
    wait_until(lambda: listener.fileno() == -1, "the port to close")

    def answers():
        try:
            return httpx.get(live_site + "/healthz", trust_env=False).is_success
        except httpx.TransportError:
            return False

    assert wait_until(answers, "the port to open again", seconds=20)


def test_a_file_that_is_open_elsewhere_does_not_stop_the_clearing(db, monkeypatch):
    deleted = []

    def delete(name):
        if name == "open.gif":
            raise PermissionError(13, "The file is being used by another process")
        deleted.append(name)

    monkeypatch.setattr(default_storage, "delete", delete)
    delete_files(["open.gif", "closed.gif"])
    assert deleted == ["closed.gif"]


def test_sqlite_flushes_the_drive_on_macos(db):
    if connection.vendor != "sqlite":
        pytest.skip("for SQLite")
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
