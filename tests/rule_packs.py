"""Rule packs in a few words, through the real services."""

from uuid import uuid4

from runewars_core.packs import services

DIALS = {
    "actions": [
        {"kind": "march", "speed": 2, "initiative": 3, "colour": "blue"},
        {"kind": "melee", "initiative": 4, "colour": "red"},
    ],
    "modifiers": [
        {"kind": "charge", "colour": "blue"},
        {"kind": "enhance", "icons": ["hit"], "colour": "red"},
    ],
}
BANNER = {
    "upgrades": {
        "house-banner": {"name": "House Banner", "slots": ["heraldry"], "cost": 2, "abilities": []}
    }
}


def costing(cost, card="shield-wall"):
    """Shield Wall costs 5 as printed."""
    return {"upgrades": {card: {"cost": cost}}}


def make_pack(user, changes=None, name="House rules"):
    """Its first version."""
    document = {"name": name, **(changes or {})}
    return services.create_pack(user=user, key=uuid4(), document=document).newest


def change(version, changes, user=None):
    pack = version.pack
    return services.change_pack(pack=pack, user=user or pack.owner, change=changes, key=uuid4())
