"""All that the playing page shows at one moment. Its shape is in frontend/static/play/types.js.

It starts from the visitor's view, so it holds nothing that they may not see. At a table, where
the game holds no secret, a recorder is shown the board as the engine's proposal would leave it.
"""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from msgspec.structs import asdict

from frontend.play import previews, tallies
from replays import selectors, store
from replays.access import Access
from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine import view
from runewars_core.engine.board import Board
from runewars_core.engine.decisions import Decision
from runewars_core.engine.present.drawing.action_marks import action_of
from runewars_core.engine.present.drawing.units import outline_of
from runewars_core.engine.present.narration import Line, Passage, narrate
from runewars_core.engine.rulebook.names import order_name, unit_name
from runewars_core.engine.rules.abilities.stats import defense, wound_threshold
from runewars_core.engine.rules.combat.attack import damage_total
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.tabletop import scribe
from runewars_core.engine.unit import Unit

LOG_ENTRIES = 40
MOST_SHORTCUTS = 2
MOST_ANIMATED = 60  # after a longer absence, the board simply appears as it now is


def screen_of(access: Access, since: int | None = None, stop: int | None = None) -> dict[str, Any]:
    """Moves after entry `since` are animated. `stop` reopens that step of the proposal."""
    game, names = access.game, access.game.names
    seen, entries = selectors.view_of(access), selectors.entries_of(access)
    sequence, saved, decision = seen.sequence, seen.board, next(iter(seen.decisions), None)
    steps: list[tuple[Decision, cmd.AnyCommand]] = []
    earlier, attacked = [], False
    if game.at_table and access.seats:
        earlier = tallies.earlier_tallies(access, store.load(game))
    if game.at_table and decision:
        battle, steps, decision = scribe.propose(store.load(game), stop)
        entries += view.seen_entries(battle.entries[sequence:], access.seat)
        seen, attacked = view.view(battle, access.seat), scribe.attack_resolved(battle)
    board = seen.board
    passages = narrate(entries, names, since=max(0, sequence - LOG_ENTRIES))
    told = [passage for passage in passages if not passage.undone]
    if since is None or not 0 <= len(entries) - since <= MOST_ANIMATED:
        since = len(entries)
    return {
        **board_shown(board),
        "sequence": sequence,
        "mode": board.mode,
        "phase": saved.phase,
        "round": saved.round,
        "names": names,
        "scores": seen.scores,
        "action": action_of(entries, since),
        "log": _log([p for p in told if p.sequence <= sequence], entries),
        "decision": decision and decision_shown(board, decision, entries, names),
        "proposal": {
            "commands": [command for _asked, command in steps],
            "steps": [_step(asked) for asked, _answer in steps],
            "lines": [line for p in told if p.sequence > sequence for line in p.lines],
        },
        "waiting": _waiting(seen, names),
        "result": None if steps else _result(board, names),
        "can_undo": bool(access.seats or access.judge)
        and sequence > 1
        and (game.at_table or not game.finished),
        "earlier": earlier,
        "attacked": attacked,
        "time_called": board.time_called,
        "invite": bool(selectors.invitations(access)) and not game.at_table,
        "declined": sorted({topic for seat in access.seats for topic in game.seat(seat).muted}),
        "claim_in": selectors.abandon_wait(access),
        "needs_restart": bool(access.seats) and selectors.needs_restart(access),
    }


def board_shown(board: Board) -> dict[str, Any]:
    active = board.units.get(board.active)
    return {
        **previews.table_of(board),
        "units": {unit.id: _unit(board, unit) for unit in board.units.values()},
        "deployment": board.deployment,
        "objective": board.objective,
        "active": board.active,
        "order": order_name(active.order) if active and active.order and active.revealed else "",
        "attack": _attack(board),
    }


def _log(passages: list[Passage], entries: Sequence[view.SeenEntry]) -> list[list[Line]]:
    """The latest activation first. Outside activations, each entry stands alone."""
    groups: list[list[Line]] = [[]]
    begun = entries[: passages[0].sequence - 1] if passages else ()
    within = any(isinstance(event, ev.RoundStarted) for entry in begun for event in entry.events)
    for passage in passages:
        happened = {type(event) for event in entries[passage.sequence - 1].events}
        if ev.ActivationStarted in happened or not within:
            groups.append([])
        within = (within or ev.ActivationStarted in happened) and ev.ActivationEnded not in happened
        for line in passage.lines:
            if line.weight == "heading":
                groups.append([])
            if line.weight != "minor":
                groups[-1].append(line)
    return [group for group in reversed(groups) if group]


def _unit(board: Board, unit: Unit) -> dict[str, Any]:
    card, order = board.card(unit), unit.order
    actions, modifiers, dials = card.actions or (), card.modifiers or (), None
    if order and order.action in actions and order.modifier in modifiers:
        dials = {"action": actions.index(order.action), "modifier": modifiers.index(order.modifier)}
    return {
        **tallies.unit_tally(board, unit),
        "id": unit.id,
        "name": unit_name(board, unit.id),
        "seat": unit.seat,
        "card": unit.card,
        "pose": unit.pose,
        "outline": outline_of(unit.cells, board.catalogue.measures.tray) if unit.trays else (),
        "trays": [(tray.file, tray.rank, len(tray.figures)) for tray in unit.trays],
        "bought": unit.trays_bought * card.figures_per_tray,
        "per_tray": card.figures_per_tray,
        "threshold": wound_threshold(board, unit),
        "defense": defense(board, unit),
        "conditions": unit.conditions,
        "dials": dials,
    }


def decision_shown(
    board: Board, decision: Decision, entries: Sequence[view.SeenEntry], names: tuple[str, str]
) -> dict[str, Any]:
    shown = asdict(decision)
    request, asked = shown.pop("request"), None
    if isinstance(request, cmd.Adjust):
        lines = previews.changed(board, request.changes, names)[1]
        asked = {"lines": lines, "note": request.note}
    elif isinstance(request, cmd.Undo):
        passages = narrate(entries[:-1], names, since=request.to)
        asked = {"lines": [line for p in passages if not p.undone for line in p.lines], "note": ""}
    return {**shown, "asked": asked, "paths": previews.template_paths(board, decision)}


def _step(decision: Decision) -> dict[str, Any]:
    """A proposed answer, and the others if they are few enough to be one tap away."""
    taken = decision.default or ()
    labels = [option.label for option in decision.options if option.id in taken]
    others = [o for o in decision.options if o.id not in taken and not o.minor]
    if decision.form == "many":
        at_hand = not taken and all(option.die for option in others)
    else:
        at_hand = len(others) <= MOST_SHORTCUTS and not any(o.pose or o.tray for o in others)
    return {
        "prompt": decision.prompt,
        "answer": ", ".join(labels) or _("None"),
        "form": decision.form,
        "shortcuts": others if at_hand else [],
    }


def _attack(board: Board) -> dict[str, Any] | None:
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
    return {
        "title": _("%(attacker)s attacks %(defender)s") % values,
        "facts": facts % values,
        "dice": attack.dice,
        "defender": attack.defender,
        "wounds": tallies.wounds_by_roll(board, attack) if unrolled else [],
    }


def _waiting(seen: view.View, names: tuple[str, str]) -> str:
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


def _result(board: Board, names: tuple[str, str]) -> dict[str, Any] | None:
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
    return {"headline": headline, "ending": endings[result.ending], "scores": result.scores}
