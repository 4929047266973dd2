"""Watching and playing a game."""

from typing import Literal

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter
from msgspec import Struct
from rest_framework.request import Request

from replays import selectors, services
from replays.access import Access
from replays.api import structs
from replays.api.base import SEAT, GameApi, answer, operation
from replays.services.playing import Previewed
from runewars_core.engine.commands import Seat
from runewars_core.engine.view import View

AT = OpenApiParameter("at", int, description="After this entry; by default the last.")
AFTER = OpenApiParameter("after", int, description="Only the entries after this one.")
SIDE = OpenApiParameter(
    "side",
    enum=list(selectors.VIEWPOINTS),
    description="Once the game is over: as a seat saw it, or `all`.",
)


class ViewQuery(Struct):
    seat: Seat | None = None
    at: structs.Moment | None = None
    after: structs.Moment = 0
    side: Literal["own", "spectator", "all", "0", "1"] = "own"


def _appended(access: Access, played: services.EntryRange) -> HttpResponse:
    entries = selectors.entries_of(access, after=played.first - 1)
    return answer(structs.Appended(*played, entries, selectors.view_of(access)))


class OwnViewApi(GameApi):
    @operation("view", "Your view: the board and your open decisions", View, query=(SEAT, AT))
    def get(self, request: Request, public_id: str) -> HttpResponse:
        asked = self.query(ViewQuery)
        return answer(selectors.view_of(self.access(public_id, asked.seat), asked.at))


class BoardAfterApi(GameApi):
    @operation("board", "The board after any entry; 0 is the opening", View, query=(SEAT,))
    def get(self, request: Request, public_id: str, sequence: int) -> HttpResponse:
        return answer(
            selectors.view_of(self.access(public_id, self.query(ViewQuery).seat), sequence)
        )


class EntriesApi(GameApi):
    @operation(
        "entries", "The log's entries and events", structs.Entries, query=(SEAT, AFTER, SIDE)
    )
    def get(self, request: Request, public_id: str) -> HttpResponse:
        asked = self.query(ViewQuery)
        access = self.access(public_id, asked.seat)
        entries = selectors.entries_of(access, asked.after, selectors.VIEWPOINTS[asked.side])
        length = entries[-1].sequence if entries else selectors.visible_length(access)
        return answer(structs.Entries(length, entries))


class CommandsApi(GameApi):
    @operation("play", "Answer a decision, or give any command", structs.Appended, structs.Commands)
    def post(self, request: Request, public_id: str) -> HttpResponse:
        sent = self.body(structs.Commands)
        access = self.access(public_id, sent.seat)
        played = services.submit(
            access=access, key=self.key, commands=sent.commands, accept=sent.accept, roll=sent.roll
        )
        return _appended(access, played)


class PreviewApi(GameApi):
    @operation("preview", "Try commands without saving them", Previewed, structs.Commands)
    def post(self, request: Request, public_id: str) -> HttpResponse:
        sent = self.body(structs.Commands)
        access = self.access(public_id, sent.seat)
        return answer(services.preview(access=access, commands=sent.commands, accept=sent.accept))


class MutedApi(GameApi):
    @operation("mute", "Stop being asked about a topic", structs.Muted, structs.Muting)
    def post(self, request: Request, public_id: str) -> HttpResponse:
        access, sent = self.access(public_id), self.body(structs.Muting)
        topics = services.set_muted(access=access, topic=sent.topic, muted=sent.muted)
        return answer(structs.Muted(topics))


class AbandonmentApi(GameApi):
    @operation("abandonment", "End a game that the opponent has left", structs.Appended)
    def post(self, request: Request, public_id: str) -> HttpResponse:
        access = self.access(public_id)
        return _appended(access, services.end_abandoned(access=access, key=self.key))


class RestartApi(GameApi):
    @operation("restart", "Restart an activation begun under older rules", structs.Appended)
    def post(self, request: Request, public_id: str) -> HttpResponse:
        access = self.access(public_id)
        return _appended(access, services.restart(access=access, key=self.key))


class OfferApi(GameApi):
    @operation("offer", "Offer the result to the game's event again", None, status=204)
    def post(self, request: Request, public_id: str) -> HttpResponse:
        services.offer_result(access=self.access(public_id))
        return HttpResponse(status=204)
