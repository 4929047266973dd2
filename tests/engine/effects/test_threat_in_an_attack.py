"""Threat is counted when hits are spent, whatever the units lose on the way there (ATK-8)."""

import pytest

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.catalogue.model import Modifier
from tests.engine.effects.card_trial import CardTrial


def down_to(f, unit, figures):
    return f.play(cmd.Adjust((cmd.SetFigures(unit.id, figures),)), None)


def test_berserkers_who_lose_a_tray_for_lethal_lose_its_threat():
    """A 2 x 1 with one figure in its second tray: 1 hit at threat 1, and Lethal 1."""
    f = CardTrial("berserkers")
    down_to(f, f.me, 5).melee("hit", "wound-for-lethal")
    assert (f.me.trays, f.total.threat, f.total.damage) == (1, 1, 2)


def test_a_column_that_loses_a_rank_loses_its_threat():
    f = CardTrial("berserkers", size=(2, 3), upgrades=["column-tactics"])
    down_to(f, f.me, 17).melee("hit", "fight-in-column", "wound-for-lethal")
    assert (f.me.ranks, f.total.threat) == (2, 2)


def test_a_column_keeps_its_threat_when_only_the_enemy_loses_a_tray():
    f = CardTrial("flesh-rippers", size=(2, 3), upgrades=["column-tactics"])
    f.melee("hit surge surge surge surge", "fight-in-column", "surges-for-damage")
    assert (f.happened(ev.DamageDealt)[0].damage, f.total.threat) == (4, 3)


@pytest.mark.rule("ATK-5")
def test_an_attacker_that_loses_a_rank_before_rolling_loses_its_reroll():
    f = CardTrial("spearmen", size=(2, 2))
    f.reveal(f.me, "melee")
    down_to(f, f.me, 8).roll("blank", "blank")
    assert (f.asking, f.rerolled) == (None, [])


@pytest.mark.rule("D13")
def test_an_attack_goes_on_when_its_surges_part_the_units():
    """The Flesh Rippers' surges take the only tray that they touch."""
    f = CardTrial("flesh-rippers", foe={"size": (2, 1), "slide": 1})
    f.reveal(f.me, "melee", modifier=Modifier("enhance", "blue", icons=("hit", *["surge"] * 4)))
    f.until("spend-surges").use("flesh-rippers").until("assign-damage")
    f.choose(tray=(0, 0))
    assert not f.me.engaged
    assert f.go().total.threat == 2


@pytest.mark.rule("MOD-3", "D12")
def test_a_hit_modifier_counts_in_only_the_first_of_lord_hawthornes_attacks():
    f = CardTrial("lord-hawthorne")
    f.enemy(gap=0, edge="rear", size=(1, 1))
    f.melee("hit", f.foe, "attack-again")
    assert [total.hits for total in f.happened(ev.DamageTotalled)] == [1, 0]
