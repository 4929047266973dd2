"""A player's private link: handing it out, revoking it, and claiming its entry."""

from uuid import UUID

from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from runewars_core.site.refusals import Conflict, Forbidden, NotFound
from tournaments.models import Entry, Event, Receipt, new_token
from tournaments.permissions import Actor, Permission
from tournaments.selectors import roster
from tournaments.services.game_links import revoke_seats
from tournaments.services.writing import record, service


@service(Permission.MANAGE_PLAYERS)
def renew_link(*, event: Event, actor: Actor, key: UUID, entry: Entry) -> Entry:
    """Revoke a player's private link and all that it gave, and make a new one.

    That is every phone that has used it, an account's claim to the entry, and its seats in games.
    """
    entry.token, entry.link_collected, entry.user = new_token(), False, None
    entry.save()
    revoke_seats(event, entry)
    # Or sending the request that got the old link again would be answered with the new one.
    Receipt.objects.filter(event=event, model="Entry", object_id=entry.pk).update(object_id=None)
    record(event, actor, "link-renewed", players=[entry])
    return entry


@service(Permission.SEE_EVENT)
def collect_link(*, event: Event, actor: Actor, key: UUID, token: str, entry: Entry) -> Entry:
    """Hand a private link, once, to whoever picks that name behind the find-your-name link."""
    valid = constant_time_compare(token, event.find_token) and not event.finished_at
    if not valid or entry.status == Entry.Status.REMOVED:
        raise NotFound(_("This link is no longer valid. Ask the event's staff for a new one."))
    if entry.link_collected:
        raise Conflict(_("Someone has already taken that name. If it is yours, tell the staff."))
    entry.link_collected = True
    entry.save()
    record(event, Actor(entry=entry), "link-collected", players=[entry])
    return entry


def open_link(*, token: str) -> Entry:
    """The entry behind a private link, which nobody else can collect from now on."""
    entries = Entry.objects.exclude(status=Entry.Status.REMOVED).select_related("event")
    entry = entries.filter(token=token).first()
    if entry is None:
        raise NotFound(_("This link is no longer valid. Ask the event's staff for a new one."))
    entries.filter(token=token, link_collected=False).update(link_collected=True)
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
