"""Getting onto the roster, checking in, and erasing a name."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, get_args
from uuid import UUID

from django.db.models import Max
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from runewars_core.engine.armies import write_text
from runewars_core.engine.cards import catalogue
from runewars_core.engine.catalogue.model import Faction
from runewars_core.site.refusals import Conflict, Forbidden, Invalid, NotFound, TooLarge
from tournaments.files import RosterRow
from tournaments.models import Entry, Event, new_token
from tournaments.models.event import MOST_PLAYERS
from tournaments.permissions import Actor, Permission, allows, require, require_self_or
from tournaments.rules import Stage
from tournaments.selectors import army_of, namesakes, published_rounds, roster, to_be_paired
from tournaments.services.cut import follow_roster
from tournaments.services.game_sync import erase_from_games, follow_name
from tournaments.services.lists import read_army
from tournaments.services.pseudonyms import follow_correction, keep_identity
from tournaments.services.seating import join_late, leave_draft, require_unfinished
from tournaments.services.transaction import record, service, validate

# From one address: room for a whole venue behind one router.
DETAILS = ("name", "club", "contact", "faction", "earned_bye", "fixed_table", "distinct")


@dataclass(frozen=True)
class Applicant:
    name: str
    club: str = ""
    contact: str = ""
    faction: str = ""
    army: str | bytes = ""
    earned_bye: bool = False
    fixed_table: int | None = None

    @classmethod
    def from_row(cls, row: RosterRow) -> "Applicant":
        return cls(
            row.name,
            row.club,
            row.email,
            row.faction,
            row.army_list,
            row.earned_bye,
            row.fixed_table,
        )


@service(Permission.SIGN_UP)
def sign_up(*, event: Event, actor: Actor, key: UUID, token: str, applicant: Applicant) -> Entry:
    """A player enters themselves, through the event's sign-up link."""
    if not constant_time_compare(token, event.signup_token):
        raise NotFound(_("This link is no longer valid. Ask the event's staff for a new one."))
    if not event.registration_open:
        raise Conflict(_("Sign-up has closed. The organizer can still add you."))
    if applicant.earned_bye or applicant.fixed_table:
        raise Forbidden(_("Only staff can give a bye or a fixed table."))
    if applicant.army and event.list_deadline and timezone.now() >= event.list_deadline:
        raise Invalid(_("The deadline for lists has passed. Give yours to staff."), field="army")
    (entry,) = _enrol(event, [draft_entry(event, applicant)], checked_in=False)
    # On a lent device the account is the lender's, and the player has yet to get their link.
    if not actor.has_a_place:
        entry.link_collected, entry.user = True, actor.user
    entry.save(update_fields=["link_collected", "user"])
    record(event, Actor(entry=entry), "signed-up", players=[entry])
    return entry


@service(Permission.MANAGE_PLAYERS)
def add_player(*, event: Event, actor: Actor, key: UUID, applicant: Applicant) -> Entry:
    """Someone added by name is taken to be in the room, so they are checked in."""
    (entry,) = _enrol(event, [draft_entry(event, applicant)], checked_in=True)
    record(event, actor, "players-added", players=[entry])
    return entry


def add_players(
    *,
    event: Event,
    actor: Actor,
    key: UUID,
    applicants: Sequence[Applicant],
    checked_in: bool = False,
) -> None:
    """Add a whole roster, or nobody if any of it is wrong.

    A thousand lists take seconds to read, so that is done before every other write must wait.
    """
    require(event, actor, Permission.MANAGE_PLAYERS)
    _require_room(len(applicants))
    checked = _Checked(applicants, event.points_limit, _draft_entries(event, applicants))
    _add_players(event=event, actor=actor, key=key, checked=checked, checked_in=checked_in)


@dataclass(frozen=True)
class _Checked:
    applicants: Sequence[Applicant]
    points_limit: int = field(compare=False)
    entries: list[Entry] = field(compare=False)


@service(Permission.MANAGE_PLAYERS)
def _add_players(
    *, event: Event, actor: Actor, key: UUID, checked: _Checked, checked_in: bool
) -> None:
    same_limit = event.points_limit == checked.points_limit
    entries = checked.entries if same_limit else _draft_entries(event, checked.applicants)
    record(event, actor, "players-added", players=_enrol(event, entries, checked_in=checked_in))


def draft_entry(event: Event, applicant: Applicant) -> Entry:
    """The entry that an applicant would get, checked but not saved."""
    entry = Entry(event=event, number=0)
    _set_details(entry, {name: getattr(applicant, name) for name in DETAILS if name != "distinct"})
    read_army(event, entry, applicant.army)
    return entry


def _draft_entries(event: Event, applicants: Sequence[Applicant]) -> list[Entry]:
    entries = []
    for applicant in applicants:
        try:
            entries.append(draft_entry(event, applicant))
        except Invalid as error:
            if len(applicants) == 1:
                raise
            raise Invalid(f"{applicant.name[:80]}: {error.message}") from None
    return entries


def _require_room(players: int) -> None:
    if players > MOST_PLAYERS:
        raise TooLarge(_("An event holds up to %(most)s players.") % {"most": MOST_PLAYERS})


def _enrol(event: Event, entries: list[Entry], *, checked_in: bool) -> list[Entry]:
    require_unfinished(event)
    _require_swiss_stage(event)
    last = event.entries.aggregate(last=Max("number"))["last"] or 0
    _require_room(roster(event).count() + len(entries))
    free = _free_places(event)
    for index, entry in enumerate(entries):
        entry.number, entry.checked_in = last + index + 1, checked_in
        entry.lot = Random(f"{event.seed} lot {entry.number}").randrange(1, 2**31)
        if index >= free:
            entry.status = Entry.Status.WAITING
    Entry.objects.bulk_create(entries, batch_size=200)
    shared = mark_namesakes(event)
    for entry in entries:
        entry.namesake = entry.pk in shared
    join_late(event, [entry for entry in entries if to_be_paired(event, entry)])
    return entries


def _require_swiss_stage(event: Event) -> None:
    if published_rounds(event).filter(stage=Stage.CUT).exists():
        raise Conflict(_("The cut has begun, so nobody can join now."), rule="OP-30")


def _free_places(event: Event) -> int:
    cap = event.player_cap or MOST_PLAYERS
    return cap - event.entries.filter(status=Entry.Status.ACTIVE).count()


def _set_details(entry: Entry, details: Mapping[str, Any]) -> None:
    for name, value in details.items():
        if name not in DETAILS:
            raise Invalid(_("There is no setting called %(name)s.") % {"name": name})
        setattr(entry, name, _one_line(value) if isinstance(value, str) else value)
    if "name" in details and not entry.name:
        raise Invalid(_("Enter a name."), field="name")
    if entry.faction not in ("", *get_args(Faction)):
        raise Invalid(_("There is no such faction."), field="faction")
    validate(entry)


def _one_line(text: str) -> str:
    visible = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    return " ".join(unicodedata.normalize("NFC", "".join(visible)).split())


def mark_namesakes(event: Event) -> set[int]:
    groups = namesakes(roster(event).only("event", "name"))
    shared = {entry.pk for group in groups for entry in group}
    event.entries.filter(namesake=True).exclude(pk__in=shared).update(namesake=False)
    event.entries.filter(pk__in=shared).update(namesake=True)
    return shared


def fill_free_places(event: Event, actor: Actor) -> None:
    """Before the start, a free place goes to whoever has waited longest."""
    if published_rounds(event).exists():
        return
    for entry in event.entries.filter(status=Entry.Status.WAITING)[: max(_free_places(event), 0)]:
        entry.status = Entry.Status.ACTIVE
        entry.save(update_fields=["status"])
        record(event, actor, "admitted", players=[entry])


@service(Permission.MANAGE_PLAYERS)
def admit(*, event: Event, actor: Actor, key: UUID, entry: Entry) -> Entry:
    """Take someone off the waiting list, even past the cap."""
    require_unfinished(event)
    _require_swiss_stage(event)
    if entry.status != Entry.Status.WAITING:
        raise Conflict(_("%(name)s is not on the waiting list.") % {"name": entry})
    entry.status, entry.checked_in = Entry.Status.ACTIVE, True
    entry.save()
    join_late(event, [entry])
    record(event, actor, "admitted", players=[entry])
    return entry


@service(Permission.MANAGE_PLAYERS)
def update_entry(
    *, event: Event, actor: Actor, key: UUID, entry: Entry, changes: Mapping[str, Any]
) -> Entry:
    before = {name: getattr(entry, name) for name in DETAILS}
    _set_details(entry, changes)
    if army := army_of(entry):
        entry.faction = army.faction
    entry.save()
    changed = [name for name in DETAILS if getattr(entry, name) != before[name]]
    follow_correction(entry, name=before["name"], club=before["club"])
    if "name" in changed:
        entry.namesake = entry.pk in mark_namesakes(event)
        follow_name(event, entry)
    if changed:
        record(event, actor, "player-edited", players=[entry], fields=changed)
    return entry


@service(Permission.MANAGE_PLAYERS)
def confirm_namesakes(*, event: Event, actor: Actor, key: UUID, entry: Entry) -> Entry:
    """Say that everyone with this entry's name is a different person."""
    for group in namesakes(roster(event)):
        if entry in group:
            event.entries.filter(pk__in=[other.pk for other in group]).update(distinct=True)
            record(event, actor, "namesakes-confirmed", players=group)
    return entry


@service(Permission.SEE_EVENT)
def check_in(*, event: Event, actor: Actor, key: UUID, entry: Entry, present: bool = True) -> Entry:
    """Players may check themselves in on the day. Rounds already missed are unpaired losses."""
    require_self_or(event, actor, entry, Permission.CHECK_IN)
    require_unfinished(event)
    early = timezone.now().astimezone(event.zone).date() < event.date
    if early and not allows(event, actor, Permission.CHECK_IN):
        raise Conflict(_("Check-in opens on the day of the event."))
    if not present and published_rounds(event).exists():
        raise Conflict(_("The event has begun. Drop the player instead."))
    if present and event.requires_check_in and not entry.checked_in:
        _require_swiss_stage(event)
    was_in = to_be_paired(event, entry)
    entry.checked_in = present
    entry.save()
    if not to_be_paired(event, entry):
        leave_draft(event, entry)
    elif not was_in:
        join_late(event, [entry])
    record(event, actor, "checked-in" if present else "checked-out", players=[entry])
    return entry


@service(Permission.MANAGE_PLAYERS)
def remove_entry(*, event: Event, actor: Actor, key: UUID, entry: Entry) -> None:
    """Strike off an entry made by mistake. One that has been paired can only drop."""
    seats = event.tables.filter(a=entry) | event.tables.filter(b=entry)
    if seats.filter(round__published_at__isnull=False).exclude(kind="absent").exists():
        raise Conflict(
            _("%(name)s has been paired. Drop them, or take them off their table first.")
            % {"name": entry}
        )
    entry.status = Entry.Status.REMOVED
    entry.token, entry.user = new_token(), None
    entry.save()
    leave_draft(event, entry)
    seats.delete()
    follow_roster(event, entry)
    mark_namesakes(event)
    record(event, actor, "player-removed", players=[entry])
    fill_free_places(event, actor)


@service(Permission.SEE_EVENT)
def erase_name(*, event: Event, actor: Actor, key: UUID, entry: Entry) -> Entry:
    """Remove all that identifies a player. Their results, list and games stay."""
    if actor.entry != entry:
        require(event, actor, Permission.CONFIGURE)
    keep_identity(entry)
    erase_from_games(event, entry)
    entry.name = entry.club = entry.contact = ""
    entry.user, entry.namesake = None, False
    army = army_of(entry)
    entry.army_text = write_text(army, catalogue()) if army else ""  # its title may be the name
    entry.save()
    entry.calls.update(note="")
    mark_namesakes(event)
    follow_name(event, entry)
    record(
        event, actor if actor.entry != entry else Actor(entry=entry), "name-erased", players=[entry]
    )
    return entry
