"""A game that the first release left at a question can be played on, whatever has changed."""

import pytest

from runewars_core.engine import events as ev
from tests.engine.table import TRAY


def under_rules_2(table, *order):
    table.set(rules=2)
    table.reveal(*order).set(rules=3)


def test_a_shot_whose_every_target_is_now_hidden_is_cancelled(table):
    kari = table.daqan("kari-wraithstalker")
    piece = table.terrain(900, 400, size=(500, 40), capacity=1, exposed=1)
    table.daqan("rune-golems", at=(900, 430, 90), inside=piece)
    for x in (850, 950):
        table.waiqar("rune-golems", at=(x, 600, 270))
    under_rules_2(table, kari, "ranged")
    assert (table.asking, table.options) == ("target", ["no"])
    assert table.decline().happened(ev.ActionCancelled)[-1].action == "ranged"


@pytest.mark.rule("TER-12")
def test_a_unit_whose_only_way_out_is_now_barred_stays_in_its_terrain(table):
    """The piece is one tray from the table's edge, and walled in on its other sides."""
    piece = table.terrain(900, TRAY + 30, size=(60, 60), capacity=1)
    table.terrain(900, TRAY + 80, size=(300, 20))
    for x in (850, 950):
        table.terrain(x, 65, size=(20, 130))
    golem = table.daqan("rune-golems", at=(900, 125, 90), inside=piece)
    under_rules_2(table, golem, "march", 2)
    assert (table.asking, table.decision.form) == ("leave-terrain", "choice")
    table.decline()
    assert (table.asking, golem.terrain) == (None, piece)
