"""Comments, arrows and circles pinned to a moment."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal
from uuid import UUID, uuid5

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from replays.access import Access
from replays.keepers import NOTE_BYTES
from replays.models import Note, StoredGame
from replays.models.note import LONGEST_NOTE
from replays.selectors import visible_length, wrote
from replays.services import renders
from replays.services.locking import lock
from runewars_core.site import live
from runewars_core.site.accounts.quotas import require_room
from runewars_core.site.refusals import Conflict, Forbidden, Invalid

MOST_NOTES = 500  # by one author on one game
MOST_MARKS = 30
EDITABLE = frozenset({"sequence", "text", "marks", "public", "concealed"})
Millimetres = Annotated[float, msgspec.Meta(ge=-10_000, le=10_000)]


class Mark(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An arrow from the first point to the second, or a circle about the first.

    A circle passes through its second point, if it has one.
    """

    shape: Literal["arrow", "circle"]
    points: Annotated[
        list[tuple[Millimetres, Millimetres]], msgspec.Meta(min_length=1, max_length=2)
    ]


@transaction.atomic
def add_note(
    *,
    access: Access,
    key: UUID,
    sequence: int,
    text: str = "",
    marks: Sequence[Mapping[str, Any]] = (),
    public: bool = False,
    concealed: bool = False,
) -> Note:
    if not access.user and not access.held:
        raise Forbidden(_("Sign in to write a note."))
    game, key = access.game, uuid5(key, access.scope)
    lock(game)
    if earlier := game.notes.filter(key=key).first():
        return earlier
    seat = None if access.user else access.held[0]
    if game.notes.filter(author=access.user, seat=seat).count() >= MOST_NOTES:
        raise Conflict(_("You have written as many notes as one game can take."))
    require_room(access.user, NOTE_BYTES)
    note = Note(game=game, key=key, author=access.user, seat=seat, sequence=sequence)
    note.text, note.marks, note.public, note.concealed = text, marks, public, concealed
    return _save(access, note, was_public=False)


@transaction.atomic
def change_note(*, access: Access, note: Note, changes: Mapping[str, Any]) -> Note:
    if not wrote(access, note) or changes.keys() - EDITABLE:
        raise Forbidden(_("Only its author may change a note."))
    was_public = note.public
    for name, value in changes.items():
        setattr(note, name, value)
    return _save(access, note, was_public=was_public)


@transaction.atomic
def hide_note(*, access: Access, note: Note, hidden: bool = True) -> Note:
    """Take someone's public note out of sight, or put it back."""
    access.require_manager()
    note.hidden = hidden
    note.save(update_fields=["hidden"])
    renders.discard_noted(access.game)
    live.publish(access.game.channel)
    return note


@transaction.atomic
def delete_note(*, access: Access, note: Note) -> None:
    if not wrote(access, note) and not access.moderates:
        raise Forbidden(_("Only its author may change a note."))
    note.delete()
    if note.public:
        renders.discard_noted(access.game)
        live.publish(access.game.channel)


def release_notes(game: StoredGame, seat: int) -> None:
    """A seat is emptied. Whoever takes it next must not read or sign its last holder's notes."""
    notes = game.notes.filter(author=None, seat=seat)
    notes.filter(public=False).delete()
    notes.update(seat=None)


def _save(access: Access, note: Note, *, was_public: bool) -> Note:
    note.text, note.marks = note.text.strip(), _checked(note.marks)
    if not note.text and not note.marks:
        raise Invalid(_("Write something, or draw an arrow or a circle."), field="text")
    if len(note.text) > LONGEST_NOTE:
        message = _("A note holds at most %(most)d characters.") % {"most": LONGEST_NOTE}
        raise Invalid(message, field="text")
    if not 0 <= note.sequence <= visible_length(access):
        raise Invalid(_("The game has no such moment."), field="sequence")
    note.save(update_fields=EDITABLE if note.pk else None)
    if was_public:
        renders.discard_noted(access.game)
    # Not for a private note: the opponent could hear that one is being written.
    if note.public or was_public:
        live.publish(access.game.channel)
    return note


def _checked(given: object) -> Any:
    try:
        marks = msgspec.convert(given, list[Mark])
    except msgspec.ValidationError as error:
        raise Invalid(str(error), field="marks") from None
    if len(marks) > MOST_MARKS or any(m.shape == "arrow" and len(m.points) < 2 for m in marks):
        message = _("A note holds at most %(most)d marks, and an arrow needs two points.")
        raise Invalid(message % {"most": MOST_MARKS}, field="marks")
    return msgspec.json.decode(msgspec.json.encode(marks))
