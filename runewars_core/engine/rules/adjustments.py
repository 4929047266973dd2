"""Changes made by hand: in person, by a judge, or with the opponent's consent.

The people have decided, so nothing here asks whether a change is legal, only whether it means
something. Abilities are not set off.
"""

import re
from functools import singledispatch

from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.board import Marker
from runewars_core.engine.errors import Refused
from runewars_core.engine.geometry import Pose
from runewars_core.engine.rules import formation
from runewars_core.engine.rules.abilities.stats import wound_threshold
from runewars_core.engine.rules.combat import losses
from runewars_core.engine.rules.combat.damage import harm
from runewars_core.engine.rules.engagement import nearest_aligned
from runewars_core.engine.rules.frames import Referee, checked_pose
from runewars_core.engine.rules.movement.collisions import occupy
from runewars_core.engine.rules.phases.actions import action_frames
from runewars_core.engine.rules.phases.energy import token_faces
from runewars_core.engine.rules.position import relocate, update_contacts
from runewars_core.engine.rules.setup.scenario import assign_zones
from runewars_core.engine.rules.setup.terrain import new_piece
from runewars_core.engine.text import _
from runewars_core.engine.unit import Boost, Figure, Tray, Unit

CAUSE = "adjustment"
MOST_PIECES = 40


def _meaningless(message: str) -> Refused:
    return Refused("GAME-8", message)


def _unit(ref: Referee, unit_id: str, *, in_play: bool = False) -> Unit:
    unit = ref.board.units.get(unit_id)
    if unit is None:
        raise _meaningless(_("There is no such unit in this game."))
    if in_play and not unit.in_play:
        raise _meaningless(_("%(unit)s is not on the table.") % {"unit": ref.name(unit_id)})
    return unit


@singledispatch
def adjust(change: cmd.Change, ref: Referee) -> None:
    raise NotImplementedError


@adjust.register
def _move(change: cmd.MoveUnit, ref: Referee) -> None:
    _unit(ref, change.unit, in_play=_unit(ref, change.unit).destroyed)
    relocate(ref, ev.UnitMoved(change.unit, checked_pose(ref.board, change.pose), "place"))


@adjust.register
def _collide(change: cmd.Collide, ref: Referee) -> None:
    unit, enemy = (_unit(ref, key, in_play=True) for key in (change.unit, change.enemy))
    pose = unit.pose and nearest_aligned(ref.board, unit, unit.pose, enemy, change.edge)
    if unit.seat == enemy.seat or pose is None:
        raise _meaningless(_("Those two units cannot be put in contact."))
    relocate(ref, ev.UnitMoved(unit.id, pose, "place"))


@adjust.register
def _occupy(change: cmd.Occupy, ref: Referee) -> None:
    unit = _unit(ref, change.unit, in_play=True)
    if change.terrain not in ref.board.terrain or ref.board.occupant(change.terrain) not in (
        None,
        unit,
    ):
        raise _meaningless(_("That piece of terrain is missing or already occupied."))
    occupy(ref, unit.id, change.terrain)


@adjust.register
def _figures(change: cmd.SetFigures, ref: Referee) -> None:
    unit = _unit(ref, change.unit, in_play=_unit(ref, change.unit).pose is None)
    if change.figures == 0:
        if not unit.destroyed:
            losses.destroy(ref, unit.id)
        return
    while ref.unit(unit.id).figures > change.figures:
        _lose_figure(ref, unit.id)
    losses.remove_empty_trays(ref, unit.id)
    unit = ref.unit(unit.id)
    trays, pose = _grown(ref, unit, change.figures)
    trays = _with_wounds(ref, unit, trays, change.wounds)
    if trays != unit.trays:
        added = change.figures - unit.figures
        ref.emit(ev.FormationChanged(unit.id, trays, pose, CAUSE, figures_change=added))
        update_contacts(ref, unit.id)


def _next_to_fall(trays: formation.Trays) -> tuple[Tray, int]:
    """Ordinary figures go first, from the emptiest tray that has no figure upgrade in it."""

    def order(place: tuple[Tray, int]) -> tuple[bool, bool, int, int]:
        tray, index = place
        guarded = any(figure.upgrade for figure in tray.figures)
        return bool(tray.figures[index].upgrade), guarded, len(tray.figures), -index

    exposed = formation.exposed_trays(trays)
    return min([(tray, i) for tray in exposed for i in range(len(tray.figures))], key=order)


def _lose_figure(ref: Referee, unit_id: str) -> None:
    unit = ref.unit(unit_id)
    tray, index = _next_to_fall(unit.trays)
    after = formation.without_figure(tray, index)
    upgrade = tray.figures[index].upgrade
    wounds = wound_threshold(ref.board, unit, upgrade) - tray.figures[index].wounds
    ref.emit(ev.FiguresWounded(unit_id, after, wounds, 1))
    if upgrade:
        ref.emit(ev.UpgradeChanged(unit_id, upgrade, "discarded"))


def _grown(ref: Referee, unit: Unit, figures: int) -> tuple[formation.Trays, Pose | None]:
    """Refill the trays, then add more: first to the width that was bought, then behind."""
    board = ref.board
    army = [u for u in board.units.values() if u.seat == unit.seat]
    width = board.setup.armies[unit.seat].units[army.index(unit)].width
    grown = replace(unit, trays=formation.refilled(board, unit, figures - unit.figures))
    while grown.figures < figures:
        if len(grown.trays) >= 2 * unit.trays_bought + 12:
            raise _meaningless(_("That is more figures than this unit can hold."))
        widening = grown.ranks <= 1 and grown.width < width
        cell = (grown.width, 0) if widening else formation.open_cells(grown)[0]
        grown = replace(grown, trays=formation.in_order((*grown.trays, Tray(*cell, ()))))
        grown = replace(grown, trays=formation.refilled(board, grown, figures - grown.figures))
    return grown.trays, unit.pose


def _with_wounds(ref: Referee, unit: Unit, trays: formation.Trays, wounds: int) -> formation.Trays:
    healed = tuple(
        formation.with_figures(tray, [f if f.upgrade else Figure() for f in tray.figures])
        for tray in trays
    )
    tray, index = _next_to_fall(healed)
    upgrade = tray.figures[index].upgrade
    if wounds >= wound_threshold(ref.board, unit, upgrade):
        raise _meaningless(_("That many wounds would remove the figure."))
    figures = list(tray.figures)
    figures[index] = Figure(upgrade, wounds)
    return formation.with_tray(healed, formation.with_figures(tray, figures))


@adjust.register
def _wound(change: cmd.Wound, ref: Referee) -> None:
    ref.push(*harm(ref, _unit(ref, change.unit, in_play=True).id, CAUSE, wounds=change.wounds))


@adjust.register
def _tokens(change: cmd.SetTokens, ref: Referee) -> None:
    if difference := change.count - _unit(ref, change.unit).count(change.token):
        ref.emit(ev.TokensChanged(change.unit, change.token, difference, CAUSE))


@adjust.register
def _upgrade(change: cmd.SetUpgrade, ref: Referee) -> None:
    unit = _unit(ref, change.unit)
    if unit.upgrade(change.upgrade) is None:
        raise _meaningless(_("That unit has no such upgrade."))
    ref.emit(ev.UpgradeChanged(unit.id, change.upgrade, change.state))
    if change.state == "discarded" and (held := formation.holder_of(unit, change.upgrade)):
        # An ordinary figure takes its place, and the unit's last one is lost instead.
        tray, index = held
        rest = formation.without_figure(tray, index)
        trays = formation.with_tray(
            unit.trays, formation.with_figures(rest, (*rest.figures, Figure()))
        )
        ref.emit(ev.FormationChanged(unit.id, trays, unit.pose, CAUSE))
        if unit.in_play:
            heavy = formation.is_heavy(ref.board, tray.figures[index])
            if heavy and tray not in formation.exposed_trays(unit.trays):
                _swap_in_back_tray(ref, unit.id, tray)
            else:
                adjust(cmd.SetFigures(unit.id, unit.figures - 1), ref)


def _swap_in_back_tray(ref: Referee, unit_id: str, gap: Tray) -> None:
    unit = ref.unit(unit_id)
    donor = _next_to_fall(unit.trays)[0]
    trays = formation.with_tray(
        unit.trays, formation.with_figures(gap, donor.figures), formation.with_figures(donor, ())
    )
    ref.emit(ev.FormationChanged(unit_id, trays, unit.pose, CAUSE, figures_change=-1))
    losses.remove_empty_trays(ref, unit_id)


@adjust.register
def _activated(change: cmd.SetActivated, ref: Referee) -> None:
    unit = _unit(ref, change.unit)
    if unit.id == ref.board.active:
        raise _meaningless(_("Finish or skip this unit's activation first."))
    ref.emit(ev.ActivationEnded(unit.id) if change.activated else ev.ActivationRestored(unit.id))


@adjust.register
def _boost(change: cmd.AddBoost, ref: Referee) -> None:
    if change.until == "attack" and not ref.board.attacks:
        raise _meaningless(_("No attack is under way."))
    boost = Boost(change.stat, change.by, change.until)
    ref.emit(ev.BoostGained(_unit(ref, change.unit).id, boost, CAUSE))


@adjust.register
def _energy(change: cmd.SetEnergy, ref: Referee) -> None:
    tokens = [token_faces(ref.board, i) for i in range(len(ref.board.catalogue.energy))]
    if len(change.faces) != len(tokens) or not all(map(tuple.__contains__, tokens, change.faces)):
        raise Refused("MOD-7", _("Give one face of each energy token."))
    ref.emit(ev.EnergyCast(change.faces))


@adjust.register
def _objective_tokens(change: cmd.SetObjectiveTokens, ref: Referee) -> None:
    if difference := change.count - ref.board.objective_tokens[change.seat]:
        ref.emit(ev.ObjectiveScored(change.seat, difference))


@adjust.register
def _marker(change: cmd.MoveMarker, ref: Referee) -> None:
    marker = ref.board.markers.get(change.marker)
    if marker is None and change.seat is not None and re.fullmatch(r"m[0-9]{1,2}", change.marker):
        if not (change.unit or change.point):
            return
        if len(ref.board.markers) < MOST_PIECES:
            marker = Marker(change.marker, change.seat)
    if marker is None:
        raise _meaningless(_("There is no such objective token."))
    if change.unit:
        carrier = _unit(ref, change.unit, in_play=True)
        ref.emit(ev.MarkerPlaced(Marker(marker.id, marker.seat, unit=carrier.id)))
    elif change.point:
        spot = checked_pose(ref.board, Pose(*change.point, 0))
        ref.emit(ev.MarkerPlaced(Marker(marker.id, marker.seat, (spot.x, spot.y))))
    else:
        ref.emit(ev.MarkerRemoved(marker.id))


@adjust.register
def _terrain(change: cmd.MoveTerrain, ref: Referee) -> None:
    board, pose = ref.board, checked_pose(ref.board, change.pose)
    if change.piece in board.terrain:
        ref.emit(ev.TerrainPlaced(replace(board.terrain[change.piece], pose=pose)))
        if occupant := board.occupant(change.piece):
            occupy(ref, occupant.id, change.piece)
    elif change.card in board.catalogue.terrain and len(board.terrain) < MOST_PIECES:
        ref.emit(ev.TerrainPlaced(new_piece(board, change.card, pose)))
    else:
        raise _meaningless(_("There is no such piece of terrain, or no room for another."))


@adjust.register
def _first_player(change: cmd.SetFirstPlayer, ref: Referee) -> None:
    ref.emit(ev.FirstPlayerDecided(change.seat))


@adjust.register
def _scenario(change: cmd.SetScenario, ref: Referee) -> None:
    cards = ref.board.catalogue
    known = change.deployment in ("", *cards.deployments)
    if not known or change.objective not in ("", *cards.objectives):
        raise _meaningless(_("There is no such deployment or objective in this game."))
    if ref.board.phase != "setup":
        raise _meaningless(_("The scenario can be changed only during set-up."))
    if change.deployment or change.objective:
        ref.emit(ev.ScenarioChosen(change.deployment, change.objective))
    if change.deployment or (ref.board.deployment and change.red_seat is not None):
        assign_zones(ref, change.red_seat or 0, assumed=change.red_seat is None)


@adjust.register
def _act(change: cmd.PerformAction, ref: Referee) -> None:
    unit = _unit(ref, change.unit, in_play=True)
    ref.push(*action_frames(ref, unit.id, change.action, change.speed))
