"""Photos inside an event file: only when they are asked for, and only those of finished games."""

from base64 import b64decode, b64encode
from functools import partial
from uuid import uuid4

from replays import selectors, services
from replays.access import site_access
from replays.models import Photo, StoredGame
from replays.services.tracing import mark_photo
from tournaments.eventfile.format import GameText, SavedEvent, SavedPhoto
from tournaments.models import Event
from tournaments.services.staged_events import Staging


def saved_photos(game: StoredGame) -> list[SavedPhoto]:
    return [
        SavedPhoto(
            round=photo.round,
            sequence=photo.sequence,
            marks=photo.marks or None,
            picture=GameText(partial(_text, photo)),
        )
        for photo in selectors.shared_photos(game)
    ]


def _text(photo: Photo) -> str:
    return b64encode(selectors.photo_bytes(photo)).decode()


def restore_photos(staged: Staging, event: Event, saved: SavedEvent) -> None:
    """As uploads, since a file may hold anything."""
    for round in saved.rounds:
        for part in (part for part in round.tables if part.photos and part.game):
            game = event.tables.get(round__number=round.number, number=part.number).game
            assert game is not None
            for photo in part.photos:
                staged.keep_alive()
                made = _restored(game, photo)
                if photo.marks:
                    mark_photo(access=site_access(game), photo=made, marks=photo.marks)


def _restored(game: StoredGame, saved: SavedPhoto) -> Photo:
    return services.add_photo(
        access=site_access(game),
        key=uuid4(),
        data=b64decode(saved.picture.fetch(), validate=True),
        round=saved.round,
        sequence=saved.sequence,
    )
