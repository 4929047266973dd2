from pathlib import Path

import click
from django.conf import settings
from django.core.cache import cache

from frontend.cli.database import database_errors, hold_data_folder, open_database, require_unicode
from frontend.cli.output import progress_bar
from runewars_core.site import environment
from runewars_core.site.db.signals import backup_restored


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Erase the data that this site already has.")
def command(file: Path, replace: bool) -> None:
    """Load a backup, all or nothing, into a stopped site. DATABASE_URL may name PostgreSQL."""
    hold_data_folder()
    with database_errors():
        require_unicode()

    from runewars_core.site.db.backup import restore_backup

    with database_errors(), progress_bar("Restoring") as report:
        manifest = restore_backup(file, report, replace=replace)
    own_key = environment.text("RUNEWARS_SECRET_KEY")
    if not own_key:  # Before the upgrade, which is slow enough to be interrupted.
        (settings.DATA_DIR / "secret-key").write_text(manifest.secret_key, encoding="utf-8")
    open_database()
    backup_restored.send(None)
    cache.clear()
    rows = sum(manifest.rows.values())
    click.echo(f"Restored {rows:,} rows, as they were at {manifest.made_at:%Y-%m-%d %H:%M} UTC.")
    if own_key and manifest.secret_key != settings.SECRET_KEY:
        click.echo(
            "This site has another secret key. Sessions and links to seats in games will work "
            "only if RUNEWARS_SECRET_KEY is set to the old one, from the backup's manifest.json."
        )
