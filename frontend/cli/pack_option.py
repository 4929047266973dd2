"""`--pack FILE`, which gives a command its cards."""

from pathlib import Path

import click

from runewars_core.engine.cards import Catalogue, catalogue
from runewars_core.engine.cards.pack_documents import MAX_PACK_BYTES, read_pack

pack_option = click.option(
    "--pack",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Use this rule pack in place of the override file.",
)


def cards_under(pack: Path | None) -> Catalogue:
    if pack is None:
        return catalogue()
    with pack.open("rb") as file:
        return read_pack(file.read(MAX_PACK_BYTES + 1), str(pack))[1]
