"""Backups whose zip, manifest or rows are damaged, restored over a site that has data."""

import io
import zipfile
from functools import cache

import pytest
from django.apps import apps
from django.db import transaction

from runewars_core.site.db import backup
from tests.fuzz.damage import damaged_json, overwrite, scramble
from tests.fuzz.fuzz_loop import fuzz
from tests.tournaments.full_league import full_league
from tournaments.models import Event


def damaged_backup(rng, data):
    if rng.random() < 0.2:
        return rng.choice([overwrite, scramble])(rng, data)
    with zipfile.ZipFile(io.BytesIO(data)) as old:
        members = {name: old.read(name) for name in old.namelist()}
    tables = [name for name in members if ".jsonl" in name and members[name].count(b"\n") > 1]
    name = rng.choice([*tables, *["manifest.json"] * 3])
    lines = members.pop(name).splitlines()
    at = rng.randrange(len(lines))
    lines[at] = damaged_json(rng, lines[at])
    if rng.random() < 0.95:
        members[name] = b"\n".join(lines)
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as new:
        for name, content in members.items():
            new.writestr(name, content)
    return out.getvalue()


def stored():
    counts = [model._base_manager.count() for model in apps.get_models()]
    return counts, list(Event.objects.values_list("name"))


@pytest.mark.slow
def test_a_backup_is_restored_whole_or_not_at_all(
    transactional_db, user, settings, tmp_path, monkeypatch
):
    # Building the models again would be most of each attempt's work.
    models_at = cache(lambda migrations, build=backup._models_at: build(list(migrations)))
    monkeypatch.setattr(backup, "_models_at", lambda migrations: models_at(tuple(migrations)))
    settings.MEDIA_ROOT, path = tmp_path / "files", tmp_path / "site.zip"
    full_league(user)
    backup.write_backup(path, lambda *_: None)
    Event.objects.update(name="Newer")
    sound, before = path.read_bytes(), stored()

    def attempt(rng):
        path.write_bytes(damaged_backup(rng, sound))
        with transaction.atomic():
            try:
                backup.restore_backup(path, lambda *_: None, replace=True)
            except Exception:
                assert stored() == before
                raise
            assert stored()[0] == before[0]
            assert not Event.objects.filter(name="Newer")
            transaction.set_rollback(True)

    fuzz(attempt, 10)
