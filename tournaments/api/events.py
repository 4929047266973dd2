"""Events as a whole: the list, making one, its settings, standings, staff and records."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics, parsers, permissions
from rest_framework.request import Request
from rest_framework.response import Response

from runewars_core.site.models import User
from runewars_core.site.web.retry_keys import retry_key
from tournaments import eventfile, selectors, services
from tournaments.api import request_serializers, response_serializers
from tournaments.api.base import EventView, Serializer
from tournaments.files import read_results, read_scoring
from tournaments.models import Event
from tournaments.permissions import Permission, require


@extend_schema(tags=["events"])
class Founding(generics.GenericAPIView[Event]):
    """The ways to make an event, all of which need an account."""

    permission_classes = [permissions.IsAuthenticatedOrReadOnly]
    serializer_class = response_serializers.EventSummarySerializer

    def read(self, body: Serializer) -> dict[str, Any]:
        serializer = body(data=self.request.data)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def make(self, service: Any, **arguments: Any) -> Response:
        event = service(user=self.request.user, key=retry_key(self.request._request), **arguments)
        return Response(response_serializers.EventSummarySerializer(event).data, status=201)


@extend_schema_view(get=extend_schema(summary="Listed events, and your own"))
class Events(generics.ListAPIView[Event], Founding):
    queryset = Event.objects.none()
    filterset_fields = {
        "name": ["icontains"],
        "date": ["gte", "lte"],
        "simulated": ["exact"],
        "finished_at": ["isnull"],
    }

    def get_queryset(self) -> QuerySet[Event]:
        user = self.request.user
        return selectors.events_seen_by(user if isinstance(user, User) else None)

    @extend_schema(
        summary="Create an event",
        request=request_serializers.EventSettingsSerializer,
        responses={201: response_serializers.EventSummarySerializer},
    )
    def post(self, request: Request) -> Response:
        return self.make(
            services.create_event, settings=self.read(request_serializers.EventSettingsSerializer)
        )


class ImportEvent(Founding):
    parser_classes = [parsers.MultiPartParser]

    @extend_schema(
        summary="Make an event of a results file",
        request=request_serializers.ResultsFileSerializer,
        responses={201: response_serializers.EventSummarySerializer},
    )
    def post(self, request: Request) -> Response:
        given = self.read(request_serializers.ResultsFileSerializer)
        file, rules = given.pop("results"), given.pop("scoring", None)
        scoring = read_scoring(rules.read(), rules.name) if rules else None
        results = read_results(file.read(), file.name, scoring=scoring)
        finished = not given.pop("in_progress")
        return self.make(services.import_event, results=results, finished=finished, settings=given)


class RestoreEvent(Founding):
    parser_classes = [parsers.MultiPartParser]

    @extend_schema(
        summary="Restore an event file",
        request=request_serializers.FileSerializer,
        responses={201: response_serializers.EventSummarySerializer},
    )
    def post(self, request: Request) -> Response:
        file = self.read(request_serializers.FileSerializer)["file"]
        with eventfile.opened(file) as saved:
            return self.make(eventfile.restore_event, saved=saved)


class OneEvent(EventView):
    serializer_class = response_serializers.EventSerializer

    @extend_schema(summary="An event's settings")
    def get(self, request: Request, slug: str) -> Response:
        return self.show(response_serializers.EventSerializer, self.event)

    @extend_schema(summary="Change settings", request=request_serializers.EventSettingsSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        require(self.event, self.actor, Permission.CONFIGURE)
        changes = self.read(request_serializers.EventSettingsSerializer, partial=True)
        return self.show(
            response_serializers.EventSerializer, self.call(services.update_event, changes=changes)
        )

    @extend_schema(summary="Delete an event and its history")
    def delete(self, request: Request, slug: str) -> Response:
        services.delete_event(event=self.event, actor=self.actor)
        return Response(status=204)


class EventFile(EventView):
    permission = Permission.CONFIGURE

    @extend_schema(summary="The whole event as one file", responses={200: OpenApiTypes.OBJECT})
    def get(self, request: Request, slug: str) -> HttpResponseBase:
        return eventfile.download(self.event)


class Standings(EventView):
    permission = Permission.SEE_STANDINGS

    @extend_schema(
        summary="Standings", responses=response_serializers.StandingSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        return self.show_page(
            response_serializers.StandingSerializer, selectors.standings(self.event)
        )


class Bracket(EventView):
    permission = Permission.SEE_PAIRINGS

    @extend_schema(
        summary="The cut, by players' numbers", responses=response_serializers.BracketSerializer
    )
    def get(self, request: Request, slug: str) -> Response:
        bracket = selectors.bracket_of(self.event)
        return self.show(
            response_serializers.BracketSerializer, bracket or {"rounds": [], "champion": None}
        )


class StaffList(EventView):
    permission = Permission.CONFIGURE

    @extend_schema(
        summary="Staff and invitations", responses=response_serializers.StaffSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        return self.show_page(response_serializers.StaffSerializer, self.rows("staff"))


class History(EventView):
    permission = Permission.SEE_DESK

    @extend_schema(
        summary="Every action, newest first",
        responses=response_serializers.HistoryEntrySerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> Response:
        return self.show_page(
            response_serializers.HistoryEntrySerializer, selectors.history_of(self.event)
        )


class Penalties(EventView):
    permission = Permission.SEE_DESK

    @extend_schema(summary="Penalties", responses=response_serializers.PenaltySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.show_page(
            response_serializers.PenaltySerializer, selectors.penalties_of(self.event)
        )


class Calls(EventView):
    permission = Permission.SEE_DESK

    @extend_schema(
        summary="Calls for a judge, oldest first",
        parameters=[request_serializers.CallFilterSerializer],
        responses=response_serializers.CallSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> Response:
        only_open = self.query(request_serializers.CallFilterSerializer)["open"]
        calls = selectors.open_calls(self.event) if only_open else self.rows("call")
        return self.show_page(response_serializers.CallSerializer, calls)
