"""Attacks in the look-ahead. `luck`, from 0 to 1, says where in its spread a roll falls."""

from runewars_core.engine import geometry
from runewars_core.engine.analysis.forecast.approach import in_lane
from runewars_core.engine.analysis.forecast.boxes import Box
from runewars_core.engine.analysis.forecast.field import Happening, Position
from runewars_core.engine.analysis.forecast.fighters import BANE, Fighter
from runewars_core.engine.analysis.forecast.weapons import Blow
from runewars_core.engine.catalogue.model import AttackKind, Icon


def attack(
    position: Position, fighter: Fighter, kind: AttackKind, icons: tuple[Icon, ...], luck: float
) -> None:
    field, index = position.field, fighter.index
    contacts = position.contacts[index]
    if kind == "melee" and fighter.melee_at_range and not contacts:
        kind = "ranged"
    targets = list(contacts)
    if kind == "ranged":
        targets = [] if contacts else _in_range(position, fighter)
    if kind in fighter.dormant:
        targets = []
    blows = {other: _blow(position, fighter, other, kind, icons) for other in targets}

    def worth(other: int) -> float:
        enemy, left = field.fighters[other], position.health[other]
        return (
            enemy.wound_worth
            * min(left + 0.3, blows[other].mean)
            * (1 + 0.3 * (blows[other].mean >= left))
        )

    if len(targets) > 1:
        targets.sort(key=worth, reverse=True)
    for other in targets:
        if kind == "melee" or _sees(position, fighter, other):
            return strike(position, fighter, other, kind, icons, luck)
    return position.happenings.append(Happening("idle", fighter.unit.id))


def strike(
    position: Position,
    fighter: Fighter,
    other: int,
    kind: AttackKind,
    icons: tuple[Icon, ...],
    luck: float,
) -> None:
    enemy, index = position.field.fighters[other], fighter.index
    wounds = _blow(position, fighter, other, kind, icons).at(luck)
    edge = position.contacts[other].get(index, "")
    position.happenings.append(Happening(kind, fighter.unit.id, enemy.unit.id, edge, wounds))
    position.burden[other] += fighter.upset(kind, icons)
    position.burden[index] -= BANE * fighter.blight
    for ally in position.contacts[other] if kind == "ranged" else ():  # ATK-14
        position.burden[ally] += 0.7 * BANE
    wound(position, enemy, wounds, fighter)


def wound(position: Position, fighter: Fighter, wounds: int, by: Fighter) -> None:
    index = fighter.index
    position.health[index] = max(0, position.health[index] - wounds)
    if not position.health[index]:
        position.disengage(index)
        del position.boxes[index]
        position.happenings.append(Happening("destroyed", by.unit.id, fighter.unit.id))
    elif position.contacts[index]:  # a charge at its flank may find nothing there
        position.boxes[index] = fighter.thinned(position.boxes[index], position.health[index])


def _blow(
    position: Position, fighter: Fighter, other: int, kind: AttackKind, icons: tuple[Icon, ...]
) -> Blow:
    field, index, piece = position.field, fighter.index, position.boxes[other].piece
    shelter = field.keyword(piece, "fortified" if kind == "melee" else "cover")
    return fighter.blow(
        field.fighters[other],
        kind,
        fighter.trays[position.health[index]],
        edge=position.contacts[index].get(other, "front"),
        flanking=position.flanks(index, other),
        flanked=position.flanks(other, index),
        icons=icons,
        guard=position.guard[other] + shelter,
        blight=fighter.blight,
    )


def _in_range(position: Position, fighter: Fighter) -> list[int]:
    field, box = position.field, position.boxes[fighter.index]
    return [
        enemy.index
        for enemy in field.armies[1 - fighter.seat]
        if (target := position.boxes.get(enemy.index))
        and field.way(fighter, box, target, position.turns).gap < fighter.range + 40
        and (box.piece or _in_arc(box, target))
    ]


def _in_arc(box: Box, target: Box) -> bool:
    right, ahead = box.local(target)
    past_front = ahead - box.half_depth
    return (
        past_front > -target.half_depth
        and abs(right) - box.half_width < past_front + 1.2 * target.radius
    )


def _sees(position: Position, fighter: Fighter, other: int) -> bool:
    """The rules' own line of sight, but only where it is in doubt."""
    field, box, target = position.field, position.boxes[fighter.index], position.boxes[other]
    lane, (right, ahead) = field.way(fighter, box, target, position.turns).lane, box.local(target)
    in_arc = box.piece or abs(right) - box.half_width < ahead - box.half_depth
    near = [
        field.bodies[key]
        for key in field.screens
        if key not in (box.piece, target.piece) and in_lane(box, lane, field.pieces[key], 30)
    ]
    near += [
        field.fighters[index].body(screen)
        for index, screen in position.boxes.items()
        if screen is not box and screen is not target and in_lane(box, lane, screen, 30)
    ]
    if field.keyword(box.piece, "elevated"):
        near = []
    if not near and in_arc and lane[2] < fighter.range - 20:
        return True
    line = geometry.line_of_sight(
        fighter.body(box),
        field.fighters[other].body(target),
        blockers=near,
        measures=field.board.catalogue.measures,
        arcs=None if box.piece else ("front",),
    )
    return line is not None and line.length <= fighter.range
