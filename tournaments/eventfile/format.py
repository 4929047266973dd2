"""The shape of an event file. Fields are named as the models name them; players are numbers.

Add a field with a default, so that older files still read. Nothing here is a secret link.
"""

import datetime
from collections.abc import Callable
from typing import Annotated, Any, Literal
from uuid import UUID

import msgspec
from django.utils.translation import gettext as _

from replays.models.game import LONGEST_DELAY
from replays.models.pace import Pace
from runewars_core.engine.armies import Army
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.tabletop.photo_marks import Marks
from tournaments.files.results import LAST_ROUND
from tournaments.models.event_page import MOST_ANNOUNCEMENTS, MOST_AWARDS
from tournaments.rules import Note

FORMAT = "runewars-event"
VERSION = 1

Count = Annotated[int, msgspec.Meta(ge=0, le=2**31 - 1)]
Small = Annotated[int, msgspec.Meta(ge=0, le=32767)]
Moment = Annotated[datetime.datetime, msgspec.Meta(tz=True)]


class GameText:
    """A game's or a photo's text, fetched when it is needed: all may not fit in memory."""

    def __init__(self, fetch: Callable[[], str]) -> None:
        self.fetch = fetch


class Part(msgspec.Struct, kw_only=True, omit_defaults=True):
    pass


class Settings(Part, kw_only=True, omit_defaults=False):
    name: str
    venue: str = ""
    description: str = ""
    schedule: str = ""
    house_rules: str = ""
    venue_details: str = ""
    date: datetime.date
    time_zone: str = "UTC"
    kind: str = "swiss"
    swiss_rounds: int | None = None
    cut_size: int | None = None
    scoring: dict[str, Any] = {}
    separate_clubs: bool = False
    league_format: str = "once"
    pools: int = 1
    round_days: int = 14
    overdue: str = "decide"
    third_place: bool = False
    pace: str = "3-days"
    round_minutes: int = 90
    elimination_minutes: int = 90
    final_minutes: int = 120
    warning_minutes: list[int] = []
    no_show_minutes: int = 10
    registration_open: bool = False
    public_sign_up: bool = False
    player_cap: int | None = None
    requires_check_in: bool = False
    desk_confirms_names: bool = False
    player_reports: bool = True
    points_limit: int = 200
    list_deadline: Moment | None = None
    deployments: list[str] = []
    objectives: list[str] = []
    token_values: dict[str, int] = {}
    listed: bool = False
    pairings_public: bool = True
    standings_public: bool = True
    lists_shown: bool = False
    lists_to_opponents: bool = False
    spectator_delay: int = 0


class SavedPlayer(Part, kw_only=True):
    number: Annotated[int, msgspec.Meta(ge=1, le=10**6)]
    name: str
    lot: Count
    status: str = "active"
    distinct: bool = False
    club: str = ""
    contact: str = ""
    shared_contact: str = ""
    time_zone: str = ""
    pool: Small | None = None
    checked_in: bool = False
    paid: bool = False
    earned_bye: bool = False
    fixed_table: int | None = None
    cut_seed: Small | None = None
    faction: str = ""
    army_text: str = ""
    army: Army | None = None
    army_points: Count | None = None
    army_legal: bool | None = None
    pack: str | None = None  # a key of the file's `packs`
    person_key: UUID | None = None
    name_key: UUID | None = None
    club_key: UUID | None = None


class SavedScores(Part, kw_only=True):
    score_a: Count
    score_b: Count
    ending: Literal[
        "played", "time", "destroyed", "concession", "no-show", "absent", "draw", "void"
    ]
    winner: Literal["a", "b", ""]
    created_at: Moment


class SavedResult(SavedScores, kw_only=True):
    version: Count
    replaces: Count | None = None
    source: str
    by: str = ""
    reason: str = ""


class SavedReport(SavedScores, kw_only=True):
    side: Literal["a", "b", "game"]
    stand_in: bool = False


class SavedExtension(Part, kw_only=True):
    minutes: int
    reason: str = ""
    by: str
    created_at: Moment


class SavedCall(Part, kw_only=True):
    entrant: int | None = msgspec.field(default=None, name="entry")
    note: str = ""
    appeal: bool = False
    created_at: Moment
    by: str = ""
    closed_at: Moment | None = None
    ruling: str = ""


class SavedPhoto(Part, kw_only=True):
    round: Small
    sequence: Count | None = None
    marks: Marks | None = None
    picture: GameText  # a JPEG in base64


class SavedTable(Part, kw_only=True):
    kind: Literal["game", "bye", "absent"]
    number: Small | None = None
    a: int
    b: int | None = None
    extra_minutes: Count = 0
    version: Count = 0
    due_at: Moment | None = None
    agreed_time: Moment | None = None
    proposed_time: Moment | None = None
    proposed_by: Literal["a", "b", ""] = ""
    result: Count | None = None  # the version that counts
    results: list[SavedResult] = []
    reports: list[SavedReport] = []
    extensions: list[SavedExtension] = []
    calls: list[SavedCall] = []
    game: GameText | None = None
    # The game's own choices. Its event's hold as well.
    game_visibility: Literal["private", "unlisted", "public"] = "public"
    game_delay: Annotated[int, msgspec.Meta(ge=0, le=LONGEST_DELAY)] = 0
    game_pack: str | None = None  # its round may have moved to a newer version since
    game_pace: Pace = Pace.LIVE
    seat_of_a: Literal[0, 1] = 0
    game_proposed: bool = False
    photos: list[SavedPhoto] = []


class SavedRound(Part, kw_only=True):
    number: Annotated[int, msgspec.Meta(ge=1, le=LAST_ROUND)]
    stage: Literal["swiss", "cut"]
    players_left: Small = 0
    published_at: Moment | None = None
    stale: bool = False
    seed: Count = 0
    notes: list[Note] = []
    deployment: str = ""
    objective: str = ""
    pack: str | None = None
    due_at: Moment | None = None
    minutes: Count
    started_at: Moment | None = None
    ends_at: Moment | None = None
    paused_at: Moment | None = None
    extensions: list[SavedExtension] = []
    tables: list[SavedTable] = []


class SavedList(Part, kw_only=True):
    entrant: int = msgspec.field(name="entry")
    faction: str = ""
    army_text: str = ""
    army: Army | None = None
    army_points: Count | None = None
    army_legal: bool | None = None
    pack: str | None = None


class SavedStage(Part, kw_only=True):
    first_round: Small | None = None  # None: the play-off
    name: str = ""
    points_limit: Small
    list_deadline: Moment | None = None
    deployment: str = ""
    objective: str = ""
    lists: list[SavedList] = []


class SavedPenalty(Part, kw_only=True):
    entrant: int = msgspec.field(name="entry")
    round_number: Small | None = None
    kind: str
    reason: str
    by: str
    created_at: Moment


class SavedAnnouncement(Part, kw_only=True):
    text: str
    created_at: Moment
    edited_at: Moment | None = None


class SavedAward(Part, kw_only=True):
    title: str
    entrant: int = msgspec.field(name="entry")


class SavedAction(Part, kw_only=True):
    at: Moment
    action: str
    role: str
    by: str = ""
    by_player: Count | None = None
    round_number: Small | None = None
    table_number: Small | None = None
    players: list[int] = []
    reason: str = ""
    details: dict[str, Any] = {}


class Heading(Part, kw_only=True):
    format: str = ""
    version: int = 0


class SavedEvent(Part, kw_only=True):
    format: str
    version: int
    saved_at: Moment
    slug: str
    seed: Count
    simulated: bool = False
    holds_photos: bool | None = None  # so that false is written too
    finished_at: Moment | None = None
    corrected_at: Moment | None = None
    imported_as: str = ""
    cut_lines: list[Small] = []
    settings: Settings
    pack: str | None = None
    packs: dict[str, str] = {}  # the file of each version that anything here is played under
    players: list[SavedPlayer] = []
    stages: list[SavedStage] = []
    rounds: list[SavedRound] = []
    calls: list[SavedCall] = []  # from players who had no table
    penalties: list[SavedPenalty] = []
    announcements: Annotated[
        list[SavedAnnouncement], msgspec.Meta(max_length=MOST_ANNOUNCEMENTS)
    ] = []  # oldest first
    awards: Annotated[list[SavedAward], msgspec.Meta(max_length=MOST_AWARDS)] = []
    history: list[SavedAction] = []


def damaged(name: str, cause: str) -> Unreadable:
    return Unreadable(_("%(file)s is damaged: %(cause)s") % {"file": name, "cause": cause})
