"""The ways in: a password, a new account, a one-time link."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from frontend.accounts.forms import LinkForm, ProfileForm, ResetForm, SignInForm, SignUpForm
from frontend.site.view_helpers import page, posted
from runewars_core.site.accounts import one_time_links, people
from runewars_core.site.models import AccountLink, SignUp
from runewars_core.site.refusals import Forbidden, Unavailable, refusals_on
from runewars_core.site.tasks import send_reset_mail
from runewars_core.site.web.clients import client_address, is_confidential, require_confidential
from runewars_core.site.web.rate_limits import count_use, forget_uses, throttle
from runewars_core.site.web.turns import wait_for_turn


def _may_sign_up(request: HttpRequest) -> bool:
    return is_confidential(request) and people.sign_up_policy() == SignUp.OPEN


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm
    http_method_names = ["get", "head", "post"]

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        require_confidential(request)
        form = self.get_form()
        # The tight limit is for one account from one address: a venue shares its address, and a
        # stranger elsewhere should not be able to lock an organizer out.
        username = form.fields["username"].to_python(request.POST.get("username")) or ""
        guess = f"{username.casefold()} {client_address(request)}"
        throttle(request, "sign-in")
        count_use("password-guess", guess)
        count_use("password-guess-anywhere", username.casefold())
        if not form.is_valid():
            return self.form_invalid(form)
        forget_uses("password-guess", guess)
        return self.form_valid(form)

    def get_template_names(self) -> list[str]:
        by_code = "accounts/sign_in_by_code.html"
        return super().get_template_names() if is_confidential(self.request) else [by_code]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(may_sign_up=_may_sign_up(self.request), **kwargs)


@page
@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    require_confidential(request)
    if not _may_sign_up(request):
        raise Forbidden(_("Accounts here are by invitation. Ask the site's owner for one."))
    return _new_account(request, None)


def _new_account(request: HttpRequest, invitation: AccountLink | None) -> HttpResponse:
    onward = request.GET.get("next", "")
    if not (onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)):
        onward = "/"
    if request.user.is_authenticated and not invitation:
        return redirect(onward)
    form = (SignUpForm if is_confidential(request) else ProfileForm)(posted(request))
    if form.is_valid():
        with refusals_on(form):
            wait_for_turn(request, client_address(request))  # Hashing a password is costly.
            count_use("new-account", client_address(request))
            given: dict[str, Any] = {"password": None, **form.cleaned_data}
            login(request, people.sign_up(**given, invitation=invitation))
            messages.success(request, _("Your account is ready."))
            return redirect(onward)
    return render(request, "accounts/sign_up.html", {"form": form})


@page
@never_cache
def follow_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Only the button spends the link, so a chat program's preview of it does not."""
    link = one_time_links.find_link(secret)
    if link.user is None:
        return _new_account(request, link)
    form = LinkForm(link.user, posted(request))
    if not (link.resets_password and is_confidential(request)):
        del form.fields["password"]
    if form.is_valid():
        password = form.cleaned_data.get("password", "")
        login(request, one_time_links.use_sign_in_link(link=link, password=password))
        messages.success(request, _("You are signed in."))
        return redirect("home")
    return render(request, "accounts/link.html", {"form": form, "account": link.user})


@page
def reset(request: HttpRequest) -> HttpResponse:
    require_confidential(request)
    form = ResetForm(posted(request)) if one_time_links.can_send_mail() else None
    if form and form.is_valid():
        with refusals_on(form):
            address = form.cleaned_data["email"]
            throttle(request, "password-reset")
            count_use("reset-mail", address.casefold())
            if send_reset_mail.delay(address, request.LANGUAGE_CODE) is None:
                raise Unavailable(_("Mail cannot be sent just now. Try again soon."))
            messages.success(request, _("If an account has that address, a link is on its way."))
            return redirect("accounts:sign-in")
    return render(request, "accounts/reset.html", {"form": form})
