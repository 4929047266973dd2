"""Each attack's exact odds as it stood when its dice were picked up, beside what they showed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import msgspec

from runewars_core.engine import events as ev
from runewars_core.engine import odds
from runewars_core.engine.board import Board, Die
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.history import log
from runewars_core.engine.history.apply import apply
from runewars_core.engine.rulebook.names import card_name
from runewars_core.engine.rules.abilities.stats import cards_held, wound_threshold
from runewars_core.engine.rules.combat.attack import damage_total, rank_rerolls
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.text import _
from runewars_core.engine.unit import Unit
from runewars_core.engine.value import Value

MOST_DICE = 9  # beyond this the exact answer takes too long for a page; no real attack comes near
_ATTACKERS = ("attack.reroll", "attack.modify", "attack.surge", "attack.damage")
_DEFENDERS = ("defend.before_reroll", "defend.during")


class AttackReport(Value, frozen=True):
    first: int  # the entry of the first roll
    last: int  # the entry of the damage sum
    round: int
    seat: int
    attacker: str
    defender: str
    terms: odds.Attack
    chances: tuple[float, ...]  # of 0 wounds, 1 wound, and so on
    mean: float
    rolled: int  # the wounds that the dice gave, on the same terms
    dealt: int  # the wounds really dealt, abilities and all
    left_out: tuple[str, ...]

    @property
    def luck(self) -> float:
        return self.rolled - self.mean


def wounds_left(board: Board, unit: Unit) -> int:
    figures = [figure for tray in unit.trays for figure in tray.figures]
    return sum([wound_threshold(board, unit, f.upgrade) - f.wounds for f in figures])


def terms_of(board: Board) -> odds.Attack:
    """The attack that is about to be rolled, by the rules' own sums."""
    attack, referee = board.attacks[-1], Referee(board)
    total = damage_total(referee, attack)
    rerolls, partial_rank = rank_rerolls(referee, attack)
    return odds.Attack(
        dice={colour: attack.pool.count(colour) for colour in attack.pool},
        threat=total.threat,
        defense=total.defense,
        rerolls=max(0, rerolls),
        partial_rank=partial_rank,
        hits=total.hits,
        mortal_strikes=total.mortal_strikes,
        lethal=max(0, total.extra),
        protected=max(0, -total.extra),
        most_wounds=min(99, wounds_left(board, board.units[attack.defender])),
    )


def left_out_of(board: Board) -> list[str]:
    """What could change the wounds of the attack about to be rolled, and is not in its odds."""
    attack = board.attacks[-1]
    found = []
    for unit, windows in ((attack.attacker, _ATTACKERS), (attack.defender, _DEFENDERS)):
        for held in cards_held(board.units[unit]):
            abilities = board.setup.cards[held.card].abilities
            able = any(
                a.when in windows and a.whose == "self" and a.during in (None, attack.kind)
                for a in abilities or ()
            )
            if abilities is None or (able and not held.exhausted):
                found.append(card_name(board, held.card))
    if any(f.upgrade for tray in board.units[attack.defender].trays for f in tray.figures):
        found.append(_("the defender's figure upgrades"))
    return found


@lru_cache(maxsize=1024)
def _odds(question: bytes) -> odds.Odds:
    terms, faces = msgspec.json.decode(
        question, type=tuple[odds.Attack, dict[str, list[list[str]]]]
    )
    return odds.attack_odds(terms, faces)


def odds_of(board: Board, terms: odds.Attack) -> odds.Odds | None:
    """None for an attack too large or too strange to work out."""
    if sum(terms.dice.values()) > MOST_DICE:
        return None
    try:
        return _odds(msgspec.json.encode((terms, board.catalogue.dice)))
    except Unreadable:
        return None


@dataclass
class _Rolling:
    board: Board  # just before the first roll
    first: int
    last: int
    dice: tuple[Die, ...]
    dealt: int = 0
    totalled: bool = False
    used: list[str] = field(default_factory=list)

    def report(self) -> AttackReport | None:
        board, attack = self.board, self.board.attacks[-1]
        terms = terms_of(board)
        found = odds_of(board, terms)
        if found is None:
            return None
        return AttackReport(
            self.first,
            self.last,
            board.round,
            board.units[attack.attacker].seat,
            attack.attacker,
            attack.defender,
            terms,
            tuple([float(found.wounds.get(count, 0)) for count in range(max(found.wounds) + 1)]),
            float(found.mean),
            odds.wounds_dealt(terms, [icon for die in self.dice for icon in die.face.split()]),
            self.dealt,
            tuple(dict.fromkeys(left_out_of(board) + self.used)),
        )


def attack_reports(board: Board, entries: Sequence[log.Logged]) -> tuple[AttackReport, ...]:
    """Of the attacks whose dice were recorded. A unit's attack on itself is nobody's luck."""
    rolls: list[_Rolling] = []
    under_way: dict[int, _Rolling] = {}  # by depth: a morale card can start an attack in an attack
    for entry in entries:
        for event in entry.events:
            depth = len(board.attacks)
            rolling = under_way.get(depth)
            if isinstance(event, ev.AttackDeclared):
                under_way.pop(depth + 1, None)
            elif isinstance(event, ev.DiceRolled) and rolling is None:
                if not board.attacks[-1].plain:
                    under_way[depth] = _Rolling(board, entry.sequence, entry.sequence, event.dice)
                    rolls.append(under_way[depth])
            elif rolling:
                _follow(rolling, board, event, entry.sequence)
            board = apply(board, event)
    return tuple([report for roll in rolls if roll.totalled and (report := roll.report())])


def _follow(rolling: _Rolling, board: Board, event: ev.Event, sequence: int) -> None:
    if isinstance(event, ev.DiceRolled):
        rolling.dice = event.dice
    elif isinstance(event, ev.DamageTotalled):
        rolling.totalled, rolling.last = True, sequence
    elif isinstance(event, ev.FiguresWounded) and event.unit == board.attacks[-1].defender:
        rolling.dealt += event.wounds
    elif isinstance(event, ev.AbilityUsed) and not rolling.totalled:
        rolling.used.append(card_name(board, event.card))
