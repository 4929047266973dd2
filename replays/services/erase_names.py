"""Taking a person's name off games: their seats, titles, notes, reports and rendered files.

The log holds no name, so no hash changes.
"""

import re
import unicodedata
from collections.abc import Collection

from django.db import transaction
from django.db.models import Q, QuerySet

from replays.access import site_access
from replays.models import BattleReport, Note, ReportSection, Seat, StoredGame
from replays.models.battle_report import LONGEST_TITLE
from replays.services import renders
from replays.services.game_settings import update_game
from replays.services.seats import rename_seat
from runewars_core.site import live
from runewars_core.site.models import User

ERASED = "[…]"
_READ_BY_OTHERS = Q(public=True) | Q(picks__own=True)  # of notes


def erase_account(*, user: User, names: Collection[str]) -> None:
    """From the games that an account played or uploaded, and from what it wrote on any game.

    `names` are those that it has gone by elsewhere. An event's games follow its entries instead.
    Each game is a transaction of its own, and it is safe to run again.
    """
    seats = list(user.seats.filter(game__event_label="").select_related("game"))
    known = {user.username, user.display_name, *names} - {""}
    played = Q(pk__in=[seat.game_id for seat in seats])
    for game in StoredGame.objects.filter(played | Q(owner=user), event_label=""):
        own = [seat for seat in seats if seat.game_id == game.pk]
        erase_name(games=StoredGame.objects.filter(pk=game.pk), names=known | {s.name for s in own})
    user.challenges.update(host_name="", title="")
    written = {*user.notes.values_list("game"), *user.battle_reports.values_list("game")}
    for (game_id,) in sorted(written):
        with transaction.atomic():
            for note in user.notes.filter(_READ_BY_OTHERS, game=game_id).select_related("game"):
                _erase_from_note(note, known)
            _erase_from_reports(user.battle_reports.filter(game=game_id), known)
            unsign_notes(games=StoredGame.objects.filter(pk=game_id), authors=[user.pk])


@transaction.atomic
def erase_name(*, games: QuerySet[StoredGame], names: Collection[str]) -> None:
    """From these games, and from the copies of them that anyone has uploaded."""
    names = [name for name in names if name]
    for game in games.distinct().order_by("pk"):
        _erase_from_game(game, names)
        if not game.uploaded:
            copies = StoredGame.objects.filter(uploaded=True, head=game.head, pk__gt=game.pk)
            for copy in copies.filter(event_label=""):
                _erase_from_game(copy, names)


def _erase_from_game(game: StoredGame, names: Collection[str]) -> None:
    access = site_access(game)
    seats = [] if game.event_label else _seats_named(game, names)  # An event names its own.
    spellings = {*names, *(seat.name for seat in seats)}
    if _words(game.title) & {word for name in spellings for word in _words(name)}:
        update_game(access=access, changes={"title": ""})
    for seat in seats:
        rename_seat(access=access, seat=seat.number, name="")
    for note in game.notes.filter(_READ_BY_OTHERS):
        _erase_from_note(note, spellings)
    _erase_from_reports(game.reports.all(), spellings)


def _seats_named(game: StoredGame, names: Collection[str]) -> list[Seat]:
    """Those with one of the names or, failing that, a longer or shorter form of one."""
    named = [seat for seat in game.both_seats if seat.name]
    exact = [seat for seat in named if seat.name in names]
    return exact or [seat for seat in named if any(_alike(seat.name, name) for name in names)]


def unsign_notes(*, games: QuerySet[StoredGame], authors: Collection[int | None]) -> None:
    """And battle reports. They stay, and stay their authors' to change."""
    BattleReport.objects.filter(game__in=games, author__in=authors).update(signed=False)
    notes = Note.objects.filter(game__in=games, author__in=authors, signed=True)
    noted = list(StoredGame.objects.filter(pk__in=notes.values("game")))
    notes.update(signed=False)
    for game in noted:
        _notes_changed(game)


def _without(names: Collection[str], text: str) -> str:
    for name in sorted(names, key=len, reverse=True):
        # A name of one word may also be a plain word, such as Will.
        flags = re.IGNORECASE if " " in name else re.NOFLAG
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", ERASED, text, flags=flags)
    return text


def _erase_from_reports(reports: QuerySet[BattleReport], names: Collection[str]) -> None:
    """Unshared ones too: the site's own draft put the players' names in them."""
    for report in reports.select_for_update():
        report.title = _without(names, report.title)[:LONGEST_TITLE]
        report.save(update_fields=["title"])
    for section in ReportSection.objects.filter(report__in=reports).select_for_update():
        section.text = _without(names, section.text)
        section.save(update_fields=["text"])


def _erase_from_note(note: Note, names: Collection[str]) -> None:
    if (text := _without(names, note.text)) != note.text:
        Note.objects.filter(pk=note.pk).update(text=text)
        _notes_changed(note.game)


def _notes_changed(game: StoredGame) -> None:
    renders.discard_noted(game)
    live.publish(game.channel)


def _words(text: str) -> set[str]:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return set(re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c))))


def _alike(first: str, second: str) -> bool:
    shorter, longer = sorted((_words(first), _words(second)), key=len)
    return bool(shorter) and shorter <= longer
