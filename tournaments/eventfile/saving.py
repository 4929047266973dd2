"""Writing an event file: for a download, and into the autosave folder."""

import os
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from django.db import transaction
from django.db.models import Model
from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header

from tournaments.eventfile import format as saved
from tournaments.eventfile.games import game_text
from tournaments.models import Call, Event, Extension, Table
from tournaments.selectors import current_round
from tournaments.services.writing import lock

SomePart = TypeVar("SomePart", bound=saved.Part)


def write(event: Event) -> bytes:
    with transaction.atomic():
        lock(event)  # so that the file is of one moment
        contents, recorded = _contents(event)
    # Games take longest, and need not hold up the day.
    for part, table in recorded:
        part.game = game_text(table)
    return msgspec.json.format(msgspec.json.encode(contents), indent=1) + b"\n"


def file_name(event: Event) -> str:
    round = current_round(event)
    return f"{event.slug}-round-{round.number if round else 0}.runewars.json"


def download(event: Event) -> HttpResponse:
    response = HttpResponse(write(event), content_type="application/json")
    response["Content-Disposition"] = content_disposition_header(True, file_name(event)) or ""
    response["Cache-Control"] = "no-store"
    return response


def save_to_folder(event: Event, folder: Path) -> Path:
    """Replace the round's file in one step, so that a stick pulled out keeps a whole one."""
    data = write(event)
    path = folder / file_name(event)
    partial = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    return path


def _part(kind: type[SomePart], row: Model, **others: Any) -> SomePart:
    names = (name for name in kind.__struct_fields__ if name not in others)
    return kind(**{name: getattr(row, name) for name in names}, **others)


def _contents(event: Event) -> tuple[saved.SavedEvent, list[tuple[saved.SavedTable, Table]]]:
    entries = list(event.entries.all())
    numbers: dict[int | None, int] = {entry.pk: entry.number for entry in entries}
    rounds = {
        round.pk: _part(saved.SavedRound, round, tables=[], extensions=[])
        for round in event.rounds.all()
    }
    tables, recorded = {}, []
    for table in event.tables.prefetch_related("results", "reports", "game"):
        versions: dict[int | None, int] = {r.pk: r.version for r in table.results.all()}
        tables[table.pk] = part = _part(
            saved.SavedTable,
            table,
            a=numbers[table.a_id],
            b=numbers.get(table.b_id),
            result=versions.get(table.result_id),
            results=[
                _part(saved.SavedResult, result, replaces=versions.get(result.replaces_id))
                for result in table.results.all()
            ],
            reports=[_part(saved.SavedReport, report) for report in table.reports.all()],
            extensions=[],
            calls=[],
            game=None,
            game_visibility=table.game.own_visibility if table.game else "public",
            game_delay=table.game.own_delay if table.game else 0,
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
        calls.append(_part(saved.SavedCall, call, entry=numbers.get(call.entry_id)))
    contents = _part(
        saved.SavedEvent,
        event,
        format=saved.FORMAT,
        version=saved.VERSION,
        saved_at=timezone.now(),
        settings=_part(saved.Settings, event, scoring=event.scoring_rules.as_dict()),
        players=[_part(saved.SavedPlayer, entry) for entry in entries],
        rounds=list(rounds.values()),
        calls=loose,
        penalties=[
            _part(saved.SavedPenalty, penalty, entry=numbers[penalty.entry_id])
            for penalty in event.penalties.all()
        ],
        history=[_part(saved.SavedAction, action) for action in event.history.order_by("id")],
    )
    return contents, recorded
