"""The whole site in one zip file, which either database can load.

It holds `manifest.json`, `tables/MODEL.jsonl` (the column names, then a row a line) and `files/`.
Django's `dumpdata` would round times to milliseconds, and reads no single snapshot.

A backup is read and loaded with the models as they were at its own migrations. So making one
changes nothing, and an old one is upgraded after loading like any old database.
"""

import os
import zipfile
import zlib
from collections.abc import Callable
from datetime import datetime
from itertools import islice
from pathlib import Path
from shutil import copyfileobj
from typing import Any, Literal

import msgspec
from django.conf import settings
from django.core.exceptions import FieldDoesNotExist, SuspiciousOperation, ValidationError
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.files.utils import validate_file_name
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, models
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

from runewars_core.engine.errors import Unreadable
from runewars_core.site.db.schema import create_schema
from runewars_core.site.db.snapshots import snapshot
from runewars_core.site.drafts import open_draft
from runewars_core.site.triggers import allow_purge

Model = type[models.Model]
Report = Callable[[int, int], None]
Copier = Callable[[str], dict[str, bytes]]
BATCH = 500
# Django fills these itself when it migrates, and the site does not use them.
DJANGO_OWN = ("auth", "contenttypes")
_copiers: dict[str, Copier] = {}


class Manifest(msgspec.Struct):
    format: Literal["runewars-backup"]
    version: Literal[1]
    made_at: datetime
    migrations: list[tuple[str, str]]
    rows: dict[str, int]
    secret_key: str


def copies_folders_in(root: str) -> Callable[[Copier], Copier]:
    """Mark a function in an app's `backed_up.py`, which gives the files to keep of each."""
    return lambda copier: _copiers.setdefault(root, copier)


def write_backup(path: Path, report: Report) -> Manifest:
    """Write one consistent moment, without holding up writers. `path` is whole or untouched."""
    autodiscover_modules("backed_up")
    file, draft = open_draft(path.parent)
    try:
        with file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
                manifest = _write_tables(archive, report)
                _write_files(archive, "")
                archive.writestr("manifest.json", msgspec.json.encode(manifest))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return manifest


def _write_tables(archive: zipfile.ZipFile, report: Report) -> Manifest:
    rows = {}
    with snapshot():
        applied = _applied_migrations()
        tables = _models_at(applied)
        if not tables:
            raise Unreadable(f"{connection.settings_dict['NAME']}: there is no site to back up.")
        for done, (label, model) in enumerate(tables.items()):
            report(done, len(tables))
            names = [field.attname for field in model._meta.local_fields if not field.generated]
            rows[label] = 0
            with archive.open(f"tables/{label}.jsonl", "w", force_zip64=True) as table:
                table.write(msgspec.json.encode(names) + b"\n")
                for row in model._base_manager.order_by("pk").values_list(*names).iterator(BATCH):
                    table.write(msgspec.json.encode(row) + b"\n")
                    rows[label] += 1
    return Manifest("runewars-backup", 1, timezone.now(), applied, rows, settings.SECRET_KEY)


def _write_files(archive: zipfile.ZipFile, folder: str) -> None:
    try:
        folders, names = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    for name in names:
        try:
            source = default_storage.open(folder + name)
        except FileNotFoundError:  # Removed since it was listed.
            continue
        with source, archive.open(f"files/{folder}{name}", "w", force_zip64=True) as copy:
            copyfileobj(source, copy)
    for name in folders:
        inner = f"{folder}{name}/"
        if folder in _copiers:
            for file, data in _copiers[folder](inner).items():
                archive.writestr(f"files/{inner}{file}", data)
        else:
            _write_files(archive, inner)


def _applied_migrations() -> list[tuple[str, str]]:
    loader = MigrationLoader(connection)
    return sorted(key for key in loader.applied_migrations if key in loader.graph.nodes)


def _models_at(migrations: list[tuple[str, str]]) -> dict[str, Model]:
    apps = MigrationLoader(None).project_state(migrations).apps
    return {
        model._meta.label_lower: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label not in DJANGO_OWN and model._meta.managed and not model._meta.proxy
    }


def restore_backup(path: Path, report: Report, *, replace: bool) -> Manifest:
    """Load a backup in one transaction. A site that has data is refused, unless `replace`."""
    try:
        with zipfile.ZipFile(path) as archive:
            _require_intact(archive)
            manifest = msgspec.json.decode(archive.read("manifest.json"), type=Manifest)
            for name in archive.namelist():
                validate_file_name(name.rstrip("/"), allow_relative_path=True)
            _prepare_database(path, manifest, replace=replace)
            with allow_purge():
                _load_tables(archive, manifest, report)
                _load_files(archive)
    except Unreadable:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        OverflowError,
        TypeError,
        ValueError,
        RuntimeError,
        msgspec.DecodeError,
        FieldDoesNotExist,
        ValidationError,
        SuspiciousOperation,
        DataError,
        IntegrityError,
    ) as error:
        cause = str(error).strip('"').splitlines()[0] if str(error) else "it is cut short"
        raise Unreadable(f"{path}: not a whole Runewars backup: {cause}.") from error
    return manifest


def _require_intact(archive: zipfile.ZipFile) -> None:
    try:
        damaged = archive.testzip()
    except Exception as error:  # A damaged index may name any place, or any decompressor.
        raise zipfile.BadZipFile(f"it cannot be unpacked. {error}".strip(". ")) from error
    if damaged:
        raise zipfile.BadZipFile(f"{damaged} is damaged")


def _prepare_database(path: Path, manifest: Manifest, *, replace: bool) -> None:
    executor = MigrationExecutor(connection)
    if not manifest.migrations:
        raise ValueError("it names no migrations")
    if set(manifest.migrations) - executor.loader.graph.nodes.keys():
        raise Unreadable(f"{path}: made by a newer version of Runewars. Upgrade, then restore it.")
    applied = _applied_migrations()
    if not replace and any(model._base_manager.exists() for model in _models_at(applied).values()):
        raise Unreadable(f"{path}: not restored, as this site has data. --replace would erase it.")
    if set(applied) - set(manifest.migrations):
        raise Unreadable(f"{path}: made by an older version. Restore it into a new database.")
    plan = [
        (step, backwards)
        for step, backwards in executor.migration_plan(executor.loader.graph.leaf_nodes())
        if (step.app_label, step.name) in manifest.migrations
    ]
    if applied:
        executor.migrate(None, plan)
    else:
        create_schema(connection, [step for step, _ in plan])


def _load_tables(archive: zipfile.ZipFile, manifest: Manifest, report: Report) -> None:
    tables = _models_at(manifest.migrations)
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        # Foreign keys are checked when the transaction ends, so any order will do.
        for model in tables.values():
            cursor.execute(f"DELETE FROM {quote(model._meta.db_table)}")
        for done, (label, model) in enumerate(tables.items()):
            report(done, len(tables))
            with archive.open(f"tables/{label}.jsonl") as lines:
                names = msgspec.json.decode(lines.readline(), type=list[str])
                fields: list[Any] = [model._meta.get_field(name) for name in names]
                columns = ", ".join(quote(field.column) for field in fields)
                slots = ", ".join(["%s"] * len(fields))
                insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({slots})"
                while batch := list(islice(lines, BATCH)):
                    cursor.executemany(insert, [_row(fields, line) for line in batch])
            if model._base_manager.count() != manifest.rows[label]:
                raise ValueError(f"{label} has the wrong number of rows")
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)


def _row(fields: list[Any], line: bytes) -> list[Any]:
    return [
        connection.ops.adapt_json_value(None, None)
        if value is None and isinstance(field, models.JSONField) and not field.null
        else field.get_db_prep_save(field.to_python(value), connection)
        for field, value in zip(fields, msgspec.json.decode(line), strict=True)
    ]


def _load_files(archive: zipfile.ZipFile) -> None:
    """The storage has no transaction. A restore that fails must leave the site's own files be."""
    added = []
    try:
        for member in archive.infolist():
            name = member.filename.removeprefix("files/")
            if name == member.filename or member.is_dir():
                continue
            if not default_storage.exists(name):
                added.append(name)
            elif _is_stored(name, archive, member):
                continue
            default_storage.delete(name)
            with archive.open(member) as content:
                default_storage.save(name, File(content))
    except BaseException:
        for name in added:
            default_storage.delete(name)
        raise


def _is_stored(name: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bool:
    with default_storage.open(name) as stored:
        return bool(stored.size == member.file_size and stored.read() == archive.read(member))
