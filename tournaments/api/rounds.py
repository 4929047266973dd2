"""Reading rounds and tables. Their writes are the actions in `urls`."""

from typing import Any

from django.db.models import Q
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import selectors
from tournaments.api import bodies, shapes
from tournaments.api.base import EventView
from tournaments.models import Table
from tournaments.permissions import Permission


class Rounds(EventView):
    permission = Permission.SEE_PAIRINGS

    @extend_schema(summary="Rounds and their clocks", responses=shapes.RoundSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.show_page(shapes.RoundSerializer, self.rows("round"))


class OneRound(EventView):
    permission = Permission.SEE_PAIRINGS

    @extend_schema(summary="A round and its clock", responses=shapes.RoundSerializer)
    def get(self, request: Request, **address: Any) -> Response:
        return self.show(shapes.RoundSerializer, self.row("round"))


class RoundNotes(EventView):
    permission = Permission.SEE_DESK

    @extend_schema(
        summary="Why a round is paired as it is, who has no seat, and what time was added",
        responses=shapes.RoundNotesSerializer,
    )
    def get(self, request: Request, **address: Any) -> Response:
        round = self.row("round")
        notes = {
            "explanations": selectors.explanations(self.event, round),
            "waiting": selectors.waiting_for_a_seat(self.event, round),
            "extensions": selectors.extensions_of(round),
        }
        return self.show(shapes.RoundNotesSerializer, notes)


class Tables(EventView):
    permission = Permission.SEE_PAIRINGS

    @extend_schema(
        summary="Tables, byes and unpaired losses",
        parameters=[bodies.TableFilterSerializer],
        responses=shapes.TableSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> Response:
        wanted, tables = self.query(bodies.TableFilterSerializer), self.rows("table")
        if "round" in wanted:
            tables = tables.filter(round__number=wanted["round"])
        if "player" in wanted:
            tables = tables.filter(Q(a__number=wanted["player"]) | Q(b__number=wanted["player"]))
        if wanted["out"]:
            tables = tables.filter(kind=Table.Kind.GAME, result=None)
        return self.show_page(shapes.TableSerializer, tables)


class OneTable(EventView):
    permission = Permission.SEE_PAIRINGS

    @extend_schema(summary="A table", responses=shapes.TableSerializer)
    def get(self, request: Request, **address: Any) -> Response:
        return self.show(shapes.TableSerializer, self.row("table"))


class ResultVersions(EventView):
    permission = Permission.SEE_DESK

    @extend_schema(
        summary="Every version of a table's result", responses=shapes.ResultSerializer(many=True)
    )
    def get(self, request: Request, **address: Any) -> Response:
        return self.show_page(shapes.ResultSerializer, self.row("table").results.all())


class PreviewResult(EventView):
    permission = Permission.SEE_PAIRINGS

    @extend_schema(
        summary="What a result would come to; nothing is saved",
        request=bodies.SlipSerializer,
        responses=shapes.PreviewSerializer,
    )
    def post(self, request: Request, **address: Any) -> Response:
        table, slip = self.row("table"), self.read(bodies.SlipSerializer)["slip"]
        preview = selectors.preview_result(self.event, self.actor, table, slip)
        return self.show(shapes.PreviewSerializer, preview)


class PreviewReversal(EventView):
    permission = Permission.CORRECT

    @extend_schema(
        summary="Whose place would move if scores were swapped; nothing is saved",
        request=bodies.TableNumbersSerializer,
        responses=shapes.MovesSerializer,
    )
    def post(self, request: Request, **address: Any) -> Response:
        round, numbers = self.row("round"), self.read(bodies.TableNumbersSerializer)["numbers"]
        moves = selectors.preview_reversal(self.event, round, numbers)
        return self.show(shapes.MovesSerializer, {"moves": moves})
