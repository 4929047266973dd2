"""Invitations that wait for a friend's army, and what a guest is told before they sit down."""

from django.db.models import Q
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from msgspec import Struct

from replays import store
from replays.access import holds, no_such_game, remembered, user_of
from replays.models import Challenge, Seat
from runewars_core.engine.armies.model import SKIRMISH_POINTS, STANDARD_POINTS
from runewars_core.engine.cards import display_name
from runewars_core.engine.setup import Settings
from runewars_core.site.refusals import NotFound


class Terms(Struct):
    """`brings_army`: the guest hands in a list, and until then sees nothing of the host's."""

    host: str
    settings: Settings
    points: int | None
    scenario: list[str]  # the names of the cards that are already chosen
    pace: str
    pack: str | None  # its `ref`
    brings_army: bool
    any_list: bool
    taken: bool


def points_of(settings: Settings) -> int | None:
    return {"skirmish": SKIRMISH_POINTS, "standard": STANDARD_POINTS}.get(settings.kind)


def challenge_by_id(public_id: str) -> Challenge | None:
    """With no check of who asks."""
    return Challenge.objects.filter(public_id=public_id).first() if public_id.isalnum() else None


def hosted_challenge(request: HttpRequest, public_id: str) -> Challenge | None:
    challenge = challenge_by_id(public_id)
    if challenge and not holds(request, challenge.host):
        raise no_such_game()
    return challenge


def invited_challenge(public_id: str, invitation: str) -> Challenge | None:
    challenge = challenge_by_id(public_id)
    if challenge and not constant_time_compare(invitation, challenge.guest.invitation):
        raise NotFound(_("This link no longer works. Ask for a new one."))
    return challenge


def challenges_of(request: HttpRequest) -> list[Challenge]:
    user = user_of(request)
    known = Q(public_id__in=remembered(request)) | (Q(owner=user) if user else Q(pk__in=[]))
    found = Challenge.objects.filter(known).select_related("owner").order_by("-created_at")
    return [challenge for challenge in found if holds(request, challenge.host)]


def terms_of(offer: Challenge | Seat) -> Terms:
    """Of a challenge, or of a game's empty seat."""
    if isinstance(offer, Challenge):
        settings, cards, pace, host = offer.settings, offer.cards, offer.pace, offer.host
        pack = offer.pack
    else:
        game, setup = offer.game, store.load(offer.game).board.setup
        settings, cards, pace = setup.settings, setup.catalogue, game.pace
        host, pack = game.seat(1 - offer.number), game.pack
    given = (cards.deployments.get(settings.deployment), cards.objectives.get(settings.objective))
    return Terms(
        host=host.label,
        settings=settings,
        points=points_of(settings),
        scenario=[display_name(card) for card in given if card],
        pace=pace,
        pack=pack.ref if pack else None,
        brings_army=isinstance(offer, Challenge),
        any_list=isinstance(offer, Challenge) and offer.any_list,
        taken=isinstance(offer, Seat) and offer.claimed,
    )
