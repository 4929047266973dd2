"""Announcements and awards."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import selectors, services
from tournaments.api.base import EventView
from tournaments.api.request_serializers import Body, PlayerField
from tournaments.api.response_serializers import SeatSerializer
from tournaments.models import Announcement, Award
from tournaments.permissions import Permission, require


class AnnouncementSerializer(serializers.ModelSerializer[Announcement]):
    class Meta:
        model = Announcement
        fields = ["id", "text", "created_at", "edited_at"]
        read_only_fields = ["created_at", "edited_at"]


class GiveAwardSerializer(Body):
    title = serializers.CharField(max_length=80)
    entry = PlayerField(source="entrant")


class AwardSerializer(serializers.ModelSerializer[Award]):
    player = SeatSerializer(source="entrant")

    class Meta:
        model = Award
        fields = ["id", "title", "player"]


class Announcements(EventView):
    @extend_schema(
        summary="Announcements, newest first", responses=AnnouncementSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        return self.show_page(AnnouncementSerializer, self.rows("announcement"))

    @extend_schema(
        summary="Announce something to everyone",
        request=AnnouncementSerializer,
        responses={201: AnnouncementSerializer},
    )
    def post(self, request: Request, **address: Any) -> Response:
        require(self.event, self.actor, Permission.ANNOUNCE)
        posted = self.call(services.post_announcement, **self.read(AnnouncementSerializer))
        return self.show(AnnouncementSerializer, posted, status=201)


class Awards(EventView):
    permission = Permission.SEE_DESK

    @extend_schema(summary="The awards named so far", responses=AwardSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.show_page(AwardSerializer, selectors.awards_of(self.event))

    @extend_schema(
        summary="Give an award", request=GiveAwardSerializer, responses={201: AwardSerializer}
    )
    def post(self, request: Request, **address: Any) -> Response:
        require(self.event, self.actor, Permission.CONFIGURE)
        award = self.call(services.give_award, **self.read(GiveAwardSerializer))
        return self.show(AwardSerializer, award, status=201)
