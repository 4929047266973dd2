"""Checks of the abilities that several cards share."""

from runewars_core.engine.catalogue.model import Modifier


def surges_inspire(field):
    assert field().melee("surge " * 4, *["surge-for-inspiration"] * 2).me.inspiration == 2
    assert "surge-for-inspiration" not in field().melee("surge").offered


def surges_hit(field):
    assert field().melee("surge " * 4, *["surge-for-hit"] * 2).total.hits == 2
    assert "surge-for-hit" not in field().melee("surge").offered


def once(field, ability, surges, *, kind="melee", **layout):
    """Buy a unique surge ability with enough surges for two."""
    f = field(**layout)
    f.reveal(f.me, f.order(kind, modifier=_enhance(2 * surges))).until("spend-surges")
    f.use(f.card, ability).go()
    assert ability not in f.offered
    return f


def _enhance(surges):
    return Modifier("enhance", "blue", icons=("surge",) * surges)


def swaps_for_white(field):
    assert field().melee("", "swap-die").dice == {"red": 1, "white": 1}
    assert field().melee().dice == {"red": 2}
