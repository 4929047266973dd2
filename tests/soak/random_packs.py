"""Rule packs as a club might make them. The values are made up, and are not facts of the game."""

from contextlib import suppress

from msgspec import json

from runewars_core.engine.cards import builtin_catalogue, is_automatic
from runewars_core.engine.cards.pack_documents import changed, copy_of, pack_catalogue
from runewars_core.engine.errors import Mistakes

CARDS = builtin_catalogue()
UNITS = [card for card in CARDS.units.values() if is_automatic(card)]
HOME_MADE = "house-guard"
SIDES = ("red", "blue")


def _plain(value):
    return json.decode(json.encode(value))


def _unit(rng):
    unit, other = rng.sample(UNITS, 2)
    values = {
        "defense": rng.randint(1, 5),
        "wound_threshold": rng.randint(1, 4),
        "attacks": [
            {"kind": kind, "dice": {rng.choice(list(CARDS.dice)): rng.randint(1, 3)}}
            for kind in ("melee", "ranged")
        ],
        **{key: _plain(getattr(other, key)) for key in ("actions", "modifiers", "keywords")},
    }
    return {"units": {unit.id: dict(rng.sample(list(values.items()), 3))}}


def _upgrade(rng):
    values = rng.choice([{"cost": rng.randint(0, 12)}, {"faction": "any"}, {"banned": True}])
    return {"upgrades": {rng.choice(list(CARDS.upgrades)): values}}


def _terrain(rng):
    piece, other = rng.sample(list(CARDS.terrain.values()), 2)
    values = {"capacity": rng.randint(0, 9), "keywords": _plain(other.keywords)}
    return {"terrain": {piece.id: values | {"outline": _plain(other.outline)}}}


def _scenario(rng):
    deployment = rng.choice([card for card in CARDS.deployments.values() if card.red])
    objective = rng.choice([card for card in CARDS.objectives.values() if card.scoring])
    zones = {side: [{"depth": rng.choice([2, 3]), "inset": rng.randint(0, 3)}] for side in SIDES}
    return {
        "deployments": {deployment.id: zones | {"defensive": rng.randint(0, 2)}},
        "objectives": {objective.id: {"value": rng.randint(1, 60)}},
    }


def _measures(rng):
    return {"measures": {"range_segment": rng.randint(90, 110), "arc_angle": rng.randint(30, 50)}}


CHANGES = [*[_unit] * 6, *[_upgrade] * 4, _terrain, _terrain, _scenario, _scenario, _measures]


def random_pack(rng):
    """A sound pack's document and cards. It has a unit of its own, `HOME_MADE`."""
    original = rng.choice([card for card in UNITS if not card.unique_name])
    document = changed({"name": "House rules"}, copy_of(original, "House Guard", CARDS)[1])
    while True:
        fuller = document
        for change in CHANGES:
            fuller = changed(fuller, change(rng))
        with suppress(Mistakes):
            return fuller, pack_catalogue(fuller)
