"""An attack, step by step, in the order of the Rules Reference."""

from collections.abc import Callable

from runewars_core.engine import events as ev
from runewars_core.engine.board import Attack
from runewars_core.engine.catalogue.model import Icon
from runewars_core.engine.rules import threat
from runewars_core.engine.rules.abilities.stats import defense, stat, threat_of
from runewars_core.engine.rules.abilities.windows import window
from runewars_core.engine.rules.combat import dice
from runewars_core.engine.rules.combat.damage import AssignDamage
from runewars_core.engine.rules.combat.losses import Reconfigure
from runewars_core.engine.rules.combat.morale import MoraleTest
from runewars_core.engine.rules.frames import Frame, Referee, Step

AttackStage = Callable[[Referee, Attack], list[Frame]]


def begin_attack(ref: Referee, attack: Attack, icons: tuple[Icon, ...] = ()) -> None:
    ref.emit(ev.AttackDeclared(attack))
    for icon in icons:
        ref.emit(ev.IconsChanged(icon, 1, "MOD-3"))
    ref.push(AttackStep(next(iter(STEPS))))


def _attackers(name: str) -> AttackStage:
    return lambda ref, a: [] if a.plain else window(ref, name, a.attacker, a.defender)


def _defenders(name: str) -> AttackStage:
    return lambda ref, a: [] if a.plain else window(ref, name, a.defender, a.attacker)


def _flank(ref: Referee, attack: Attack) -> list[Frame]:
    guarded = attack.flanking and stat(ref.board, ref.unit(attack.defender), "guards-flanks")
    return [dice.AddFlankingDie(attack.attacker)] if attack.flanking and not guarded else []


def _blight(ref: Referee, attack: Attack) -> list[Frame]:
    unit = ref.unit(attack.attacker)
    blighted = unit.count("blight") and not attack.plain
    blighted = blighted and not stat(ref.board, unit, "blight-keeps-dice")
    return [dice.SpendBlight(attack.attacker)] if blighted else []


def _roll(ref: Referee, attack: Attack) -> list[Frame]:
    return [dice.RollAttack(attack.attacker)]


def rank_rerolls(ref: Referee, attack: Attack) -> tuple[int, bool]:
    """Rerolls of any dice, and whether there is one more of a single die (ATK-5, GAME-9)."""
    board = ref.board
    if attack.plain or attack.flanked or not board.setup.advanced:
        return 0, False
    introductory = board.setup.settings.kind == "introductory"
    precise = 0 if introductory else stat(board, ref.unit(attack.attacker), "precise")
    return attack.full_ranks + precise, attack.partial_rank


def _reroll(ref: Referee, attack: Attack) -> list[Frame]:
    return dice.rerolls(attack.attacker, ref.unit(attack.attacker).seat, *rank_rerolls(ref, attack))


def damage_total(ref: Referee, attack: Attack) -> ev.DamageTotalled:
    """ATK-7, ATK-9, and the keywords Brutal, Lethal and Protected."""
    board, attacker, defender = ref.board, ref.unit(attack.attacker), ref.unit(attack.defender)
    hits = attack.icons("hit")
    per_hit = threat_of(board, attack)
    mortal_strikes = attack.icons("mortal_strike") - stat(board, defender, "ignores-mortal-strikes")
    extra = stat(board, attacker, "lethal") - stat(board, defender, "protected")
    return ev.DamageTotalled(
        hits,
        per_hit,
        extra,
        max(0, hits * per_hit + extra),
        0 if attack.plain else max(0, mortal_strikes),
        defense(board, defender, attacked=True),
    )


def _damage(ref: Referee, attack: Attack) -> list[Frame]:
    total = damage_total(ref, attack)
    ref.emit(total)
    ignored = attack.plain or ref.board.setup.settings.kind == "introductory"
    accuracy = 0 if ignored else attack.icons("accuracy")
    return [
        AssignDamage(
            attack.defender, total.damage, total.mortal_strikes, accuracy, attack.attacker, True
        ),
        Reconfigure(attack.defender, attack.attacker),
    ]


def _morale(ref: Referee, attack: Attack) -> list[Frame]:
    return [] if attack.plain else [MoraleTest(attack.defender, attack.icons("morale"), "ATK-13")]


def _friendly_fire(ref: Referee, attack: Attack) -> list[Frame]:
    engaged = ref.unit(attack.defender).contacts if attack.kind == "ranged" else ()
    return [
        MoraleTest(ally, 1, "ATK-14")
        for ally in engaged
        if ally != attack.attacker and not stat(ref.board, ref.unit(ally), "no-friendly-fire")
    ]


def _end(ref: Referee, attack: Attack) -> list[Frame]:
    ref.emit(ev.AttackEnded())
    threat.measure_again(ref)  # the attack that this one interrupted, if any
    return []


STEPS: dict[str, AttackStage] = {
    "declare": _attackers("attack.declare"),
    "flank": _flank,
    "pool": _attackers("attack.pool"),
    "blight": _blight,
    "roll": _roll,
    "defender's rerolls": _defenders("defend.before_reroll"),
    "rank rerolls": _reroll,
    "other rerolls": _attackers("attack.reroll"),
    "modify": _attackers("attack.modify"),
    "defend": _defenders("defend.during"),
    "surges": _attackers("attack.surge"),
    "before damage": _attackers("attack.damage"),
    "damage": _damage,
    "morale": _morale,
    "friendly fire": _friendly_fire,
    "after attacking": _attackers("attack.after"),
    "after defending": _defenders("defend.after"),
    "end": _end,
}
_NAMES = tuple(STEPS)
_BEFORE_LOSSES = _NAMES[: _NAMES.index("damage") + 1]


class AttackStep(Step, frozen=True):
    step: str

    @property
    def steps_ahead(self) -> tuple[str, ...]:
        return _NAMES[_NAMES.index(self.step) :]

    def run(self, ref: Referee) -> None:
        for name in self.steps_ahead:
            attack = ref.board.attacks[-1]
            pair = (ref.unit(attack.attacker), ref.unit(attack.defender))
            if name in _BEFORE_LOSSES and not (pair[0].in_play and pair[1].in_play):
                continue
            if name == "roll" and not attack.pool:
                ref.cancel(attack.attacker, attack.kind, "TOK-6")
                ref.emit(ev.AttackEnded())
                return
            if frames := STEPS[name](ref, attack):
                ref.push(*frames, AttackStep(_NAMES[_NAMES.index(name) + 1]))
                return


def enter_losses(ref: Referee, wounds: int, severity: int) -> None:
    """In person: go from the roll straight to its outcome."""
    attack = ref.board.attacks[-1]
    last = max(i for i, frame in enumerate(ref.stack) if isinstance(frame, AttackStep))
    del ref.stack[last:]
    ref.emit(ev.Overruled("ATK-3", "losses", attack.attacker))
    ref.push(
        AssignDamage(attack.defender, wounds=wounds, by=attack.attacker, from_attack=True),
        Reconfigure(attack.defender, attack.attacker),
        MoraleTest(attack.defender, severity, "ATK-13"),
        AttackStep("friendly fire"),
    )
