"""Which events the public can reach, and which of them count in figures across events."""

from collections.abc import Sequence

from django.db.models import Count, Exists, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from runewars_core.site.accounts.trust import trusted_users
from runewars_core.site.models import User
from runewars_core.site.refusals import NotFound
from tournaments.models import Entrant, Event, Round, Staff, Table
from tournaments.publishing.load_events import public_events, public_events_in
from tournaments.publishing.models import Profile, Season
from tournaments.publishing.public_event import PublicEvent
from tournaments.selectors import event_by_slug, plain_name
from tournaments.selectors.staff import on_the_lists
from tournaments.visibility import seasons_may_name


def served_event(slug: str) -> Event:
    """Anyone with the address may look, whether or not the event is listed."""
    event = event_by_slug(slug)
    if event.hidden:
        raise NotFound(_("There is no such event."))
    return event


def public_event(slug: str) -> PublicEvent:
    return public_events([served_event(slug)])[0]


def listed_events(search: str = "") -> QuerySet[Event]:
    """Newest first, each with `started` and `players`."""
    playing = Entrant.objects.filter(event=OuterRef("pk")).exclude(
        status__in=[Entrant.Status.WAITING, Entrant.Status.REMOVED]
    )
    count = playing.order_by().values("event").annotate(count=Count("pk")).values("count")
    events = Event.objects.filter(on_the_lists()).annotate(
        started=Exists(Round.objects.filter(event=OuterRef("pk"), published_at__isnull=False)),
        players=Coalesce(Subquery(count, output_field=IntegerField()), 0),
    )
    for word in search.replace("\0", "").split()[:8]:
        events = events.filter(Q(name__icontains=word) | Q(venue__icontains=word))
    return events


def counted_events(*, simulated: bool = False) -> list[PublicEvent]:
    """The listed events, oldest first. Real and simulated ones are never counted together."""
    events = Event.objects.filter(on_the_lists(), simulated=simulated)
    return public_events_in(events.order_by("date", "pk"))


def season_events(season: Season) -> list[PublicEvent]:
    """Oldest first. They are all real or all simulated."""
    named = Season.events.through.objects.filter(seasons_may_name(), season=season)
    events = Event.objects.filter(pk__in=named.values("event"))
    return public_events_in(events.order_by("date", "pk"))


def named_slugs(seasons: Sequence[Season]) -> dict[int, list[str]]:
    """The events that each season may name, newest first."""
    found: dict[int, list[str]] = {season.pk: [] for season in seasons}
    named = Season.events.through.objects.filter(seasons_may_name(), season__in=seasons)
    newest_first = named.order_by("-event__date", "-event_id")
    for season, slug in newest_first.values_list("season", "event__slug"):
        found[season].append(slug)
    return found


def field_events(
    *, simulated: bool = False, season: str = "", event: str = ""
) -> list[PublicEvent]:
    """One event or one season, by its slug, or else all that are counted."""
    if event:
        return [public_event(event)]
    return season_events(season_by_slug(season)) if season else counted_events(simulated=simulated)


def served_seasons() -> QuerySet[Season]:
    """Those that open at their address."""
    return Season.objects.filter(hidden=False).exclude(owner__is_active=False)


def listed_seasons(user: User | None = None) -> QuerySet[Season]:
    """The user's own seasons, and those of trusted accounts that name no unlisted event."""
    unlisted = Event.objects.filter(seasons=OuterRef("pk"), listed=False, hidden=False)
    organized = unlisted.filter(staff__user=OuterRef("owner"), staff__role=Staff.Role.ORGANIZER)
    names_one = Q(Exists(organized)) | Q(Exists(unlisted), owner__is_superuser=True)
    own = Q(owner=user) if user else Q()
    return served_seasons().filter(Q(owner__in=trusted_users()) & ~names_one | own)


def season_by_slug(slug: str) -> Season:
    season = served_seasons().filter(slug=slug).first()
    if season is None:
        raise NotFound(_("There is no such season."))
    return season


def may_edit(season: Season, user: User | None) -> bool:
    return user is not None and (user.is_superuser or season.owner_id == user.pk)


def events_for_season(user: User, season: Season | None = None) -> QuerySet[Event]:
    """A season names its events, so only an unlisted event's own organizer can add it."""
    own = user.staff_roles.filter(role=Staff.Role.ORGANIZER).values("event")
    allowed = on_the_lists() | Q(pk__in=own)
    if season:
        allowed |= Q(pk__in=season.events.values("pk"))
    return Event.objects.filter(Q() if user.is_superuser else allowed, hidden=False)


def served_profiles() -> QuerySet[Profile]:
    """Those that open at their address."""
    return Profile.objects.filter(hidden=False, user__is_active=True)


def listed_profiles() -> QuerySet[Profile]:
    """Those of trusted accounts, and of whoever has been paired at an event that is listed."""
    tables = Table.objects.filter(round__published_at__isnull=False)
    paired = Entrant.objects.filter(
        Exists(tables.filter(a=OuterRef("pk"))) | Exists(tables.filter(b=OuterRef("pk"))),
        Exists(Event.objects.filter(on_the_lists(), pk=OuterRef("event"))),
        user=OuterRef("user"),
    )
    return served_profiles().filter(Q(user__in=trusted_users()) | Exists(paired))


def profile_by_slug(slug: str) -> Profile:
    profile = served_profiles().filter(slug=slug).first()
    if profile is None:
        raise NotFound(_("There is no such player."))
    return profile


def claimed_entrants(user: User) -> QuerySet[Entrant]:
    return user.entrants.select_related("event").order_by("-event__date", "-pk")


def entrants_named(name: str) -> list[Entrant]:
    """Every entrant whose name holds this text, whatever its case and accents."""
    wanted = plain_name(name)
    named = Entrant.objects.filter(event__staged=False).exclude(name="")
    names = named.order_by("name").values_list("name", flat=True).distinct() if wanted else ()
    found = [known for known in names if wanted in plain_name(known)][:200]
    return list(named.filter(name__in=found).select_related("event").order_by("name", "pk")[:200])
