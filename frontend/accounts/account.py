"""One's own account: name, password and personal tokens."""

from copy import copy

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from frontend.accounts.forms import ChangePasswordForm, ProfileForm, TokenForm
from frontend.site.view_helpers import page, posted, signed_in
from runewars_core.site.accounts import one_time_links, people, tokens
from runewars_core.site.refusals import refusals_on
from runewars_core.site.web.absolute_urls import absolute_url
from runewars_core.site.web.clients import is_confidential, require_confidential
from runewars_core.site.web.rate_limits import throttle
from runewars_core.site.web.retry_keys import retry_key


@page
@login_required
def profile(request: HttpRequest) -> HttpResponse:
    # A copy, as a form that fails still writes to its instance, which the masthead shows.
    form = ProfileForm(posted(request), instance=copy(signed_in(request)))
    if form.is_valid():
        with refusals_on(form):
            people.change_profile(user=signed_in(request), **form.cleaned_data)
            messages.success(request, _("Your details are saved."))
            return redirect("accounts:account")
    context = {"form": form, "confidential": is_confidential(request)}
    return render(request, "accounts/profile.html", context)


@require_POST
@never_cache
@login_required
def add_device(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    context = {
        "url": absolute_url(request, one_time_links.device_link(user=user)),
        "name": str(user),
        "advice": _("It signs one device in as you, within 10 minutes."),
        "back": "accounts:account",
    }
    return render(request, "accounts/made_link.html", context)


@page
@login_required
def password(request: HttpRequest) -> HttpResponse:
    require_confidential(request)
    user = signed_in(request)
    form = ChangePasswordForm(user, posted(request))
    if form.is_bound:
        throttle(request, "password-change")
    if form.is_valid():
        one_time_links.change_password(user=user, password=form.cleaned_data["password"])
        update_session_auth_hash(request, user)
        messages.success(request, _("Your password is set, and other devices are signed out."))
        return redirect("accounts:account")
    return render(request, "accounts/password.html", {"form": form})


@page
@never_cache
@login_required
def token_list(request: HttpRequest) -> HttpResponse:
    user, form, secret = signed_in(request), TokenForm(posted(request)), None
    if form.is_valid():
        require_confidential(request)
        with refusals_on(form):
            secret = tokens.create_token(user=user, key=retry_key(request), **form.cleaned_data)
            form = TokenForm()
    context = {"form": form, "secret": secret, "tokens": user.api_tokens.order_by("-pk")}
    return render(request, "accounts/tokens.html", context)


@require_POST
@login_required
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    tokens.revoke_token(user=signed_in(request), token_id=token_id)
    messages.success(request, _("The token is revoked."))
    return redirect("accounts:tokens")
