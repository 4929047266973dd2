"""Measuring the box: the guided page, the readings from a photo, and the sheet to check them on."""

from collections.abc import Iterator
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from frontend.packs.correcting import shown_version
from frontend.packs.editing import editable_pack, mistakes_on, save_change
from frontend.packs.measuring_form import MeasuringForm
from frontend.site.json_views import json_view, read_json
from frontend.site.view_helpers import page, posted
from runewars_core.engine.cards import display_name
from runewars_core.engine.catalogue.model import MOST_OUTLINE_POINTS
from runewars_core.engine.catalogue.names import DOUBTFUL
from runewars_core.engine.measuring import check_sheet, outlines
from runewars_core.engine.measuring.photo import MarkedPhoto, PhotoReadings, read_photo
from runewars_core.packs import selectors


@login_required
@page
def measure(request: HttpRequest, slug: str) -> HttpResponse:
    pack = editable_pack(request, slug)
    version = shown_version(request, pack)
    form = MeasuringForm(posted(request), version.cards)
    if form.is_valid():
        with mistakes_on(form, form.fields_by_key()):
            version = save_change(request, pack, form.change, form.cleaned_data["supplied_by"])
            messages.success(request, _("Saved in %(pack)s.") % {"pack": version})
            return redirect("packs:check-sheet", slug)
    context = {
        "pack": pack,
        "version": version,
        "form": form,
        "steps": list(_steps(form)),
        "terrain": list(_terrain(form)),
        "pieces": list(_pieces_to_mark(form)),
    }
    return render(request, "packs/measure.html", context, status=400 if form.errors else 200)


def _steps(form: MeasuringForm) -> Iterator[dict[str, Any]]:
    curve = _(
        "Take the edge that the tray runs along. Measure the straight line between its two guides "
        "(blue). For the angle, use a protractor, or measure how far the edge bulges from that "
        "line (red). The radii are worked out from these."
    )
    steps = [
        (
            *("ruler", _("The range ruler"), ["range_segment"]),
            _("From the start of range 1, inside the notch, to the end of range 5."),
        ),
        (
            *("straight", _("Straight templates"), ["straight"]),
            _("From the start guide to the end guide: the distance that a tray's front moves."),
        ),
        ("turn", _("Turn templates"), ["turn_radii", "turn_angle"], curve),
        ("wheel", _("Wheel templates"), ["wheel_radii", "wheel_angle"], curve),
        (
            *("tray", _("A tray and a token"), ["tray", "arc_angle", "token_diameter"]),
            _("The side without its tabs, the arc line from straight ahead, and across the token."),
        ),
        (
            *("line", _("The introductory battle"), ["introductory_line", "introductory_inset"]),
            _(
                "Set it up as the booklet shows. Measure from the Daqan player's left to the "
                "middle of the Spearmen (1), Kari (2), the cavalry (3) and the golem (4)."
            ),
        ),
    ]
    for name, title, measures, how in steps:
        fields = form.readings_of(*measures)
        if f"{name}_bulge" in form.fields:
            fields.append(form[f"{name}_bulge"])
        stand_in = any(form.cards.measures.sure.get(each) in DOUBTFUL for each in measures)
        yield {
            **{"name": name, "title": title, "how": how, "measures": measures},
            **{"fields": fields, "stand_in": stand_in},
        }


def _terrain(form: MeasuringForm) -> Iterator[dict[str, Any]]:
    for piece in form.cards.terrain.values():
        fields = [form[f"{piece.id}.{name}"] for name in ("length", "width", "corners")]
        length, width = (side + 18 for side in outlines.size_of(piece.outline))
        yield {
            "id": piece.id,
            "name": display_name(piece),
            "stand_in": piece.sure.get("outline") in DOUBTFUL,
            "sizes": fields[:2],
            "corners": fields[2],
            "open": any(field.errors or field.value() for field in fields),
            "points": " ".join(f"{x:g},{-y:g}" for x, y in piece.outline),
            "frame": f"{-length / 2:g} {-width / 2:g} {length:g} {width:g}",
        }


def _pieces_to_mark(form: MeasuringForm) -> Iterator[dict[str, Any]]:
    how = _("Tap its four corners. To be more exact, press and slide before you let go.")
    yield {"key": "sheet", "label": _("The sheet of paper"), "how": how, "points": 4}
    curve = _("On the outer edge, tap the start guide, the end guide, and then the middle."), 3
    ways = {
        "range_segment": (
            _("On one long edge, tap the start of range 1 and the end of range 5."),
            2,
        ),
        "straight": (_("On one long edge, tap the start guide and the end guide."), 2),
        "turn_radii": curve,
        "wheel_radii": curve,
        "token_diameter": (_("Tap two opposite points of its rim."), 2),
    }
    for key, quantity in form.wanted.items():
        if quantity.measure in ways:
            how, points = ways[quantity.measure]
            yield {"key": key, "label": quantity.label, "how": how, "points": points}
    how = _("With this side up, tap a dozen or so points in order round its edge.")
    outline = {"how": how, "points": MOST_OUTLINE_POINTS, "outline": True}
    for piece in form.cards.terrain.values():
        yield {"key": f"{piece.id}.corners", "label": display_name(piece), **outline}


@login_required
@require_POST
@json_view
def photo_readings(request: HttpRequest, slug: str) -> PhotoReadings:
    """Stores nothing."""
    editable_pack(request, slug)
    return read_photo(read_json(request, MarkedPhoto))


@require_safe
def sheet(request: HttpRequest, slug: str) -> HttpResponse:
    pack = selectors.visible_pack(slug, request.user)
    context = {
        "pack": pack,
        "version": (version := pack.newest),
        "may_edit": selectors.may_edit(pack, request.user),
        "pages": check_sheet.check_sheet(version.cards),
        "size": check_sheet.PAGE,
    }
    return render(request, "packs/check_sheet.html", context)
