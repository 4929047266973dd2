"""What each viewer may see. Every page, answer, export and picture of a game starts here.

A viewer is a seat, or None for a spectator, judge or organizer. Until a game is over, a view holds
no unrevealed order of another seat, no work in progress, and no hash: there are few enough dial
settings to try them all against one.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.board import SEATS, Board, TopCard
from runewars_core.engine.decisions import Decision
from runewars_core.engine.game import Game
from runewars_core.engine.history.amendments import uncut
from runewars_core.engine.history.log import AnyEvent, Entry
from runewars_core.engine.rules.score import Score, score, totals
from runewars_core.engine.unit import Unit
from runewars_core.engine.value import Value

# An allow-list: an event that is neither here nor in `_seen_event` is shown to nobody.
PUBLIC_EVENTS = frozenset({
    ev.AbilityRolled, ev.AbilityUsed, ev.ActionCancelled, ev.ActivationAbandoned,
    ev.ActivationEnded, ev.ActivationRestored, ev.ActivationStarted, ev.AttackDeclared,
    ev.AttackEnded, ev.BoostGained, ev.CardsDrawn, ev.CheckpointRecorded, ev.Collided,
    ev.ConditionChanged, ev.ConsentAnswered, ev.ConsentAsked, ev.CountersChanged, ev.DamageDealt,
    ev.DamageTotalled, ev.DiceChanged, ev.DiceRolled, ev.EnergyCast, ev.EngagementChanged,
    ev.FiguresWounded, ev.FirstPlayerDecided, ev.FormationChanged, ev.GameCreated, ev.GameEnded,
    ev.IconsChanged, ev.MarkerPlaced, ev.MarkerRemoved, ev.ModeChanged, ev.ModifierCancelled,
    ev.MoraleDrawn, ev.MoraleReshuffled, ev.MoraleResolved, ev.MoraleTested, ev.ObjectiveScored,
    ev.OrderRevealed, ev.Overruled, ev.PhaseStarted, ev.PoolChanged, ev.Retracted, ev.RoundStarted,
    ev.ScenarioChosen, ev.SquaringUpFailed, ev.SurgesSpent, ev.TerrainPlaced, ev.TimeCalled,
    ev.TokensChanged, ev.UnitDestroyed, ev.UnitMoved, ev.UpgradeChanged, ev.ZonesAssigned,
    ev.AttackRevised, ev.MoraleDiscarded, ev.OvergrowthPlaced, ev.TerrainMarked,
    ev.UnitTransformed, ev.WoundHealed, ev.RoundHeld, ev.ResultHeld, ev.MovesInferred,
})  # fmt: skip


class SeenEntry(Value, frozen=True):
    """Folds like an entry: pass a list of them to `log.fold` or `log.boards`."""

    sequence: int
    time: int
    seat: int | None
    command: cmd.AnyCommand | None
    events: tuple[AnyEvent, ...]


class Waiting(Value, frozen=True):
    """All that is public about an open decision."""

    seat: int
    kind: str


class View(Value, frozen=True):
    viewer: int | None
    sequence: int
    board: Board
    scores: tuple[int, int]
    breakdown: tuple[Score, ...]
    decisions: tuple[Decision, ...]  # the viewer's own; in person, a seat's recorder gets all
    waiting: tuple[Waiting, ...]
    final_hash: str = ""


def _seen_event(event: ev.Event, viewer: int | None) -> ev.Event | None:
    if type(event) in PUBLIC_EVENTS:
        return event
    if isinstance(event, ev.OrdersSet):
        return event if event.seat == viewer else ev.OrdersSet(event.seat, {})
    if isinstance(event, ev.OrderChanged):
        return event if event.seat == viewer else replace(event, order=None)
    if isinstance(event, ev.OrderSeen):
        return replace(event, order=None) if viewer is None else event
    if isinstance(event, ev.MoralePeeked):
        hidden = event.seat not in (None, viewer)
        return replace(event, cards=("",) * len(event.cards)) if hidden else event
    return None


def _seen_entry(entry: Entry, viewer: int | None) -> SeenEntry:
    command = entry.command
    if isinstance(command, cmd.SetOrders) and entry.seat != viewer:
        command = cmd.SetOrders(command.decision, {})
    elif isinstance(command, cmd.Choose) and entry.seat != viewer:
        if any(isinstance(event, ev.OrderChanged) for event in entry.events):
            command = cmd.Choose(command.decision, "")
    elif isinstance(command, cmd.Draw) and entry.events:
        first = entry.events[0]
        if isinstance(first, ev.MoralePeeked) and first.seat not in (None, viewer):
            command = replace(command, values=())
    events = tuple([seen for event in entry.events if (seen := _seen_event(event, viewer))])
    return SeenEntry(entry.sequence, entry.time, entry.seat, command, events)


def seen_entries(
    entries: Sequence[Entry], viewer: int | None, *, all_orders: bool = False
) -> list[SeenEntry]:
    """Entries as a viewer saw them. Pass `all_orders` only for a game that is over."""
    if all_orders:
        return [SeenEntry(e.sequence, e.time, e.seat, e.command, e.events) for e in entries]
    return [_seen_entry(entry, viewer) for entry in entries]


def _seen_unit(unit: Unit, viewer: int | None) -> Unit:
    hidden = unit.order is not None and not unit.revealed and unit.seat != viewer
    spying = unit.spied and viewer is not None
    return replace(unit, order=None) if hidden and not spying else unit


def _seen_card(top: TopCard, viewer: int | None) -> TopCard:
    return top if top.face_up or viewer in top.seen_by else replace(top, card="")


def seen_board(board: Board, viewer: int | None) -> Board:
    units = {key: _seen_unit(unit, viewer) for key, unit in board.units.items()}
    top = tuple([_seen_card(card, viewer) for card in board.morale_top])
    return replace(board, units=units, morale_top=top)


def view(game: Game, viewer: int | None) -> View:
    board = game.board if game.finished else seen_board(game.board, viewer)
    decisions = game.decisions
    recording = board.mode == "table" and viewer is not None
    return View(
        viewer,
        len(game.entries),
        board,
        totals(board),
        tuple([score(board, seat) for seat in SEATS]),
        tuple([d for d in decisions if recording or d.seat == viewer]),
        tuple([Waiting(d.seat, d.kind) for d in decisions if not d.answered]),
        game.entries[-1].hash if game.finished else "",
    )


def exportable(game: Game) -> tuple[Entry, ...]:
    """The log as it may leave the machine: all of a finished game, or a start with no secret.

    An unfinished game is cut before the first orders of which any has never been revealed. That
    is usually this round's; a unit destroyed with its dials hidden makes it an earlier one.
    Nor does it reach a peek at morale cards that are still in the deck.
    """
    if game.finished:
        return game.entries
    hidden: dict[str, int] = {}  # by unit: the entry that set its order
    first_secret = len(game.entries) + 1
    peeks: list[int] = []  # for each known card on the deck: the entry that first showed it
    for entry in game.entries:
        for event in entry.events:
            if isinstance(event, ev.OrdersSet):
                for key in event.orders:
                    hidden.setdefault(key, entry.sequence)
            elif isinstance(event, ev.OrderRevealed):
                hidden.pop(event.unit, None)
            elif isinstance(event, ev.RoundStarted):
                first_secret = min([first_secret, *hidden.values()])
                hidden = {}
            elif isinstance(event, ev.MoralePeeked):
                shown = first_secret if event.seat is None else entry.sequence
                peeks += [shown] * (len(event.cards) - len(peeks))
            elif isinstance(event, ev.MoraleDrawn):
                del peeks[: len(event.cards)]
            elif isinstance(event, ev.MoraleDiscarded):
                del peeks[event.place : event.place + 1]
    return game.entries[: uncut(game.entries, min([first_secret, *hidden.values(), *peeks]) - 1)]
