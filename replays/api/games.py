"""Making, finding and managing games and their seats."""

from typing import Literal

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from msgspec import Struct
from msgspec.structs import asdict
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request

from replays import selectors, services
from replays.access import access_to, remember_seats, user_of
from replays.api import structs
from replays.api.base import GameApi, answer, operation
from replays.api.presenting import game_facts, one_game, seat_facts
from replays.downloads import game_file
from replays.models import StoredGame
from replays.services import SeatHolder
from runewars_core.engine.armies import Army, read_list
from runewars_core.engine.cards import Catalogue
from runewars_core.engine.gamefile import MAX_BYTES
from runewars_core.engine.setup import Settings
from runewars_core.packs.selectors import chosen_version, pack_cards
from runewars_core.site.api.pagination import Pages
from runewars_core.site.refusals import Invalid
from runewars_core.site.web.rate_limits import throttle, throttle_anonymous

SEARCH = (
    OpenApiParameter("player", description="Part of a player's name."),
    OpenApiParameter("faction", description="Such as `daqan`; of that player, if one is given."),
    OpenApiParameter("unit", description="A unit card's id; in that same army."),
    OpenApiParameter("scenario", description="A deployment's or an objective's id."),
    OpenApiParameter("event", description="Part of an event's name."),
    OpenApiParameter("status", enum=["live", "finished", "verified"]),
    OpenApiParameter("mine", bool, description="Only the caller's own games."),
    OpenApiParameter("page", int),
)
UPLOAD = {
    "type": "object",
    "required": ["file"],
    "properties": {
        "file": {"type": "string", "format": "binary"},
        "visibility": {"type": "string", "enum": ["private", "unlisted", "public"]},
    },
}


class Search(Struct):
    player: str = ""
    faction: str = ""
    unit: str = ""
    scenario: str = ""
    event: str = ""
    status: Literal["", "live", "finished", "verified"] = ""
    mine: bool = False


def made(request: Request, game: StoredGame) -> HttpResponse:
    """To whoever made a game, with their seats' tokens."""
    hosts = [seat for seat in game.both_seats if seat.host]
    if request.session.session_key:  # a browser; a script keeps the tokens itself
        remember_seats(request, game, hosts)
    access = access_to(game, user_of(request), [seat.token for seat in hosts])
    return answer(one_game(request, access), 201)


def army_of(given: str | Army, cards: Catalogue, field: str = "armies") -> Army:
    if isinstance(given, Army):
        return given
    reading = read_list(given, cards)
    if lost := [problem.text for problem in reading.problems if problem.severity != "note"]:
        raise Invalid(" ".join(lost), field=field)
    return reading.army


def _player(seat: structs.NewSeat) -> SeatHolder:
    bot = "" if seat.holder in ("me", "invited") else seat.holder
    return SeatHolder(seat.name, mine=seat.holder == "me", bot=bot)


def _page_of(request: Request, found: QuerySet[StoredGame]) -> HttpResponse:
    pages = Pages()
    games = [game_facts(request, game) for game in pages.paginate_queryset(found, request) or ()]
    count = pages.page.paginator.count if pages.page else 0
    return answer(structs.GamePage(count, pages.get_next_link(), pages.get_previous_link(), games))


class GamesApi(GameApi):
    @operation("list", "Search public games and your own", structs.GamePage, query=SEARCH)
    def get(self, request: Request) -> HttpResponse:
        search = asdict(self.query(Search))
        among = selectors.games_of(request) if search.pop("mine") else None
        return _page_of(request, selectors.library(user_of(request), among=among, **search))

    @operation("create", "Create a game", structs.OneGame, structs.NewGame, status=201)
    def post(self, request: Request) -> HttpResponse:
        throttle(request, "new-game")
        throttle_anonymous(request, "anonymous-game")
        new = self.body(structs.NewGame)
        first, second = new.seats or (structs.NewSeat(holder="me"), structs.NewSeat())
        if "me" not in (first.holder, second.holder) and not user_of(request):
            raise Invalid(_("Take a seat, or sign in to make a game for others."), field="seats")
        pack = chosen_version(new.pack)
        cards = pack_cards(pack.pk if pack else None)
        game = services.create_game(
            user=user_of(request),
            key=self.key,
            settings=new.settings or Settings("standard" if new.armies else "introductory"),
            armies=new.armies and (army_of(new.armies[0], cards), army_of(new.armies[1], cards)),
            pack=pack,
            players=(_player(first), _player(second)),
            title=new.title,
            visibility=new.visibility,
            spectator_delay=new.spectator_delay,
            pace=new.pace,
        )
        return made(request, game)


class UploadsApi(GameApi):
    parser_classes = [MultiPartParser]
    permission_classes = [IsAuthenticated]

    @operation(
        "upload",
        "Upload a game file, to be checked",
        structs.OneGame,
        status=201,
        request={"multipart/form-data": UPLOAD},
    )
    def post(self, request: Request) -> HttpResponse:
        throttle(request, "game-upload")
        if (file := request.FILES.get("file")) is None:
            raise Invalid(_("Choose a game file."), field="file")
        game = services.store_game(
            data=file.read(MAX_BYTES + 1),
            name=file.name or "game",
            key=self.key,
            user=user_of(request),
            visibility=request.POST.get("visibility", "unlisted"),
        )
        return made(request, game)


class OneGameApi(GameApi):
    @operation("read", "A game's players, settings and result", structs.OneGame)
    def get(self, request: Request, public_id: str) -> HttpResponse:
        return answer(one_game(request, self.access(public_id)))

    @operation("update", "Change a game's settings", structs.OneGame, structs.GameChanges)
    def patch(self, request: Request, public_id: str) -> HttpResponse:
        access = self.access(public_id)
        services.update_game(access=access, changes=self.body(structs.GameChanges).changes())
        return answer(one_game(request, access))

    @operation("purge", "Delete a whole game, or withdraw its invitation", None, status=204)
    def delete(self, request: Request, public_id: str) -> HttpResponse:
        self.guard_cookie(public_id)
        if challenge := selectors.hosted_challenge(request, public_id):
            services.withdraw_challenge(challenge=challenge)
        else:
            services.purge_game(access=self.access(public_id))
        return HttpResponse(status=204)


class GameFileApi(GameApi):
    @operation(
        "download",
        "The game file, up to any order that is still secret",
        None,
        responses={(200, "application/jsonl"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, public_id: str) -> HttpResponse:
        return game_file(self.access(public_id))


class BranchesApi(GameApi):
    @operation("branches", "Your own branches of a game", structs.GamePage, query=SEARCH[-1:])
    def get(self, request: Request, public_id: str) -> HttpResponse:
        return _page_of(request, selectors.own_branches(request, self.access(public_id).game))

    @operation(
        "branch", "Play on from a finished game", structs.OneGame, structs.NewBranch, status=201
    )
    def post(self, request: Request, public_id: str) -> HttpResponse:
        throttle(request, "branch")
        throttle_anonymous(request, "anonymous-game")
        access, wanted = self.access(public_id), asdict(self.body(structs.NewBranch))
        return made(request, services.branch(access=access, key=self.key, **wanted))


class OneSeatApi(GameApi):
    @operation("rename", "Change or erase a name", structs.SeatFacts, structs.SeatChanges)
    def patch(self, request: Request, public_id: str, seat: int) -> HttpResponse:
        access, name = self.access(public_id), self.body(structs.SeatChanges).name
        return answer(
            seat_facts(request, services.rename_seat(access=access, seat=seat, name=name))
        )


class SeatLinkApi(GameApi):
    @operation("reset_link", "Revoke a seat's links, and get a new one", structs.SeatFacts)
    def post(self, request: Request, public_id: str, seat: int) -> HttpResponse:
        access = self.access(public_id)
        row = services.reset_link(access=access, seat=seat, key=self.key)
        held = seat in access.held
        if held and request.session.session_key:
            remember_seats(request, access.game, [row])
        return answer(seat_facts(request, row, held=held, inviting=not row.claimed))
