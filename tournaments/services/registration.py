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
from runewars_core.engine.catalogue.model import Faction
from runewars_core.site.refusals import Conflict, Forbidden, Invalid, NotFound, TooLarge
from tournaments.files import RosterRow
from tournaments.models import Entrant, Event, new_token
from tournaments.models.event import MOST_PLAYERS
from tournaments.permissions import Actor, Permission, allows, require, require_self_or
from tournaments.rules import Stage
from tournaments.selectors import (
    army_of,
    can_be_awarded,
    namesakes,
    published_rounds,
    roster,
    to_be_paired,
)
from tournaments.services import pools
from tournaments.services.casual_names import erase_from_casual_games
from tournaments.services.cut import follow_roster
from tournaments.services.game_sync import erase_from_games, follow_name
from tournaments.services.lists import read_army, untitle_stage_lists
from tournaments.services.pseudonyms import follow_correction, keep_identity
from tournaments.services.roster_changes import take_in, take_out
from tournaments.services.seating import require_unfinished
from tournaments.services.transaction import record, service, validate
from tournaments.services.typed_names import erase_from_page, erase_from_typed_text

DETAILS = (
    *("name", "club", "contact", "faction", "earned_bye", "fixed_table", "distinct"),
    *("pool", "time_zone"),
)


@dataclass(frozen=True)
class Applicant:
    name: str
    club: str = ""
    contact: str = ""
    faction: str = ""
    army: str | bytes = ""
    earned_bye: bool = False
    fixed_table: int | None = None
    pool: int | None = None
    time_zone: str = ""
    shared_contact: str = ""  # only from the player, at sign-up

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
def sign_up(
    *, event: Event, actor: Actor, key: UUID, applicant: Applicant, token: str = ""
) -> Entrant:
    """A player enters themselves: by the sign-up link or, where that is open, with no `token`."""
    if not token and not event.public_sign_up:
        raise Forbidden(_("Sign-up is not open to the public. Ask the organizer for the link."))
    if token and not constant_time_compare(token, event.signup_token):
        raise NotFound(_("This link is no longer valid. Ask the event's staff for a new one."))
    if not event.registration_open:
        raise Conflict(_("Sign-up has closed. The organizer can still add you."))
    if applicant.earned_bye or applicant.fixed_table:
        raise Forbidden(_("Only staff can give a bye or a fixed table."))
    if applicant.pool:
        raise Forbidden(_("Only staff can choose a player's pool."))
    if applicant.army and event.list_deadline and timezone.now() >= event.list_deadline:
        raise Invalid(_("The deadline for lists has passed. Give yours to staff."), field="army")
    entrant = draft_entrant(event, applicant)
    entrant.shared_contact = one_line(applicant.shared_contact)
    validate(entrant)
    _enrol(event, Actor(), [entrant], checked_in=False)
    # On a lent device the account is the lender's, and the player has yet to get their link.
    if not actor.has_a_place:
        entrant.link_collected, entrant.user = True, actor.user
    entrant.save(update_fields=["link_collected", "user"])
    record(event, Actor(entrant=entrant), "signed-up", players=[entrant])
    return entrant


@service(Permission.MANAGE_PLAYERS)
def add_player(*, event: Event, actor: Actor, key: UUID, applicant: Applicant) -> Entrant:
    """Someone added by name is taken to be in the room, so they are checked in."""
    (entrant,) = _enrol(event, actor, [draft_entrant(event, applicant)], checked_in=True)
    record(event, actor, "players-added", players=[entrant])
    return entrant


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
    checked = _Checked(applicants, event.points_limit, _draft_entrants(event, applicants))
    _add_players(event=event, actor=actor, key=key, checked=checked, checked_in=checked_in)


@dataclass(frozen=True)
class _Checked:
    applicants: Sequence[Applicant]
    points_limit: int = field(compare=False)
    entrants: list[Entrant] = field(compare=False)


@service(Permission.MANAGE_PLAYERS)
def _add_players(
    *, event: Event, actor: Actor, key: UUID, checked: _Checked, checked_in: bool
) -> None:
    same_limit = event.points_limit == checked.points_limit
    entrants = checked.entrants if same_limit else _draft_entrants(event, checked.applicants)
    record(
        event, actor, "players-added", players=_enrol(event, actor, entrants, checked_in=checked_in)
    )


def draft_entrant(event: Event, applicant: Applicant) -> Entrant:
    """The entrant that an applicant would get, checked but not saved."""
    entrant = Entrant(event=event, number=0)
    _set_details(
        entrant, {name: getattr(applicant, name) for name in DETAILS if name != "distinct"}
    )
    read_army(event, entrant, applicant.army)
    return entrant


def _draft_entrants(event: Event, applicants: Sequence[Applicant]) -> list[Entrant]:
    entrants = []
    for applicant in applicants:
        try:
            entrants.append(draft_entrant(event, applicant))
        except Invalid as error:
            if len(applicants) == 1:
                raise
            raise Invalid(f"{applicant.name[:80]}: {error.message}") from None
    return entrants


def _require_room(players: int) -> None:
    if players > MOST_PLAYERS:
        raise TooLarge(_("An event holds up to %(most)s players.") % {"most": MOST_PLAYERS})


def _enrol(
    event: Event, actor: Actor, entrants: list[Entrant], *, checked_in: bool
) -> list[Entrant]:
    require_unfinished(event)
    _require_swiss_stage(event)
    last = event.entrants.aggregate(last=Max("number"))["last"] or 0
    _require_room(roster(event).count() + len(entrants))
    free = _free_places(event)
    for index, entrant in enumerate(entrants):
        entrant.number, entrant.checked_in = last + index + 1, checked_in
        entrant.lot = Random(f"{event.seed} lot {entrant.number}").randrange(1, 2**31)
        if index >= free:
            entrant.status = Entrant.Status.WAITING
    Entrant.objects.bulk_create(entrants, batch_size=200)
    shared = mark_namesakes(event)
    for entrant in entrants:
        entrant.namesake = entrant.pk in shared
    take_in(event, actor, [entrant for entrant in entrants if to_be_paired(event, entrant)])
    return entrants


def _require_swiss_stage(event: Event) -> None:
    if published_rounds(event).filter(stage=Stage.CUT).exists():
        raise Conflict(_("The cut has begun, so nobody can join now."), rule="OP-30")


def _free_places(event: Event) -> int:
    cap = event.player_cap or MOST_PLAYERS
    return cap - event.entrants.filter(status=Entrant.Status.ACTIVE).count()


def _set_details(entrant: Entrant, details: Mapping[str, Any]) -> None:
    for name, value in details.items():
        if name not in DETAILS:
            raise Invalid(_("There is no setting called %(name)s.") % {"name": name})
        setattr(entrant, name, one_line(value) if isinstance(value, str) else value)
    if "name" in details and not entrant.name:
        raise Invalid(_("Enter a name."), field="name")
    if entrant.faction not in ("", *get_args(Faction)):
        raise Invalid(_("There is no such faction."), field="faction")
    validate(entrant)
    if details.get("pool"):
        entrant.pool = pools.chosen_pool(entrant.event, details["pool"])


def one_line(text: str) -> str:
    visible = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    return " ".join(unicodedata.normalize("NFC", "".join(visible)).split())


def mark_namesakes(event: Event) -> set[int]:
    groups = namesakes(roster(event).only("event", "name"))
    shared = {entrant.pk for group in groups for entrant in group}
    event.entrants.filter(namesake=True).exclude(pk__in=shared).update(namesake=False)
    event.entrants.filter(pk__in=shared).update(namesake=True)
    return shared


def fill_free_places(event: Event, actor: Actor) -> None:
    """Before the start, a free place goes to whoever has waited longest."""
    if published_rounds(event).exists():
        return
    for entrant in event.entrants.filter(status=Entrant.Status.WAITING)[
        : max(_free_places(event), 0)
    ]:
        entrant.status = Entrant.Status.ACTIVE
        entrant.save(update_fields=["status"])
        record(event, actor, "admitted", players=[entrant])
        take_in(event, actor, [entrant] if to_be_paired(event, entrant) else [])


@service(Permission.MANAGE_PLAYERS)
def admit(*, event: Event, actor: Actor, key: UUID, entrant: Entrant) -> Entrant:
    """Take someone off the waiting list, even past the cap."""
    require_unfinished(event)
    _require_swiss_stage(event)
    if entrant.status != Entrant.Status.WAITING:
        raise Conflict(_("%(name)s is not on the waiting list.") % {"name": entrant})
    entrant.status, entrant.checked_in = Entrant.Status.ACTIVE, True
    entrant.save()
    take_in(event, actor, [entrant])
    record(event, actor, "admitted", players=[entrant])
    return entrant


@service(Permission.MANAGE_PLAYERS)
def update_entrant(
    *, event: Event, actor: Actor, key: UUID, entrant: Entrant, changes: Mapping[str, Any]
) -> Entrant:
    before = {name: getattr(entrant, name) for name in DETAILS}
    _set_details(entrant, changes)
    if army := army_of(entrant):
        entrant.faction = army.faction
    entrant.save()
    changed = [name for name in DETAILS if getattr(entrant, name) != before[name]]
    if "pool" in changed and event.plays_in_pools and event.pools > 1:
        require_unfinished(event)
        if published_rounds(event).exists():
            pools.withdraw_fixtures(event, entrant)
        take_in(event, actor, [entrant] if to_be_paired(event, entrant) else [])
        entrant.refresh_from_db(fields=["pool"])
    follow_correction(entrant, name=before["name"], club=before["club"])
    if "name" in changed:
        entrant.namesake = entrant.pk in mark_namesakes(event)
        follow_name(event, entrant)
    if changed:
        record(event, actor, "player-edited", players=[entrant], fields=changed)
    return entrant


@service(Permission.MANAGE_PLAYERS)
def confirm_namesakes(*, event: Event, actor: Actor, key: UUID, entrant: Entrant) -> Entrant:
    """Say that everyone with this entrant's name is a different person."""
    for group in namesakes(roster(event)):
        if entrant in group:
            event.entrants.filter(pk__in=[other.pk for other in group]).update(distinct=True)
            record(event, actor, "namesakes-confirmed", players=group)
    return entrant


@service(Permission.SEE_EVENT)
def check_in(
    *, event: Event, actor: Actor, key: UUID, entrant: Entrant, present: bool = True
) -> Entrant:
    """Players may check themselves in on the day. Rounds already missed are unpaired losses."""
    require_self_or(event, actor, entrant, Permission.CHECK_IN)
    require_unfinished(event)
    early = timezone.now().astimezone(event.zone).date() < event.date
    if early and not allows(event, actor, Permission.CHECK_IN):
        raise Conflict(_("Check-in opens on the day of the event."))
    if not present and published_rounds(event).exists():
        raise Conflict(_("The event has begun. Drop the player instead."))
    if present and event.requires_check_in and not entrant.checked_in:
        _require_swiss_stage(event)
    was_in = to_be_paired(event, entrant)
    entrant.checked_in = present
    entrant.save()
    if not to_be_paired(event, entrant):
        take_out(event, actor, entrant)
    elif not was_in:
        take_in(event, actor, [entrant])
    record(event, actor, "checked-in" if present else "checked-out", players=[entrant])
    return entrant


@service(Permission.MARK_PAID)
def mark_paid(
    *, event: Event, actor: Actor, key: UUID, entrant: Entrant, paid: bool = True
) -> Entrant:
    """A note for staff. It changes nothing else."""
    if entrant.paid != paid:
        entrant.paid = paid
        entrant.save(update_fields=["paid"])
        record(event, actor, "marked-paid" if paid else "marked-unpaid", players=[entrant])
    return entrant


@service(Permission.MANAGE_PLAYERS)
def remove_entrant(*, event: Event, actor: Actor, key: UUID, entrant: Entrant) -> None:
    """Strike off an entrant added by mistake. One that has been paired can only drop."""
    seats = event.tables.filter(a=entrant) | event.tables.filter(b=entrant)
    if event.plays_in_pools and published_rounds(event).exists():
        pools.withdraw_fixtures(event, entrant)
    if seats.filter(round__published_at__isnull=False).exclude(kind="absent").exists():
        raise Conflict(
            _("%(name)s has been paired. Drop them, or take them off their table first.")
            % {"name": entrant}
        )
    entrant.status = Entrant.Status.REMOVED
    entrant.token, entrant.user = new_token(), None
    entrant.save()
    take_out(event, actor, entrant)
    seats.delete()
    entrant.awards.all().delete()
    follow_roster(event, entrant)
    mark_namesakes(event)
    record(event, actor, "player-removed", players=[entrant])
    fill_free_places(event, actor)


@service(Permission.SEE_EVENT)
def erase_name(*, event: Event, actor: Actor, key: UUID, entrant: Entrant) -> Entrant:
    """Remove all that identifies a player. Their results, list and games stay."""
    if actor.entrant != entrant:
        require(event, actor, Permission.CONFIGURE)
    erase_from_casual_games(entrant)
    keep_identity(entrant)
    erase_from_games(event, entrant)
    erase_from_typed_text(event, [entrant.name])
    # Or a stranger could sign up under any word, and erase it from the organizer's texts.
    if actor.entrant != entrant or can_be_awarded(event).filter(pk=entrant.pk).exists():
        erase_from_page(event, [entrant.name])
    entrant.name = entrant.club = entrant.contact = entrant.shared_contact = entrant.time_zone = ""
    entrant.user, entrant.namesake = None, False
    army = army_of(entrant)
    entrant.army_text = write_text(army, entrant.cards) if army else ""  # its title may be the name
    untitle_stage_lists(event, entrant)
    entrant.save()
    entrant.calls.update(note="")
    mark_namesakes(event)
    follow_name(event, entrant)
    record(
        event,
        actor if actor.entrant != entrant else Actor(entrant=entrant),
        "name-erased",
        players=[entrant],
    )
    return entrant
