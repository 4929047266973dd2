"""What the API takes and gives, apart from the engine's own commands, views and events."""

from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from replays.checking import CheckReport
from replays.models import BotLevel, Pace
from replays.models.game import LONGEST_DELAY
from replays.models.note import LONGEST_NOTE
from replays.rendering import Form
from replays.services.create import Opponent
from replays.services.notes import MOST_MARKS, Mark
from replays.services.playing import MOST_COMMANDS
from runewars_core.engine.armies import MAX_CHARACTERS, Army
from runewars_core.engine.board import Result
from runewars_core.engine.commands import AnyCommand, Seat
from runewars_core.engine.history.log import MAX_ENTRIES
from runewars_core.engine.setup import Settings
from runewars_core.engine.view import SeenEntry, View

Name = Annotated[str, Meta(max_length=120)]
Moment = Annotated[int, Meta(ge=0, le=MAX_ENTRIES)]
Delay = Annotated[int, Meta(ge=0, le=LONGEST_DELAY)]
Seen = Literal["private", "unlisted", "public"]
ListText = Annotated[str, Meta(max_length=MAX_CHARACTERS)]
NoteText = Annotated[str, Meta(max_length=LONGEST_NOTE)]
Marks = Annotated[list[Mark], Meta(max_length=MOST_MARKS)]


class RequestBody(Struct, forbid_unknown_fields=True):
    def changes(self) -> dict[str, Any]:
        given = {name: getattr(self, name) for name in self.__struct_fields__}
        return {name: value for name, value in given.items() if value is not UNSET}


class NewSeat(RequestBody):
    """Held by the caller, by a bot, or by whoever takes up its invitation."""

    name: Name = ""
    holder: Literal["me", "invited", "tactical", "strong", "random"] = "invited"


class NewGame(RequestBody):
    """With nothing given: the introductory battle, online, the caller against a guest."""

    settings: Settings | None = None
    armies: tuple[ListText | Army, ListText | Army] | None = None
    seats: tuple[NewSeat, NewSeat] | None = None
    pack: Name = ""  # a rule pack's `ref` or `slug`, or "none"; empty: the site's default
    title: Name = ""
    visibility: Seen = "unlisted"
    spectator_delay: Delay = 0
    pace: Pace = Pace.LIVE


class GameChanges(RequestBody):
    title: Name | UnsetType = UNSET
    visibility: Seen | UnsetType = UNSET
    spectator_delay: Delay | UnsetType = UNSET
    hidden: bool | UnsetType = UNSET


class SeatChanges(RequestBody):
    name: Name


class Claim(RequestBody):
    """`army` is for an invitation to bring one."""

    invitation: Name
    name: Name = ""
    army: ListText | Army | None = None


class SeatFacts(Struct, omit_defaults=True):
    """`token` and `url` go only to its holder, and `invitation` only to who may invite."""

    number: int
    name: str
    faction: str
    units: list[str]
    bot: str
    claimed: bool
    token: str = ""
    url: str = ""
    invitation: str = ""
    invitation_url: str = ""
    muted: list[str] = []


class GameFacts(Struct):
    id: str
    title: str
    url: str
    play_url: str
    channel: str
    kind: str
    mode: str
    pace: str
    seats: list[SeatFacts]
    visibility: str
    spectator_delay: int
    event: str
    pack: str | None  # the `ref` of the rule pack that it was made with
    simulated: bool
    uploaded: bool
    created_at: datetime
    finished: bool
    result: Result | None
    final_hash: str
    check_status: str
    qualifications: list[str]


class GamePage(Struct):
    count: int
    next: str | None
    previous: str | None
    results: list[GameFacts]


class OneGame(Struct):
    game: GameFacts
    entries: int  # that the caller may see by now
    yours: tuple[int, ...]
    judge: bool
    manages: bool
    abandon_wait: int | None
    move_due: datetime | None  # while one player keeps the other waiting
    thinking: bool  # a worker owes the bot's answer
    needs_restart: bool


class Commands(RequestBody):
    """Played in order, all or none. An answer whose `decision` is empty is for the one open."""

    commands: Annotated[list[AnyCommand], Meta(max_length=MOST_COMMANDS)] = []
    accept: bool = False
    roll: bool = False
    seat: Seat | None = None


class Appended(Struct):
    first: int
    last: int
    repeated: bool
    entries: list[SeenEntry]
    view: View


class Entries(Struct):
    length: int
    entries: list[SeenEntry]


class Muting(RequestBody):
    topic: Annotated[str, Meta(min_length=1, max_length=500)]
    muted: bool = True


class Muted(Struct):
    topics: list[str]


class NewBranch(RequestBody):
    at: Moment
    opponent: Opponent = "alone"
    seat: Seat = 0
    level: BotLevel = BotLevel.EASY
    pace: Pace = Pace.LIVE


class NewNote(RequestBody):
    sequence: Moment
    text: NoteText = ""
    marks: Marks = []
    public: bool = False
    concealed: bool = False


class NoteChanges(RequestBody):
    """`hidden` is for whoever manages the game, and the rest for the note's author."""

    sequence: Moment | UnsetType = UNSET
    text: NoteText | UnsetType = UNSET
    marks: Marks | UnsetType = UNSET
    public: bool | UnsetType = UNSET
    concealed: bool | UnsetType = UNSET
    hidden: bool | UnsetType = UNSET


class NoteFacts(Struct):
    id: int
    sequence: int
    author: str
    mine: bool
    text: str
    marks: list[Mark]
    public: bool
    concealed: bool
    hidden: bool
    created_at: datetime


class Notes(Struct):
    notes: list[NoteFacts]


JobStatus = Literal["queued", "running", "done", "failed"]


class Check(Struct):
    """`job` is null while the game is being played, and `report` until a worker has done."""

    job: JobStatus | None
    failure: str
    report: CheckReport | None


class Recheck(RequestBody):
    """By default, every game that the caller manages."""

    games: Annotated[list[Name], Meta(max_length=500)] | None = None


class Queued(Struct):
    queued: int


class NewRender(RequestBody):
    """`at` is the moment of a still picture; `start` and `end` are those of an animation."""

    form: Form
    at: Moment | None = None
    start: Moment | None = None
    end: Moment | None = None
    width: Annotated[int, Meta(ge=320, le=3840)] | None = None
    flipped: bool = False


class RenderFacts(Struct):
    id: str
    form: Form
    status: JobStatus
    progress: int
    failure: str
    size: int
    url: str | None


class Renders(Struct):
    renders: list[RenderFacts]
