"""The feed that a game's spectators share: each move is drawn once for each language."""

from hashlib import sha256
from typing import Any

import msgspec
from django.conf import settings
from django.utils import translation
from msgspec.structs import asdict

from replays import selectors
from replays.access import Access, access_to, game_by_id
from runewars_core.engine.analysis import Analysis
from runewars_core.engine.present.film import film_of
from runewars_core.engine.present.recording import Recording
from runewars_core.site.live import feeds
from runewars_core.site.refusals import NotFound

SOONEST_SECONDS = 0.25  # so that the entries of one delayed move come together


def feed_for(access: Access) -> dict[str, str] | None:
    """For a page. Players and judges may see more, or sooner, so they ask for themselves."""
    if access.seats or access.judge or access.game.finished:
        return None
    name = feeds.feed_name(access.game.channel, translation.get_language() or "")
    return {"name": name, "notes": _notes_digest(Access(access.game))}


@feeds.opener
def _open(source: str, language: str) -> feeds.Reader | None:
    kind, _, public_id = source.partition(":")
    known = kind == "game" and language in dict(settings.LANGUAGES)
    return SpectatorFeed(public_id, language) if known else None


class SpectatorFeed:
    """Each message says how the game stands, and holds the film since the message before."""

    def __init__(self, public_id: str, language: str) -> None:
        self._public_id, self._language = public_id, language
        self._told: dict[str, Any] = {}
        self._analysis: Analysis | None = None

    def __call__(self) -> feeds.Reading:
        try:
            with translation.override(self._language):
                return self._read(access_to(game_by_id(self._public_id)))
        except NotFound:
            self._told, self._analysis = {}, None
            return feeds.Reading(feeds.ASK)

    def _read(self, spectator: Access) -> feeds.Reading:
        # First, so that an entry that falls due meanwhile is not left waiting.
        wait = selectors.seconds_until_more(spectator)
        again = None if wait is None else max(wait, SOONEST_SECONDS)
        length, names = selectors.visible_length(spectator), spectator.game.names
        state = {"length": length, "names": names, "notes": _notes_digest(spectator)}
        if state == self._told:  # Under a delay, this also keeps back the moment of a move.
            return feeds.Reading(None, again)
        since, reel = self._told.get("length", length), None
        if since < length:
            entries = selectors.entries_of(spectator, side="spectator")[:length]
            reel = self._reel(Recording(entries, names), since)
        elif since > length:
            self._analysis = None
        self._told = state
        return feeds.Reading(msgspec.json.encode(state | {"reel": reel}).decode(), again)

    def _reel(self, recording: Recording, since: int) -> dict[str, Any]:
        """Without what a page has already."""
        film = film_of(recording, since)
        held = ("table", "units", *(["analysis"] if film.analysis == self._analysis else []))
        self._analysis = film.analysis
        return {name: value for name, value in asdict(film).items() if name not in held}


def _notes_digest(spectator: Access) -> str:
    """It tells a page when to fetch the notes again, among which its visitor has their own."""
    notes = [
        (note.pk, note.sequence, note.author_name, note.text, note.marks, note.concealed)
        for note in selectors.notes_of(spectator)
    ]
    return sha256(msgspec.json.encode(notes)).hexdigest()[:16]
