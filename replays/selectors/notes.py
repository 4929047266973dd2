from django.db.models import Q, QuerySet

from replays.access import Access
from replays.models import BattleReport, Note
from replays.selectors.watching import visible_length


def wrote(access: Access, written: Note | BattleReport) -> bool:
    if written.author_id:
        return access.user is not None and written.author_id == access.user.pk
    return written.seat in access.held


def written_by(access: Access) -> Q:
    """As `wrote`, for a query."""
    by_seat = Q(author=None, seat__in=access.held)
    return by_seat | Q(author=access.user) if access.user else by_seat


def notes_of(access: Access) -> QuerySet[Note]:
    """The visitor's own notes, and the public ones. Only a manager sees those that were hidden."""
    which = Q(public=True) if access.manages else Q(public=True, hidden=False)
    which |= written_by(access)
    notes = access.game.notes.filter(which, sequence__lte=visible_length(access))
    return notes.select_related("author")
