import zipfile
import zlib
from pathlib import Path

import click

from frontend.cli.database import database_errors, start_django
from frontend.cli.output import progress_bar
from runewars_core.engine.errors import Unreadable


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Write all stored data to FILE, a zip. It is safe while the site is running.

    The file holds everything, private links and unrevealed dials included: keep it private.
    It replaces an earlier backup of the same name, and no other file.
    """
    if not file.parent.is_dir():
        raise Unreadable(f"{file}: there is no folder {file.parent}.")
    if file.exists() and file.stat().st_size and not _is_backup(file):
        raise Unreadable(f"{file}: that file is not a backup, so it is kept. Choose another name.")
    start_django()
    from runewars_core.site.db.backup import write_backup

    with database_errors(), progress_bar("Backing up") as report:
        manifest = write_backup(file, report)
    click.echo(f"Wrote {sum(manifest.rows.values()):,} rows to {file}.")


def _is_backup(file: Path) -> bool:
    try:
        with zipfile.ZipFile(file) as archive:
            return b'"runewars-backup"' in archive.read("manifest.json")
    except (zipfile.BadZipFile, zlib.error, KeyError, RuntimeError):  # The last: encrypted.
        return False
