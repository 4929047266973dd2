"""Recording an amendment with the playing page's own requests. Nothing here is stored."""

from uuid import UUID

from django.utils.translation import gettext as _
from msgspec.structs import replace

from replays import store
from replays.access import Access
from replays.selectors.mending import Draft, drafted
from replays.services import play_requests as requests
from replays.services.playing import require_player
from runewars_core.engine import commands as cmd
from runewars_core.engine.history.parts import parts_of
from runewars_core.engine.tabletop import mending
from runewars_core.site.refusals import Invalid

MOST_REQUESTS = 60
MOST_KEYS = 200


def begin_draft(*, access: Access, key: UUID, action: str, at: int) -> Draft:
    """`at` is an entry of the part that was tapped, or for a new checkpoint, its round."""
    require_player(access)
    game = store.load(access.game)
    edit: mending.AnyEdit
    if action == "checkpoint":
        edit = mending.SetCheckpoint(at)
    elif action == "result" and game.board.result:
        edit = mending.CorrectResult(game.board.result)
    elif action == "insert":
        edit = mending.Insert(at)
    elif action == "remove":
        edit = mending.Remove(at)
    elif action == "correct":
        part = mending.part_at(parts_of(game.entries), at)
        recorded, edit = part.entries[0].command, mending.Correct(at)
        if isinstance(recorded, cmd.Checkpoint):
            edit = mending.SetCheckpoint(part.round, recorded.changes)
    else:
        raise _not_an_amendment()
    draft = Draft(key, (edit,))
    drafted(access, draft)  # Refuse now what could never be saved.
    return draft


def add_to_draft(
    *, access: Access, draft: Draft, key: UUID, sent: requests.AnyPlayRequest
) -> Draft:
    require_player(access)
    if key in draft.keys:
        return draft
    keys = (*draft.keys, key)[-MOST_KEYS:]
    if isinstance(sent, requests.TakeBack):
        return Draft(draft.id, draft.edits[:-1] or draft.edits, keys)
    if len(draft.edits) > MOST_REQUESTS:
        raise Invalid(_("That is too much for one amendment. Save it, and make another."))
    longer = Draft(draft.id, (*draft.edits, _with(access, draft, sent)), keys)
    if isinstance(longer.edit, mending.SetCheckpoint | mending.Correct | mending.Insert):
        mending.draft(store.load(access.game), longer.edit)
    return longer


def _with(access: Access, draft: Draft, sent: requests.AnyPlayRequest) -> mending.AnyEdit:
    edit = draft.edit
    match edit, sent:
        case mending.SetCheckpoint(), requests.EnterCheckpoint(changes=changes):
            return replace(edit, changes=mending.revised(edit.changes, changes))
        case mending.CorrectResult(), requests.SendCommands([cmd.DeclareResult(result)]):
            return mending.CorrectResult(result)
    if not isinstance(edit, mending.Correct | mending.Insert):
        raise _not_an_amendment()
    if isinstance(sent, requests.SendCommands):
        commands = list(sent.commands)
    elif isinstance(sent, requests.ShortAccount):
        commands = requests.filled_in(sent, drafted(access, draft))
    else:
        raise _not_an_amendment()
    if len(edit.commands) + len(commands) > mending.MOST_COMMANDS:
        raise Invalid(_("That is too much for one amendment. Save it, and make another."))
    return replace(edit, commands=(*edit.commands, *commands))


def _not_an_amendment() -> Invalid:
    return Invalid(_("That command cannot be part of an amendment."))
