"""Writes to seasons and profiles, and removing a name everywhere. Each is safe to send twice."""

import inspect
import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from replays.services import erase_account
from runewars_core.site.accounts import quotas
from runewars_core.site.models import User
from runewars_core.site.refusals import Forbidden, Invalid
from runewars_core.site.slugs import unguessable_slug
from tournaments.files.sheets import clean
from tournaments.models import Entry, Event
from tournaments.permissions import Actor, Role, actor_for
from tournaments.publishing.models import MOST_POINTS, Profile, Season
from tournaments.publishing.selectors import events_for_season, may_edit
from tournaments.services import claim_entry, erase_name, open_link
from tournaments.services.pseudonyms import forget_account
from tournaments.services.transaction import announce, lock, validate

SEASON_SETTINGS = (
    *("name", "description", "place_points", "best_of"),
    *("attendance_points", "win_points", "tp_points", "field_points"),
)
MOST_PLACES = 256
SEASON_BYTES = 40_000


@quotas.meter
def _seasons(users: QuerySet[User] | None) -> int:
    return 0 if users is None else Season.objects.filter(owner__in=users).count() * SEASON_BYTES


@transaction.atomic
def save_season(
    *,
    user: User,
    key: UUID,
    settings: Mapping[str, Any],
    events: Sequence[Event] | None = None,
    season: Season | None = None,
) -> Season:
    """Make a season, or change `season`. Without `events`, it keeps those that it has."""
    _lock_account(user)
    if season is None and (earlier := Season.objects.filter(owner=user, key=key).first()):
        return earlier
    if season is not None:
        require_owner(season, user)
    if events is not None:
        _check_events(user, season, events)
    if season is None:
        quotas.require_room(user, SEASON_BYTES)
    season = season or Season(owner=user, key=key)
    for name in SEASON_SETTINGS:
        setattr(season, name, settings.get(name, getattr(season, name)))
    places = season.place_points
    if len(places) > MOST_PLACES or not all(0 <= points <= MOST_POINTS for points in places):
        message = _("Give up to %(places)s whole numbers, each from 0 to %(most)s.")
        raise Invalid(message % {"places": MOST_PLACES, "most": MOST_POINTS}, field="place_points")
    season.slug = season.slug or unguessable_slug(season.name)
    validate(season)
    season.save()
    if events is not None:
        season.events.set(events)
    return season


def _check_events(user: User, season: Season | None, events: Sequence[Event]) -> None:
    chosen = {event.pk for event in events}
    if events_for_season(user, season).filter(pk__in=chosen).count() < len(chosen):
        raise Invalid(_("Choose among listed events and your own."), field="events")
    if len({event.simulated for event in events}) > 1:
        raise Invalid(_("Simulated events cannot share a season with real ones."), field="events")


def delete_season(*, user: User, season: Season) -> None:
    require_owner(season, user)
    season.delete()


def hide_season(*, season: Season, hidden: bool) -> None:
    Season.objects.filter(pk=season.pk).update(hidden=hidden)


def require_owner(season: Season, user: User) -> None:
    if not may_edit(season, user):
        raise Forbidden(_("Only whoever made this season can change it."))


@transaction.atomic
def save_profile(*, user: User, name: str) -> Profile:
    """Show the account's claimed entries together, in public, under this name."""
    _lock_account(user)
    profile = Profile.objects.filter(user=user).first()
    profile = profile or Profile(user=user, slug=secrets.token_hex(5))
    profile.name = clean(name)
    validate(profile)
    profile.save()
    _announce(user.entries.all())
    return profile


@transaction.atomic
def delete_profile(*, user: User) -> None:
    Profile.objects.filter(user=user).delete()
    _announce(user.entries.all())


@transaction.atomic
def hide_profile(*, profile: Profile, hidden: bool) -> None:
    Profile.objects.filter(pk=profile.pk).update(hidden=hidden)
    redraw_events_of(profile.user)


def redraw_events_of(user: User) -> None:
    _announce(user.entries.all())


@transaction.atomic
def release_entry(*, user: User, event: str) -> None:
    """Give up the claim in the event with this slug, such as one made signing up a friend."""
    entries = user.entries.filter(event__slug=event)
    _announce(entries)
    entries.update(user=None)


def claim_by_link(*, user: User, key: UUID, token: str) -> Entry:
    """Holding an entry's private link is the proof that it is one's own."""
    entry = open_link(token=token)
    actor = actor_for(entry.event, user, token)
    return claim_entry(event=entry.event, actor=actor, key=key, entry=entry)


@transaction.atomic
def remove_my_name(*, user: User, key: UUID) -> int:
    """Take the account's name off its entries, games and profile. Returns how many entries."""
    _lock_account(user)
    entries = list(user.entries.order_by("event_id"))
    names = _names_of(user)
    _erase(_with_copies(entries), key, by=None)
    forget_account(user.pk)
    erase_account(user=user, names=names)
    Profile.objects.filter(user=user).delete()
    return len(entries)


@transaction.atomic
def remove_names(*, owner: User, key: UUID, entry_ids: Sequence[int]) -> int:
    """The site's owner does the same for one person who has no account."""
    if not owner.is_superuser:
        raise Forbidden(_("Only the site's owner can remove another person's name."))
    entries = list(Entry.objects.filter(pk__in=entry_ids).exclude(name="").order_by("event_id"))
    claimants = {entry.user_id for entry in entries}
    accounts = {user: _names_of(user) for entry in entries if (user := entry.user)}
    _erase(_with_copies(entries), key, by=owner)
    for user, names in accounts.items():
        if not user.entries.exists():
            erase_account(user=user, names=names)
    Profile.objects.filter(user__in=claimants - {None}, user__entries=None).delete()
    return len(entries)


def _with_copies(entries: Sequence[Entry]) -> list[Entry]:
    """With the same entries in copies of their events that were restored here later."""
    found = set(entries)
    for entry in entries:
        same = {"number": entry.number, "lot": entry.lot, "name": entry.name}
        later = Event.objects.filter(seed=entry.event.seed, pk__gt=entry.event_id)
        copies = later.filter(history__action="event-restored")
        found.update(Entry.objects.filter(event__in=copies, **same).exclude(name=""))
    return sorted(found, key=lambda entry: (entry.event_id, entry.pk))


def _names_of(user: User) -> set[str]:
    profiles = Profile.objects.filter(user=user).values_list("name", flat=True)
    return {*user.entries.values_list("name", flat=True), *profiles}


def _erase(entries: Sequence[Entry], key: UUID, *, by: User | None) -> None:
    # The bare function, since the service refuses hidden events and a name must go there too.
    erase = inspect.unwrap(erase_name)
    for entry in entries:
        event = entry.event
        lock(event)
        entry.refresh_from_db()
        actor = Actor(Role.ORGANIZER, by) if by else Actor(Role.PLAYER, entry=entry)
        erase(event=event, actor=actor, key=key, entry=entry)
        announce(event)


def _lock_account(user: User) -> None:
    User.objects.select_for_update().get(pk=user.pk)


def _announce(entries: Iterable[Entry]) -> None:
    """An event's pages link to profiles, so they must be drawn again."""
    for event in Event.objects.filter(pk__in=[entry.event_id for entry in entries]).order_by("pk"):
        lock(event)
        announce(event)
