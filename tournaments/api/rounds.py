"""Reading rounds and tables. Their writes are the actions in `urls`."""

from typing import Any

from django.db.models import Q
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import selectors
from tournaments.api import request_serializers as takes
from tournaments.api import response_serializers as gives
from tournaments.api.base import EventView, listing
from tournaments.models import Table
from tournaments.permissions import Permission


class OneRound(EventView):
    permission = Permission.SEE_PAIRINGS

    @extend_schema(summary="A round and its clock", responses=gives.RoundSerializer)
    def get(self, request: Request, **address: Any) -> Response:
        return self.show(gives.RoundSerializer, self.row("round"))


class RoundNotes(EventView):
    permission = Permission.SEE_DESK

    @extend_schema(
        summary="Why a round is paired as it is, who has no seat, and what time was added",
        responses=gives.RoundNotesSerializer,
    )
    def get(self, request: Request, **address: Any) -> Response:
        round = self.row("round")
        notes = {
            "explanations": selectors.explanations(self.event, round),
            "waiting": selectors.waiting_for_a_seat(self.event, round),
            "extensions": selectors.extensions_of(round),
        }
        return self.show(gives.RoundNotesSerializer, notes)


class Tables(EventView):
    permission = Permission.SEE_PAIRINGS

    @extend_schema(
        summary="Tables, byes and unpaired losses",
        parameters=[takes.TableFilterSerializer],
        responses=gives.TableSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> Response:
        wanted, tables = self.query(takes.TableFilterSerializer), self.rows("table")
        if "round" in wanted:
            tables = tables.filter(round__number=wanted["round"])
        if "player" in wanted:
            tables = tables.filter(Q(a__number=wanted["player"]) | Q(b__number=wanted["player"]))
        if wanted["out"]:
            tables = tables.filter(kind=Table.Kind.GAME, result=None)
        return self.show_page(gives.TableSerializer, tables)


class OneTable(EventView):
    permission = Permission.SEE_PAIRINGS

    @extend_schema(summary="A table", responses=gives.TableSerializer)
    def get(self, request: Request, **address: Any) -> Response:
        return self.show(gives.TableSerializer, self.row("table"))


class PreviewResult(EventView):
    permission = Permission.SEE_PAIRINGS

    @extend_schema(
        summary="What a result would come to; nothing is saved",
        request=takes.SlipSerializer,
        responses=gives.PreviewSerializer,
    )
    def post(self, request: Request, **address: Any) -> Response:
        table, slip = self.row("table", bare=True), self.read(takes.SlipSerializer)["slip"]
        preview = selectors.preview_result(self.event, self.actor, table, slip)
        return self.show(gives.PreviewSerializer, preview)


class PreviewReversal(EventView):
    permission = Permission.CORRECT

    @extend_schema(
        summary="Whose place would move if scores were swapped; nothing is saved",
        request=takes.TableNumbersSerializer,
        responses=gives.MovesSerializer,
    )
    def post(self, request: Request, **address: Any) -> Response:
        round, numbers = (self.row("round"), self.read(takes.TableNumbersSerializer)["numbers"])
        moves = selectors.preview_reversal(self.event, round, numbers)
        return self.show(gives.MovesSerializer, {"moves": moves})


all_rounds = listing(
    "Rounds and their clocks",
    Permission.SEE_PAIRINGS,
    gives.RoundSerializer,
    lambda view: view.rows("round"),
)
result_versions = listing(
    "Every version of a table's result",
    Permission.SEE_DESK,
    gives.ResultSerializer,
    lambda view: view.row("table").results.all(),
)
