"""Making the first event of a game: the units, and the card values that they need."""

from collections import Counter

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine.armies.model import Army, ArmyUnit
from runewars_core.engine.board import SEATS
from runewars_core.engine.catalogue.model import Catalogue
from runewars_core.engine.catalogue.names import display_name
from runewars_core.engine.errors import Refused
from runewars_core.engine.geometry import Pose, rounded_pose
from runewars_core.engine.rules.formation import full_trays
from runewars_core.engine.rules.setup.named_scenario import with_named_cards
from runewars_core.engine.setup import Settings, Setup
from runewars_core.engine.text import _
from runewars_core.engine.unit import Unit, Upgrade

MOST_UNITS = 30  # a side; 200 points buy about 14
INTRODUCTORY_ARMIES = (
    Army(
        "daqan",
        (
            ArmyUnit("spearmen", 2, 2),
            ArmyUnit("kari-wraithstalker", 1, 1),
            ArmyUnit("oathsworn-cavalry", 2, 1),
            ArmyUnit("rune-golems", 1, 1),
        ),
    ),
    Army(
        "waiqar",
        (
            ArmyUnit("reanimates", 2, 2),
            ArmyUnit("ardus-ixerebus", 1, 1),
            ArmyUnit("reanimate-archers", 2, 1),
            ArmyUnit("carrion-lancers", 1, 1),
        ),
    ),
)


def game_created(
    settings: Settings, armies: tuple[Army, Army] | None, catalogue: Catalogue
) -> ev.GameCreated:
    if (armies is None) != (settings.kind == "introductory"):
        message = _("The introductory battle has its own armies; any other game needs two.")
        raise Refused("GAME-9", message)
    armies = armies or INTRODUCTORY_ARMIES
    if settings.kind == "skirmish" and not settings.deployment:
        settings = replace(settings, deployment="skirmish")
    if settings.tournament:
        settings = replace(settings, path_previews=False)
    for army in armies:
        _check_army(settings, army, catalogue)
    setup = Setup(settings, armies, _cards_in_use(settings, armies, catalogue))
    return ev.GameCreated(setup, tuple(unit for seat in SEATS for unit in muster(setup, seat)))


def _check_army(settings: Settings, army: Army, catalogue: Catalogue) -> None:
    """Only that it can be put on the mat. Whether it is legal is for its event to decide."""
    if not 1 <= len(army.units) <= MOST_UNITS:
        raise Refused("UPG-1", _("An army has from 1 to %(most)d units.") % {"most": MOST_UNITS})
    for unit in army.units:
        unknown = [key for key in unit.upgrades if key not in catalogue.upgrades]
        if unit.card not in catalogue.units or unknown:
            name = unknown[0] if unknown else unit.card
            raise Refused("UPG-1", _("There is no card “%(card)s”.") % {"card": name})
        card = catalogue.units[unit.card]
        values = {"card": display_name(card), "width": unit.width, "ranks": unit.ranks}
        if (unit.width, unit.ranks) not in [(c.width, c.ranks) for c in card.configurations]:
            raise Refused("UPG-1", _("%(card)s cannot be %(width)d × %(ranks)d.") % values)
        if settings.mode == "online" and not (card.actions and card.modifiers):
            message = _(
                "The dials of %(card)s are unknown, so it cannot be played online until a "
                "rule pack supplies them. It can be recorded at a table."
            )
            raise Refused("GAME-2", message % values)


def _cards_in_use(settings: Settings, armies: tuple[Army, Army], cards: Catalogue) -> Catalogue:
    bought = [unit for army in armies for unit in army.units]
    wanted = {unit.card for unit in bought} | {key for unit in bought for key in unit.upgrades}
    played = {**cards.units, **cards.upgrades, **cards.conditions}
    unread = list(wanted)
    while unread:  # a card may bring in another, such as a condition or a second form
        text = str(played[unread.pop()].abilities)
        cited = {key for key in (*cards.units, *cards.conditions) if f"'{key}'" in text} - wanted
        wanted |= cited
        unread += cited
    cards = replace(
        cards,
        units={key: card for key, card in cards.units.items() if key in wanted},
        upgrades={key: card for key, card in cards.upgrades.items() if key in wanted},
        conditions={key: card for key, card in cards.conditions.items() if key in wanted},
    )
    cards = scenario_cards(settings, with_named_cards(settings, cards))
    if settings.kind != "introductory":
        _check_given(settings, cards)
    return cards


def _check_given(settings: Settings, cards: Catalogue) -> None:
    for given, known in (
        *((key, set(cards.terrain)) for key in settings.terrain),
        (settings.deployment, set(cards.deployments)),
        (settings.objective, set(cards.objectives)),
    ):
        if given and given not in known:
            message = _("The card “%(card)s” is not known well enough to be played here.")
            raise Refused("SCO-1", message % {"card": given})


def scenario_cards(settings: Settings, cards: Catalogue) -> Catalogue:
    """The given cards, or all that could be drawn. In person a card may be just a name."""
    if settings.kind == "introductory":
        return replace(cards, terrain={}, terrain_deck=(), deployments={}, objectives={})
    in_person = settings.mode == "table"
    cards = _without_banned(settings, cards)
    by_name = in_person or settings.deployment_name
    deployments = {k: c for k, c in cards.deployments.items() if by_name or (c.red and c.blue)}
    objectives = {k: c for k, c in cards.objectives.items() if in_person or c.scoring}
    return replace(
        cards,
        deployments={
            key: card
            for key, card in deployments.items()
            if key == settings.deployment or not (settings.deployment or card.skirmish)
        },
        objectives={k: c for k, c in objectives.items() if settings.objective in ("", k)},
    )


def _without_banned(settings: Settings, cards: Catalogue) -> Catalogue:
    """A banned card is never drawn or chosen. One that the game is given is still played."""
    banned = {key for key, piece in cards.terrain.items() if piece.banned}
    return replace(
        cards,
        terrain_deck=tuple(card for card in cards.terrain_deck if banned.isdisjoint(card)),
        deployments={
            k: c for k, c in cards.deployments.items() if not c.banned or k == settings.deployment
        },
        objectives={
            k: c for k, c in cards.objectives.items() if not c.banned or k == settings.objective
        },
    )


def muster(setup: Setup, seat: int) -> list[Unit]:
    bought = setup.armies[seat].units
    copies, seen = Counter(unit.card for unit in bought), Counter[str]()
    units = []
    for index, entry in enumerate(bought):
        seen[entry.card] += 1
        per_tray = setup.catalogue.units[entry.card].figures_per_tray
        upgrades = [
            Upgrade(f"{key}#{earlier + 1}" if (earlier := entry.upgrades[:i].count(key)) else key)
            for i, key in enumerate(entry.upgrades)
        ]
        units.append(
            Unit(
                id=f"{'ab'[seat]}{index + 1}",
                seat=seat,
                card=entry.card,
                trays=full_trays(entry.width, entry.ranks, per_tray),
                trays_bought=entry.width * entry.ranks,
                number=seen[entry.card] if copies[entry.card] > 1 else 0,
                pose=_opening_pose(setup, seat, index),
                upgrades=tuple(upgrades),
            )
        )
    return units


def _opening_pose(setup: Setup, seat: int, index: int) -> Pose | None:
    """The introductory battle's line; in any other game, units wait to be deployed."""
    if setup.settings.kind != "introductory":
        return None
    measures, (width, depth) = setup.catalogue.measures, setup.area
    x = measures.introductory_line[index]
    y = measures.introductory_inset + setup.armies[seat].units[index].ranks * measures.tray
    return rounded_pose(width - x, depth - y, 270) if seat else rounded_pose(x, y, 90)
