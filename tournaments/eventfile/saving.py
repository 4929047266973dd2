"""Writing an event file: for a download, and into the autosave folder."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any, TypeVar
from uuid import uuid4

import msgspec
from django.conf import settings
from django.db.models import Model
from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from replays.models import Pace
from runewars_core.packs.selectors import ref_of
from runewars_core.site.db.grouping import grouped
from runewars_core.site.db.snapshots import snapshot
from runewars_core.site.refusals import NotFound, TooLarge
from tournaments.eventfile import format as saved
from tournaments.eventfile.games import game_text
from tournaments.eventfile.packs import saved_packs
from tournaments.eventfile.photos import saved_photos
from tournaments.eventfile.pseudonyms import keys_of
from tournaments.eventfile.reading import read
from tournaments.models import Call, Event, Extension, Report, Result, Table
from tournaments.models.event import MOST_CUT_ROUNDS, MOST_ROUNDS
from tournaments.selectors import current_round, priced_today

SomePart = TypeVar("SomePart", bound=saved.Part)
IN_MEMORY_BYTES = 64 * 2**20


def write(event: Event, *, photos: bool = False) -> bytes:
    file = BytesIO()
    _write_to(file, event, photos=photos)
    return file.getvalue()


def _write_to(file: IO[bytes], event: Event, *, photos: bool = False) -> int:
    """The event at one moment, while its day goes on. Returns the number of its round then."""
    with snapshot():
        if not Event.with_casual.filter(pk=event.pk).exists():
            raise NotFound(_("There is no such event."))
        event.refresh_from_db()
        for piece in _pieces(event, photos=photos):
            file.write(piece)
        round = current_round(event)
    return round.number if round else 0


def _pieces(event: Event, *, photos: bool = False) -> Iterator[bytes]:
    """The file, a game at a time. One that could not be read back is refused, not written."""
    contents, recorded = _contents(event)
    for part, table in recorded:
        part.game = game_text(table)
        if photos and part.game and table.game:
            part.photos = saved_photos(table.game)
    contents.holds_photos = any(part.photos for part, _table in recorded)
    label, games = uuid4().hex, []

    def set_aside(game: saved.GameText) -> str:
        games.append(game)
        return label

    outline = msgspec.json.format(msgspec.json.encode(contents, enc_hook=set_aside), indent=1)
    read(outline, event.slug)
    first, *others = (outline + b"\n").split(msgspec.json.encode(label))
    yield first
    size = len(outline)
    for game, after in zip(games, others, strict=True):
        text = msgspec.json.encode(game.fetch())
        size += len(text)
        if size > settings.MAX_EVENT_FILE_BYTES:
            message = _("An event file may hold up to %(size)s GB. Make a backup of the site.")
            raise TooLarge(message % {"size": settings.MAX_EVENT_FILE_BYTES // 2**30})
        yield text + after


def _name(event: Event, round_number: int) -> str:
    return f"{event.slug}-round-{round_number}.runewars.json"


def download(event: Event, *, photos: bool = False) -> HttpResponseBase:
    """Written whole before it is sent, so that a failure is an error and never half a file."""
    response: HttpResponseBase
    with ExitStack() as cleanup:
        file = cleanup.enter_context(SpooledTemporaryFile(IN_MEMORY_BYTES))
        name = _name(event, _write_to(file, event, photos=photos))
        small = file.tell() <= IN_MEMORY_BYTES
        file.seek(0)
        if small:
            response = HttpResponse(file.read(), content_type="application/json")
        else:
            response = FileResponse(file, content_type="application/json")
            cleanup.pop_all()  # The response closes it.
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    response["Cache-Control"] = "no-store"
    return response


def save_to_folder(event: Event, folder: Path) -> Path:
    """Replace the round's file in one step, so that a stick pulled out keeps a whole one."""
    partial = folder / f"{event.slug}.{os.getpid()}.part"
    try:
        with partial.open("wb") as file:
            number = _write_to(file, event)
            file.flush()
            os.fsync(file.fileno())
        path = partial.replace(folder / _name(event, number))
    finally:
        partial.unlink(missing_ok=True)
    # People restore the highest round, which must not be one that has been taken back.
    for higher in range(number + 1, MOST_ROUNDS + MOST_CUT_ROUNDS + 1):
        if (later := folder / _name(event, higher)).exists():
            later.replace(later.with_name(f"{later.name}.taken-back"))
    return path


def _part(kind: type[SomePart], row: Model, **others: Any) -> SomePart:
    names = (name for name in kind.__struct_fields__ if name not in others)
    return kind(**{name: getattr(row, name) for name in names}, **others)


def _contents(event: Event) -> tuple[saved.SavedEvent, list[tuple[saved.SavedTable, Table]]]:
    entrants = [priced_today(event, entrant) for entrant in event.entrants.all()]
    numbers: dict[int | None, int] = {entrant.pk: entrant.number for entrant in entrants}
    rounds = {
        round.pk: _part(
            saved.SavedRound, round, tables=[], extensions=[], pack=ref_of(round.pack_id)
        )
        for round in event.rounds.all()
    }
    tables, recorded = {}, []
    # Prefetching makes two querysets a table, and collecting them stalls the whole process.
    results = grouped(Result.objects.filter(table__event=event), "table_id")
    reports = grouped(Report.objects.filter(table__event=event), "table_id")
    for table in event.tables.prefetch_related("game", "round"):
        versions: dict[int | None, int] = {r.pk: r.version for r in results[table.pk]}
        tables[table.pk] = part = _part(
            saved.SavedTable,
            table,
            a=numbers[table.a_id],
            b=numbers.get(table.b_id),
            result=versions.get(table.result_id),
            results=[
                _part(saved.SavedResult, result, replaces=versions.get(result.replaces_id))
                for result in results[table.pk]
            ],
            reports=[_part(saved.SavedReport, report) for report in reports[table.pk]],
            extensions=[],
            calls=[],
            game=None,
            photos=[],
            game_visibility=table.game.own_visibility if table.game else "public",
            game_delay=table.game.own_delay if table.game else 0,
            game_pack=ref_of(table.pack_id) if table.game else None,
            game_pace=Pace(table.game.pace) if table.game else Pace.LIVE,
        )
        rounds[table.round_id].tables.append(part)
        if table.game_id:
            recorded.append((part, table))
    for extension in Extension.objects.filter(round__event=event):
        owner = tables[extension.table_id] if extension.table_id else rounds[extension.round_id]
        owner.extensions.append(_part(saved.SavedExtension, extension))
    loose: list[saved.SavedCall] = []
    for call in Call.objects.filter(event=event):
        calls = tables[call.table_id].calls if call.table_id else loose
        calls.append(_part(saved.SavedCall, call, entrant=numbers.get(call.entrant_id)))
    keys, no_keys = keys_of(event), dict.fromkeys(("name_key", "club_key"))
    contents = _part(
        saved.SavedEvent,
        event,
        format=saved.FORMAT,
        version=saved.VERSION,
        saved_at=timezone.now(),
        holds_photos=False,
        pack=ref_of(event.pack_id),
        packs=saved_packs(event),
        settings=_part(saved.Settings, event, scoring=event.scoring_rules.as_dict()),
        players=[
            _part(
                saved.SavedPlayer,
                entrant,
                pack=ref_of(entrant.pack_id),
                **keys.get(entrant.pk, no_keys),
            )
            for entrant in entrants
        ],
        stages=[
            _part(
                saved.SavedStage,
                stage,
                lists=[
                    _part(
                        saved.SavedList,
                        one,
                        entrant=numbers[one.entrant_id],
                        pack=ref_of(one.pack_id),
                    )
                    for one in stage.lists.all()
                ],
            )
            for stage in event.stages.prefetch_related("lists")
        ],
        rounds=list(rounds.values()),
        calls=loose,
        penalties=[
            _part(saved.SavedPenalty, penalty, entrant=numbers[penalty.entrant_id])
            for penalty in event.penalties.all()
        ],
        announcements=[
            _part(saved.SavedAnnouncement, row) for row in event.announcements.order_by("id")
        ],
        awards=[
            _part(saved.SavedAward, award, entrant=numbers[award.entrant_id])
            for award in event.awards.all()
        ],
        history=[_part(saved.SavedAction, action) for action in event.history.order_by("id")],
    )
    return contents, recorded
