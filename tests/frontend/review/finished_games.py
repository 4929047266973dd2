"""Finished games to review."""

from uuid import uuid4

from replays import services
from runewars_core.engine.gamefile import Header, write_game
from tests.engine.present.sample_games import HOSTILE, introductory

__all__ = ["HOSTILE", "stored_game", "unpacked"]


def stored_game(user, battle=None, players=("Ana", "Ben"), visibility="public"):
    data = write_game((battle or introductory()).entries, Header(players=players, simulated=True))
    return services.store_game(
        data=data, name="game.jsonl", key=uuid4(), user=user, visibility=visibility
    )


def unpacked(film):
    """What `film/` sends, as the page unpacks it. A step's empty fields are left out."""
    fields, drawings = film.pop("steps"), film.pop("drawings")
    for changes in (*fields["items"], *fields["marks"]):
        for change in filter(None, changes.values()):
            if "art" in change:
                change["art"] = drawings[change["art"]]
    steps = [zip(fields, values, strict=True) for values in zip(*fields.values(), strict=True)]
    empty = [None, {}, []]
    return film | {
        "steps": [{k: v for k, v in step if v not in empty and v is not False} for step in steps]
    }
