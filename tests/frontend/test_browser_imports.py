"""Biome finds cycles among what runs. This also counts imports of types, and whole folders."""

import re
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter

import pytest

from frontend.site.assets import FRONTEND

STATIC = FRONTEND / "static"


def sibling_imports(root):
    """Each import as an edge between the two files or folders where the paths part."""
    graph = defaultdict(set)
    for module in root.rglob("*.js"):
        for relative in re.findall(r'"(\.\.?/[\w./-]+\.js)"', module.read_text("utf-8")):
            imported = (module.parent / relative).resolve()
            assert imported.is_file(), f"{module} imports {relative}"
            source = [p for p in (module, *module.parents) if not imported.is_relative_to(p)][-1]
            target = [p for p in (imported, *imported.parents) if not module.is_relative_to(p)][-1]
            graph[source].add(target)
    return graph


def test_the_browsers_modules_and_folders_have_no_cycle():
    graph = sibling_imports(STATIC)

    assert STATIC / "board" in graph[STATIC / "play"]
    TopologicalSorter(graph).prepare()


def test_folders_that_import_each_other_are_a_cycle_though_no_file_is_in_one(tmp_path):
    for folder, other in ("a", "b"), ("b", "a"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "leaf.js").touch()
        (tmp_path / folder / "top.js").write_text(f'/** @import {{T}} from "../{other}/leaf.js" */')

    with pytest.raises(CycleError):
        TopologicalSorter(sibling_imports(tmp_path)).prepare()
