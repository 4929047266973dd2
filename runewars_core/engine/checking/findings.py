"""Putting into words how a recorded event differs from the one that the rules give."""

import math

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Catalogue
from runewars_core.engine.catalogue.names import doubted_sizes
from runewars_core.engine.rulebook.names import unit_name
from runewars_core.engine.text import _, gettext_noop
from runewars_core.engine.value import Value

INTEGRITY = "LOG"  # the rule of a finding about the file rather than the play


class Finding(Value, frozen=True):
    entry: int
    rule: str
    message: str
    assumed: bool = False  # it rests on a measurement that is a stand-in


class Override(Value, frozen=True):
    """Something that the players or a judge set by hand."""

    entry: int
    rule: str
    what: str  # as in `Overruled`, or "checkpoint", "time", "forfeit", "undo" or "reroll"
    unit: str = ""
    note: str = ""


_MOVE_RULES = {
    "march": "MOVE-1",
    "shift": "MOVE-2",
    "close-in": "ENG-9",
    "square-up": "ENG-3",
    "reform": "REF-1",
    "enter": "TER-1",
    "leave": "TER-11",
    "deploy": "SCO-2",
    "place": "MOD-6",
}
_SUBJECTS: tuple[tuple[tuple[type[ev.Event], ...], str, str], ...] = (
    ((ev.GameCreated,), "UPG-1", gettext_noop("The units are not those of the armies.")),
    (
        (ev.OrdersSet, ev.OrderRevealed),
        "GAME-5",
        gettext_noop("The order is not the one that was set."),
    ),
    ((ev.ActivationStarted,), "GAME-3", gettext_noop("The wrong unit activates.")),
    ((ev.UnitMoved,), "MOVE-6", gettext_noop("The movement is not what the rules give.")),
    ((ev.Collided,), "MOVE-6", gettext_noop("The collision is not what the rules give.")),
    ((ev.EngagementChanged,), "ENG-1", gettext_noop("The wrong units are engaged.")),
    ((ev.AttackDeclared,), "ATK-2", gettext_noop("The attack's target, dice or threat is wrong.")),
    (
        (ev.DiceRolled, ev.PoolChanged, ev.DiceChanged),
        "ATK-3",
        gettext_noop("The dice are not those rolled."),
    ),
    ((ev.IconsChanged, ev.SurgesSpent), "ATK-6", gettext_noop("The icons do not add up.")),
    ((ev.DamageTotalled, ev.DamageDealt), "ATK-7", gettext_noop("The damage does not add up.")),
    (
        (ev.FiguresWounded, ev.FormationChanged, ev.UnitDestroyed),
        "ATK-10",
        gettext_noop("The losses are not those that the damage causes."),
    ),
    (
        (ev.MoraleTested, ev.MoraleDrawn, ev.MoraleResolved),
        "MOR-1",
        gettext_noop("The morale test is not what the rules give."),
    ),
    ((ev.TokensChanged,), "TOK-1", gettext_noop("The tokens are not those that the rules give.")),
    ((ev.EnergyCast,), "MOD-7", gettext_noop("The runes are not those cast.")),
    ((ev.ObjectiveScored,), "SCO-4", gettext_noop("The objective tokens scored are wrong.")),
    ((ev.GameEnded,), "SCO-5", gettext_noop("The game does not end here by the rules.")),
)
_MEASURED = (ev.UnitMoved, ev.Collided, ev.EngagementChanged, ev.AttackDeclared)


def weighed(finding: Finding, cards: Catalogue) -> Finding:
    """`cards` are those that the game is held to: a file's own could soften any finding."""
    return finding if doubted_sizes(cards.measures) else replace(finding, assumed=False)


def mismatch(
    board: Board, entry: int, recorded: ev.Event | None, expected: ev.Event | None
) -> Finding:
    event = recorded or expected
    assumed = isinstance(event, _MEASURED)  # until it is `weighed`
    if isinstance(recorded, ev.UnitMoved) and isinstance(expected, ev.UnitMoved):
        here, there = recorded.pose, expected.pose
        message = _("%(unit)s ends %(off)d mm and %(turn)d° from where the rules put it.") % {
            "unit": unit_name(board, expected.unit),
            "off": round(math.hypot(here.x - there.x, here.y - there.y)),
            "turn": round(abs((here.facing - there.facing + 180) % 360 - 180)),
        }
        return Finding(entry, _MOVE_RULES[expected.how], message, assumed)
    if isinstance(recorded, ev.GameEnded) and isinstance(expected, ev.GameEnded):
        given, due = ("{}–{}".format(*e.result.scores) for e in (recorded, expected))
        message = _("The result is recorded as %(given)s; the table gives %(due)s.")
        if given == due:
            message = _("The recorded winner or ending does not follow from %(due)s.")
        return Finding(entry, "SCO-5", message % {"given": given, "due": due})
    if isinstance(recorded, ev.DiceRolled) and recorded.rerolled and recorded != expected:
        return Finding(entry, "ATK-5", _("The dice are not those that were rerolled."))
    for kinds, rule, message in _SUBJECTS:
        if isinstance(event, kinds):
            return Finding(entry, rule, _(message), assumed)
    return Finding(entry, "MOD-6", _("What follows this command is not what the rules give."))
