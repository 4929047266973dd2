"""`runewars odds`: the exact odds of an attack."""

import re
from collections import Counter

import click

from frontend.cli.output import json_option, print_json, print_table
from runewars_core.engine.cards import catalogue
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.odds import Attack, attack_odds


@click.command("odds")
@click.option("--dice", required=True, metavar="POOL", help="Such as red=2,blue=1.")
@click.option("--threat", required=True, type=int, help="The damage of each hit.")
@click.option("--defense", "--defence", required=True, type=int, help="The damage for one wound.")
@click.option("--rerolls", default=0, help="Rerolls of any dice: full ranks behind the front.")
@click.option("--partial-rank", is_flag=True, help="Then a reroll of one die.")
@click.option("--hits", default=0, help="Hits added to the roll, as by a modifier.")
@click.option("--mortal-strikes", default=0, help="Mortal strikes added to the roll.")
@click.option("--lethal", default=0, help="The attacker's Lethal.")
@click.option("--protected", default=0, help="The defender's Protected.")
@click.option("--wounds-left", type=int, help="Count no more wounds than the defender has left.")
@json_option
def command(
    *, dice: str, partial_rank: bool, wounds_left: int | None, as_json: bool, **numbers: int
) -> None:
    """Work out the exact odds of an attack, rerolling for the most wounds."""
    attack = Attack(dice=_pool(dice), partial_rank=partial_rank, most_wounds=wounds_left, **numbers)
    odds = attack_odds(attack, catalogue().dice)
    if as_json:
        chances = {str(n): float(odds.wounds.get(n, 0)) for n in range(max(odds.wounds) + 1)}
        exact = {str(wounds): str(chance) for wounds, chance in odds.wounds.items()}
        print_json({"mean_wounds": float(odds.mean), "wounds": chances, "exact": exact})
        return
    print_table(
        ("Wounds", "Chance", "At least", ""),
        [
            (n, f"{float(p):.2%}", f"{float(odds.at_least(n)):.2%}", "#" * round(p * 40))
            for n, p in odds.wounds.items()
        ],
        right=("Wounds", "Chance", "At least"),
    )
    click.echo(f"Mean: {float(odds.mean):.2f} wounds. Surges and abilities are left out.")


def _pool(text: str) -> dict[str, int]:
    pool: Counter[str] = Counter()
    for part in text.strip(", ").split(","):
        if not (found := re.fullmatch(r"\s*([\w-]+)\s*=\s*([0-9]{1,6})\s*", part)):
            raise Unreadable(f"--dice: could not read {part!r}. Write it like red=2,blue=1.")
        pool[found[1].lower()] += int(found[2])
    return dict(pool)
