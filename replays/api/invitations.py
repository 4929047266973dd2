"""Inviting a friend, and taking a seat."""

from datetime import datetime

from django.http import HttpResponse
from django.utils.translation import gettext as _
from msgspec import Struct
from rest_framework.request import Request

from replays import selectors, services
from replays.access import game_by_id, remember_tokens, user_of
from replays.api import structs
from replays.api.base import GameApi, answer, operation
from replays.api.games import army_of
from replays.api.presenting import seat_facts
from replays.models import Pace
from replays.selectors.challenges import Terms
from runewars_core.engine.armies import Army
from runewars_core.engine.setup import Settings
from runewars_core.packs.selectors import chosen_version, pack_cards
from runewars_core.site.refusals import Invalid
from runewars_core.site.web.absolute_urls import absolute_url
from runewars_core.site.web.rate_limits import throttle, throttle_anonymous


class NewInvitation(structs.RequestBody):
    """The caller takes seat 0. `any_list` lets both players bring a list that is not legal."""

    army: structs.ListText | Army
    settings: Settings = Settings("standard")
    name: structs.Name = ""
    title: structs.Name = ""
    visibility: structs.Seen = "unlisted"
    pace: Pace = Pace.LIVE
    any_list: bool = False
    pack: structs.Name = ""


class InvitationFacts(Struct):
    """`id`, `channel` and `token` become the game's, once the friend has handed in an army."""

    id: str
    channel: str
    token: str
    url: str
    invitation: str
    invitation_url: str
    expires_at: datetime


class InvitationsApi(GameApi):
    @operation(
        "invite",
        "Invite a friend to bring their own army",
        InvitationFacts,
        NewInvitation,
        status=201,
    )
    def post(self, request: Request) -> HttpResponse:
        throttle(request, "new-game")
        throttle_anonymous(request, "anonymous-game")
        new = self.body(NewInvitation)
        pack = chosen_version(new.pack)
        made = services.create_challenge(
            user=user_of(request),
            key=self.key,
            settings=new.settings,
            army=army_of(new.army, pack_cards(pack.pk if pack else None), "army"),
            pack=pack,
            names=(new.name, ""),
            title=new.title,
            visibility=new.visibility,
            pace=new.pace,
            any_list=new.any_list,
        )
        host, guest = made.host, made.guest
        if request.session.session_key:
            remember_tokens(request, made.public_id, [host.token])
        facts = InvitationFacts(
            made.public_id,
            host.game.channel,
            host.token,
            absolute_url(request, host.private_path),
            guest.invitation,
            absolute_url(request, guest.invitation_path),
            made.expires_at,
        )
        return answer(facts, 201)


class TermsApi(GameApi):
    @operation("terms", "What an invitation is to, with its pace", Terms)
    def get(self, request: Request, public_id: str, invitation: str) -> HttpResponse:
        offer = selectors.invited_challenge(public_id, invitation)
        return answer(
            selectors.terms_of(offer or services.invited_seat(game_by_id(public_id), invitation))
        )


class ClaimsApi(GameApi):
    @operation("claim", "Take a seat by its invitation", structs.SeatFacts, structs.Claim)
    def post(self, request: Request, public_id: str) -> HttpResponse:
        claim, user = self.body(structs.Claim), user_of(request)
        invitation, name = claim.invitation, claim.name
        challenge = selectors.invited_challenge(public_id, invitation)
        if challenge and claim.army is not None:
            seat = services.accept_challenge(
                public_id=public_id,
                invitation=invitation,
                key=self.key,
                user=user,
                name=name,
                army=army_of(claim.army, challenge.cards, "army"),
            )
        elif challenge:
            raise Invalid(_("Bring your own army to take this seat."), field="army")
        else:
            game = game_by_id(public_id)
            if claim.army is not None and not services.invited_seat(game, invitation).claimed:
                raise Invalid(_("Both armies of this game are already chosen."), field="army")
            seat = services.claim_seat(
                game=game, invitation=invitation, key=self.key, user=user, name=name
            )
        return answer(seat_facts(request, seat, held=True))


class KeepSeatApi(GameApi):
    @operation("keep_seat", "Keep the seat of a token in your account", None, status=204)
    def post(self, request: Request, public_id: str) -> HttpResponse:
        services.keep_seats(access=self.access(public_id))
        return HttpResponse(status=204)
