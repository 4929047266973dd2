"""A player's private link: handing it out, revoking it, and claiming its entrant."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from runewars_core.site.refusals import Conflict, Forbidden, NotFound
from tournaments.devices import Device
from tournaments.models import Entrant, Event, Receipt, new_token
from tournaments.permissions import Actor, Permission
from tournaments.selectors import finding_is_open, roster
from tournaments.services.game_sync import revoke_seats
from tournaments.services.transaction import record, service


@service(Permission.MANAGE_PLAYERS)
def renew_link(*, event: Event, actor: Actor, key: UUID, entrant: Entrant) -> Entrant:
    """Revoke a player's private link and all that it gave, and make a new one.

    That is every phone that has used it, an account's claim to the entrant, and its seats in games.
    """
    entrant.token, entrant.link_collected, entrant.user = new_token(), False, None
    entrant.save()
    revoke_seats(event, entrant)
    _forget_taker(entrant)
    record(event, actor, "link-renewed", players=[entrant])
    return entrant


def _forget_taker(entrant: Entrant) -> None:
    entrant.taken_by, entrant.taken_from, entrant.taken_at = "", "", None
    entrant.save(update_fields=["taken_by", "taken_from", "taken_at"])
    # Or sending the request that took the name again would be answered with its link.
    receipts = Receipt.objects.filter(event=entrant.event_id, model="Entrant", object_id=entrant.pk)
    receipts.update(object_id=None)


@service(Permission.SEE_EVENT)
def collect_link(
    *, event: Event, actor: Actor, key: UUID, token: str, entrant: Entrant, device: Device
) -> Entrant:
    """Hand a private link, once, to whoever picks that name behind the find-your-name link.

    A device takes one name. The entrant may come back awaiting the desk, and its link is then kept.
    """
    valid = constant_time_compare(token, event.find_token) and finding_is_open(event)
    if not valid or entrant.status == Entrant.Status.REMOVED:
        raise NotFound(_("This link is no longer valid. Ask the event's staff for a new one."))
    if entrant.taken_by == device.browser:
        return entrant
    if entrant.link_collected or entrant.taken_by:
        raise Conflict(_("Someone has already taken that name. If it is yours, tell the staff."))
    held = roster(event).filter(Q(taken_by=device.browser) | Q(token__in=device.tokens))
    if actor.entrant not in (None, entrant) or held.exists():
        raise Conflict(_("This device already has a name. The staff can give you another's link."))
    seen_before = device.address and roster(event).filter(taken_from=device.address).exists()
    entrant.taken_by, entrant.taken_from = device.browser, device.address
    entrant.taken_at = timezone.now()
    entrant.link_collected = not (event.desk_confirms_names or seen_before)
    entrant.save()
    action = "name-requested" if entrant.awaits_desk else "link-collected"
    record(event, Actor(entrant=entrant), action, players=[entrant])
    return entrant


@service(Permission.CHECK_IN)
def answer_name_request(
    *, event: Event, actor: Actor, key: UUID, entrant: Entrant, code: str, accept: bool
) -> Entrant:
    """Give a name's link to the device that shows `code`, or free the name again."""
    if not entrant.awaits_desk or code != entrant.desk_code:
        raise Conflict(_("No phone with that code is waiting for this name. Look again."))
    if accept:
        entrant.link_collected = True
        entrant.save()
    else:
        _forget_taker(entrant)
    record(event, actor, "name-confirmed" if accept else "name-refused", players=[entrant])
    return entrant


def _linked(token: str) -> QuerySet[Entrant]:
    return Entrant.objects.exclude(status=Entrant.Status.REMOVED).filter(token=token)


def entrant_with_link(token: str) -> Entrant:
    entrant = _linked(token).select_related("event").first()
    if entrant is None:
        raise NotFound(_("This link is no longer valid. Ask the event's staff for a new one."))
    return entrant


@transaction.atomic
def open_link(*, token: str) -> Entrant:
    """The entrant behind a private link, which nobody else can collect from now on."""
    first_time = _linked(token).filter(link_collected=False).update(link_collected=True)
    entrant = entrant_with_link(token)
    if first_time and entrant.taken_by:  # Whoever waited for the desk must not come in with them.
        _forget_taker(entrant)
    return entrant


@service(Permission.PLAY)
def claim_entrant(*, event: Event, actor: Actor, key: UUID, entrant: Entrant) -> Entrant:
    """Tie the entrant whose private link the actor holds to their account."""
    if actor.user is None or actor.entrant != entrant:
        raise Forbidden(_("Sign in, and open the entry's private link, to claim it."))
    if entrant.user_id not in (None, actor.user.pk):
        raise Conflict(_("Another account has claimed this entry."))
    if roster(event).filter(user=actor.user).exclude(pk=entrant.pk).exists():
        raise Conflict(_("You have already claimed an entry in this event."))
    entrant.user = actor.user
    entrant.save()
    record(event, Actor(entrant=entrant), "entry-claimed", players=[entrant])
    return entrant
