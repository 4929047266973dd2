"""Reading rounds and tables. Their writes are the actions in `urls`."""

from typing import Any

from django.db.models import Q
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import selectors
from tournaments.api import request_serializers, response_serializers
from tournaments.api.base import EventView
from tournaments.models import Table
from tournaments.permissions import Permission


class Rounds(EventView):
    permission = Permission.SEE_PAIRINGS

    @extend_schema(
        summary="Rounds and their clocks", responses=response_serializers.RoundSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        return self.show_page(response_serializers.RoundSerializer, self.rows("round"))


class OneRound(EventView):
    permission = Permission.SEE_PAIRINGS

    @extend_schema(summary="A round and its clock", responses=response_serializers.RoundSerializer)
    def get(self, request: Request, **address: Any) -> Response:
        return self.show(response_serializers.RoundSerializer, self.row("round"))


class RoundNotes(EventView):
    permission = Permission.SEE_DESK

    @extend_schema(
        summary="Why a round is paired as it is, who has no seat, and what time was added",
        responses=response_serializers.RoundNotesSerializer,
    )
    def get(self, request: Request, **address: Any) -> Response:
        round = self.row("round")
        notes = {
            "explanations": selectors.explanations(self.event, round),
            "waiting": selectors.waiting_for_a_seat(self.event, round),
            "extensions": selectors.extensions_of(round),
        }
        return self.show(response_serializers.RoundNotesSerializer, notes)


class Tables(EventView):
    permission = Permission.SEE_PAIRINGS

    @extend_schema(
        summary="Tables, byes and unpaired losses",
        parameters=[request_serializers.TableFilterSerializer],
        responses=response_serializers.TableSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> Response:
        wanted, tables = self.query(request_serializers.TableFilterSerializer), self.rows("table")
        if "round" in wanted:
            tables = tables.filter(round__number=wanted["round"])
        if "player" in wanted:
            tables = tables.filter(Q(a__number=wanted["player"]) | Q(b__number=wanted["player"]))
        if wanted["out"]:
            tables = tables.filter(kind=Table.Kind.GAME, result=None)
        return self.show_page(response_serializers.TableSerializer, tables)


class OneTable(EventView):
    permission = Permission.SEE_PAIRINGS

    @extend_schema(summary="A table", responses=response_serializers.TableSerializer)
    def get(self, request: Request, **address: Any) -> Response:
        return self.show(response_serializers.TableSerializer, self.row("table"))


class ResultVersions(EventView):
    permission = Permission.SEE_DESK

    @extend_schema(
        summary="Every version of a table's result",
        responses=response_serializers.ResultSerializer(many=True),
    )
    def get(self, request: Request, **address: Any) -> Response:
        return self.show_page(
            response_serializers.ResultSerializer, self.row("table").results.all()
        )


class PreviewResult(EventView):
    permission = Permission.SEE_PAIRINGS

    @extend_schema(
        summary="What a result would come to; nothing is saved",
        request=request_serializers.SlipSerializer,
        responses=response_serializers.PreviewSerializer,
    )
    def post(self, request: Request, **address: Any) -> Response:
        table, slip = self.row("table"), self.read(request_serializers.SlipSerializer)["slip"]
        preview = selectors.preview_result(self.event, self.actor, table, slip)
        return self.show(response_serializers.PreviewSerializer, preview)


class PreviewReversal(EventView):
    permission = Permission.CORRECT

    @extend_schema(
        summary="Whose place would move if scores were swapped; nothing is saved",
        request=request_serializers.TableNumbersSerializer,
        responses=response_serializers.MovesSerializer,
    )
    def post(self, request: Request, **address: Any) -> Response:
        round, numbers = (
            self.row("round"),
            self.read(request_serializers.TableNumbersSerializer)["numbers"],
        )
        moves = selectors.preview_reversal(self.event, round, numbers)
        return self.show(response_serializers.MovesSerializer, {"moves": moves})
