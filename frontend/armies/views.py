"""The builder. No view here writes anything: an army lives in its address."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_safe

from frontend.armies.builder_edits import edit
from frontend.armies.builder_options import bench
from frontend.armies.forms import ListForm
from frontend.armies.links import Build, read_link
from runewars_core.engine.armies import Army, assess, write_json, write_text
from runewars_core.engine.cards import catalogue, display_name, faction_name
from runewars_core.engine.catalogue.names import FACTIONS
from runewars_core.site.web.rate_limits import throttle


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    """Choose a faction or paste a list, and then see how the list was read."""
    form = ListForm(request.POST, request.FILES) if request.method == "POST" else ListForm()
    if form.is_bound:
        throttle(request, "army-list")
    if form.is_valid():
        result = assess(form.reading, catalogue())
        build = Build(result.army, result.title, result.limit)
        return render(request, "armies/read.html", {"form": form, "result": result, "build": build})
    heroes = [card for card in catalogue().units.values() if card.unique_name]
    factions = [
        {
            "name": faction_name(faction),
            "url": Build(Army(faction, ())).url(),
            "heroes": [display_name(card) for card in heroes if card.faction == faction],
        }
        for faction in FACTIONS
    ]
    context = {"form": form, "factions": factions}
    return render(request, "armies/start.html", context, status=400 if form.is_bound else 200)


@require_safe
def builder(request: HttpRequest) -> HttpResponse:
    if "army" not in request.GET:
        return redirect("armies:start")
    build, focus = read_link(request.GET), None
    partial = (
        "HX-Request" in request.headers and "HX-History-Restore-Request" not in request.headers
    )
    if action := request.GET.get("do"):
        build, focus = edit(build, action)
        if not partial:
            return redirect(build.url() + ("" if focus is None else f"#unit-{focus}"))
    context = bench(build, request.GET.get("pick", ""), catalogue()) | {"focus": focus}
    context["text"] = write_text(build.army, catalogue(), build.title, build.limit)
    response = render(request, "armies/builder.html", context)
    if partial:
        # Each edit is a step of the browser's history, so Back is undo.
        same = request.headers.get("HX-Current-URL", "").endswith(build.url())
        same |= request.headers.get("HX-Trigger") == "army-title"
        response["HX-Replace-Url" if same else "HX-Push-Url"] = build.url()
    return response


@require_safe
def sheet(request: HttpRequest) -> HttpResponse:
    build = read_link(request.GET)
    result = assess(build.army, catalogue(), limit=build.limit)
    return render(request, "armies/sheet.html", {"build": build, "result": result})


@require_safe
def download(request: HttpRequest, form: str) -> HttpResponse:
    army, title, limit = read_link(request.GET)
    if form == "txt":
        body, kind = write_text(army, catalogue(), title, limit), "text/plain; charset=utf-8"
    elif form == "json":
        body, kind = write_json(army, title, limit), "application/json"
    else:
        raise Http404
    name = f"{slugify(title) or army.faction}.{form}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(body, content_type=kind, headers=headers)
