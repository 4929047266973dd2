"""Folding events into a board. No rules fix may change a stored game, so add no rule here.

The two that are here, when a boost expires and what counts as a deed, are frozen by stored games.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine.board import Board, Deed, TopCard
from runewars_core.engine.unit import Boost, Unit

E = TypeVar("E", bound=ev.Event)
_FOLDS: dict[type[ev.Event], Callable[[Board, Any], Board]] = {}


def opening_board(event: ev.GameCreated) -> Board:
    return Board(event.setup, {unit.id: unit for unit in event.units}, event.setup.settings.mode)


def apply(board: Board, event: ev.Event) -> Board:
    """The board after an event. Some events only explain, and leave the board as it was."""
    fold = _FOLDS.get(type(event))
    return board if fold is None else fold(board, event)


def apply_all(board: Board, events: Iterable[ev.Event]) -> Board:
    for event in events:
        if fold := _FOLDS.get(type(event)):
            board = fold(board, event)
    return board


def _folds(kind: type[E]) -> Callable[[Callable[[Board, E], Board]], Callable[[Board, E], Board]]:
    def register(fold: Callable[[Board, E], Board]) -> Callable[[Board, E], Board]:
        _FOLDS[kind] = fold
        return fold

    return register


def _with(board: Board, unit: Unit) -> Board:
    units = board.units.copy()
    units[unit.id] = unit
    return replace(board, units=units)


def _unit(board: Board, unit: str, /, **changes: Any) -> Board:
    return _with(board, replace(board.units[unit], **changes))


def _attack(board: Board, **changes: Any) -> Board:
    return replace(board, attacks=(*board.attacks[:-1], replace(board.attacks[-1], **changes)))


def _boosted(board: Board, unit: str, boost: Boost) -> Board:
    if boost.until == "attack":
        boosts = board.attacks[-1].boosts
        return _attack(board, boosts={**boosts, unit: (*boosts.get(unit, ()), boost)})
    return _unit(board, unit, boosts=(*board.units[unit].boosts, boost))


def _did(board: Board, deed: Deed) -> Board:
    return replace(board, deeds=(*board.deeds, deed))


def _outlasting(unit: Unit, *spans: str) -> tuple[Boost, ...]:
    return unit.boosts and tuple([boost for boost in unit.boosts if boost.until not in spans])


def _upgrade(board: Board, unit: str, upgrade: str, **changes: Any) -> Board:
    held = board.units[unit].upgrades
    changed = tuple([replace(u, **changes) if u.id == upgrade else u for u in held])
    return _unit(board, unit, upgrades=changed)


@_folds(ev.FirstPlayerDecided)
def _first_player(board: Board, event: ev.FirstPlayerDecided) -> Board:
    return replace(board, first_player=event.seat)


@_folds(ev.ScenarioChosen)
def _scenario(board: Board, event: ev.ScenarioChosen) -> Board:
    return replace(
        board,
        deployment=event.deployment or board.deployment,
        objective=event.objective or board.objective,
        deployment_chooser=event.seat if event.deployment else board.deployment_chooser,
    )


@_folds(ev.ZonesAssigned)
def _zones(board: Board, event: ev.ZonesAssigned) -> Board:
    return replace(board, red_seat=event.red_seat, zones=event.zones)


@_folds(ev.TerrainPlaced)
def _terrain(board: Board, event: ev.TerrainPlaced) -> Board:
    return replace(board, terrain={**board.terrain, event.piece.id: event.piece})


@_folds(ev.TerrainMarked)
def _terrain_marked(board: Board, event: ev.TerrainMarked) -> Board:
    return replace(board, terrain={**board.terrain, event.piece.id: event.piece})


@_folds(ev.OvergrowthPlaced)
def _overgrowth(board: Board, event: ev.OvergrowthPlaced) -> Board:
    return replace(board, overgrowth=(*board.overgrowth, event.point))


@_folds(ev.MarkerPlaced)
def _marker(board: Board, event: ev.MarkerPlaced) -> Board:
    return replace(board, markers={**board.markers, event.marker.id: event.marker})


@_folds(ev.MarkerRemoved)
def _marker_removed(board: Board, event: ev.MarkerRemoved) -> Board:
    return replace(board, markers={k: m for k, m in board.markers.items() if k != event.marker})


@_folds(ev.RoundStarted)
def _round(board: Board, event: ev.RoundStarted) -> Board:
    units = {
        key: replace(
            unit,
            order=None,
            revealed=False,
            modifier_cancelled=False,
            activated=False,
            spied=False,
            boosts=_outlasting(unit, "move", "activation", "round"),
        )
        for key, unit in board.units.items()
    }
    return replace(
        board,
        units=units,
        phase="command",
        round=event.round,
        first_player=event.first_player,
        ordered=(),
        initiative=None,
        last_seat=None,
        deeds=(),
        held_open=False,
    )


@_folds(ev.PhaseStarted)
def _phase(board: Board, event: ev.PhaseStarted) -> Board:
    return replace(board, phase=event.phase, deeds=(), held_open=False)


@_folds(ev.OrdersSet)
def _orders(board: Board, event: ev.OrdersSet) -> Board:
    units = {key: replace(board.units[key], order=order) for key, order in event.orders.items()}
    ordered = tuple(sorted({*board.ordered, event.seat}))
    return replace(board, units={**board.units, **units}, ordered=ordered)


@_folds(ev.OrderSeen)
def _order_seen(board: Board, event: ev.OrderSeen) -> Board:
    return _unit(board, event.unit, order=event.order, spied=True)


@_folds(ev.OrderChanged)
def _order_changed(board: Board, event: ev.OrderChanged) -> Board:
    return _unit(board, event.unit, order=event.order, spied=False)


@_folds(ev.EnergyCast)
def _energy(board: Board, event: ev.EnergyCast) -> Board:
    return replace(board, energy=event.faces)


@_folds(ev.ActivationStarted)
def _activation(board: Board, event: ev.ActivationStarted) -> Board:
    seat = board.units[event.unit].seat
    return replace(board, active=event.unit, initiative=event.initiative, last_seat=seat, deeds=())


@_folds(ev.OrderRevealed)
def _revealed(board: Board, event: ev.OrderRevealed) -> Board:
    return _with(board, replace(board.units[event.unit], order=event.order, revealed=True))


@_folds(ev.ModifierCancelled)
def _modifier_cancelled(board: Board, event: ev.ModifierCancelled) -> Board:
    return _unit(board, event.unit, modifier_cancelled=True)


@_folds(ev.ActionCancelled)
def _action_cancelled(board: Board, event: ev.ActionCancelled) -> Board:
    return _unit(board, event.unit, boosts=_outlasting(board.units[event.unit], "move"))


@_folds(ev.ActivationEnded)
def _activation_ended(board: Board, event: ev.ActivationEnded) -> Board:
    units = board.units.copy()
    units[event.unit] = replace(units[event.unit], activated=True)
    if board.active != event.unit:
        return replace(board, units=units)
    for unit in units.values():
        for boost in unit.boosts:
            if boost.until in ("move", "activation"):
                units[unit.id] = replace(unit, boosts=_outlasting(unit, "move", "activation"))
                break
    return replace(board, units=units, active="")


@_folds(ev.ActivationRestored)
def _activation_restored(board: Board, event: ev.ActivationRestored) -> Board:
    return _unit(board, event.unit, activated=False, modifier_cancelled=False)


@_folds(ev.ActivationAbandoned)
def _activation_abandoned(board: Board, event: ev.ActivationAbandoned) -> Board:
    return replace(board, attacks=())


@_folds(ev.ObjectiveScored)
def _scored(board: Board, event: ev.ObjectiveScored) -> Board:
    tokens = list(board.objective_tokens)
    tokens[event.seat] += event.tokens
    return replace(board, objective_tokens=(tokens[0], tokens[1]))


@_folds(ev.TimeCalled)
def _time(board: Board, event: ev.TimeCalled) -> Board:
    return replace(board, time_called=True)


@_folds(ev.GameEnded)
def _ended(board: Board, event: ev.GameEnded) -> Board:
    return replace(board, phase="over", result=event.result, active="", attacks=())


@_folds(ev.ModeChanged)
def _mode(board: Board, event: ev.ModeChanged) -> Board:
    return replace(board, mode=event.mode, held_open=False, held_result=None)


@_folds(ev.RoundHeld)
def _round_held(board: Board, event: ev.RoundHeld) -> Board:
    return replace(board, held_open=True)


@_folds(ev.ResultHeld)
def _result_held(board: Board, event: ev.ResultHeld) -> Board:
    return replace(board, held_result=event.result)


@_folds(ev.UnitMoved)
def _moved(board: Board, event: ev.UnitMoved) -> Board:
    unit = board.units[event.unit]
    boosts = unit.boosts and _outlasting(unit, "move")
    board = _with(board, replace(unit, pose=event.pose, terrain=event.terrain, boosts=boosts))
    return _did(board, Deed(unit.id, "march")) if event.how == "march" else board


@_folds(ev.EngagementChanged)
def _engagement(board: Board, event: ev.EngagementChanged) -> Board:
    units = dict(board.units)
    for enemy in units[event.unit].contacts:
        kept = {key: edges for key, edges in units[enemy].contacts.items() if key != event.unit}
        units[enemy] = replace(units[enemy], contacts=kept)
    for contact in event.contacts:
        theirs = {**units[contact.enemy].contacts, event.unit: contact.enemy_edges}
        units[contact.enemy] = replace(units[contact.enemy], contacts=theirs)
    own = {contact.enemy: contact.edges for contact in event.contacts}
    units[event.unit] = replace(units[event.unit], contacts=own)
    return replace(board, units=units)


@_folds(ev.AttackDeclared)
def _declared(board: Board, event: ev.AttackDeclared) -> Board:
    attack = event.attack
    if attack.kind == "melee" and not attack.plain:
        board = _did(board, Deed(attack.attacker, "melee", attack.defender))
    return replace(board, attacks=(*board.attacks, attack))


@_folds(ev.AttackRevised)
def _revised(board: Board, event: ev.AttackRevised) -> Board:
    return replace(board, attacks=(*board.attacks[:-1], event.attack))


@_folds(ev.PoolChanged)
def _pool(board: Board, event: ev.PoolChanged) -> Board:
    return _attack(board, pool=event.pool)


@_folds(ev.DiceRolled)
def _rolled(board: Board, event: ev.DiceRolled) -> Board:
    return _attack(board, dice=event.dice)


@_folds(ev.DiceChanged)
def _dice(board: Board, event: ev.DiceChanged) -> Board:
    return _attack(board, dice=event.dice)


@_folds(ev.IconsChanged)
def _icons(board: Board, event: ev.IconsChanged) -> Board:
    icons = board.attacks[-1].extra_icons
    return _attack(
        board, extra_icons={**icons, event.icon: icons.get(event.icon, 0) + event.change}
    )


@_folds(ev.SurgesSpent)
def _surges(board: Board, event: ev.SurgesSpent) -> Board:
    return _attack(board, surges_spent=board.attacks[-1].surges_spent + event.count)


@_folds(ev.AttackEnded)
def _attack_ended(board: Board, event: ev.AttackEnded) -> Board:
    return replace(board, attacks=board.attacks[:-1])


@_folds(ev.FiguresWounded)
def _wounded(board: Board, event: ev.FiguresWounded) -> Board:
    new = event.tray
    trays = [
        new if tray.file == new.file and tray.rank == new.rank else tray
        for tray in board.units[event.unit].trays
    ]
    board = _unit(board, event.unit, trays=tuple(trays))
    if board.attacks and board.attacks[-1].defender == event.unit:
        return _attack(board, wounds=board.attacks[-1].wounds + event.wounds)
    return board


@_folds(ev.FormationChanged)
def _formation(board: Board, event: ev.FormationChanged) -> Board:
    destroyed = board.units[event.unit].destroyed and not event.trays
    board = _unit(board, event.unit, trays=event.trays, pose=event.pose, destroyed=destroyed)
    if event.trays_lost and board.attacks and board.attacks[-1].defender == event.unit:
        return _attack(board, trays_taken=board.attacks[-1].trays_taken + event.trays_lost)
    return board


@_folds(ev.WoundHealed)
def _healed(board: Board, event: ev.WoundHealed) -> Board:
    trays = [event.tray if t.cell == event.tray.cell else t for t in board.units[event.unit].trays]
    return _unit(board, event.unit, trays=tuple(trays))


@_folds(ev.UnitTransformed)
def _transformed(board: Board, event: ev.UnitTransformed) -> Board:
    unit = board.units[event.unit]
    return _unit(board, unit.id, card=event.card, bought_as=unit.bought_as or unit.card)


@_folds(ev.UnitDestroyed)
def _destroyed(board: Board, event: ev.UnitDestroyed) -> Board:
    return _unit(board, event.unit, destroyed=True, terrain="", tokens={}, conditions=())


@_folds(ev.MoraleReshuffled)
def _reshuffled(board: Board, event: ev.MoraleReshuffled) -> Board:
    return replace(board, morale_discards=event.kept, morale_top=())


@_folds(ev.MoraleDrawn)
def _drawn(board: Board, event: ev.MoraleDrawn) -> Board:
    top = board.morale_top[len(event.cards) :]
    return replace(board, morale_discards=board.morale_discards + event.cards, morale_top=top)


@_folds(ev.MoralePeeked)
def _peeked(board: Board, event: ev.MoralePeeked) -> Board:
    top = [*board.morale_top, *[TopCard("")] * (len(event.cards) - len(board.morale_top))]
    for place, card in enumerate(event.cards):
        known = top[place]
        seats = known.seen_by if event.seat is None else tuple(sorted({*known.seen_by, event.seat}))
        top[place] = TopCard(card or known.card, seats, known.face_up or event.seat is None)
    return replace(board, morale_top=tuple(top))


@_folds(ev.MoraleDiscarded)
def _morale_discarded(board: Board, event: ev.MoraleDiscarded) -> Board:
    top = board.morale_top[: event.place] + board.morale_top[event.place + 1 :]
    return replace(board, morale_discards=(*board.morale_discards, event.card), morale_top=top)


@_folds(ev.TokensChanged)
def _tokens(board: Board, event: ev.TokensChanged) -> Board:
    unit = board.units[event.unit]
    tokens = dict(unit.tokens)
    if count := tokens.pop(event.token, 0) + event.change:
        tokens[event.token] = count
    return _with(board, replace(unit, tokens=tokens))


@_folds(ev.BoostGained)
def _boost(board: Board, event: ev.BoostGained) -> Board:
    return _boosted(board, event.unit, event.boost)


@_folds(ev.AbilityUsed)
def _used(board: Board, event: ev.AbilityUsed) -> Board:
    board = _did(board, Deed(event.unit, "ability", f"{event.card} {event.ability}"))
    if event.counted is None:
        return board
    return _boosted(board, event.unit, Boost(event.tally, 1, event.counted))


@_folds(ev.UpgradeChanged)
def _upgrade_state(board: Board, event: ev.UpgradeChanged) -> Board:
    return _upgrade(board, event.unit, event.upgrade, state=event.state)


@_folds(ev.CountersChanged)
def _counters(board: Board, event: ev.CountersChanged) -> Board:
    return _upgrade(board, event.unit, event.upgrade, counters=event.counters, token=event.token)


@_folds(ev.ConditionChanged)
def _condition(board: Board, event: ev.ConditionChanged) -> Board:
    others = tuple(c for c in board.units[event.unit].conditions if c != event.condition)
    held = (*others, event.condition) if event.attached else others
    return _unit(board, event.unit, conditions=held)
