"""Keep the built-in cards under the current rules version, before that version is raised."""

import gzip
from pathlib import Path

import msgspec

from runewars_core.engine import cards
from runewars_core.engine.catalogue.builtin import DATA
from runewars_core.engine.rule_changes import RULES_VERSION

if __name__ == "__main__":
    path = Path(str(DATA)) / f"rules-{RULES_VERSION}.json.gz"
    path.write_bytes(gzip.compress(msgspec.json.encode(cards.builtin_catalogue()), mtime=0))
    print(path)
