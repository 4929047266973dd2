"""The frozen sets: one folder for each version."""

import gzip
import json
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parent
SETS = sorted(path.parent for path in SAMPLES.glob("*/known.json"))


def each_of(sets):
    return pytest.mark.parametrize("frozen", sets, ids=[folder.name for folder in sets])


def holding(name):
    return [folder for folder in SETS if (folder / name).exists()]


every_set = each_of(SETS)


def content(path):
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def document(path):
    return json.loads(content(path))
