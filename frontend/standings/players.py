"""Profiles: the ladder, one player's career, claiming entrants, and removing a name."""

from urllib.parse import urlsplit

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST, require_safe

from frontend.site import view_helpers
from frontend.standings.long_lists import long_list
from frontend.standings.recordings import replay_url
from runewars_core.site.refusals import Forbidden, NotFound, refusals_on
from runewars_core.site.web.rate_limits import throttle
from runewars_core.site.web.retry_keys import retry_key
from tournaments.publishing import selectors, services
from tournaments.publishing.careers import career_of, ladder
from tournaments.publishing.models import Profile


class ProfileForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name on your profile"), max_length=80)


class ClaimForm(forms.Form):
    link = forms.CharField(
        label=gettext_lazy("Your private link for the event"),
        help_text=gettext_lazy("You got it when you signed up. The organizer can make a new one."),
        max_length=300,
    )

    def clean_link(self) -> str:
        try:
            return urlsplit(str(self.cleaned_data["link"])).path.rstrip("/").rpartition("/")[2]
        except ValueError:
            return ""


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    search = request.GET.get("q", "")
    page = Paginator(ladder(search), 100).get_page(request.GET.get("page"))
    return render(request, "standings/players/index.html", {"page": page, "search": search})


@require_safe
def profile(request: HttpRequest, slug: str) -> HttpResponse:
    career = career_of(selectors.profile_by_slug(slug))
    replays = [(one, replay_url(one.table.replay)) for one in career.replays if one.table.replay]
    context = {
        "career": career,
        "history": long_list(request, "events", career.history, 15),
        "opponents": long_list(request, "opponents", career.opponents, 20),
        "replays": long_list(request, "replays", replays, 15),
    }
    return render(request, "standings/players/profile.html", context)


@login_required
@view_helpers.page
def me(request: HttpRequest) -> HttpResponse:
    user = view_helpers.signed_in(request)
    mine = Profile.objects.filter(user=user).first()
    entrants = list(selectors.claimed_entrants(user))
    name = mine.name if mine else entrants[0].name if entrants else user.display_name
    naming = ProfileForm(request.POST if "name" in request.POST else None, initial={"name": name})
    claiming = ClaimForm(request.POST if "link" in request.POST else None)
    if naming.is_valid():
        with refusals_on(naming):
            saved = services.save_profile(user=user, name=naming.cleaned_data["name"])
            return redirect("standings:profile", saved.slug)
    if claiming.is_valid():
        throttle(request, "entry-claim")
        try:
            with refusals_on(claiming):
                token = claiming.cleaned_data["link"]
                services.claim_by_link(user=user, key=retry_key(request), token=token)
                messages.success(request, _("The entry is now yours."))
                return redirect("standings:me")
        except NotFound as refusal:
            claiming.add_error("link", refusal.message)
    context = {"profile": mine, "entrants": entrants, "naming": naming, "claiming": claiming}
    status = 400 if naming.errors or claiming.errors else 200
    return render(request, "standings/players/me.html", context, status=status)


@login_required
@require_POST
def release(request: HttpRequest, slug: str) -> HttpResponse:
    services.release_entrant(user=view_helpers.signed_in(request), event=slug)
    return redirect("standings:me")


@login_required
@require_POST
def hide(request: HttpRequest) -> HttpResponse:
    services.delete_profile(user=view_helpers.signed_in(request))
    messages.success(request, _("Your profile is gone. Your entries are still yours."))
    return redirect("standings:me")


def _say_removed(request: HttpRequest, entrants: int) -> None:
    message = ngettext(
        "The name was removed from %(count)s entry.",
        "The name was removed from %(count)s entries.",
        entrants,
    )
    messages.success(request, message % {"count": entrants})


@login_required
@require_POST
def remove_my_name(request: HttpRequest) -> HttpResponse:
    user = view_helpers.signed_in(request)
    _say_removed(request, services.remove_my_name(user=user, key=retry_key(request)))
    return redirect("standings:me")


@login_required
@view_helpers.page
def remove_names(request: HttpRequest) -> HttpResponse:
    owner = view_helpers.signed_in(request)
    if not owner.is_superuser:
        raise Forbidden(_("Only the site's owner can remove another person's name."))
    if request.method == "POST":
        ids = [int(pk) for pk in request.POST.getlist("entry") if pk.isdecimal() and len(pk) < 18]
        _say_removed(
            request, services.remove_names(owner=owner, key=retry_key(request), entrant_ids=ids)
        )
        return redirect("standings:remove-names")
    search = request.GET.get("q", "")
    context = {"search": search, "entrants": selectors.entrants_named(search)}
    return render(request, "standings/players/remove.html", context)
