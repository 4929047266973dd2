from django.db.models import Q, QuerySet

from replays.access import Access
from replays.models import Note
from replays.selectors.watching import visible_length


def wrote(access: Access, note: Note) -> bool:
    if note.author_id:
        return access.user is not None and note.author_id == access.user.pk
    return note.seat in access.held


def notes_of(access: Access) -> QuerySet[Note]:
    """The visitor's own notes, and the public ones. Only a manager sees those that were hidden."""
    which = Q(public=True) if access.manages else Q(public=True, hidden=False)
    which |= Q(author=None, seat__in=access.held)
    if access.user:
        which |= Q(author=access.user)
    notes = access.game.notes.filter(which, sequence__lte=visible_length(access))
    return notes.select_related("author")
