"""Where a browser brings an address whose key it does not hold. The key comes in a POST's body."""

import re
from urllib.parse import urlsplit

from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from frontend.address_keys import keys
from frontend.events.access import actor_of, become
from frontend.site.view_helpers import page, posted
from runewars_core.site.refusals import NotFound
from tournaments import devices, services
from tournaments.permissions import Permission, require

KEY = re.compile(r"#key=(player|staff)\.([\w.-]+)", re.ASCII)
PRIVATE_LINK = re.compile(r"/p/([\w-]+)", re.ASCII)


class AddressForm(forms.Form):
    address = forms.CharField(
        label=gettext_lazy("The address of your page"),
        help_text=gettext_lazy("Copy all of it from the tab or the app in which you had it open."),
        max_length=2000,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "off"}),
    )


@page
@never_cache
@sensitive_post_parameters("address")
def open_address(request: HttpRequest) -> HttpResponse:
    form = AddressForm(posted(request))
    if form.is_valid():
        address = form.cleaned_data["address"]
        try:
            return _open(request, address)
        except NotFound:
            refusal = _("That address no longer opens anyone's page. Ask for a new link.")
        if address.startswith("/"):  # It was opened, not pasted, and may have more to show.
            messages.warning(request, refusal)
            return _back_to(address)
        form.add_error("address", refusal)
    return render(request, "address_keys/open.html", {"form": form})


def _open(request: HttpRequest, address: str) -> HttpResponse:
    if found := KEY.search(address):
        kind, key = found.groups()
        return _as_player(request, key) if kind == "player" else _as_staff(request, key, address)
    if found := PRIVATE_LINK.search(address):
        return _as_player(request, found[1])
    raise NotFound("")


def _path_of(address: str) -> str:
    """Its host may be one that the site no longer has."""
    try:
        path = urlsplit(address)._replace(scheme="", netloc="", fragment="").geturl()
    except ValueError:
        return "/"
    return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else "/"


def _back_to(address: str) -> HttpResponse:
    return HttpResponseRedirect(_path_of(address))


def _ask(request: HttpRequest, address: str, name: str) -> HttpResponse:
    """Whoever was merely sent the address must not become its owner unawares."""
    context = {"address": address, "name": name, "back": _path_of(address)}
    return render(request, "address_keys/is_this_you.html", context)


def _as_player(request: HttpRequest, token: str) -> HttpResponse:
    entrant = services.entrant_with_link(token)
    event = entrant.event
    actor = actor_of(request, event)
    require(event, actor, Permission.SEE_EVENT)
    if actor.has_a_place:
        return redirect("events:private-link", token)  # which asks, if they are someone else
    if devices.has_let_go(request, event) and "sure" not in request.POST:
        return _ask(request, f"/#key={keys.player_key(entrant)}", entrant.label)
    return become(request, services.open_link(token=token))


def _as_staff(request: HttpRequest, key: str, address: str) -> HttpResponse:
    staff = keys.staff_with(key)
    if staff is None or staff.user is None:
        raise NotFound("")
    if request.user != staff.user:
        if "sure" not in request.POST:
            return _ask(request, address, str(staff.user))
        login(request, staff.user)
    return _back_to(address)
