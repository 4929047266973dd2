"""The organizer's pages for saying who is who across their events."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from frontend.site import view_helpers
from runewars_core.site.refusals import Conflict, Invalid
from tournaments.publishing import merging

PAGE_SIZE = 500


def _ticked(request: HttpRequest) -> set[int]:
    return {int(text) for text in request.POST.getlist("entrant") if text.isdecimal()}


@view_helpers.page
@login_required
def people(request: HttpRequest) -> HttpResponse:
    user, ticked, problem = view_helpers.signed_in(request), _ticked(request), ""
    if request.method == "POST":
        try:
            person = merging.merge_people(user=user, entrant_ids=ticked)
        except (Conflict, Invalid) as refusal:
            problem = refusal.message
        else:
            messages.success(request, _("They are now one person. Seasons and ratings follow."))
            return redirect("standings:person", person.entrants[0].pk)
    found = merging.people_named(user, request.GET.get("q", ""))
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"page": page, "ticked": ticked, "problem": problem}
    return render(request, "standings/people.html", context, status=400 if problem else 200)


@view_helpers.page
@login_required
def person(request: HttpRequest, entrant_id: int) -> HttpResponse:
    user, ticked, problem = view_helpers.signed_in(request), _ticked(request), ""
    shown = merging.person_with(user, entrant_id)
    if request.method == "POST":
        stays = request.POST.getlist("shown")
        rest = [int(text) for text in stays if text.isdecimal() and int(text) not in ticked]
        try:
            merging.part_person(user=user, stays=rest[0] if rest else entrant_id, leaving=ticked)
        except (Conflict, Invalid) as refusal:
            problem = refusal.message
        else:
            messages.success(request, _("They are now two people. Seasons and ratings follow."))
            return redirect("standings:people")
    context = {"person": shown, "problem": problem}
    return render(request, "standings/person.html", context, status=400 if problem else 200)
