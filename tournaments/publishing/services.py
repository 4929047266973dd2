"""Writes to seasons and profiles, and removing a name everywhere. Each is safe to send twice."""

import inspect
import secrets
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from replays.services import erase_account
from runewars_core.packs.services import erase_credits
from runewars_core.site.accounts import quotas
from runewars_core.site.db.long_writes import giving_way
from runewars_core.site.models import User
from runewars_core.site.refusals import Forbidden, Invalid
from runewars_core.site.slugs import unguessable_slug
from tournaments.files.sheets import clean
from tournaments.models import Entrant, Event
from tournaments.permissions import Actor, Role, actor_for
from tournaments.publishing.models import MOST_POINTS, SEASON_RULES, Profile, Season
from tournaments.publishing.selectors import events_for_season, may_edit
from tournaments.services import claim_entrant, erase_name, open_link
from tournaments.services.pseudonyms import forget_account
from tournaments.services.transaction import announce, lock, validate

SEASON_SETTINGS = ("name", "description", *SEASON_RULES)
MOST_PLACES = 256
SEASON_BYTES = 40_000

ERASED_AT_ONCE = 10  # entrants and games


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
    """Show the account's claimed entrants together, in public, under this name."""
    _lock_account(user)
    profile = Profile.objects.filter(user=user).first()
    profile = profile or Profile(user=user, slug=secrets.token_hex(5))
    profile.name = clean(name)
    validate(profile)
    profile.save()
    _announce(user.entrants.all())
    return profile


@transaction.atomic
def delete_profile(*, user: User) -> None:
    Profile.objects.filter(user=user).delete()
    _announce(user.entrants.all())


@transaction.atomic
def hide_profile(*, profile: Profile, hidden: bool) -> None:
    Profile.objects.filter(pk=profile.pk).update(hidden=hidden)
    redraw_events_of(profile.user)


def redraw_events_of(user: User) -> None:
    _announce(user.entrants.all())


@transaction.atomic
def release_entrant(*, user: User, event: str) -> None:
    """Give up the claim in the event with this slug, such as one made signing up a friend."""
    entrants = user.entrants.filter(event__slug=event)
    _announce(entrants)
    entrants.update(user=None)


def claim_by_link(*, user: User, key: UUID, token: str) -> Entrant:
    """Holding an entrant's private link is the proof that it is one's own."""
    entrant = open_link(token=token)
    actor = actor_for(entrant.event, user, token)
    return claim_entrant(event=entrant.event, actor=actor, key=key, entrant=entrant)


def remove_my_name(*, user: User, key: UUID) -> int:
    """Take the account's name off its entrants, games and profile. Returns how many entrants."""
    with _removal(user.entrants.count() + user.seats.count() + user.games.count()):
        names = _names_of(user)
        erase_account(user=user, names=names)
        erase_credits(user=user, names=names)
        count = _erase_each(user.entrants.all(), key, by=None)
        with transaction.atomic():
            _lock_account(user)
            count += _erase_each(user.entrants.all(), key, by=None)  # claimed in the meantime
            forget_account(user.pk)
            Profile.objects.filter(user=user).delete()
    return count


def remove_names(*, owner: User, key: UUID, entrant_ids: Sequence[int]) -> int:
    """The site's owner does the same for one person who has no account."""
    if not owner.is_superuser:
        raise Forbidden(_("Only the site's owner can remove another person's name."))
    entrants = Entrant.objects.filter(pk__in=entrant_ids, event__staged=False).exclude(name="")
    claimants = User.objects.filter(pk__in=entrants.values("user"))
    leaving = [user for user in claimants if not user.entrants.exclude(pk__in=entrants).exists()]
    games = sum(user.seats.count() + user.games.count() for user in leaving)
    with _removal(entrants.count() + games):
        for user in leaving:
            names = _names_of(user)
            erase_account(user=user, names=names)
            erase_credits(user=user, names=names)
        Profile.objects.filter(user__in=leaving).delete()
        return _erase_each(entrants, key, by=owner)


def _removal(size: int) -> AbstractContextManager[object]:
    """A long record goes an event or a game at a time. If that is cut short, asking again ends it.

    So the entrants go last: they hold the names that the rest is searched for.
    """
    return transaction.atomic() if size <= ERASED_AT_ONCE else giving_way()


def _erase_each(entrants: QuerySet[Entrant], key: UUID, *, by: User | None) -> int:
    found = list(entrants.select_related("event").order_by("event_id"))
    done: set[Entrant] = set()
    for entrant in found:
        if entrant not in done:
            together = _with_copies([entrant])
            with transaction.atomic():
                _erase(together, key, by=by)
            done.update(together)
    return len(found)


def _with_copies(entrants: Sequence[Entrant]) -> list[Entrant]:
    """With the same entrants in copies of their events that were restored here later."""
    found = set(entrants)
    for entrant in entrants:
        same = {"number": entrant.number, "lot": entrant.lot, "name": entrant.name}
        later = Event.objects.filter(seed=entrant.event.seed, pk__gt=entrant.event_id)
        copies = later.filter(history__action="event-restored")
        found.update(Entrant.objects.filter(event__in=copies, **same).exclude(name=""))
    return sorted(found, key=lambda entrant: (entrant.event_id, entrant.pk))


def _names_of(user: User) -> set[str]:
    profiles = Profile.objects.filter(user=user).values_list("name", flat=True)
    return {*user.entrants.values_list("name", flat=True), *profiles}


def _erase(entrants: Sequence[Entrant], key: UUID, *, by: User | None) -> None:
    # The bare function, since the service refuses hidden events and a name must go there too.
    erase = inspect.unwrap(erase_name)
    for entrant in entrants:
        event = entrant.event
        lock(event)
        entrant.refresh_from_db()
        actor = Actor(Role.ORGANIZER, by) if by else Actor(Role.PLAYER, entrant=entrant)
        erase(event=event, actor=actor, key=key, entrant=entrant)
        announce(event)


def _lock_account(user: User) -> None:
    User.objects.select_for_update().get(pk=user.pk)


def _announce(entrants: Iterable[Entrant]) -> None:
    """An event's pages link to profiles, so they must be drawn again."""
    for event in Event.objects.filter(pk__in=[entrant.event_id for entrant in entrants]).order_by(
        "pk"
    ):
        lock(event)
        announce(event)
