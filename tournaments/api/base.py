"""What the event API's views share: finding the event and the actor, and calling a service."""

import threading
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from runewars_core.site.web.retry_keys import retry_key
from tournaments import selectors
from tournaments.models import Event
from tournaments.permissions import Actor, Permission, actor_for, allows, require
from tournaments.services.transaction import PERMISSIONS

PLAYER_KEY = "Player-Key"
AS_PLAYER = OpenApiParameter(
    PLAYER_KEY,
    location=OpenApiParameter.HEADER,
    description="Act as a player: the `key` from sign-up, which is also the end of their link.",
)
Serializer = type[serializers.BaseSerializer[Any]]


class _Shapes(threading.local):
    """Each thread's serializers. Building their fields again is a fifth of a report's time."""

    def __init__(self) -> None:
        self.made: Callable[..., Any] = cache(lambda shape: shape(context={}))


_shapes = _Shapes()


@extend_schema(parameters=[AS_PLAYER], tags=["events"])
class EventView(generics.GenericAPIView[Any]):
    """`permission` is asked of every request; a service then asks for its own."""

    permission = Permission.SEE_EVENT
    filter_backends: Any = ()

    @cached_property
    def event(self) -> Event:
        return selectors.event_by_slug(self.kwargs["slug"])

    @cached_property
    def actor(self) -> Actor:
        return actor_for(self.event, self.request.user, self.request.headers.get(PLAYER_KEY, ""))

    @cached_property
    def labels(self) -> dict[str, str]:
        return selectors.labels(self.event)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        require(self.event, self.actor, self.permission)

    def can(self, permission: Permission) -> bool:
        return allows(self.event, self.actor, permission)

    def rows(self, kind: str) -> QuerySet[Any]:
        """The event's rows of one kind. Drafts exist for leaders only."""
        desk = self.can(Permission.SEE_DESK)
        if kind == "round":
            return self.event.rounds.all() if desk else selectors.published_rounds(self.event)
        if kind == "table":
            return selectors.tables_of(self.event, drafts=desk).prefetch_related("reports")
        if kind == "call":
            return selectors.calls_of(self.event)
        if kind == "announcement":
            return self.event.announcements.all()
        if kind == "award":
            return selectors.awards_of(self.event)
        if kind == "stage":
            return self.event.stages.all()
        if kind == "staff":
            return self.event.staff.select_related("user")
        return selectors.roster(self.event)

    def row(self, kind: str, *, bare: bool = False) -> Any:
        """The row that the address names: players and rounds by number, the rest by id.

        A service reads its rows again under the lock, so it needs them only `bare`.
        """
        field = "number" if "number" in self.kwargs else "id"
        wanted = self.kwargs[field]
        if kind == "table" and bare and (table := selectors.published_table(self.event, wanted)):
            return table
        rows = self.rows(kind)
        if bare:
            rows = rows.select_related(None).prefetch_related(None)
        return get_object_or_404(rows, **{field: wanted})

    def read(self, body: Serializer, *, partial: bool = False) -> dict[str, Any]:
        serializer = body(data=self.request.data, context={"view": self}, partial=partial)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def query(self, filters: Serializer) -> dict[str, Any]:
        serializer = filters(data=self.request.query_params)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def call(self, service: Callable[..., Any], **arguments: Any) -> Any:
        key = retry_key(self.request._request)
        return service(event=self.event, actor=self.actor, key=key, **arguments)

    def show(self, shape: Serializer, value: object, *, status: int = 200) -> Response:
        serializer = _shapes.made(shape)
        serializer.context["view"] = self
        try:
            return Response(serializer.to_representation(value), status=status)
        finally:
            del serializer.context["view"]

    def show_page(self, shape: Serializer, rows: Any) -> Response:
        page = self.paginate_queryset(rows)
        return self.get_paginated_response(shape(page, many=True, context={"view": self}).data)


def action(
    service: Callable[..., Any],
    summary: str,
    body: Serializer | None = None,
    *,
    on: str = "",
    operation_id: str = "",
    returns: Serializer | None = None,
) -> Callable[..., Any]:
    """A view whose POST calls `service` with the row in the address (`on`) and the body."""

    class Action(EventView):
        permission = PERMISSIONS[service]

        @extend_schema(
            operation_id=operation_id or service.__name__,
            summary=summary,
            description=" ".join((service.__doc__ or summary).split()),
            request=body,
            responses={200: returns} if returns else {204: None},
        )
        def post(self, request: Request, **address: Any) -> Response:
            target = {on: self.row(on, bare=True)} if on else {}
            returned = self.call(service, **target, **(self.read(body) if body else {}))
            return self.show(returns, returned) if returns else Response(status=204)

    return Action.as_view()


def listing(
    summary: str, needs: Permission, shape: Serializer, rows: Callable[[EventView], Any]
) -> Callable[..., Any]:
    """A view whose GET gives a page of `rows`."""

    class Listing(EventView):
        permission = needs

        @extend_schema(summary=summary, responses=shape(many=True))
        def get(self, request: Request, **address: Any) -> Response:
            return self.show_page(shape, rows(self))

    return Listing.as_view()
