"""What only a league has: due dates, agreed times, stages and their lists."""

import datetime
from contextlib import suppress
from typing import Any

from django.db.models import Q
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import selectors, services
from tournaments.api import response_serializers as gives
from tournaments.api.base import EventView, listing
from tournaments.api.request_serializers import Body, optional_text
from tournaments.models import LeagueStage
from tournaments.permissions import Permission, require
from tournaments.services.schedule import END_OF_DAY
from tournaments.services.stages import STAGE_SETTINGS


class EventMoment(serializers.DateTimeField):
    """Without an offset it is in the event's time zone, and a date alone is that day's end."""

    def default_timezone(self) -> datetime.tzinfo:
        zone: datetime.tzinfo = self.context["view"].event.zone
        return zone

    def to_internal_value(self, value: Any) -> datetime.datetime:
        with suppress(TypeError, ValueError):
            value = datetime.datetime.combine(datetime.date.fromisoformat(value), END_OF_DAY)
        return super().to_internal_value(value)


class PlayerMoment(serializers.DateTimeField):
    """Without an offset it is in the player's own time zone."""

    def default_timezone(self) -> datetime.tzinfo:
        zone: datetime.tzinfo = self.context["view"].actor.entrant.zone
        return zone


class DueDateSerializer(Body):
    due_at = EventMoment(help_text=EventMoment.__doc__)


class TimeSerializer(Body):
    time = PlayerMoment(help_text=PlayerMoment.__doc__)


class AvailabilitySerializer(Body):
    time_zone = optional_text(64)
    shared_contact = optional_text(200)


class StageSerializer(serializers.ModelSerializer[LeagueStage]):
    list_deadline = EventMoment(required=False, allow_null=True)

    class Meta:
        model = LeagueStage
        fields = ["id", *STAGE_SETTINGS]
        extra_kwargs = {
            "first_round": {"required": True, "help_text": "null: the play-off."},
            "points_limit": {"required": False},
        }


class StageListSerializer(serializers.Serializer[Any]):
    stage = serializers.IntegerField(allow_null=True, help_text="null: before the first stage.")
    faction = serializers.CharField(source="entrant.faction")
    army = serializers.JSONField(source="entrant.army")
    army_points = serializers.IntegerField(source="entrant.army_points", allow_null=True)
    army_legal = serializers.BooleanField(required=False, help_text="For staff and its player.")


class Stages(EventView):
    @extend_schema(summary="A league's stages", responses=StageSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.show_page(StageSerializer, selectors.stages_of(self.event))

    @extend_schema(summary="Add a stage", request=StageSerializer, responses={201: StageSerializer})
    def post(self, request: Request, slug: str) -> Response:
        require(self.event, self.actor, Permission.CONFIGURE)
        stage = self.call(services.save_stage, changes=self.read(StageSerializer))
        return self.show(StageSerializer, stage, status=201)


class OneStage(EventView):
    permission = Permission.CONFIGURE
    serializer_class = StageSerializer

    @extend_schema(summary="Change a stage")
    def patch(self, request: Request, **address: Any) -> Response:
        stage, changes = self.row("stage"), self.read(StageSerializer, partial=True)
        return self.show(
            StageSerializer, self.call(services.save_stage, stage=stage, changes=changes)
        )


class PlayerLists(EventView):
    permission = Permission.SEE_PAIRINGS

    @extend_schema(
        summary="A player's list in each stage, as far as it may be seen",
        responses=StageListSerializer(many=True),
    )
    def get(self, request: Request, **address: Any) -> Response:
        event, me, entrant = self.event, self.actor.entrant, self.row("entrant")
        meetings = (
            selectors.tables_played_by(event, entrant).filter(Q(a=me) | Q(b=me)) if me else ()
        )
        stages = selectors.stages_of(event)
        met_in = {selectors.stage_among(stages, table.round) for table in meetings}
        lists: list[dict[str, Any]] = []
        for stage in selectors.list_stages(event):
            holder = selectors.priced_today(*selectors.in_stage(event, entrant, stage))
            if holder.army and selectors.may_see_stage_list(
                event, self.actor, entrant, stage, opponent=stage in met_in
            ):
                lists.append({"stage": stage and stage.pk, "entrant": holder})
                if entrant == me or self.can(Permission.SEE_DESK):
                    lists[-1]["army_legal"] = holder.army_legal
        return self.show_page(StageListSerializer, lists)


decisions = listing(
    "A league's fixtures that need a decision",
    Permission.SEE_DESK,
    gives.TableSerializer,
    lambda view: selectors.needing_a_decision(view.event),
)
