"""What the playing page is given once, when it loads."""

from django.urls import reverse
from msgspec.structs import asdict

from frontend.armies import pictures
from frontend.play.forms import DEPTHS
from replays.access import Access
from runewars_core.engine.board import Board
from runewars_core.engine.cards import display_name
from runewars_core.engine.tabletop.reference import Reference, reference_of


class GameReference(Reference):
    game: str
    channel: str
    seat: int | None
    near: int
    both_sides: bool
    judge: bool
    delay: int
    depth: str
    urls: dict[str, str]


def game_reference(access: Access, board: Board, depth: str = "") -> GameReference:
    game, names = access.game, ("screen", "entries", "preview", "history", "answers")
    return GameReference(
        **asdict(reference_of(board)),
        game=game.public_id,
        channel=game.channel,
        seat=access.seats[0] if access.seats else None,
        near=next(iter(access.held), 0),
        both_sides=len(access.seats) == 2,
        judge=access.judge,
        delay=access.delay,
        depth=depth if depth in DEPTHS else "",
        urls={
            **{name: reverse(f"play:{name}", args=[game.public_id]) for name in names},
            "rules": reverse("rules:index"),
            "sight": f"{game.get_absolute_url()}sight/",
        },
    )


def card_pictures(board: Board) -> dict[str, str]:
    catalogue, measures = board.catalogue, board.catalogue.measures
    return {
        **{k: pictures.outline(c, measures, display_name(c)) for k, c in catalogue.terrain.items()},
        **{
            key: pictures.zones(card, measures, display_name(card))
            for key, card in catalogue.deployments.items()
            if card.red and card.blue
        },
    }
