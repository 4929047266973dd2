"""`runewars publish`: write an event as a static site."""

import json
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from uuid import uuid4

import click
from django.conf import settings
from django.utils import translation

from frontend.cli.database import open_database
from frontend.cli.output import json_option, language_option, print_json, progress
from runewars_core.engine.errors import Unreadable

#: Lists what was written, so that the next run removes its own old files and nobody else's.
MANIFEST = ".runewars-site.json"


@click.command()
@click.argument("event")
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), help="By default, named after it."
)
@language_option
@json_option
def command(event: str, out: Path | None, language: str, as_json: bool) -> None:
    """Write what is public of EVENT as a site that needs no server, replays included.

    EVENT is the event's address, or just its part of it, as in /events/EVENT/.
    """
    if address := re.search(r"/events/([\w-]+)", event):
        event = address[1]
    open_database()

    from frontend.standings.static_site import site_files
    from tournaments.models import Event
    from tournaments.publishing.selectors import public_event

    events = Event.objects.filter(hidden=False)
    if not events.filter(slug=event).exists():
        known = ", ".join(events.values_list("slug", flat=True)[:10])
        others = f"The latest are: {known}." if known else f"{settings.DATA_DIR} holds none."
        raise Unreadable(f"{event}: There is no such event. {others}")
    folder = out or Path(event)
    with translation.override(language):
        names = write_folder(folder, progress(site_files(public_event(event)), "Publishing"))
    if as_json:
        print_json({"folder": str(folder), "index": str(folder / "index.html"), "files": names})
    else:
        click.echo(f"Wrote {len(names)} files. Open {folder / 'index.html'}, or upload the folder.")


def write_folder(folder: Path, files: Iterable[tuple[str, bytes]]) -> list[str]:
    """Replace an earlier copy only once the new one is whole."""
    folder.mkdir(parents=True, exist_ok=True)
    earlier = _written_before(folder)
    staging = folder / f".new-{uuid4().hex}"
    staging.mkdir()
    try:
        names = []
        for name, content in files:
            if name not in earlier and (folder / name).exists():
                raise Unreadable(f"{folder / name}: This would be overwritten. Use another --out.")
            (staging / name).write_bytes(content)
            names.append(name)
        (staging / MANIFEST).write_text(json.dumps(names), "utf-8")
        for name in earlier - set(names):
            (folder / name).unlink(missing_ok=True)
        for name in (MANIFEST, *names):
            (staging / name).replace(folder / name)
    finally:
        shutil.rmtree(staging)
    return names


def _written_before(folder: Path) -> set[str]:
    try:
        listed = json.loads((folder / MANIFEST).read_bytes())
        return {path.name for path in folder.iterdir()} & set(listed)
    except (FileNotFoundError, ValueError, TypeError):
        return set()
