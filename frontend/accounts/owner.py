"""The owner's pages: who may sign up, and the accounts."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from frontend.accounts.forms import InvitationForm, PolicyForm
from frontend.site.view_helpers import page, posted, signed_in
from runewars_core.site.accounts import one_time_links, people
from runewars_core.site.models import AccountLink, User
from runewars_core.site.refusals import Invalid
from runewars_core.site.web.absolute_urls import absolute_url
from runewars_core.site.web.retry_keys import retry_key

View = Callable[..., HttpResponse]
STATUS_CHANGES = {
    "suspend": {"is_active": False, "is_superuser": False},
    "member": {"is_active": True, "is_superuser": False},
    "owner": {"is_active": True, "is_superuser": True},
    "trust": {"trusted": True},
    "distrust": {"trusted": False},
}


def owner_only(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> HttpResponse:
        people.require_owner(request.user)
        return view(request, **arguments)

    return never_cache(login_required(checked))


def search_text(request: HttpRequest) -> str:
    return request.GET.get("q", "").replace("\0", "").strip()[:100]


@page
@owner_only
def invitations(request: HttpRequest) -> HttpResponse:
    form = InvitationForm(posted(request))
    if form.is_valid():
        note = form.cleaned_data["note"]
        path = one_time_links.invitation_link(**form.cleaned_data, key=retry_key(request))
        advice = _("It makes one account, within 14 days.")
        return _show_link(request, path, note, advice, back="accounts:invitations")
    waiting = AccountLink.objects.filter(user=None, expires_at__gt=timezone.now())
    context = {
        "form": form,
        "policy": PolicyForm(initial={"sign_up": people.sign_up_policy()}),
        "invitations": waiting.order_by("-pk"),
    }
    return render(request, "accounts/invitations.html", context)


@require_POST
@owner_only
def withdraw_invitation(request: HttpRequest, link_id: int) -> HttpResponse:
    one_time_links.withdraw_invitation(link_id=link_id)
    messages.success(request, _("The invitation is withdrawn."))
    return redirect("accounts:invitations")


@require_POST
@owner_only
def policy(request: HttpRequest) -> HttpResponse:
    form = PolicyForm(request.POST)
    if not form.is_valid():
        raise Invalid(_("Choose one of the options offered."))
    people.set_sign_up_policy(**form.cleaned_data)
    messages.success(request, _("Your choice is saved."))
    return redirect("accounts:invitations")


@require_safe
@owner_only
def accounts(request: HttpRequest) -> HttpResponse:
    text = search_text(request)
    found = User.objects.filter(
        Q(username__icontains=text) | Q(display_name__icontains=text) | Q(email__icontains=text)
    )
    shown = Paginator(found.order_by("-pk"), 30).get_page(request.GET.get("page"))
    return render(request, "accounts/people.html", {"page": shown, "q": text})


@require_POST
@owner_only
def change_account(request: HttpRequest, user_id: int) -> HttpResponse:
    user, action = get_object_or_404(User, pk=user_id), request.POST.get("action", "")
    if action == "link":
        path = one_time_links.sign_in_link(user=user, key=retry_key(request))
        advice = _("It signs them in once, within 24 hours, and lets them choose a new password.")
        return _show_link(request, path, str(user), advice, back="accounts:people")
    if action not in STATUS_CHANGES:
        raise Invalid(_("Choose one of the options offered."))
    # An owner who steps down stays trusted, or their events would leave the ratings.
    status = {"trusted": user.trusted or user.is_superuser} | STATUS_CHANGES[action]
    people.change_status(by=signed_in(request), user=user, **status)
    messages.success(request, _("The account of %(name)s is updated.") % {"name": user})
    return redirect("accounts:people")


def _show_link(
    request: HttpRequest, path: str, name: str, advice: str, *, back: str
) -> HttpResponse:
    context = {"url": absolute_url(request, path), "name": name, "advice": advice, "back": back}
    return render(request, "accounts/made_link.html", context)
