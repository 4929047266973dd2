"""Our own plain drawings for cards: icons, formations, terrain outlines and deployment zones."""

from decimal import Decimal

from django.utils.formats import number_format
from django.utils.html import format_html, format_html_join
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from runewars_core.engine.catalogue.model import DeploymentCard, Measures, TerrainCard, Zone
from runewars_core.engine.catalogue.zones import zone_box
from runewars_core.engine.present.drawing.icons import ICONS
from runewars_core.engine.rulebook.names import word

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
    across, down = (
        10 + max(measures.tray / 2, *(abs(point[axis]) for point in card.outline))
        for axis in (0, 1)
    )
    points = " ".join(f"{x:g},{-y:g}" for x, y in card.outline)
    return format_html(
        '<svg class="card-map" viewBox="{0}" role="img" aria-label="{1}">'
        '<polygon class="piece" points="{2}"/>'
        '<rect class="tray" x="-{3}" y="-{3}" width="{4}" height="{4}"/></svg>',
        *(f"{-across:g} {-down:g} {2 * across:g} {2 * down:g}", label, points),
        *(f"{measures.tray / 2:g}", f"{measures.tray:g}"),
    )


def zones(card: DeploymentCard, measures: Measures, label: str) -> str:
    """The table from red's side."""
    length, depth = measures.areas["skirmish" if card.skirmish else "standard"]

    def box(zone: Zone, colour: str) -> tuple[str, ...]:
        own = zone_box(zone, (length, depth), measures.range_segment)
        seen = own if colour == "red" else own.from_opposite((length, depth))
        return colour, *(f"{n:g}" for n in (seen.left, depth - seen.far, seen.width, seen.depth))

    boxes = [box(zone, "red") for zone in card.red or ()]
    boxes += (box(zone, "blue") for zone in card.blue or ())
    return format_html(
        '<svg class="card-map table" viewBox="0 0 {} {}" role="img" aria-label="{}">{}</svg>',
        *(f"{length:g}", f"{depth:g}", label),
        format_html_join("", '<rect class="{}" x="{}" y="{}" width="{}" height="{}"/>', boxes),
    )


def zones_in_words(card: DeploymentCard, measures: Measures) -> list[str]:
    """Enough to lay them out with the ruler, for a card that nobody has in print."""
    area = measures.areas["skirmish" if card.skirmish else "standard"]
    segment = measures.range_segment
    text = _(
        "%(colour)s: %(width)s wide and %(depth)s deep, %(left)s from that player's left and "
        "%(gap)s from their edge, in range segments."
    )
    found = []
    for colour, own in (("red", card.red), ("blue", card.blue)):
        for box in (zone_box(zone, area, segment) for zone in own or ()):
            lengths = {
                "width": box.width,
                "depth": box.depth,
                "left": box.left,
                "gap": box.far - box.depth,
            }
            shown = {key: _short(length / segment) for key, length in lengths.items()}
            found.append(text % {"colour": capfirst(word(colour)), **shown})
    return found


def _short(number: float) -> str:
    return number_format(Decimal(f"{round(abs(number), 2):g}"))
