"""What never changes in a game: its cards, dials and words, as the page's script needs them."""

from typing import Any, get_args

from django.urls import reverse
from msgspec.structs import replace

from frontend.armies import pictures
from frontend.play.guide import MEANINGS
from replays.access import Access
from runewars_core.engine import geometry
from runewars_core.engine.board import BLANK, Board
from runewars_core.engine.cards import display_name, doubts, is_automatic
from runewars_core.engine.cards.wording import standing_text
from runewars_core.engine.catalogue import model as cards
from runewars_core.engine.effects.describe import describe_card
from runewars_core.engine.rulebook.names import action_name, modifier_name, word
from runewars_core.engine.rules.combat.morale import whole_deck
from runewars_core.engine.rules.phases.energy import token_faces
from runewars_core.engine.unit import BANES, BOONS

DEPTHS = ("activation", "round", "result")
_KINDS = (
    *(cards.Colour, cards.Icon, cards.Rune),
    *(cards.ActionKind, cards.ModifierKind, cards.MoraleType),
)
_WORDS = (BLANK, *BOONS, *BANES, *(key for kind in _KINDS for key in get_args(kind)))


def kit_of(access: Access, board: Board, depth: str = "") -> dict[str, Any]:
    game, catalogue = access.game, board.catalogue
    held: dict[str, cards.Card] = {
        **catalogue.deployments,
        **catalogue.objectives,
        **catalogue.terrain,
        **{key: catalogue.morale[key] for key in whole_deck(board)},
        **board.setup.cards,
    }
    names = ("screen", "entries", "preview")
    return {
        "game": game.public_id,
        "channel": game.channel,
        "seat": access.seats[0] if access.seats else None,
        "near": next(iter(access.held), 0),
        "both_sides": len(access.seats) == 2,
        "judge": access.judge,
        "delay": access.delay,
        "depth": depth if depth in DEPTHS else "",
        "previews": board.setup.settings.path_previews,
        "urls": {
            **{name: reverse(f"play:{name}", args=[game.public_id]) for name in names},
            "rules": reverse("rules:index"),
            "sight": f"{game.get_absolute_url()}sight/",
        },
        "cards": {key: _card(card, catalogue) for key, card in held.items()},
        "words": {key: word(key) for key in _WORDS},
        "tokens": (*BOONS, *BANES),
        "terrain": list(catalogue.terrain),
        "energy": [token_faces(board, token) for token in range(len(catalogue.energy))],
        "dice": list(catalogue.dice),
        "tray": catalogue.measures.tray,
        "area": board.setup.area,
        "marker": geometry.disc_body((0, 0), catalogue.measures.token_diameter).outline,
    }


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


def _card(card: cards.Card, catalogue: cards.Catalogue) -> dict[str, Any]:
    shown: dict[str, Any] = {
        "name": display_name(card),
        "text": [] if isinstance(card, cards.PlayedCard) else standing_text(card, catalogue),
        "doubts": doubts(
            replace(card, sure={k: v for k, v in card.sure.items() if k != "core_set"})
        ),
        "manual": not is_automatic(card),
    }
    match card:
        case cards.PlayedCard():
            shown["text"] = describe_card(card)
        case cards.MoraleCard():
            shown.update(text=describe_card(card), icons=card.icons, type=card.type)
        case cards.TerrainCard():
            shown["outline"] = card.outline
    if isinstance(card, cards.UnitCard):
        shown["actions"] = [_action(action) for action in card.actions or ()]
        shown["modifiers"] = [_modifier(modifier) for modifier in card.modifiers or ()]
    return shown


def _face(
    value: cards.Action | cards.Modifier, name: str, icons: list[str], number: cards.Amount
) -> dict[str, Any]:
    """A number that is a rune is drawn as that rune."""
    if number in get_args(cards.Rune):
        icons, number = [*icons, str(number)], 0
    face = {"value": value, "name": name, "colour": value.colour, "icons": icons}
    return {**face, "number": str(number or ""), "meaning": str(MEANINGS[value.kind])}


def _action(action: cards.Action) -> dict[str, Any]:
    return _face(action, action_name(action), [action.kind], action.speed)


def _modifier(modifier: cards.Modifier) -> dict[str, Any]:
    number = modifier.value or modifier.speed
    if modifier.speed_change:
        number = f"{modifier.speed_change:+d}".replace("-", "−")
    icons: list[str] = [*modifier.icons] or [modifier.action or modifier.kind]
    return _face(modifier, modifier_name(modifier), icons, number)
