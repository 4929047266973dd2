"""Why a deployment or an objective could not be played as its author means it.

Each mistake is a key within the card, and its cause.
"""

from runewars_core.engine.cards.validation import Causes
from runewars_core.engine.catalogue.model import (
    Card,
    Catalogue,
    DeploymentCard,
    ObjectiveCard,
    Zone,
)
from runewars_core.engine.catalogue.zones import Box, zone_box
from runewars_core.engine.text import _

MOST_ZONES = 6  # for each player
MOST_TOKENS = 8  # for each player
HIGHEST_VALUE = 1000
LONGEST_TEXT = 1000
SLACK = 1.0  # millimetres: a zone drawn to an edge is rounded to a hundredth of a segment
ON_THE_MAT = ("near-enemy-zone", "enemy-half", "own-zone")


def scenario_mistakes(card: Card, cards: Catalogue) -> Causes:
    if isinstance(card, DeploymentCard):
        yield from deployment_mistakes(card, cards)
    elif isinstance(card, ObjectiveCard):
        yield from objective_mistakes(card)


def deployment_mistakes(card: DeploymentCard, cards: Catalogue, kind: str = "") -> Causes:
    """On the mat of that kind of game; by default, on the card's own."""
    measures = cards.measures
    area = measures.areas[kind or ("skirmish" if card.skirmish else "standard")]
    boxes = {}
    for colour, zones in (("red", card.red or ()), ("blue", card.blue or ())):
        if len(zones) > MOST_ZONES:
            yield colour, _("A player has at most %(most)d zones.") % {"most": MOST_ZONES}
            return
        boxes[colour] = [zone_box(zone, area, measures.range_segment) for zone in zones]
        for index, (zone, box) in enumerate(zip(zones, boxes[colour], strict=True)):
            if not _fits(zone, area, measures.range_segment):
                yield f"{colour}[{index}]", _("The zone must lie on the table.")
            elif min(box.width, box.depth) < measures.tray:
                yield f"{colour}[{index}]", _("The zone is too small to hold one tray.")
        if zones and not _holds_any_unit(boxes[colour], cards):
            yield colour, _("The largest units would fit in none of these zones. Enlarge one.")
    for index, box in enumerate(boxes["blue"]):
        if any(_overlap(box.from_opposite(area), red) for red in boxes["red"]):
            yield f"blue[{index}]", _("The zone overlaps a red one.")
    if card.defensive + card.dangerous > len(cards.terrain_deck):
        cause = _("There are only %(count)d terrain cards to draw from.")
        yield "dangerous", cause % {"count": len(cards.terrain_deck)}


def _fits(zone: Zone, area: tuple[float, float], segment: float) -> bool:
    length, depth = ((side + SLACK) / segment for side in area)
    width = length - 2 * zone.inset if zone.width is None else zone.width
    across = width > 0 and zone.inset >= 0 and 0 <= zone.offset <= length - width
    return across and zone.depth > 0 and 0 <= zone.gap <= depth - zone.depth


def _holds_any_unit(boxes: list[Box], cards: Catalogue) -> bool:
    """Facing ahead, where it may stick out of a shallow zone (SCO-2), or turned sideways."""
    tray = cards.measures.tray
    sizes = {(c.width, c.ranks) for unit in cards.units.values() for c in unit.configurations}
    return all(
        any(
            box.width >= files * tray or (box.width >= ranks * tray and box.depth >= files * tray)
            for box in boxes
        )
        for files, ranks in sizes
    )


def _overlap(one: Box, other: Box) -> bool:
    across = min(one.right, other.right) - max(one.left, other.left)
    return min(across, min(one.far, other.far) - max(one.near, other.near)) > SLACK


def objective_mistakes(card: ObjectiveCard) -> Causes:
    if card.value is not None and not 0 <= card.value <= HIGHEST_VALUE:
        yield "value", _("A token is worth from 0 to 1000 points.")
    if len(card.text) > LONGEST_TEXT:
        yield "text", _("The text holds at most %(most)d characters.") % {"most": LONGEST_TEXT}
    if card.placing != "none" and not 1 <= card.tokens <= MOST_TOKENS:
        yield "tokens", _("Each player has from 1 to %(most)d tokens.") % {"most": MOST_TOKENS}
    if card.placing == "none" and card.carried:
        yield "carried", _("No tokens are placed, so there are none to pick up.")
    if card.holds_energy and not card.carried:
        yield "holds_energy", _("That needs tokens which units pick up.")
    yield from _never_scored(card)


def _never_scored(card: ObjectiveCard) -> Causes:
    match card.scoring:
        case "carried" if not card.carried:
            yield "carried", _("Tokens that score for being carried must be picked up.")
        case "enemy-destroyed" | "own-survives" if card.placing != "own-unit":
            yield "placing", _("That way of scoring needs each player to mark their own units.")
        case "enemy-token-reached" if card.placing not in ON_THE_MAT:
            yield "placing", _("That way of scoring needs tokens on the table.")
        case "enemy-destroyed" | "own-survives" | "enemy-token-reached" if card.carried:
            yield "carried", _("Tokens that are picked up cannot score in that way.")
