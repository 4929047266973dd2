"""Creating an event, its settings, its staff and its links, and ending it."""

import datetime
from collections.abc import Mapping
from copy import copy
from pathlib import Path
from typing import Any
from uuid import UUID

from django.db import IntegrityError, transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from runewars_core.engine.errors import Unreadable
from runewars_core.packs.models import STAGED, PackVersion
from runewars_core.packs.selectors import default_version
from runewars_core.site import live
from runewars_core.site.accounts.quotas import require_room
from runewars_core.site.models import User
from runewars_core.site.refusals import Conflict, Forbidden, Invalid, NotFound
from runewars_core.site.slugs import unguessable_slug
from tournaments.models import Entrant, Event, Receipt, Staff, new_token
from tournaments.models.event import PAGE_TEXTS
from tournaments.permissions import Actor, Permission, Role, require
from tournaments.quotas import EVENT_BYTES
from tournaments.rules import SEASON_POOLS, Scoring, Stage
from tournaments.rules.event_types import EVENT_TYPES
from tournaments.selectors import published_rounds
from tournaments.services import pools
from tournaments.services.autosave import ask_for_autosave
from tournaments.services.game_sync import follow_settings, give_seats_to_accounts
from tournaments.services.list_checks import follow_limit, follow_pack, settle_lists
from tournaments.services.registration import fill_free_places
from tournaments.services.schedule import schedule_drafts
from tournaments.services.seating import discard_draft, end_calls, require_all_results
from tournaments.services.staged_events import Staging, discard, mark_staged
from tournaments.services.transaction import lock, receipt_key, record, service, validate
from tournaments.visibility import stays_unlisted

SETTINGS = (
    *("name", "venue", "description", "date", "time_zone"),
    *("kind", "swiss_rounds", "cut_size", "scoring", "separate_clubs"),
    *("round_minutes", "elimination_minutes", "final_minutes", "warning_minutes"),
    *("no_show_minutes", "registration_open", "player_cap", "requires_check_in"),
    *("pack", "points_limit", "list_deadline", "deployments", "objectives", "token_values"),
    *("listed", "pairings_public", "standings_public", "lists_shown", "lists_to_opponents"),
    *("spectator_delay", "desk_confirms_names", "player_reports"),
    *("schedule", "house_rules", "venue_details", "public_sign_up"),
    *("league_format", "pools", "round_days", "overdue", "third_place", "pace"),
)
MOST_CARDS = 100
# Words that follow /events/ in an address, which no event may take as its own.
RESERVED = ("new", "import", "restore")
# Sent with `event`, inside the transaction after which nobody can reach it.
deleting = Signal()


def create_event(
    *,
    user: User,
    key: UUID,
    settings: Mapping[str, Any],
    simulated: bool = False,
    seed: int | None = None,
    slug: str = "",
) -> Event:
    """Only `name` is needed in `settings`. A `slug` is for an event that anyone may find."""
    pool = SEASON_POOLS[0]
    event = Event(
        deployments=list(pool.deployments), objectives=list(pool.objectives), simulated=simulated
    )
    event.slug, event.pack = slug, default_version()
    if seed is not None:
        event.seed = seed
    event_type = EVENT_TYPES.get(settings.get("kind", event.kind))
    apply_settings(event, {**(event_type.settings if event_type else {}), **settings})
    if "date" not in settings:
        event.date = timezone.localdate(timezone=event.zone)
    with transaction.atomic():
        if earlier := founded_with(user, key):
            return earlier
        found(event, user, key)
        record(event, Actor(Role.ORGANIZER, user), "event-created")
    return event


def founded_with(user: User, key: UUID) -> Event | None:
    """The event that this retry key has already made. It locks the account until the commit."""
    User.objects.select_for_update().get(pk=user.pk)
    receipt = Receipt.objects.filter(key=receipt_key("found", Actor(user=user), key)).first()
    return receipt.event if receipt else None


def found(event: Event, user: User, key: UUID) -> None:
    """Save a new event under a free address, with `user` as its organizer.

    The address is all that guards an unlisted event, and any event may be unlisted later.
    """
    require_room(user, EVENT_BYTES)
    if not event.slug or event.slug in RESERVED or event.slug.startswith(STAGED):
        event.slug = unguessable_slug(event.name)
    validate(event)
    while True:
        try:
            with transaction.atomic():
                event.save()
            break
        except IntegrityError:
            if not Event.objects.filter(slug=event.slug).exists():
                raise
            # A copy of an event that is here already, which must not be counted twice.
            event.slug, event.listed = unguessable_slug(event.name), False
    Staff.objects.create(event=event, user=user, role=Staff.Role.ORGANIZER)
    Receipt.objects.create(event=event, key=receipt_key("found", Actor(user=user), key))


def release_event(staged: Staging, event: Event, user: User, key: UUID, slug: str = "") -> None:
    """Found the one event that an import has staged. Call `founded_with` in this transaction."""
    staged.release()
    event.staged, event.staged_at, event.slug = False, None, slug
    found(event, user, key)


@service(Permission.CONFIGURE)
def update_event(*, event: Event, actor: Actor, key: UUID, changes: Mapping[str, Any]) -> Event:
    before = {name: getattr(event, name) for name in SETTINGS}
    was_league, was_in_pools = event.is_league, event.plays_in_pools
    scoring = event.scoring_rules
    apply_settings(event, changes)
    validate(event)
    changed = {name for name in SETTINGS if getattr(event, name) != before[name]}
    _check_structure(event, changed)
    if event.is_league != was_league or (was_league and changed & {"league_format", "pools"}):
        _redraw_league(event, changed, in_pools=was_in_pools and event.plays_in_pools)
    if event.scoring_rules != scoring and published_rounds(event).exists():
        event.corrected_at = timezone.now()
        event.rounds.filter(published_at=None).update(stale=True)
    event.save()
    follow_settings(event)
    if "pack" in changed:
        follow_pack(event)
    if changed & {"date", "time_zone", "round_days"} and event.is_league:
        schedule_drafts(event)
    opening = event.stages.filter(first_round=1)
    opening.update(points_limit=event.points_limit, list_deadline=event.list_deadline)
    if "points_limit" in changed:
        follow_limit(event)
    if "player_cap" in changed:
        fill_free_places(event, actor)
    if changed:
        values = {name: [_stored(before[name]), _stored(getattr(event, name))] for name in changed}
        # The history can neither erase a name from these, nor afford a copy at each change.
        values |= {name: ["…"] for name in changed.intersection(PAGE_TEXTS)}
        record(event, actor, "settings-changed", changes=values)
    return event


def apply_settings(event: Event, settings: Mapping[str, Any]) -> None:
    for name, value in settings.items():
        if name not in SETTINGS:
            raise Invalid(_("There is no setting called %(name)s.") % {"name": name})
        setattr(event, name, value)
    if event.kind not in EVENT_TYPES:
        raise Invalid(_("There is no such type of event."), field="kind")
    if event.scoring:
        try:
            event.scoring = Scoring.from_dict(event.scoring).as_dict()
        except Unreadable as error:
            raise Invalid(str(error), field="scoring") from None
    for name in ("deployments", "objectives"):
        cards = list(dict.fromkeys(" ".join(card.split()) for card in getattr(event, name)))
        if len(cards) > MOST_CARDS or not all(0 < len(card) <= 80 for card in cards):
            message = _("A pool holds up to 100 cards, each named in up to 80 characters.")
            raise Invalid(message, field=name)
        setattr(event, name, cards)
    values = event.token_values.values()
    if len(values) > MOST_CARDS or not all(0 <= value <= 1000 for value in values):
        raise Invalid(_("A token is worth from 0 to 1000 points."), field="token_values")
    warnings = sorted(set(event.warning_minutes), reverse=True)
    if len(warnings) > 10 or not all(0 < minutes <= 1440 for minutes in warnings):
        message = _("Give up to ten warnings, each from 1 to 1440 minutes before the end.")
        raise Invalid(message, field="warning_minutes")
    event.warning_minutes = warnings


def _check_structure(event: Event, changed: set[str]) -> None:
    if "third_place" in changed and event.rounds.filter(stage=Stage.CUT, players_left=2).exists():
        raise Conflict(_("The final is drawn. Take it back to change the game for third place."))
    if changed & {"kind", "swiss_rounds", "cut_size"}:
        if event.rounds.filter(stage=Stage.CUT).exists():
            raise Conflict(_("The cut is drawn. Take its rounds back to change the structure."))
        paired = event.rounds.count()
        if "swiss_rounds" in changed and event.swiss_rounds and event.swiss_rounds < paired:
            message = _("Round %(number)s is already paired.") % {"number": paired}
            raise Invalid(message, field="swiss_rounds")


def _redraw_league(event: Event, changed: set[str], *, in_pools: bool) -> None:
    if published_rounds(event).exists():
        raise Conflict(_("Fixtures are published. Take them back to change who meets whom."))
    if "pools" in changed or not in_pools:
        event.entrants.update(pool=None)
    if in_pools:
        pools.follow_draft(event)
    else:
        discard_draft(event)


def _stored(value: object) -> object:
    if isinstance(value, PackVersion):
        return value.ref
    return value.isoformat() if isinstance(value, datetime.date) else value


@service(Permission.CONFIGURE)
def finish_event(*, event: Event, actor: Actor, key: UUID, listed: bool | None = None) -> Event:
    """Make the standings final and public. Results can still be corrected.

    It is listed too, unless `listed` or an earlier choice of the organizer's says otherwise.
    """
    if not published_rounds(event).exists():
        raise Conflict(_("No round has been played yet."))
    require_all_results(event)
    discard_draft(event)
    end_calls(event)
    if not event.finished_at:
        settle_lists(event)
    event.finished_at = event.finished_at or timezone.now()
    event.registration_open = False
    if not event.history.filter(action__in=("event-finished", "event-reopened")).exists():
        event.standings_public = True
    event.listed = event.listed or (not stays_unlisted(event) if listed is None else listed)
    event.save()
    follow_settings(event)
    record(event, actor, "event-finished")
    ask_for_autosave(event)
    return event


@service(Permission.CONFIGURE)
def reopen_event(*, event: Event, actor: Actor, key: UUID) -> Event:
    event.finished_at = None
    event.save()
    follow_settings(event)
    record(event, actor, "event-reopened")
    return event


@service(Permission.CONFIGURE)
def renew_event_links(*, event: Event, actor: Actor, key: UUID) -> Event:
    """Revoke the sign-up link and the find-your-name link. Players' own links stay."""
    event.signup_token, event.find_token = new_token(), new_token()
    event.save()
    record(event, actor, "links-renewed")
    return event


@service(Permission.MODERATE)
def hide_event(*, event: Event, actor: Actor, key: UUID, hidden: bool) -> Event:
    event.hidden = hidden
    event.save()
    follow_settings(event)
    record(event, actor, "event-hidden" if hidden else "event-shown")
    return event


@service(Permission.MODERATE)
def set_autosave_folder(*, event: Event, actor: Actor, key: UUID, folder: str) -> Event:
    """The folder is on the server's own disk, so only the site's owner may choose it."""
    event.autosave_folder, event.autosave_error = folder, ""
    validate(event)
    if folder and not (Path(folder).is_absolute() and Path(folder).is_dir()):
        raise Invalid(_("Give the full path of a folder that exists."), field="folder")
    event.save()
    record(event, actor, "autosave-set")
    ask_for_autosave(event)
    return event


def delete_event(*, event: Event, actor: Actor) -> None:
    """Remove an event with its history. Its recorded games stay.

    One short transaction closes every way to it. Its rows are then removed a few at a time.
    """
    with transaction.atomic():
        lock(event)
        require(event, actor, Permission.CONFIGURE)
        live.publish(event.channel, event.public_channel)
        deleting.send(Event, event=event)
        give_seats_to_accounts(event)
        event.staff.all().delete()
        event.entrants.update(status=Entrant.Status.REMOVED, user=None, person_key=None, name="")
        Receipt.objects.filter(event=event, fingerprint="").delete()  # the one that founded it
        gone = copy(event)
        mark_staged(gone)
        gone.deleted = gone.hidden = True
        gone.save()
    discard(Event.staged_only.filter(pk=event.pk))


@service(Permission.CONFIGURE)
def invite_staff(*, event: Event, actor: Actor, key: UUID, role: str, username: str = "") -> Staff:
    """Give an account a role or, with no username, make a link that gives it to one person."""
    if role not in (Staff.Role.MARSHAL, Staff.Role.JUDGE):
        raise Invalid(_("An event has one organizer. Choose marshal or judge."), field="role")
    staff = Staff(event=event, role=role)
    if username:
        user = User.objects.filter(username__iexact=username).first()
        if user is None:
            raise Invalid(_("No account has that username."), field="username")
        staff = event.staff.filter(user=user).first() or Staff(event=event, user=user)
        if staff.role == Staff.Role.ORGANIZER:
            raise Invalid(_("That is the organizer."), field="username")
        staff.role = role
    staff.save()
    record(event, actor, "staff-invited", staff=str(staff.user or ""), staff_role=role)
    return staff


@service(Permission.SEE_EVENT)
def accept_invitation(*, event: Event, actor: Actor, key: UUID, token: str) -> Staff:
    if actor.user is None:
        raise Forbidden(_("Sign in first."))
    staff = event.staff.filter(token=token, user=None).first()
    if staff is None:
        raise NotFound(_("This invitation has been used or withdrawn."))
    if event.staff.filter(user=actor.user).exists():
        raise Conflict(_("You are already on this event's staff."))
    staff.user, staff.token = actor.user, new_token()
    staff.save()
    record(event, Actor(Role(staff.role), actor.user), "staff-joined")
    return staff


@service(Permission.CONFIGURE)
def remove_staff(*, event: Event, actor: Actor, key: UUID, staff: Staff) -> None:
    if staff.role == Staff.Role.ORGANIZER:
        raise Conflict(_("An event needs its organizer."))
    record(event, actor, "staff-removed", staff=str(staff.user or ""), staff_role=staff.role)
    staff.delete()
