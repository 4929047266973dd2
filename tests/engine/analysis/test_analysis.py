from typing import NamedTuple

import pytest

from runewars_core.engine import events as ev
from runewars_core.engine.analysis import TurningPoint, UnitWounds, analyse
from runewars_core.engine.analysis.attacks import attack_reports, wounds_left
from runewars_core.engine.history import log
from runewars_core.engine.rules.score import totals
from tests.engine.present.sample_games import by_checkpoints, introductory, meddled_with, standard


class Entry(NamedTuple):
    sequence: int
    events: tuple


def reports(board, table):
    return attack_reports(board, [Entry(1, tuple(table.events))])


@pytest.mark.rule("EX-8")
def test_the_odds_of_the_booklets_cavalry_attack(table):
    """Two red dice and a blue one average 2 hits, and the modifier adds one; threat is 2."""
    cavalry = table.daqan("oathsworn-cavalry", 2, 1)
    table.waiqar("reanimate-archers", 3, 2, facing=cavalry)
    board = table.board
    table.reveal(cavalry, "melee", modifier="hit")
    table.roll("morale", "hit morale", "blank")
    (attack,) = reports(board, table)
    assert (attack.mean, attack.rolled, attack.luck) == (6, 4, -2)
    assert attack.chances[:3] == (0, 0, 3 / 8 * 3 / 8 * 4 / 8)
    assert attack.left_out == ("Oathsworn Cavalry",)


def test_ranks_give_rerolls_and_the_odds_stop_at_what_the_defender_has(table):
    reanimates = table.waiqar("reanimates", 3, 3, without=[(2, 2)])
    table.daqan("kari-wraithstalker", facing=reanimates, wounds=3)
    board = table.board
    table.reveal(reanimates, "melee")
    table.roll("hit hit", "hit hit")
    table.pick()
    (attack,) = reports(board, table)
    assert (attack.terms.rerolls, attack.terms.partial_rank) == (1, True)
    assert (len(attack.chances), attack.rolled) == (2, 1)


@pytest.mark.parametrize("game", [introductory, standard])
def test_with_nothing_left_out_the_dice_gave_what_was_dealt(game):
    attacks = analyse(game().entries).attacks
    totalled = [e for entry in game().entries for e in entry.events if type(e) is ev.DamageTotalled]
    assert len(totalled) >= len(attacks) > 5
    assert all(sum(attack.chances) == pytest.approx(1) for attack in attacks)
    plain = [attack for attack in attacks if not attack.left_out]
    assert [attack.rolled for attack in plain] == [attack.dealt for attack in plain]


def test_a_destroyed_unit_took_at_least_all_its_wounds():
    game = introductory()
    start, damage = log.opening(game.entries), analyse(game.entries).damage
    lost = [row for row in damage if game.board.units[row.unit].destroyed]
    assert lost
    assert all(row.taken >= wounds_left(start, start.units[row.unit]) for row in lost)
    assert 0 < sum(row.dealt for row in damage) <= sum(row.taken for row in damage)


def test_turning_points_are_where_the_lead_moved():
    game = standard()
    leads = [a - b for a, b in map(totals, log.boards(game.entries))]
    points = analyse(game.entries).turning_points
    assert len(points) == 3
    assert [p.entry for p in points] == sorted(p.entry for p in points)
    assert all(leads[p.entry - 1] != leads[p.entry - 2] for p in points)


def test_a_game_of_checkpoints_has_losses_and_no_odds():
    analysis = analyse(by_checkpoints().entries)
    assert (analysis.attacks, analysis.luck) == ((), (0, 0))
    assert analysis.damage[0] == UnitWounds("a1", dealt=0, taken=4)
    assert analysis.turning_points == (TurningPoint(entry=3, round=1, seat=1, swing=1, unit=""),)


def test_what_was_undone_does_not_count():
    entries = meddled_with(1).entries
    standing = {entry.sequence for entry in log.not_undone(entries)}
    assert len(standing) < len(entries)
    assert {attack.last for attack in analyse(entries).attacks} <= standing
