"""What the playing page shows while an amendment is being recorded, before anything is saved."""

from dataclasses import replace
from typing import Literal
from uuid import UUID

from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import asdict

from replays import store
from replays.access import Access
from replays.selectors.playing import Screen, answer_query, screen_of
from runewars_core.engine.board import SEATS
from runewars_core.engine.errors import Refused
from runewars_core.engine.game import Game
from runewars_core.engine.history import amendments, log
from runewars_core.engine.history.parts import parts_of
from runewars_core.engine.present import amendment_notices as notices
from runewars_core.engine.present.narration import Line
from runewars_core.engine.tabletop import mending, previews


class Draft(Struct, frozen=True):
    """An amendment under way: its edit as it began, and as each request has left it."""

    id: UUID
    edits: tuple[mending.AnyEdit, ...]
    keys: tuple[UUID, ...] = ()  # of the requests that it has taken

    @property
    def edit(self) -> mending.AnyEdit:
        return self.edits[-1]

    @property
    def begun(self) -> bool:
        return len(self.edits) > 1


class Consequences(Struct):
    """What saving would do to the game as it now stands, which has `seen` entries."""

    seen: int
    was: list[Line] = []
    now: list[Line] = []
    kept: int = 0  # later activations and checkpoints
    conflicts: list[notices.ConflictNotice] = []
    refusal: str = ""


class MendingShown(Struct):
    title: str
    control: Literal["questions", "checkpoint", "result"]
    begun: bool
    whole: bool  # nothing is left to record
    consequences: Consequences | None


class MendingScreen(Screen):
    mending: MendingShown


def as_recorder(access: Access) -> Access:
    """Staff mend a record with the same controls as its players."""
    return replace(access, seats=SEATS, judge=False, chosen=None)


def drafted(access: Access, draft: Draft) -> Game:
    """The game to record on. A checkpoint is shown as it stands, but is yet to end its round."""
    game, edit = store.load(access.game), draft.edit
    battle = mending.draft(game, edit, upto=True)
    if isinstance(edit, mending.SetCheckpoint):
        return Game(battle.entries, mending.as_checkpointed(battle, edit.changes))
    return battle


def mending_screen(
    access: Access, draft: Draft, since: int | None = None, stop: int | None = None
) -> MendingScreen:
    game, edit, battle = store.load(access.game), draft.edit, drafted(access, draft)
    control: Literal["questions", "checkpoint", "result"] = "questions"
    whole = draft.begun or isinstance(edit, mending.Remove)
    if isinstance(edit, mending.Correct | mending.Insert):
        whole = whole and (battle.finished or parts_of(battle.entries)[-1].whole)
    elif not isinstance(edit, mending.Remove):
        control = "checkpoint" if isinstance(edit, mending.SetCheckpoint) else "result"
    consequences = _consequences(access, game, edit) if draft.begun or whole else None
    shown = MendingShown(_title(game, edit), control, draft.begun, whole, consequences)
    screen = screen_of(as_recorder(access), since, stop, draft=battle)
    return MendingScreen(**asdict(screen), mending=shown)


def answer_mending_query(access: Access, draft: Draft, query: previews.AnyQuery) -> Struct:
    return answer_query(as_recorder(access), query, draft=drafted(access, draft))


def _title(game: Game, edit: mending.AnyEdit) -> str:
    def named(entry: int) -> dict[str, str]:
        part = mending.part_at(parts_of(game.entries), entry)
        return {"part": notices.part_name(game.board, part)}

    match edit:
        case mending.Insert():
            return _("Inserting before: %(part)s") % named(edit.before)
        case mending.Remove():
            return _("Removing: %(part)s") % named(edit.at)
        case mending.Correct():
            return _("Correcting: %(part)s") % named(edit.at)
        case mending.SetCheckpoint():
            return notices.checkpoint_name(edit.round)
    return _("Correcting: %(part)s") % {"part": _("The result")}


def _consequences(access: Access, game: Game, edit: mending.AnyEdit) -> Consequences:
    seen = len(game.entries)
    try:
        entries = mending.amend(game, 0, edit).entries
    except Refused as refusal:
        return Consequences(seen, refusal=refusal.message)
    made = amendments.amendments(entries[seen:])
    if not made:
        return Consequences(seen)
    was, now = notices.what_changed(entries, made[0])
    boards, names = list(log.boards(entries)), access.game.names
    later = [part for part in parts_of(game.entries) if part.first > made[0].command.through]
    return Consequences(
        seen,
        notices.told(was, boards, names),
        notices.told(now, boards, names),
        sum(part.kind in ("activation", "checkpoint") for part in later),
        notices.conflict_notices(entries, seen + 1),
    )
