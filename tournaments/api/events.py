"""Events as a whole: the list, making one, its settings, standings, staff and records."""

from typing import Any, cast

from django.db.models import QuerySet
from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import generics, parsers, permissions
from rest_framework.exceptions import ValidationError
from rest_framework.fields import BooleanField, Field
from rest_framework.request import Request
from rest_framework.response import Response

from runewars_core.site.models import User
from runewars_core.site.web.retry_keys import retry_key
from tournaments import eventfile, selectors, services
from tournaments.api import request_serializers as takes
from tournaments.api import response_serializers as gives
from tournaments.api.base import EventView, Serializer, listing
from tournaments.api.history import HistorySerializer, or_history
from tournaments.api.sheets import ReadingSerializer, read_or_explain, reading_from
from tournaments.files import History, read_scoring, results_or_history, standings_rows
from tournaments.models import Event
from tournaments.permissions import Permission, require
from tournaments.selectors.history import known_names


@extend_schema(tags=["events"])
class NewEventView(generics.GenericAPIView[Event]):
    """The ways to make an event, all of which need an account."""

    permission_classes = [permissions.IsAuthenticatedOrReadOnly]
    serializer_class = gives.EventSummarySerializer

    def read(self, body: Serializer) -> dict[str, Any]:
        serializer = body(data=self.request.data)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def make(self, service: Any, **arguments: Any) -> Response:
        event = service(user=self.request.user, key=retry_key(self.request._request), **arguments)
        return Response(gives.EventSummarySerializer(event).data, status=201)


@extend_schema_view(get=extend_schema(summary="Listed events, and your own"))
class Events(generics.ListAPIView[Event], NewEventView):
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
        request=takes.EventSettingsSerializer,
        responses={201: gives.EventSummarySerializer},
    )
    def post(self, request: Request) -> Response:
        return self.make(services.create_event, settings=self.read(takes.EventSettingsSerializer))


class ImportEvent(NewEventView):
    parser_classes = [parsers.MultiPartParser]

    @extend_schema(
        summary="Make an event of a results file, or many of a history sheet",
        request=takes.ResultsFileSerializer,
        responses={
            200: or_history("ImportPreview", gives.ResultsPreviewSerializer),
            201: or_history("Imported", gives.ImportedEventSerializer),
        },
    )
    def post(self, request: Request) -> Response:
        given = self.read(takes.ResultsFileSerializer)
        reading, rules = reading_from(given, "results"), given.pop("scoring", None)
        scoring = read_scoring(rules.read(), rules.name) if rules else None
        user = cast("User", request.user)
        known = known_names(user)
        results = read_or_explain(reading, lambda read: results_or_history(read, scoring, known))
        finished, preview = not given.pop("in_progress"), given.pop("preview")
        if isinstance(results, History):
            plan = (services.preview_history if preview else services.import_history)(
                user=user, history=results
            )
            added = not preview and (plan.new_games or plan.new_events)
            response = Response(HistorySerializer(plan).data, status=201 if added else 200)
        elif "name" not in given:
            raise ValidationError({"name": [Field.default_error_messages["required"]]})
        elif preview:
            response = Response({"standings": standings_rows(services.preview_import(results))})
        else:
            response = self.make(
                services.import_event, results=results, finished=finished, settings=given
            )
        response.data["reading"] = ReadingSerializer(reading).data
        return response


class RestoreEvent(NewEventView):
    parser_classes = [parsers.MultiPartParser]

    @extend_schema(
        summary="Restore an event file",
        request=takes.FileSerializer,
        responses={201: gives.EventSummarySerializer},
    )
    def post(self, request: Request) -> Response:
        file = self.read(takes.FileSerializer)["file"]
        with eventfile.opened(file) as saved:
            return self.make(eventfile.restore_event, saved=saved)


class OneEvent(EventView):
    serializer_class = gives.EventSerializer

    @extend_schema(summary="An event's settings")
    def get(self, request: Request, slug: str) -> Response:
        return self.show(gives.EventSerializer, self.event)

    @extend_schema(summary="Change settings", request=takes.EventSettingsSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        require(self.event, self.actor, Permission.CONFIGURE)
        changes = self.read(takes.EventSettingsSerializer, partial=True)
        return self.show(gives.EventSerializer, self.call(services.update_event, changes=changes))

    @extend_schema(summary="Delete an event and its history")
    def delete(self, request: Request, slug: str) -> Response:
        services.delete_event(event=self.event, actor=self.actor)
        return Response(status=204)


class EventFile(EventView):
    permission = Permission.CONFIGURE

    @extend_schema(
        summary="The whole event as one file",
        parameters=[OpenApiParameter("photos", bool, description="With finished games' photos.")],
        responses={200: OpenApiTypes.OBJECT},
    )
    def get(self, request: Request, slug: str) -> HttpResponseBase:
        photos = request.query_params.get("photos") in BooleanField.TRUE_VALUES
        return eventfile.download(self.event, photos=photos)


class Bracket(EventView):
    permission = Permission.SEE_PAIRINGS

    @extend_schema(summary="The cut, by players' numbers", responses=gives.BracketSerializer)
    def get(self, request: Request, slug: str) -> Response:
        bracket = selectors.bracket_of(self.event)
        return self.show(gives.BracketSerializer, bracket or {"rounds": [], "champion": None})


class Calls(EventView):
    permission = Permission.SEE_DESK

    @extend_schema(
        summary="Calls for a judge, oldest first",
        parameters=[takes.CallFilterSerializer],
        responses=gives.CallSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> Response:
        only_open = self.query(takes.CallFilterSerializer)["open"]
        calls = selectors.open_calls(self.event) if only_open else self.rows("call")
        return self.show_page(gives.CallSerializer, calls)


standings = listing(
    "Standings",
    Permission.SEE_STANDINGS,
    gives.StandingSerializer,
    lambda view: selectors.standings(view.event),
)
staff = listing(
    "Staff and invitations",
    Permission.CONFIGURE,
    gives.StaffSerializer,
    lambda view: view.rows("staff"),
)
history = listing(
    "Every action, newest first",
    Permission.SEE_DESK,
    gives.HistoryEntrySerializer,
    lambda view: selectors.history_of(view.event),
)
penalties = listing(
    "Penalties",
    Permission.SEE_DESK,
    gives.PenaltySerializer,
    lambda view: selectors.penalties_of(view.event),
)
