"""Our own plain drawings for cards: icons, formations, terrain outlines and deployment zones."""

from django.utils.html import format_html, format_html_join

from runewars_core.engine.cards.model import DeploymentCard, Measures, TerrainCard, Zone

# Strokes on a 24 x 24 grid.
ICONS = {
    "march": "M12 21V4M6 10l6-6 6 6",
    "shift": "M3 12h18M12 3v18M6 9l-3 3 3 3M18 9l3 3-3 3M9 6l3-3 3 3M9 18l3 3 3-3",
    "reform": "M20 12a8 8 0 1 1-3-6.2M18 2v5h-5",
    "rally": "M6 22V3M6 4h13l-3 4 3 4H6",
    "skill": "M12 3l2.6 6 6.4.6-4.9 4.2 1.5 6.4-5.6-3.4-5.6 3.4 1.5-6.4L3 9.6 9.4 9z",
    "melee": "M20 4h-4l-8 9 3 3 9-8zM5 12l7 7M8.5 15.5L4 20",
    "ranged": "M7 3a13 13 0 0 1 14 14zM4 20L19 5M15 4h5v5",
    "turn": "M8 21v-6q0-4 3-7l5-4M10 3h7v7",
    "wheel": "M5 21v-4a9 9 0 0 1 9-9h6M16 3l5 5-5 5",
    "charge": "M12 21V8M7 13l5-5 5 5M5 3h14",
    "turning_charge": "M6 21v-3q0-4 3-6l4-4M8 8h6v6M13 2l8 8",
    "defend": "M12 3l8 3v5c0 5-3 8-8 10-5-2-8-5-8-10V6z",
    "hit": "M12 3v18M4 7l16 10M20 7L4 17",
    "surge": "M14 2L6 13h6l-2 9 8-12h-6z",
    "morale": "M12 3l10 18H2zM12 10v5M12 18v.1",
    "accuracy": "M12 6a6 6 0 1 0 .1 0M12 2v7M12 15v7M2 12h7M15 12h7",
    "mortal_strike": "M12 3c4 6 6 8 6 12a6 6 0 0 1-12 0c0-4 2-6 6-12z",
}
TRAY, GAP, WIDEST, DEEPEST = 9, 1, 4, 3


def icon(name: str) -> str:
    return format_html(
        '<svg class="army-icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>',
        ICONS[name],
    )


def formation(width: int, ranks: int) -> str:
    """The trays from above, front edge up, at one scale for every size on a card."""
    step = TRAY + GAP
    across, down = max(width, WIDEST) * step, max(ranks, DEEPEST) * step + 4
    left, top = (across - width * step) // 2, (down - ranks * step) // 2 + 2
    trays = "".join(
        f"M{left + file * step} {top + rank * step}h{TRAY}v{TRAY}h-{TRAY}z"
        for rank in range(ranks)
        for file in range(width)
    )
    return format_html(
        '<svg class="formation" viewBox="0 0 {} {}" aria-hidden="true">'
        '<path d="{}"/><path class="front" d="M{} {}h{}"/></svg>',
        *(across, down, trays, left, top - 2, width * step - GAP),
    )


def outline(card: TerrainCard, measures: Measures, label: str) -> str:
    """The piece, with one tray on it for scale."""
    reach = 10 + max(measures.tray, *(abs(number) for point in card.outline for number in point))
    points = " ".join(f"{x:g},{-y:g}" for x, y in card.outline)
    return format_html(
        '<svg class="card-map" viewBox="-{0} -{0} {1} {1}" role="img" aria-label="{2}">'
        '<polygon class="piece" points="{3}"/>'
        '<rect class="tray" x="-{4}" y="-{4}" width="{5}" height="{5}"/></svg>',
        *(f"{reach:g}", f"{2 * reach:g}", label, points),
        *(f"{measures.tray / 2:g}", f"{measures.tray:g}"),
    )


def zones(card: DeploymentCard, measures: Measures, label: str) -> str:
    """The table from red's side."""
    length, depth = measures.areas["skirmish" if card.skirmish else "standard"]

    def box(zone: Zone, colour: str) -> tuple[str, ...]:
        deep, inset = zone.depth * measures.range_segment, zone.inset * measures.range_segment
        wide = length - 2 * inset if zone.width is None else zone.width * measures.range_segment
        x = {"left": inset, "centre": (length - wide) / 2, "right": length - wide - inset}[
            zone.anchor
        ]
        corner = (x, depth - deep) if colour == "red" else (length - x - wide, 0)
        return colour, *(f"{number:g}" for number in (*corner, wide, deep))

    boxes = [box(zone, "red") for zone in card.red or ()]
    boxes += (box(zone, "blue") for zone in card.blue or ())
    return format_html(
        '<svg class="card-map table" viewBox="0 0 {} {}" role="img" aria-label="{}">{}</svg>',
        *(f"{length:g}", f"{depth:g}", label),
        format_html_join("", '<rect class="{}" x="{}" y="{}" width="{}" height="{}"/>', boxes),
    )
