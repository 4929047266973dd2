"""Notes pinned to a game's moments."""

from collections.abc import Callable

import msgspec
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from rest_framework.request import Request

from replays import selectors, services
from replays.access import Access
from replays.api import structs
from replays.api.base import GameApi, answer, operation
from replays.models import Note
from runewars_core.site.web.rate_limits import throttle


def note_facts(
    access: Access, note: Note, now: Callable[[int], int] | None = None
) -> structs.NoteFacts:
    now = now or selectors.moment_now(access)
    return structs.NoteFacts(
        id=note.pk,
        sequence=now(note.sequence),
        author=note.author_name,
        mine=selectors.wrote(access, note),
        text=note.text,
        marks=note.marks,
        public=note.public,
        concealed=note.concealed,
        hidden=note.hidden,
        created_at=note.created_at,
    )


class NotesApi(GameApi):
    @operation("notes", "The public notes, and your own", structs.Notes)
    def get(self, request: Request, public_id: str) -> HttpResponse:
        access = self.access(public_id)
        now = selectors.moment_now(access)
        notes = [note_facts(access, note, now) for note in selectors.notes_of(access)]
        return answer(structs.Notes(sorted(notes, key=lambda note: note.sequence)))

    @operation("add_note", "Pin a note to a moment", structs.NoteFacts, structs.NewNote, status=201)
    def post(self, request: Request, public_id: str) -> HttpResponse:
        throttle(request, "note")
        access, new = self.access(public_id), msgspec.to_builtins(self.body(structs.NewNote))
        return answer(
            note_facts(access, services.add_note(access=access, key=self.key, **new)), 201
        )


class OneNoteApi(GameApi):
    @operation("change_note", "Change or hide a note", structs.NoteFacts, structs.NoteChanges)
    @transaction.atomic
    def patch(self, request: Request, public_id: str, note_id: int) -> HttpResponse:
        access, changes = (
            self.access(public_id),
            msgspec.to_builtins(self.body(structs.NoteChanges)),
        )
        note = get_object_or_404(selectors.notes_of(access), pk=note_id)
        if "hidden" in changes:
            services.hide_note(access=access, note=note, hidden=changes.pop("hidden"))
        if changes:
            services.change_note(access=access, note=note, changes=changes)
        return answer(note_facts(access, note))

    @operation("delete_note", "Delete a note", None, status=204)
    def delete(self, request: Request, public_id: str, note_id: int) -> HttpResponse:
        access = self.access(public_id)
        if note := selectors.notes_of(access).filter(pk=note_id).first():  # else a retry
            services.delete_note(access=access, note=note)
        return HttpResponse(status=204)
