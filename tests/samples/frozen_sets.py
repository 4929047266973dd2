"""The frozen sets: one folder for each version."""

import gzip
import json
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parent
SETS = sorted(path.parent for path in SAMPLES.glob("*/known.json"))
every_set = pytest.mark.parametrize("frozen", SETS, ids=lambda folder: folder.name)


def content(path):
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def document(path):
    return json.loads(content(path))
