"""Who is at an event's page: an account, a phone that has opened a private link, or both."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from frontend.site import view_helpers
from runewars_core.site.web.lanes import mark_as_staff
from runewars_core.site.web.retry_keys import retry_key
from tournaments import devices, selectors
from tournaments.models import Entrant, Event
from tournaments.permissions import LEADERS, ROLES, Actor, Permission, actor_for, allows, require

View = Callable[..., HttpResponse]


def actor_of(request: HttpRequest, event: Event) -> Actor:
    return actor_for(event, request.user, devices.current_token(request, event))


def become(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    """Keep the private link's secret in the session, and go on to an address without it."""
    if earlier := actor_of(request, entrant.event).entrant:
        devices.hold(request, earlier)  # It may have come from the account.
    devices.hold(request, entrant)
    return redirect("events:me", entrant.event.slug)


@dataclass(frozen=True)
class Visit:
    request: HttpRequest
    event: Event
    actor: Actor

    def can(self, permission: Permission) -> bool:
        return allows(self.event, self.actor, permission)

    def call(self, service: Callable[..., Any], **arguments: Any) -> Any:
        key = retry_key(self.request)
        return service(event=self.event, actor=self.actor, key=key, **arguments)

    def render(self, template: str, **context: Any) -> HttpResponse:
        get_token(self.request)  # Forms that write through the API read it from its cookie.
        shared = {
            "event": self.event,
            "actor": self.actor,
            "can": {permission.value: self.can(permission) for permission in Permission},
            "api": reverse("api-event", args=[self.event.slug]),
            "name_requests": selectors.name_requests(self.event),
            "calls_waiting": selectors.open_calls(self.event).count,
        }
        with timezone.override(self.event.zone):
            return render(self.request, f"events/{template}.html", {**shared, **context})


def event_page(permission: Permission) -> Callable[[View], View]:
    """Turn `view(visit, …)` into a view of the event in the address, in its time zone."""

    def decorate(view: View) -> View:
        @view_helpers.page
        @never_cache
        @functools.wraps(view)
        def page(request: HttpRequest, slug: str, **address: Any) -> HttpResponse:
            event = selectors.event_by_slug(slug)
            visit = Visit(request, event, actor_of(request, event))
            require(event, visit.actor, Permission.SEE_EVENT)
            for_staff = ROLES[permission] <= LEADERS
            if for_staff and not visit.actor.user and not visit.can(permission):
                return redirect_to_login(request.get_full_path())
            require(event, visit.actor, permission)
            with timezone.override(event.zone):
                response = view(visit, **address)
            if visit.actor.is_leader:
                mark_as_staff(request, response)
            return response

        return page

    return decorate
