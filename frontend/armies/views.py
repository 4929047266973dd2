"""The builder. No view here writes anything: an army lives in its address."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_safe

from frontend.armies.builder_edits import edit
from frontend.armies.builder_options import bench
from frontend.armies.forms import ListForm
from frontend.armies.links import Build, read_link
from frontend.armies.pack_choice import asked_pack, pack_context
from frontend.site.view_helpers import posted
from runewars_core.engine.armies import Army, assess, write_json, write_text
from runewars_core.engine.cards import display_name, faction_name
from runewars_core.engine.catalogue.names import FACTIONS
from runewars_core.site.web.rate_limits import take_turn, throttle

USUAL_UNITS = 10


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    """Choose a faction or paste a list, and then see how the list was read."""
    pack = asked_pack(request)
    form = ListForm(pack, posted(request), request.FILES or None)
    if form.is_bound:
        throttle(request, "army-list")
        take_turn(request)
    if form.is_valid():
        result = assess(form.reading, form.pack.cards)
        build = Build(result.army, result.title, result.limit, form.pack)
        context = {
            "form": form,
            "result": result,
            "build": build,
            **pack_context(request, form.pack),
        }
        return render(request, "armies/read.html", context)
    heroes = [card for card in pack.cards.units.values() if card.unique_name and not card.banned]
    factions = [
        {
            "name": faction_name(faction),
            "url": Build(Army(faction, ()), pack=pack).url(),
            "heroes": [display_name(card) for card in heroes if card.faction == faction],
        }
        for faction in FACTIONS
    ]
    context = {"form": form, "factions": factions, **pack_context(request, pack)}
    return render(request, "armies/start.html", context, status=400 if form.is_bound else 200)


def _linked(request: HttpRequest) -> Build:
    """Each unit is priced and drawn. A player's own few should not wait for anyone."""
    build = read_link(request.GET)
    if len(build.army.units) > USUAL_UNITS:
        take_turn(request)
    return build


@require_safe
def builder(request: HttpRequest) -> HttpResponse:
    if "army" not in request.GET:
        return redirect(reverse("armies:start") + asked_pack(request).query)
    build, focus = _linked(request), None
    partial = (
        "HX-Request" in request.headers and "HX-History-Restore-Request" not in request.headers
    )
    if action := request.GET.get("do"):
        build, focus = edit(build, action)
        if not partial:
            return redirect(build.url() + ("" if focus is None else f"#unit-{focus}"))
    context = bench(build, request.GET.get("pick", ""), build.pack.cards) | {"focus": focus}
    context |= pack_context(request, build.pack)
    context["text"] = write_text(build.army, build.pack.cards, build.title, build.limit)
    response = render(request, "armies/builder.html", context)
    if partial:
        # Each edit is a step of the browser's history, so Back is undo.
        same = request.headers.get("HX-Current-URL", "").endswith(build.url())
        same |= request.headers.get("HX-Trigger") == "army-title"
        response["HX-Replace-Url" if same else "HX-Push-Url"] = build.url()
    return response


@require_safe
def sheet(request: HttpRequest) -> HttpResponse:
    build = _linked(request)
    result = assess(build.army, build.pack.cards, limit=build.limit)
    context = {"build": build, "result": result, "choice": build.pack}
    return render(request, "armies/sheet.html", context)


@require_safe
def download(request: HttpRequest, form: str) -> HttpResponse:
    army, title, limit, pack = read_link(request.GET)
    if form == "txt":
        body, kind = write_text(army, pack.cards, title, limit), "text/plain; charset=utf-8"
    elif form == "json":
        body, kind = write_json(army, title, limit), "application/json"
    else:
        raise Http404
    name = f"{slugify(title) or army.faction}.{form}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(body, content_type=kind, headers=headers)
