"""Armies: reading, pricing and checking lists."""

from runewars_core.engine.armies.assessment import Assessment, assess
from runewars_core.engine.armies.generation import random_army
from runewars_core.engine.armies.legality import check_army
from runewars_core.engine.armies.list_formats import write_json, write_text
from runewars_core.engine.armies.model import Army, ArmyUnit, Problem, Reading
from runewars_core.engine.armies.pricing import army_points, configuration_of, unit_points
from runewars_core.engine.armies.reading import MAX_BYTES, MAX_CHARACTERS, read_list, read_list_file

__all__ = [
    "MAX_BYTES",
    "MAX_CHARACTERS",
    "Army",
    "ArmyUnit",
    "Assessment",
    "Problem",
    "Reading",
    "army_points",
    "assess",
    "check_army",
    "configuration_of",
    "random_army",
    "read_list",
    "read_list_file",
    "unit_points",
    "write_json",
    "write_text",
]
