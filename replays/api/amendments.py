"""Amending a game that was recorded at a table."""

from django.http import HttpResponse
from msgspec import Struct
from rest_framework.request import Request

from replays import selectors, services
from replays.api import structs
from replays.api.base import GameApi, answer, operation
from runewars_core.engine.present.amendment_notices import AmendmentNotice
from runewars_core.engine.tabletop.mending import AnyEdit
from runewars_core.site.web.rate_limits import take_turn


class NewAmendment(structs.RequestBody):
    """With `seen`, it is refused unless the log still has that many entries."""

    edit: AnyEdit
    seen: structs.Moment | None = None


class Amendments(Struct):
    amendments: list[AmendmentNotice]


class AmendmentsApi(GameApi):
    @operation("amendments", "The game's amendments", Amendments)
    def get(self, request: Request, public_id: str) -> HttpResponse:
        return answer(Amendments(selectors.amendments_of(self.access(public_id))))

    @operation("amend", "Correct, insert or remove any part", services.Amended, NewAmendment)
    def post(self, request: Request, public_id: str) -> HttpResponse:
        take_turn(request)
        access, sent = self.access(public_id), self.body(NewAmendment)
        return answer(services.amend(access=access, key=self.key, edit=sent.edit, seen=sent.seen))
