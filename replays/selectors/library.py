"""Finding games."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest

from replays.access import is_staff, remembered, user_of
from replays.keepers import kept_by, with_keepers
from replays.models import Seat, StoredGame, Visibility
from runewars_core.engine.rule_changes import RULES_VERSION
from runewars_core.site.accounts.trust import trusted_users
from runewars_core.site.models import User


def _with_seat(*conditions: Q, **lookups: object) -> Q:
    return Q(Exists(Seat.objects.filter(*conditions, game=OuterRef("pk"), **lookups)))


def _listed(which: Q) -> QuerySet[StoredGame]:
    games = with_keepers().filter(which, hidden=False)
    return games.prefetch_related("seats").order_by("-created_at", "-pk")


def _own(user: User | None) -> Q:
    return Q(owner=user) | _with_seat(user=user) if user else Q(pk__in=[])


def games_of(request: HttpRequest) -> QuerySet[StoredGame]:
    """The games of the visitor's account, and those whose seats their browser still holds."""
    tokens = remembered(request)
    seats = Seat.objects.filter(game__public_id__in=tokens, claimed=True).select_related("game")
    held = [seat.game_id for seat in seats if seat.token in tokens[seat.game.public_id]]
    return _listed(_own(user_of(request)) | Q(pk__in=held))


def unfinished_games(request: HttpRequest) -> QuerySet[StoredGame]:
    return games_of(request).filter(finished=False, uploaded=False)


def managed_by(user: User | None, public_ids: Collection[str] | None = None) -> list[StoredGame]:
    """The games, of those that are over or uploaded, that a user made or is staff of."""
    if user is None:
        return []
    games = StoredGame.objects.filter(Q(finished=True) | Q(uploaded=True))
    if public_ids is not None:
        games = games.filter(public_id__in=public_ids)
    if not user.is_superuser:
        games = games.filter(Q(owner=user) | ~Q(event_label=""))
    return [game for game in games if game.owner_id == user.pk or is_staff(game, user)]


def library(
    user: User | None = None,
    *,
    among: QuerySet[StoredGame] | None = None,
    player: str = "",
    faction: str = "",
    unit: str = "",
    scenario: str = "",
    event: str = "",
    status: str = "",
) -> QuerySet[StoredGame]:
    """Trusted keepers' public games and the user's own, newest first.

    Player, faction and unit are of one seat.
    """
    public = Q(visibility=Visibility.PUBLIC) & kept_by(trusted_users())
    games = _listed(public | _own(user)) if among is None else among
    side = {
        "name__icontains": player.strip(),
        "faction": faction,
        "cards__contains": unit and f" {unit} ",
    }
    if wanted := {lookup: value for lookup, value in side.items() if value}:
        games = games.filter(_with_seat(**wanted))
    if scenario:
        games = games.filter(Q(deployment=scenario) | Q(objective=scenario))
    if event.strip():
        games = games.filter(event_label__icontains=event.strip())
    if status:
        games = games.filter(
            {
                "live": Q(finished=False, uploaded=False),
                "finished": Q(finished=True),
                "verified": Q(
                    finished=True,
                    check_status__in=["verified", "overrides"],
                    check_rules=RULES_VERSION,
                ),
            }[status]
        )
    return games
