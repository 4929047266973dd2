"""A short digest of what is on the table, which a stored game must always replay to."""

import json
from hashlib import sha256

from runewars_core.engine.rules.score import totals


def digest(board):
    units = [
        [
            unit.id,
            unit.card,
            unit.pose and [unit.pose.x, unit.pose.y, unit.pose.facing],
            [[tray.cell, [[f.upgrade, f.wounds] for f in tray.figures]] for tray in unit.trays],
            [[upgrade.id, upgrade.state] for upgrade in unit.upgrades],
            unit.tokens,
            unit.contacts,
        ]
        for unit in board.units.values()
    ]
    facts = [board.round, board.phase, board.energy, units, totals(board)]
    return sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:8]
