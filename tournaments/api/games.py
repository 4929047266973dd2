"""A table's recorded game, where a service's own action is not enough."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import parsers
from rest_framework.request import Request
from rest_framework.response import Response

from replays.services import hand_out_seat
from runewars_core.site.web.retry_keys import retry_key
from tournaments import selectors, services
from tournaments.api import request_serializers as takes
from tournaments.api import response_serializers as gives
from tournaments.api.base import EventView
from tournaments.permissions import Permission


class UploadGame(EventView):
    permission = Permission.ENTER_RESULTS
    parser_classes = [parsers.MultiPartParser]

    @extend_schema(
        summary="Attach a game file to a table",
        request=takes.UploadGameSerializer,
        responses=gives.TableSerializer,
    )
    def post(self, request: Request, **address: Any) -> Response:
        table, given = self.row("table"), self.read(takes.UploadGameSerializer)
        file = given.pop("file")
        self.call(services.upload_game, table=table, data=file.read(), name=file.name, **given)
        return self.show(gives.TableSerializer, table)


class MySeat(EventView):
    permission = Permission.PLAY

    @extend_schema(
        summary="Take one's seat in a table's game",
        description="The seat of an online game is given out once.",
        request=None,
        responses=gives.GameSeatSerializer,
    )
    def post(self, request: Request, **address: Any) -> Response:
        seat = selectors.seat_in_game(self.row("table"), self.actor.entrant)
        hand_out_seat(seat=seat, key=retry_key(request), user=self.actor.user)
        return self.show(gives.GameSeatSerializer, seat)
