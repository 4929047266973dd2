"""Inviting a friend who brings their own army. The game is made once both armies are in."""

from uuid import UUID

import msgspec
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from replays.keepers import GAME_BYTES
from replays.models import Challenge, Pace, Seat, StoredGame, Visibility
from replays.models.challenge import LIFE
from replays.selectors.challenges import invited_challenge, points_of
from replays.services.create import SeatHolder, create_game, scoped_key
from replays.services.seats import claim_seat
from runewars_core.engine.armies import Army, assess
from runewars_core.engine.errors import Refused
from runewars_core.engine.game import new_game
from runewars_core.engine.setup import Settings
from runewars_core.packs.models import PackVersion
from runewars_core.site import live
from runewars_core.site.accounts.quotas import require_room
from runewars_core.site.models import User
from runewars_core.site.refusals import Conflict, Invalid, NotFound


def create_challenge(
    *,
    user: User | None,
    key: UUID,
    settings: Settings,
    army: Army,
    names: tuple[str, str] = ("", ""),
    title: str = "",
    visibility: str = Visibility.UNLISTED,
    pace: str = Pace.LIVE,
    any_list: bool = False,
    pack: PackVersion | None = None,
) -> Challenge:
    """Both lists must be legal, unless `any_list`: neither player can look before agreeing."""
    if settings.mode != "online" or settings.kind == "introductory":
        message = _("A friend brings their own army only to an online skirmish or standard game.")
        raise Invalid(message, field="settings")
    key = scoped_key(
        key, user, settings, army, names, title, pace, visibility, any_list, pack and pack.pk
    )
    if earlier := Challenge.objects.filter(key=key).first():
        return earlier
    challenge = Challenge(
        key=key,
        owner=user,
        host_name=names[0].strip(),
        guest_name=names[1].strip(),
        title=title.strip(),
        visibility=visibility,
        pace=pace,
        options=msgspec.to_builtins(settings),
        army=msgspec.to_builtins(army),
        any_list=any_list,
        pack=pack,
    )
    challenge.clean_fields()
    _require_playable(challenge, army)
    require_room(user, GAME_BYTES)
    fields = {f.name: getattr(challenge, f.name) for f in Challenge._meta.fields if f.name != "id"}
    return Challenge.objects.get_or_create(key=key, defaults=fields)[0]


def _require_playable(challenge: Challenge, army: Army) -> None:
    new_game(challenge.settings, (army, army), challenge.cards)
    if not challenge.any_list:
        found = assess(army, challenge.cards, limit=points_of(challenge.settings))
        if not found.legal:
            raise Invalid(" ".join(problem.text for problem in found.problems), field="army")


@transaction.atomic
def accept_challenge(
    *, public_id: str, invitation: str, key: UUID, user: User | None, name: str, army: Army
) -> Seat:
    """Hand in the second army, which starts the game. Whoever is second finds the seat taken."""
    list(Challenge.objects.select_for_update().filter(public_id=public_id))
    if challenge := invited_challenge(public_id, invitation):
        _require_playable(challenge, army)
        _start(challenge, army)
        challenge.delete()
    game = StoredGame.objects.filter(public_id=public_id).first()
    if game is None:
        raise NotFound(_("This link no longer works. Ask for a new one."))
    return claim_seat(game=game, invitation=invitation, key=key, user=user, name=name)


def _start(challenge: Challenge, guest_army: Army) -> None:
    try:
        create_game(
            user=challenge.owner,
            key=challenge.host_key,
            settings=challenge.settings,
            armies=(challenge.host_army, guest_army),
            players=(
                SeatHolder(challenge.host_name, mine=True, link_key=challenge.host_key),
                SeatHolder(challenge.guest_name, link_key=challenge.guest_key),
            ),
            title=challenge.title,
            visibility=challenge.visibility,
            pace=challenge.pace,
            pack=challenge.pack,
            public_id=challenge.public_id,
        )
    except Refused:  # Its words would name a card of the host's.
        message = _("Your opponent’s army can no longer be played here. Ask for a new invitation.")
        raise Conflict(message) from None


@transaction.atomic
def withdraw_challenge(*, challenge: Challenge) -> None:
    """The caller has checked that this is its host."""
    if not Challenge.objects.filter(pk=challenge.pk).delete()[0]:
        raise Conflict(_("Your friend has already taken up this invitation."))
    live.publish(challenge.host.game.channel)


def expire_challenges() -> None:
    Challenge.objects.filter(created_at__lt=timezone.now() - LIFE).delete()
