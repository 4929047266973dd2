"""Release 0.1.0 as a peer: its source, taken from this checkout's history."""

import os
import subprocess
import sys
import tarfile
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[2]
COMMIT = "6238f38"


@contextmanager
def released_source():
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, check=True, capture_output=True)
    with TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder)
        yield Path(folder)


def run_with(source, script, *arguments):
    """What a script prints when it imports the product from that folder."""
    command = [sys.executable, "-P", script, *map(str, arguments)]
    environment = {**os.environ, "PYTHONPATH": str(source)}
    return subprocess.check_output(command, env=environment, text=True)
