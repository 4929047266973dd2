import json
from collections.abc import Sequence
from typing import IO

import click

from frontend.translations.areas import AREAS
from frontend.translations.catalogue import Catalogue, disagreements
from runewars_core.engine.errors import Unreadable


@click.command()
@click.argument("areas", nargs=-1, type=click.Choice(list(AREAS)))
@click.option(
    "--fill",
    type=click.File(encoding="utf-8"),
    help="A JSON file of translations, in the shape that is printed.",
)
def update(areas: Sequence[str], fill: IO[str] | None) -> None:
    """Extract and compile the catalogues of AREAS (by default all), and print what is missing."""
    given = json.load(fill) if fill else {}
    filled = {key: [text] if isinstance(text, str) else text for key, text in given.items()}
    elsewhere = {key: forms for area in AREAS for key, forms in Catalogue(area).read().items()}
    missing: dict[str, object] = {}
    complete = True
    for area in areas or AREAS:
        catalogue = Catalogue(area)
        spanish = {**elsewhere, **catalogue.read(), **filled}
        try:
            catalogue.write(spanish)
        except Unreadable as error:
            raise click.ClickException(str(error)) from error
        for message in catalogue.missing(spanish):
            missing[message.key] = [message.text, message.plural] if message.plural else ""
        for problem in catalogue.problems():
            complete = False
            if not problem.startswith("no Spanish"):
                click.echo(f"{area}: {problem}", err=True)
    for key, versions in disagreements().items():
        if not areas or versions.keys() & areas:
            click.echo(f"Agree on one, or add a context: {key!r} is {versions}", err=True)
    if missing:
        click.echo(json.dumps(missing, ensure_ascii=False, indent=0))
    raise SystemExit(0 if complete else 1)


if __name__ == "__main__":
    update()
