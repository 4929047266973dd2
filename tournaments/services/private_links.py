"""A player's private link: handing it out, revoking it, and claiming its entry."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from runewars_core.site.refusals import Conflict, Forbidden, NotFound
from tournaments.devices import Device
from tournaments.models import Entry, Event, Receipt, new_token
from tournaments.permissions import Actor, Permission
from tournaments.selectors import roster
from tournaments.services.game_sync import revoke_seats
from tournaments.services.transaction import record, service


@service(Permission.MANAGE_PLAYERS)
def renew_link(*, event: Event, actor: Actor, key: UUID, entry: Entry) -> Entry:
    """Revoke a player's private link and all that it gave, and make a new one.

    That is every phone that has used it, an account's claim to the entry, and its seats in games.
    """
    entry.token, entry.link_collected, entry.user = new_token(), False, None
    entry.save()
    revoke_seats(event, entry)
    _forget_taker(entry)
    record(event, actor, "link-renewed", players=[entry])
    return entry


def _forget_taker(entry: Entry) -> None:
    entry.taken_by, entry.taken_from, entry.taken_at = "", "", None
    entry.save(update_fields=["taken_by", "taken_from", "taken_at"])
    # Or sending the request that took the name again would be answered with its link.
    receipts = Receipt.objects.filter(event=entry.event_id, model="Entry", object_id=entry.pk)
    receipts.update(object_id=None)


@service(Permission.SEE_EVENT)
def collect_link(
    *, event: Event, actor: Actor, key: UUID, token: str, entry: Entry, device: Device
) -> Entry:
    """Hand a private link, once, to whoever picks that name behind the find-your-name link.

    A device takes one name. The entry may come back awaiting the desk, and its link is then kept.
    """
    valid = constant_time_compare(token, event.find_token) and not event.finished_at
    if not valid or entry.status == Entry.Status.REMOVED:
        raise NotFound(_("This link is no longer valid. Ask the event's staff for a new one."))
    if entry.taken_by == device.browser:
        return entry
    if entry.link_collected or entry.taken_by:
        raise Conflict(_("Someone has already taken that name. If it is yours, tell the staff."))
    held = roster(event).filter(Q(taken_by=device.browser) | Q(token__in=device.tokens))
    if actor.entry not in (None, entry) or held.exists():
        raise Conflict(_("This device already has a name. The staff can give you another's link."))
    seen_before = device.address and roster(event).filter(taken_from=device.address).exists()
    entry.taken_by, entry.taken_from = device.browser, device.address
    entry.taken_at = timezone.now()
    entry.link_collected = not (event.desk_confirms_names or seen_before)
    entry.save()
    action = "name-requested" if entry.awaits_desk else "link-collected"
    record(event, Actor(entry=entry), action, players=[entry])
    return entry


@service(Permission.CHECK_IN)
def answer_name_request(
    *, event: Event, actor: Actor, key: UUID, entry: Entry, code: str, accept: bool
) -> Entry:
    """Give a name's link to the device that shows `code`, or free the name again."""
    if not entry.awaits_desk or code != entry.desk_code:
        raise Conflict(_("No phone with that code is waiting for this name. Look again."))
    if accept:
        entry.link_collected = True
        entry.save()
    else:
        _forget_taker(entry)
    record(event, actor, "name-confirmed" if accept else "name-refused", players=[entry])
    return entry


@transaction.atomic
def open_link(*, token: str) -> Entry:
    """The entry behind a private link, which nobody else can collect from now on."""
    entries = Entry.objects.exclude(status=Entry.Status.REMOVED).filter(token=token)
    first_time = entries.filter(link_collected=False).update(link_collected=True)
    entry = entries.select_related("event").first()
    if entry is None:
        raise NotFound(_("This link is no longer valid. Ask the event's staff for a new one."))
    if first_time and entry.taken_by:  # Whoever waited for the desk must not come in with them.
        _forget_taker(entry)
    return entry


@service(Permission.PLAY)
def claim_entry(*, event: Event, actor: Actor, key: UUID, entry: Entry) -> Entry:
    """Tie the entry whose private link the actor holds to their account."""
    if actor.user is None or actor.entry != entry:
        raise Forbidden(_("Sign in, and open the entry's private link, to claim it."))
    if entry.user_id not in (None, actor.user.pk):
        raise Conflict(_("Another account has claimed this entry."))
    if roster(event).filter(user=actor.user).exclude(pk=entry.pk).exists():
        raise Conflict(_("You have already claimed an entry in this event."))
    entry.user = actor.user
    entry.save()
    record(event, Actor(entry=entry), "entry-claimed", players=[entry])
    return entry
