"""What the playing page shows of a board, a decision and the log, given what the viewer sees."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import asdict

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine import view
from runewars_core.engine.board import Board, Die
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.geometry import Point, Pose
from runewars_core.engine.present.drawing.units import outline_of
from runewars_core.engine.present.narration import Line, Passage, narrate
from runewars_core.engine.rulebook.names import order_name, unit_name
from runewars_core.engine.rules.abilities.stats import defense, wound_threshold
from runewars_core.engine.rules.combat.attack import damage_total
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.tabletop import previews, tallies
from runewars_core.engine.text import _
from runewars_core.engine.unit import Unit

MOST_SHORTCUTS = 2


class UnitShown(tallies.UnitTally):
    id: str
    name: str
    seat: int
    card: str
    pose: Pose | None
    outline: Sequence[Point]
    trays: list[tuple[int, int, int]]  # file, rank and figures
    bought: int
    per_tray: int
    threshold: int
    defense: int
    conditions: tuple[str, ...]
    dials: dict[str, int] | None


class AttackShown(Struct):
    title: str
    facts: str
    dice: tuple[Die, ...]
    defender: str
    wounds: list[list[int]]


class BoardShown(previews.Layout):
    units: dict[str, UnitShown]
    deployment: str
    objective: str
    active: str
    order: str
    attack: AttackShown | None


class ConsentShown(Struct):
    lines: list[Line]
    note: str = ""


class DecisionShown(Decision, frozen=True, kw_only=True, omit_defaults=False):
    asked: ConsentShown | None
    paths: dict[str, Sequence[Pose]]


class StepShown(Struct):
    prompt: str
    answer: str
    form: str
    shortcuts: list[Option]


class LogGroup(Struct):
    at: int  # the entry of its first line
    lines: list[Line]


class ResultShown(Struct):
    headline: str
    ending: str
    scores: tuple[int, int]


def board_shown(board: Board) -> BoardShown:
    active = board.units.get(board.active)
    return BoardShown(
        **asdict(previews.layout_of(board)),
        units={unit.id: _unit(board, unit) for unit in board.units.values()},
        deployment=board.deployment,
        objective=board.objective,
        active=board.active,
        order=order_name(active.order) if active and active.order and active.revealed else "",
        attack=_attack(board),
    )


def log_shown(passages: list[Passage], entries: Sequence[view.SeenEntry]) -> list[LogGroup]:
    """The latest activation first. Outside activations, each entry stands alone."""
    groups = [LogGroup(0, [])]
    begun = entries[: passages[0].sequence - 1] if passages else ()
    within = any(isinstance(event, ev.RoundStarted) for entry in begun for event in entry.events)
    for passage in passages:
        happened = {type(event) for event in entries[passage.sequence - 1].events}
        if ev.ActivationStarted in happened or not within:
            groups.append(LogGroup(0, []))
        within = (within or ev.ActivationStarted in happened) and ev.ActivationEnded not in happened
        for line in passage.lines:
            if line.weight == "heading":
                groups.append(LogGroup(0, []))
            if line.weight != "minor":
                groups[-1].at = groups[-1].at or passage.sequence
                groups[-1].lines.append(line)
    return [group for group in reversed(groups) if group.lines]


def _unit(board: Board, unit: Unit) -> UnitShown:
    card, order = board.card(unit), unit.order
    actions, modifiers, dials = card.actions or (), card.modifiers or (), None
    if order and order.action in actions and order.modifier in modifiers:
        dials = {"action": actions.index(order.action), "modifier": modifiers.index(order.modifier)}
    return UnitShown(
        **asdict(tallies.unit_tally(board, unit)),
        id=unit.id,
        name=unit_name(board, unit.id),
        seat=unit.seat,
        card=unit.card,
        pose=unit.pose,
        outline=outline_of(unit.cells, board.catalogue.measures.tray) if unit.trays else (),
        trays=[(tray.file, tray.rank, len(tray.figures)) for tray in unit.trays],
        bought=unit.trays_bought * card.figures_per_tray,
        per_tray=card.figures_per_tray,
        threshold=wound_threshold(board, unit),
        defense=defense(board, unit),
        conditions=unit.conditions,
        dials=dials,
    )


def decision_shown(
    board: Board, decision: Decision, entries: Sequence[view.SeenEntry], names: tuple[str, str]
) -> DecisionShown:
    request, asked = decision.request, None
    if isinstance(request, cmd.Adjust):
        asked = ConsentShown(previews.changed(board, request.changes, names)[1], request.note)
    elif isinstance(request, cmd.Undo):
        passages = narrate(entries[:-1], names, since=request.to)
        asked = ConsentShown([line for p in passages if not p.undone for line in p.lines])
    paths = previews.template_paths(board, decision)
    return DecisionShown(**asdict(decision), asked=asked, paths=paths)


def step_shown(decision: Decision) -> StepShown:
    """A proposed answer, and the others if they are few enough to be one tap away."""
    taken = decision.default or ()
    labels = [option.label for option in decision.options if option.id in taken]
    others = [o for o in decision.options if o.id not in taken and not o.minor]
    if decision.form == "many":
        at_hand = not taken and all(option.die for option in others)
    else:
        at_hand = len(others) <= MOST_SHORTCUTS and not any(o.pose or o.tray for o in others)
    answer = ", ".join(labels) or _("None")
    return StepShown(decision.prompt, answer, decision.form, others if at_hand else [])


def _attack(board: Board) -> AttackShown | None:
    attack = board.attack
    if attack is None:
        return None
    unrolled = board.mode == "table" and not attack.dice
    total = damage_total(Referee(board), attack)
    values = {
        "attacker": unit_name(board, attack.attacker),
        "defender": unit_name(board, attack.defender),
        "threat": total.threat,
        "defense": total.defense,
        "damage": total.damage,
    }
    facts = _("Threat %(threat)d against defense %(defense)d")
    if attack.dice:
        facts = _("%(damage)d damage against defense %(defense)d")
    title = _("%(attacker)s attacks %(defender)s") % values
    wounds = tallies.wounds_by_roll(board, attack) if unrolled else []
    return AttackShown(title, facts % values, attack.dice, attack.defender, wounds)


def waiting_text(seen: view.View, names: tuple[str, str]) -> str:
    if len(seen.waiting) != 1:
        return _("Both players are setting their orders.") if seen.waiting else ""
    if seen.board.mode == "table":
        return _("This game is being recorded at a real table.")
    [waiting] = seen.waiting
    text = _("Waiting for %(name)s.")
    if waiting.kind == "orders":
        text = _("Waiting for the orders of %(name)s.")
    elif waiting.kind.startswith("allow-"):
        text = _("Waiting for %(name)s to agree.")
    return text % {"name": names[waiting.seat]}


def result_shown(board: Board, names: tuple[str, str]) -> ResultShown | None:
    result = board.result
    if result is None:
        return None
    headline = _("The game ends level")
    if result.winner is not None:
        headline = _("%(name)s wins") % {"name": names[result.winner]}
    endings = {
        "played": _("The game was played to its end."),
        "time": _("Time was called."),
        "destroyed": _("An army was destroyed."),
        "concession": _("The game was conceded."),
        "abandoned": _("The game was abandoned."),
    }
    return ResultShown(headline, endings[result.ending], result.scores)
