"""All that a player's page is drawn from, in no one language.

A phone is told when its `MyDay` differs, so a value holds only what the page shows: a field that
is not on show is left empty.
"""

from datetime import datetime, timedelta
from uuid import UUID
from zoneinfo import ZoneInfo

from django.utils.translation import get_language, gettext

from runewars_core.engine.armies import Army
from runewars_core.engine.cards import Catalogue
from runewars_core.engine.value import Value
from runewars_core.packs.models import pack_cards
from tournaments.models import Round
from tournaments.models.entrant import label_of
from tournaments.rules import Ending


class Words(Value, frozen=True):
    """A text in each of the site's languages."""

    texts: tuple[tuple[str, str], ...]

    def __str__(self) -> str:
        return dict(self.texts).get(get_language() or "", self.texts[0][1])


class Person(Value, frozen=True):
    id: int
    number: int
    name: str
    namesake: bool

    def __str__(self) -> str:
        return self.label

    @property
    def label(self) -> str:
        return label_of(self.number, self.name, self.namesake)


class TableName(Value, frozen=True):
    id: int
    number: int | None  # None: a fixture
    round: Words
    a: Person
    b: Person

    def __str__(self) -> str:
        if self.number is None:
            return f"{self.a} – {self.b}"
        return gettext("Table %(number)s") % {"number": self.number}


class Scores(Value, frozen=True):
    score_a: int
    score_b: int
    ending: str
    winner: str
    side: str = ""  # whose report it is
    kept: int | None = None

    def __str__(self) -> str:
        return f"{self.score_a}–{self.score_b}"

    @property
    def ending_label(self) -> str:
        return Ending(self.ending).label


class Clock(Value, frozen=True):
    minutes: int  # until it is started
    ends_at: datetime | None
    paused_at: datetime | None
    extra_minutes: int
    warning_minutes: tuple[int, ...]

    @property
    def table_ends_at(self) -> datetime | None:
        return self.ends_at and self.ends_at + timedelta(minutes=self.extra_minutes)

    @property
    def round(self) -> Round:
        """An unsaved one, for the code that reads any round's clock."""
        return Round(
            minutes=self.minutes,
            started_at=self.ends_at,
            ends_at=self.ends_at,
            paused_at=self.paused_at,
        )


class Scenario(Value, frozen=True):
    deployment: str
    objective: str
    pack_id: UUID | None
    token_value: int | None

    @property
    def cards(self) -> Catalogue:
        return pack_cards(self.pack_id)


class ArmyList(Value, frozen=True):
    army: Army
    pack_id: UUID | None


class BlankSlip(Value, frozen=True):
    """What many tables' slips have in common."""

    side: str
    token_value: int | None
    draws: bool
    timed: bool


class Reporting(Value, frozen=True):
    slip: BlankSlip
    version: int
    mine: Scores | None
    offered: Scores | None
    typed: Scores | None  # what the slip opens with
    my_list: ArmyList | None


class Recording(Value, frozen=True):
    """A table's recorded game, or the way to start one."""

    table_id: int
    step: str  # "review", "open", "start", "waiting" or "asked"
    urged: bool = False
    needs_agreement: bool = False
    opponent: Person | None = None
    mode: str = ""
    pace: Words | None = None


class Game(Value, frozen=True):
    table: TableName
    opponent: Person
    scenario: Scenario | None
    first_player: Person | None
    their_list: ArmyList | None
    reporting: Reporting | None  # None with a result, or where the staff enter them


class MyTable(Value, frozen=True):
    game: Game
    club: str
    result: Scores | None
    outlook: str


class Turn(Value, frozen=True):
    """Of a fixture that is being played online."""

    mine: bool
    due: datetime | None


class Fixture(Value, frozen=True):
    game: Game
    due_at: datetime
    is_overdue: bool
    if_overdue: str
    for_third: bool
    points_limit: int
    contact: str
    their_zone: str  # if it is not mine
    agreed_time: datetime | None
    proposed_time: datetime | None
    time_is_offered: bool
    turn: Turn | None
    recording: Recording | None
    is_reported: bool
    lacks_lists: bool
    awaits_me: bool

    @property
    def suffix(self) -> str:
        """Tells its elements' ids from the other fixtures'."""
        return f"-{self.game.table.id}"


class Now(Value, frozen=True):
    """The card at the top of the page."""

    state: str
    round: Words | None = None
    rank: tuple[int, int] | None = None
    table: MyTable | None = None
    fixtures: tuple[Fixture, ...] = ()


class Status(Value, frozen=True):
    state: str  # "waiting", "left" or "expected"
    place: int = 0


class News(Value, frozen=True):
    text: str
    created_at: datetime
    edited_at: bool


class About(Value, frozen=True):
    description: str
    has_more: bool


class OpenRecord(Value, frozen=True):
    """A table with a result, whose recorded game has not been ended."""

    round: Words
    a: Person
    b: Person
    result: Scores
    game_id: int


class OfferedGame(Value, frozen=True):
    """Its names are a stored game's, as staff's pages show one with the same template."""

    display_title: Words
    visibility: str
    get_absolute_url: str
    score_0: int | None
    score_1: int | None


class LateRequest(Value, frozen=True):
    id: int
    table: TableName
    asker: Person
    opponent: Person
    game: OfferedGame | None


class Requests(Value, frozen=True):
    left_open: tuple[OpenRecord, ...]
    late: tuple[LateRequest, ...]


class Help(Value, frozen=True):
    """What is under the table's card."""

    recording: Recording | None
    recording_first: bool
    may_call: bool
    call_id: int | None
    judge: str


class MyResult(Value, frozen=True):
    table_id: int
    round: Words
    opponent: Person | None
    ending: str  # of a bye, an absence or a fixture that was called off
    outcome: str  # "won", "drawn" or "lost"
    scores: tuple[int | None, int | None]
    points: tuple[int, int] | None  # with the margin
    replay: str  # "watch" or "add"

    @property
    def ending_label(self) -> str:
        return Ending(self.ending).label if self.ending else ""


class Rank(Value, frozen=True):
    place: int
    count: int
    pool: int | None


class ListText(Value, frozen=True):
    text: str
    pack_id: UUID | None
    points_limit: int


class MyList(Value, frozen=True):
    handed_in: ListText | None
    legal: bool
    may_change: bool
    urged: bool
    deadline: datetime | None
    # In a league:
    points_limit: int = 0
    stage_id: int | None = None
    stage_name: Words | None = None

    @property
    def suffix(self) -> str:
        """Tells its elements' ids from the other stages'."""
        return f"-{self.stage_id}" if self.stage_id else ""


class Availability(Value, frozen=True):
    contact: str


class Leaving(Value, frozen=True):
    token: str
    user_id: int | None
    may_drop: bool
    effect: Words | None


class Frame(Value, frozen=True):
    """What every part of the page may use."""

    slug: str
    is_league: bool
    time_zone: str
    me: Person

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class MyDay(Value, frozen=True):
    """Each field after `frame` is a part of the page, with a template of its name."""

    frame: Frame
    heading: str
    news: tuple[News, ...]
    status: Status | None
    clock: Clock | None
    now: Now | None
    requests: Requests | None
    help: Help | None
    about: About
    rank: Rank | None
    results: tuple[MyResult, ...]
    list_check: ListText | None
    list_lock: MyList | None
    stage_lists: tuple[MyList, ...]
    availability: Availability | None
    leaving: Leaving

    @property
    def follows_a_game(self) -> bool:
        """Whether it shows something of a recorded game, which changes without the event."""
        fixtures = self.now.fixtures if self.now else ()
        recordings = [self.help and self.help.recording, *(one.recording for one in fixtures)]
        linked = any(one and one.step in ("review", "open") for one in recordings)
        return linked or self.requests is not None or any(one.turn for one in fixtures)
