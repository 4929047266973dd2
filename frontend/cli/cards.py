"""`runewars cards`: every card, and how far the engine plays it."""

from pathlib import Path
from typing import Any

import click

from frontend.cli.output import json_option, perhaps, print_json, print_table
from frontend.cli.pack_option import cards_under, pack_option
from runewars_core.engine.cards.search import KINDS, card_summary, find_cards
from runewars_core.engine.catalogue.names import FACTIONS


@click.command()
@click.argument("search", default="")
@click.option("--kind", type=click.Choice(list(KINDS)), help="Only this kind of card.")
@click.option(
    "--faction", type=click.Choice(list(FACTIONS)), help="Only what this faction may take."
)
@click.option("--support", type=click.Choice(["automatic", "manual"]), help="Only these cards.")
@pack_option
@json_option
def command(
    search: str,
    kind: str | None,
    faction: str | None,
    support: str | None,
    pack: Path | None,
    as_json: bool,
) -> None:
    """List every card, or those whose name has SEARCH in it, and how far the engine plays it."""
    cards = cards_under(pack)
    found = find_cards(
        cards, search=search, kind=kind or "", faction=faction or "", support=support or ""
    )
    summaries = [card_summary(card) for card in found]
    if as_json:
        print_json(summaries)
        return
    if not found:
        names = (card_summary(card)["name"] for card in find_cards(cards))
        others = (name for name in names if search.casefold() not in name.casefold())
        click.echo(f"No card matches.{perhaps(search, others)}")
        return
    headings = ("Card", "Kind", "Faction", "Cost", "Support", "Unknown", "Stand-ins")
    print_table(headings, map(_row, summaries), right=("Cost",))
    played = [card for card in summaries if card["kind"] in ("unit", "upgrade")]
    automatic = sum(card["support"] == "automatic" for card in played)
    share = f" {automatic} of {len(played)} units and upgrades are automatic." if played else ""
    click.echo(f"\n{len(found)} {'card' if len(found) == 1 else 'cards'}.{share}")


def _row(card: dict[str, Any]) -> list[object]:
    costs = "/".join(map(str, card["costs"]))
    doubts = ("; ".join(card[key]) for key in ("missing", "stand_ins"))
    name = f"{card['name']} (banned)" if card["banned"] else card["name"]
    return [name, card["kind"], card["faction"] or "", costs, card["support"], *doubts]
