"""Who may do what at an event. Services, pages and the API all ask this one table."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Literal

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _

from runewars_core.site.db.rows import row_where
from runewars_core.site.models import User
from runewars_core.site.refusals import Forbidden, NotFound
from tournaments.models import Entrant, Event


class Role(StrEnum):
    ORGANIZER = auto()
    MARSHAL = auto()
    JUDGE = auto()
    PLAYER = auto()
    SPECTATOR = auto()


class Permission(StrEnum):
    SEE_EVENT = auto()
    SEE_PAIRINGS = auto()
    SEE_STANDINGS = auto()
    SEE_LISTS = auto()
    SEE_DESK = auto()  # drafts, contact details, reports, penalties and the history
    SIGN_UP = auto()
    PLAY = auto()  # report, call a judge, hand in a list, drop: for oneself only
    ENTER_RESULTS = auto()
    RULE = auto()
    CHECK_IN = auto()
    MARK_PAID = auto()
    ANNOUNCE = auto()
    RUN_CLOCK = auto()
    MANAGE_PLAYERS = auto()
    PAIR = auto()
    CORRECT = auto()
    HEAR_APPEALS = auto()
    DISQUALIFY = auto()
    CONFIGURE = auto()  # settings, staff, links, publishing and the event file
    MODERATE = auto()  # hide an event, or write to the server's own disk


EVERYONE = frozenset(Role)
ORGANIZER = frozenset({Role.ORGANIZER})
MARSHALS = ORGANIZER | {Role.MARSHAL}
LEADERS = MARSHALS | {Role.JUDGE}

ROLES: dict[Permission, frozenset[Role]] = {
    Permission.SEE_EVENT: EVERYONE,
    Permission.SEE_PAIRINGS: LEADERS | {Role.PLAYER},
    Permission.SEE_STANDINGS: LEADERS,
    Permission.SEE_LISTS: LEADERS,
    Permission.SEE_DESK: LEADERS,
    Permission.SIGN_UP: EVERYONE,
    Permission.PLAY: frozenset({Role.PLAYER}),
    Permission.ENTER_RESULTS: LEADERS,
    Permission.RULE: LEADERS,
    Permission.CHECK_IN: LEADERS,
    Permission.MARK_PAID: LEADERS,
    Permission.ANNOUNCE: MARSHALS,
    Permission.RUN_CLOCK: MARSHALS,
    Permission.MANAGE_PLAYERS: MARSHALS,
    Permission.PAIR: MARSHALS,
    Permission.CORRECT: MARSHALS,
    Permission.HEAR_APPEALS: MARSHALS,
    Permission.DISQUALIFY: MARSHALS,
    Permission.CONFIGURE: ORGANIZER,
    Permission.MODERATE: frozenset(),  # the site's owner alone
}

# The setting by which the organizer opens a permission to everyone.
OPENED_BY = {
    Permission.SEE_PAIRINGS: "pairings_public",
    Permission.SEE_STANDINGS: "standings_public",
    Permission.SEE_LISTS: "lists_shown",
}


@dataclass(frozen=True)
class Actor:
    """Someone at one event. A leader who also plays has both a staff role and an entrant."""

    role: Role = Role.SPECTATOR
    user: User | None = None
    entrant: Entrant | None = None

    @property
    def is_leader(self) -> bool:
        return self.role in LEADERS

    @property
    def has_a_place(self) -> bool:
        """Whether they already lead or play at this event."""
        return self.is_leader or self.entrant is not None

    @property
    def name(self) -> str:
        """The leader's name, for the record. Players are recorded by number."""
        return str(self.user) if self.is_leader and self.user else ""


def actor_for(event: Event, user: User | AnonymousUser | None = None, token: str = "") -> Actor:
    """The actor behind an account, a player's private link, both or neither."""
    account = user if user is not None and user.is_authenticated else None
    entrant = _entrant_with(event, "token", token) if token else None
    role = None
    if account:
        entrant = entrant or _entrant_with(event, "user_id", account.pk)
        if account.is_superuser:
            role = Role.ORGANIZER
        elif staff := event.staff.filter(user=account).first():
            role = Role(staff.role)
    return Actor(role or (Role.PLAYER if entrant else Role.SPECTATOR), account, entrant)


def _entrant_with(
    event: Event, column: Literal["token", "user_id"], value: object
) -> Entrant | None:
    condition = f"event_id = %s AND {column} = %s AND status <> %s ORDER BY number"
    entrant = row_where(Entrant, condition, [event.pk, value, Entrant.Status.REMOVED.value])
    if entrant:
        entrant.event = event
    return entrant


def allows(event: Event, actor: Actor, permission: Permission) -> bool:
    owner = bool(actor.user and actor.user.is_superuser)
    if permission is Permission.MODERATE:
        return owner
    if event.hidden and not owner:
        return False
    if permission in OPENED_BY and getattr(event, OPENED_BY[permission]):
        return True
    roles = ROLES[permission]
    return actor.role in roles or (actor.entrant is not None and Role.PLAYER in roles)


def require(event: Event, actor: Actor, permission: Permission) -> None:
    if not allows(event, actor, Permission.SEE_EVENT):
        raise NotFound(_("There is no such event."))
    if allows(event, actor, permission):
        return
    if permission in OPENED_BY:
        raise Forbidden(_("The organizer has not made this public yet."))
    if permission is Permission.PLAY:
        raise Forbidden(
            _("Open your private link first. The event's staff can give you a new one.")
        )
    raise Forbidden(_("Your role at this event does not allow that."))


def require_self_or(event: Event, actor: Actor, entrant: Entrant, permission: Permission) -> None:
    """Allow a player to act for themselves, and anyone else only with `permission`."""
    require(event, actor, Permission.PLAY if actor.entrant == entrant else permission)
