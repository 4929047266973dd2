"""Freeze this version's samples: `python -m tests.samples.freeze [--replace]`.

They go into a folder named after the version, and no other folder is touched.
"""

import os
import secrets
import tempfile
from pathlib import Path

import click

from frontend.cli.database import open_database
from runewars_core import __version__
from runewars_core.site.environment import SETTINGS_MODULE

SAMPLES = Path(__file__).parent


@click.command()
@click.option("--replace", is_flag=True, help="Freeze an unreleased version again.")
@click.option("--into", type=click.Path(path_type=Path), default=SAMPLES, hidden=True)
def freeze(replace, into):
    """Freeze this version's samples."""
    folder = into / __version__
    if folder.exists() and not replace:
        raise click.ClickException(
            f"{folder} is already frozen. Raise the version, or if it is unreleased, use --replace."
        )
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        _open_an_empty_site(Path(scratch))
        from tests.samples.invented_site import sample_files

        files = sample_files(Path(scratch))
    folder.mkdir(exist_ok=True)
    for old in folder.iterdir():
        old.unlink()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    click.echo(f"Froze {len(files)} files in {folder}.")


def _open_an_empty_site(data):
    for name in list(os.environ):
        if name.startswith("RUNEWARS_") or name in ("DATABASE_URL", "REDIS_URL"):
            del os.environ[name]
    os.environ["RUNEWARS_DATA"] = str(data)
    os.environ["RUNEWARS_SECRET_KEY"] = f"sample-only-{secrets.token_hex(24)}"
    os.environ["DJANGO_SETTINGS_MODULE"] = SETTINGS_MODULE
    open_database()


if __name__ == "__main__":
    freeze()
