"""Who may see a game, and as which viewer. Pages, the API and downloads all start here.

A seat is held through an account or a private link. Everyone else, judges and the site's owner
included, is a spectator, and sees no dial until it is revealed.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from uuid import uuid4

from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from replays import store
from replays.models import Seat, StoredGame, Visibility
from runewars_core.engine.board import SEATS
from runewars_core.site.models import User
from runewars_core.site.refusals import Forbidden, NotFound

TOKEN_HEADER = "Seat-Token"
SESSION_KEY = "seats"
BROWSER_KEY = "browser"
REMEMBERED_GAMES = 200

JudgeTest = Callable[[StoredGame, User], bool]
_judge_tests: list[JudgeTest] = []
_photo_tests: list[JudgeTest] = []


def judges(test: JudgeTest) -> JudgeTest:
    """Register a way to tell that a user judges an event's game."""
    _judge_tests.append(test)
    return test


def photo_moderators(test: JudgeTest) -> JudgeTest:
    """Register a way to tell that a user may remove the photos of a game that is not theirs."""
    _photo_tests.append(test)
    return test


@dataclass(frozen=True)
class Access:
    game: StoredGame
    user: User | None = None
    seats: tuple[int, ...] = ()
    chosen: int | None = None  # which of two seats the visitor asked to be
    judge: bool = False
    manages: bool = False
    moderates: bool = False
    held: tuple[int, ...] = ()  # as `seats`, but without the other side that a recorder speaks for
    browser: str = ""  # a random name in the session, once it has opened a seat

    @property
    def seat(self) -> int | None:
        """The viewer. Someone who plays both sides online is the one who must answer."""
        if self.chosen is not None:
            return self.chosen
        alone = len(self.seats) == 2 and not self.game.at_table
        if alone and (decisions := store.load(self.game).decisions):
            return decisions[0].seat
        return next(iter(self.held or self.seats), None)

    @property
    def delay(self) -> int:
        """Seconds by which this visitor lags. Once the game is over there is nothing to guard."""
        inside = self.seats or self.judge or self.game.finished
        return 0 if inside else self.game.spectator_delay

    @cached_property
    def scope(self) -> str:
        """Keeps one visitor's retry keys apart from another's."""
        return f"seats {self.seats}" if self.seats else f"user {self.user and self.user.pk}"

    @property
    def identities(self) -> list[str]:
        """What shows that a photo is this visitor's own, the surest first.

        A seat comes last. Its link is shared with a second phone at the table, and an event's
        staff can open it.
        """
        return [
            *([f"user {self.user.pk}"] if self.user else []),
            *([f"browser {self.browser}"] if self.browser else []),
            *(f"seat {self.game.seat(number).link_key}" for number in self.held),
        ]

    @property
    def photographs(self) -> bool:
        """Whether the visitor may add, order and remove photos."""
        return bool(self.seats or self.manages)

    @cached_property
    def removes_photos(self) -> bool:
        user = self.user
        return self.photographs or bool(user and any(t(self.game, user) for t in _photo_tests))

    def require_player_or_judge(self) -> None:
        if not self.seats and not self.judge:
            raise Forbidden(_("Only its players and judges may play in this game."))

    def require_manager(self) -> None:
        if not self.manages:
            raise Forbidden(_("Only whoever made this game, or its event's staff, may do that."))


def apply_stricter(game: StoredGame) -> None:
    """Of a game's own choices and its event's, put the stricter in force. The caller saves."""
    chosen = (game.own_visibility, game.event_visibility)
    game.visibility = min(chosen, key=Visibility.values.index)
    game.spectator_delay = max(game.own_delay, game.event_delay)


def site_access(game: StoredGame) -> Access:
    """For other apps' services, which have checked the visitor themselves."""
    return Access(game, judge=True, manages=True, moderates=True)


def access_to(
    game: StoredGame, user: User | None = None, tokens: Iterable[str] = (), seat: int | None = None
) -> Access:
    given = list(tokens)
    held = [one for one in game.both_seats if _holds(one, user, given)]
    numbers = tuple(one.number for one in held)
    seats = SEATS if held and game.at_table else numbers
    moderates = bool(user and user.is_superuser)
    staff = bool(user and is_staff(game, user))
    owns = bool(user and user.pk == game.owner_id) or any(one.host for one in held)
    inside = seats or staff or owns
    if (game.hidden and not moderates) or (game.visibility == Visibility.PRIVATE and not inside):
        raise no_such_game()
    if seat is not None and seat not in seats:
        raise Forbidden(_("That seat is not yours."))
    # Nobody judges their own game.
    return Access(game, user, seats, seat, staff and not seats, owns or staff, moderates, numbers)


def is_staff(game: StoredGame, user: User) -> bool:
    judging = game.event_label and any(test(game, user) for test in _judge_tests)
    return user.is_superuser or bool(judging)


def _holds(seat: Seat, user: User | None, tokens: list[str]) -> bool:
    if seat.bot or not seat.claimed:
        return False
    return bool(user and seat.user_id == user.pk) or any(
        constant_time_compare(token, seat.token) for token in tokens
    )


def no_such_game() -> NotFound:
    return NotFound(_("There is no such game, or it is private."))


def game_by_id(public_id: str) -> StoredGame:
    """With no check of who asks."""
    game = store.row(public_id) if public_id.isalnum() else None
    if game is None:
        raise no_such_game()
    return game


def user_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def access_of(request: HttpRequest, public_id: str, seat: int | None = None) -> Access:
    """By the visitor's account, the links that their browser has opened, and the header."""
    access = access_to(game_by_id(public_id), user_of(request), _tokens(request, public_id), seat)
    return replace(access, browser=request.session.get(BROWSER_KEY, ""))


def _tokens(request: HttpRequest, public_id: str) -> list[str]:
    return [
        *request.headers.get(TOKEN_HEADER, "").replace(",", " ").split()[:2],
        *remembered(request).get(public_id, ()),
    ]


def holds(request: HttpRequest, seat: Seat) -> bool:
    """Whether this browser or its account already has the seat."""
    return _holds(seat, user_of(request), _tokens(request, seat.game.public_id))


def remembered(request: HttpRequest) -> dict[str, list[str]]:
    """The seat tokens in this browser's session, by game."""
    return dict(request.session.get(SESSION_KEY, {}))


def remember_seats(
    request: HttpRequest, game: StoredGame, seats: Iterable[Seat] | None = None
) -> None:
    """By default the seats of whoever made the game, so call it only for them."""
    chosen = [seat for seat in game.both_seats if seat.host] if seats is None else seats
    earlier = set(remembered(request).get(game.public_id, ())) & {s.token for s in game.both_seats}
    remember_tokens(request, game.public_id, earlier | {seat.token for seat in chosen})


def remember_tokens(request: HttpRequest, public_id: str, tokens: Iterable[str]) -> None:
    """It also renews the session, and makes this game the last to be forgotten."""
    request.session.setdefault(BROWSER_KEY, uuid4().hex)
    known = remembered(request)
    known.pop(public_id, None)
    known[public_id] = sorted(tokens)
    request.session[SESSION_KEY] = dict(list(known.items())[-REMEMBERED_GAMES:])
