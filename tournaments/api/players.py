"""The roster, and a player's own day."""

from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import parsers
from rest_framework.request import Request
from rest_framework.response import Response

from runewars_core.site.refusals import Conflict, Invalid
from tournaments import selectors, services
from tournaments.api import request_serializers as takes
from tournaments.api import response_serializers as gives
from tournaments.api.base import EventView
from tournaments.api.sheets import read_or_explain, reading_from
from tournaments.devices import device_of
from tournaments.files import roster_of
from tournaments.permissions import Permission, require, require_self_or


class Players(EventView):
    permission = Permission.SEE_PAIRINGS

    @extend_schema(
        summary="The roster",
        parameters=[takes.PlayerFilterSerializer],
        responses=gives.PlayerSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> Response:
        name = self.query(takes.PlayerFilterSerializer).get("name", "")
        players = self.rows("entrant").filter(name__icontains=name)
        return self.show_page(gives.PlayerSerializer, players)

    @extend_schema(
        summary="Add a player",
        request=takes.ApplicantSerializer,
        responses={201: gives.PlayerSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        require(self.event, self.actor, Permission.MANAGE_PLAYERS)
        entrant = self.call(services.add_player, **self.read(takes.ApplicantSerializer))
        return self.show(gives.PlayerSerializer, entrant, status=201)


class OnePlayer(EventView):
    permission = Permission.SEE_PAIRINGS
    serializer_class = gives.PlayerSerializer

    @extend_schema(summary="A player")
    def get(self, request: Request, **address: Any) -> Response:
        return self.show(gives.PlayerSerializer, self.row("entrant"))

    @extend_schema(summary="Change a player's details", request=takes.PlayerDetailsSerializer)
    def patch(self, request: Request, **address: Any) -> Response:
        require(self.event, self.actor, Permission.MANAGE_PLAYERS)
        changes = self.read(takes.PlayerDetailsSerializer, partial=True)
        entrant = self.call(services.update_entrant, entrant=self.row("entrant"), changes=changes)
        return self.show(gives.PlayerSerializer, entrant)


class SignUp(EventView):
    permission = Permission.SIGN_UP

    @extend_schema(
        operation_id="sign_up",
        summary="Sign up",
        request=takes.SignUpSerializer,
        responses=gives.PlayerKeySerializer,
    )
    def post(self, request: Request, slug: str) -> Response:
        """A player enters themselves, through the event's sign-up link."""
        entrant = self.call(services.sign_up, **self.read(takes.SignUpSerializer))
        services.open_link(token=entrant.token)
        return self.show(gives.PlayerKeySerializer, entrant)


class CollectLink(EventView):
    @extend_schema(
        operation_id="collect_link",
        summary="Collect a key",
        request=takes.LinkTokenSerializer,
        responses=gives.PlayerKeySerializer,
    )
    def post(self, request: Request, **address: Any) -> Response:
        """Take a name. Where the desk confirms names, send the same request again once it has."""
        entrant = self.call(
            services.collect_link,
            entrant=self.row("entrant", bare=True),
            device=device_of(request._request, self.event),
            **self.read(takes.LinkTokenSerializer),
        )
        if entrant.awaits_desk:
            asking = _("Show the code %(code)s at the desk, then ask again.")
            raise Conflict(asking % {"code": entrant.desk_code})
        return self.show(gives.PlayerKeySerializer, entrant)


class ListCheck(EventView):
    @extend_schema(summary="The check of a player's list", responses=gives.ListCheckSerializer)
    def get(self, request: Request, **address: Any) -> Response:
        entrant = self.row("entrant")
        require_self_or(self.event, self.actor, entrant, Permission.SEE_DESK)
        assessment = selectors.assessment_of(self.event, entrant)
        if assessment is None:
            raise Http404
        return self.show(gives.ListCheckSerializer, assessment)


class Roster(EventView):
    permission = Permission.MANAGE_PLAYERS
    parser_classes = [parsers.MultiPartParser]

    @extend_schema(
        summary="Preview or import a roster (CSV or xlsx)",
        request=takes.RosterFileSerializer,
        responses=gives.RosterPreviewSerializer,
    )
    def post(self, request: Request, slug: str) -> Response:
        given = self.read(takes.RosterFileSerializer)
        reading = reading_from(given, "file")
        lines = services.preview_roster(self.event, read_or_explain(reading, roster_of))
        if not given["preview"]:
            if bad := next((line for line in lines if line.entrant is None), None):
                raise Invalid(_("Row %(row)s: %(cause)s") % {"row": bad.row, "cause": bad.problem})
            applicants = [line.applicant for line in lines]
            self.call(services.add_players, applicants=applicants, checked_in=given["checked_in"])
        report = {"imported": not given["preview"], "rows": lines, "reading": reading}
        return self.show(gives.RosterPreviewSerializer, report)


class MyDay(EventView):
    permission = Permission.PLAY

    @extend_schema(
        summary="A player's own entry, round and tables", responses=gives.MyDaySerializer
    )
    def get(self, request: Request, slug: str) -> Response:
        me = self.actor.entrant
        assert me
        round = selectors.current_round(self.event)
        tables = list(selectors.tables_played_by(self.event, me).prefetch_related("reports"))
        now = [table for table in tables if table.round == round]
        fixtures = list(selectors.open_fixtures(self.event, me).prefetch_related("reports"))
        if self.event.is_league:  # Of the many rounds that are open, the one due next.
            now = fixtures[:1]
            round = now[0].round if now else round
        opponent = next(
            (entrant for table in now for entrant in table.players if entrant != me), None
        )
        day: dict[str, Any] = {"player": me, "opponent": opponent, "round": round, "tables": tables}
        day["fixtures"] = [{"table": t, "opponent": t.opponent_of(me)} for t in fixtures]
        context = {"view": self, "opponent": opponent}
        return Response(gives.MyDaySerializer(day, context=context).data)
