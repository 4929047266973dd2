"""Two units for trying one card, and `plays`, which checks that a test tries all of that card.

Unless a test says otherwise, an upgrade is held by two trays of Reanimates (threat 2, two red
dice), the enemy is six trays of them (defense 1, threat 3), one stable rune shows, and dice come
up blank: a test hands an attack its icons through the modifier. A range band is 100 mm.
"""

from collections import Counter
from functools import partial

import pytest

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.catalogue.model import Modifier
from runewars_core.engine.rules.abilities import stats, windows
from runewars_core.engine.rules.abilities.windows import Window
from runewars_core.engine.rules.frames import Referee
from tests.engine.effects.completed_cards import supplied
from tests.engine.table import Standing, Table

TESTED = set()
ARCHERS = "reanimate-archers"  # a red and a blue die at range


class CardTrial(Table):
    def __init__(self, card, unit="reanimates", size=None, gap=0, foe=(), runes=(1, 0, 0), **own):
        super().__init__(catalogue=supplied())
        cards, foe = self.board.catalogue, dict(foe)
        self.card, self.offered = card, set()
        self.runes(*runes)
        own = {name: value for name, value in own.items() if value != 0}
        held = [card] * (card in cards.upgrades) + own.pop("upgrades", [])
        unit = card if card in cards.units else unit
        size = size or ((1, 1) if cards.units[unit].figures_per_tray == 1 else (2, 1))
        self.me = self.daqan(unit, *size, at=own.pop("at", (900, 200, 90)), upgrades=held, **own)
        if card in cards.conditions:
            self.change(self.me, conditions=(card,))
        enemy = (foe.pop("card", "reanimates"), *foe.pop("size", (3, 2)))
        place = {"facing": self.me, "gap": gap} if self.me.pose and "at" not in foe else {}
        self.foe = self.waiqar(*enemy, **place, **foe)

    def ally(self, gap=50, card="reanimates", size=(2, 1), **more):
        """Beside this unit, on its left."""
        x = self.me.pose.x - (self.me.width + size[0]) * 63.5 / 2 - gap
        return self.daqan(card, *size, at=(x, self.me.pose.y, 90), **more)

    def enemy(self, gap=50, edge="right", card="reanimates", size=(1, 2), **more):
        return self.waiqar(card, *size, facing=self.me, edge=edge, gap=gap, **more)

    def go(self, *wants):
        """Play on, giving each answer at the first decision that offers it.

        An answer is an option's id or detail, a unit, a tuple of picks or a list of what is rolled.
        """
        wants = list(wants)
        while self.asking or (self.stack and getattr(self.stack[-1], "tokens", ())):  # a recast
            decision = self.decision
            self.offered |= {option.detail for option in decision.options}
            if wants and self._answer(decision, wants[0]):
                wants.pop(0)
            else:
                self.answer_plainly()
        assert not wants, f"never offered: {wants[0]}"
        return self

    def _answer(self, decision, want):
        if isinstance(want, list):
            return decision.chance and self.draw(*want)
        if isinstance(want, tuple):
            return decision.form == "many" and self.pick(*want)
        if isinstance(want, Standing):
            found = [o for o in decision.options if o.unit == want.id and o.id == want.id]
        else:
            found = [o for o in decision.options if want in (o.id, o.detail)]
        return found and decision.form != "many" and self.choose(found[0].id)

    def strike(self, unit, kind, icons, *wants):
        modifier = Modifier("enhance", "blue", icons=tuple(icons.split())) if icons else None
        return self.reveal(unit, kind, modifier=modifier).go(*wants)

    def melee(self, icons="", *wants):
        return self.strike(self.me, "melee", icons, *wants)

    def shoot(self, icons="", *wants):
        return self.strike(self.me, "ranged", icons, *wants)

    def defend(self, icons="", *wants):
        return self.strike(self.foe, "melee", icons, *wants)

    def skill(self, *wants):
        return self.reveal(self.me, "skill").go(*wants)

    def act(self, action, speed=0, *wants, modifier=None, unit=None, change=0):
        return self.reveal(unit or self.me, action, speed, modifier, change=change).go(*wants)

    def idle(self, *wants, unit=None):
        """An activation whose own action does nothing."""
        return self.act("march", 0, *wants, unit=unit)

    def at(self, moment, *wants):
        return self.run(Window(moment)).go(*wants)

    def wipe_out(self, unit):
        return self.play(cmd.Adjust((cmd.Wound(unit.id, 99),)), None).go()

    @property
    def referee(self):
        return Referee(self.board)

    @property
    def total(self):
        return self.happened(ev.DamageTotalled)[-1]

    @property
    def dice(self):
        """Of the last attack, by colour."""
        return dict(Counter(die.colour for die in self.happened(ev.DiceRolled)[-1].dice))

    @property
    def rerolled(self):
        return [event.rerolled for event in self.happened(ev.DiceRolled) if event.rerolled]

    @property
    def attacks(self):
        return [(e.attack.attacker, e.attack.defender) for e in self.happened(ev.AttackDeclared)]

    @property
    def state_of_card(self):
        return self.me.state_of(self.card)

    @property
    def counters(self):
        return self.me.now.upgrade(self.card).counters

    def moves(self, unit=None):
        return [e.how for e in self.happened(ev.UnitMoved) if e.unit == (unit or self.me).id]

    def advance(self):
        """How far this unit has gone from its start, to its right and ahead."""
        return round(self.me.pose.x - 900, 1), round(self.me.pose.y - 200, 1)


def plays(*cards):
    """Run the test for each card, handing it a `CardTrial` maker.

    It fails unless each ability of the card took effect, and each that has conditions was also
    tried without them.
    """
    TESTED.update(cards)

    def decorate(check):
        @pytest.mark.parametrize("card", cards)
        def test(card, monkeypatch):
            fields, outcomes, applies = [], set(), stats.applies

            def watched(board, ability, use):
                held = applies(board, ability, use)
                outcomes.add((use.card, ability.id, held))
                return held

            def field(card, *args, **more):
                fields.append(CardTrial(card, *args, **more))
                return fields[-1]

            monkeypatch.setattr(stats, "applies", watched)
            monkeypatch.setattr(windows, "applies", watched)
            check(partial(field, card))
            used = {(e.card, e.ability) for f in fields for e in f.happened(ev.AbilityUsed)}
            for ability in fields[0].board.setup.cards[card].abilities:
                standing = ability.when == "always" and (card, ability.id, True) in outcomes
                assert standing or (card, ability.id) in used, f"{ability.id} was never used"
                unmet = (card, ability.id, False) in outcomes
                assert unmet or not ability.given, (
                    f"{ability.id} was never tried without its condition"
                )

        test.__doc__ = check.__doc__
        return test

    return decorate
