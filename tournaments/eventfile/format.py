"""The shape of an event file. Fields are named as the models name them; players are numbers.

Add a field with a default, so that older files still read. Nothing here is a secret link.
"""

import datetime
from typing import Annotated, Any, Literal

import msgspec
from django.utils.translation import gettext as _

from replays.models.game import LONGEST_DELAY
from runewars_core.engine.armies import Army
from runewars_core.engine.errors import Unreadable
from tournaments.models.event import MOST_PLAYERS, MOST_ROUNDS
from tournaments.rules import Note

FORMAT = "runewars-event"
VERSION = 1
MAX_BYTES = 60 * 2**20

Count = Annotated[int, msgspec.Meta(ge=0, le=2**31 - 1)]
Small = Annotated[int, msgspec.Meta(ge=0, le=32767)]
Moment = Annotated[datetime.datetime, msgspec.Meta(tz=True)]


class Part(msgspec.Struct, kw_only=True, omit_defaults=True):
    pass


class Settings(Part, kw_only=True, omit_defaults=False):
    name: str
    venue: str = ""
    description: str = ""
    date: datetime.date
    time_zone: str = "UTC"
    kind: str = "swiss"
    swiss_rounds: int | None = None
    cut_size: int | None = None
    scoring: dict[str, Any] = {}
    separate_clubs: bool = False
    round_minutes: int = 90
    elimination_minutes: int = 90
    final_minutes: int = 120
    warning_minutes: list[int] = []
    no_show_minutes: int = 10
    registration_open: bool = False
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
    checked_in: bool = False
    earned_bye: bool = False
    fixed_table: int | None = None
    cut_seed: Small | None = None
    faction: str = ""
    army_text: str = ""
    army: Army | None = None
    army_points: Count | None = None
    army_legal: bool | None = None


class SavedScores(Part, kw_only=True):
    score_a: Count
    score_b: Count
    ending: Literal["played", "time", "destroyed", "concession", "no-show", "absent"]
    winner: Literal["a", "b", ""]
    created_at: Moment


class SavedResult(SavedScores, kw_only=True):
    version: Small
    replaces: Small | None = None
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
    entry: int | None = None
    note: str = ""
    appeal: bool = False
    created_at: Moment
    by: str = ""
    closed_at: Moment | None = None
    ruling: str = ""


class SavedTable(Part, kw_only=True):
    kind: Literal["game", "bye", "absent"]
    number: Small | None = None
    a: int
    b: int | None = None
    extra_minutes: Small = 0
    version: Small = 0
    result: Small | None = None  # the version that counts
    results: list[SavedResult] = []
    reports: list[SavedReport] = []
    extensions: list[SavedExtension] = []
    calls: list[SavedCall] = []
    game: str | None = None  # a game file's text
    # The game's own choices. Its event's hold as well.
    game_visibility: Literal["private", "unlisted", "public"] = "public"
    game_delay: Annotated[int, msgspec.Meta(ge=0, le=LONGEST_DELAY)] = 0
    seat_of_a: Literal[0, 1] = 0
    game_proposed: bool = False


class SavedRound(Part, kw_only=True):
    number: Annotated[int, msgspec.Meta(ge=1, le=MOST_ROUNDS + 6)]
    stage: Literal["swiss", "cut"]
    players_left: Small = 0
    published_at: Moment | None = None
    stale: bool = False
    seed: Count = 0
    notes: list[Note] = []
    deployment: str = ""
    objective: str = ""
    minutes: Small
    started_at: Moment | None = None
    ends_at: Moment | None = None
    paused_at: Moment | None = None
    extensions: list[SavedExtension] = []
    tables: list[SavedTable] = []


class SavedPenalty(Part, kw_only=True):
    entry: int
    round_number: Small | None = None
    kind: str
    reason: str
    by: str
    created_at: Moment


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
    finished_at: Moment | None = None
    corrected_at: Moment | None = None
    settings: Settings
    players: Annotated[list[SavedPlayer], msgspec.Meta(max_length=2 * MOST_PLAYERS)] = []
    rounds: list[SavedRound] = []
    calls: list[SavedCall] = []  # from players who had no table
    penalties: list[SavedPenalty] = []
    history: list[SavedAction] = []


def read(data: bytes, name: str) -> SavedEvent:
    """The file's contents, in the right shape. `restore_event` checks that they fit together."""
    if len(data) > MAX_BYTES:
        message = _("%(file)s: an event file may hold up to %(size)s MB.")
        raise Unreadable(message % {"file": name, "size": MAX_BYTES // 2**20})
    not_ours = Unreadable(_("%(file)s is not an event file.") % {"file": name})
    try:
        # An editor may have saved it again as UTF-16, or with a byte order mark.
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        raise not_ours from None
    try:
        heading = msgspec.json.decode(text, type=Heading)
        if heading.format != FORMAT:
            raise not_ours
        if heading.version > VERSION:
            message = _("%(file)s was saved by a newer version. Update this one to open it.")
            raise Unreadable(message % {"file": name})
        if "\\u0000" in text.replace("\\\\", ""):
            raise damaged(name, _("Text may not hold a null character."))
        return msgspec.json.decode(text, type=SavedEvent)
    except (msgspec.DecodeError, RecursionError) as error:
        raise damaged(name, str(error)) if FORMAT in text[:200] else not_ours from None


def damaged(name: str, cause: str) -> Unreadable:
    return Unreadable(_("%(file)s is damaged: %(cause)s") % {"file": name, "cause": cause})
