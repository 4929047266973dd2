"""What never changes in a game: its cards, dials and words, as the page's script needs them."""

from collections.abc import Sequence
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from runewars_core.engine import geometry
from runewars_core.engine.board import BLANK, Board
from runewars_core.engine.cards import display_name, doubts, is_automatic
from runewars_core.engine.cards.wording import standing_text
from runewars_core.engine.catalogue import model as cards
from runewars_core.engine.effects.describe import describe_card
from runewars_core.engine.rulebook.names import action_name, modifier_name, word
from runewars_core.engine.rules.combat.morale import whole_deck
from runewars_core.engine.rules.phases.energy import token_faces
from runewars_core.engine.text import _, gettext_noop
from runewars_core.engine.unit import BANES, BOONS

# What a newcomer needs to know about the symbols on the dials.
MEANINGS = {
    "march": gettext_noop("Move straight ahead. The number is the speed."),
    "shift": gettext_noop("Move forward, back or to a side, facing the same way."),
    "reform": gettext_noop("Turn on the spot to any facing."),
    "rally": gettext_noop(
        "Discard banes and ready upgrades. With nothing to mend, gain inspiration."
    ),
    "skill": gettext_noop("Use a skill ability of the unit or of its upgrades."),
    "melee": gettext_noop("Attack an enemy in contact."),
    "ranged": gettext_noop("Attack an enemy in sight and in range, if none is in contact."),
    "turn": gettext_noop("The move curves gently, to the side that you pick."),
    "wheel": gettext_noop("The move curves sharply, to the side that you pick."),
    "charge": gettext_noop(
        "Attack the enemy that the move runs into. If it meets none, take 1 panic."
    ),
    "turning_charge": gettext_noop("A turn and a charge together."),
    "defend": gettext_noop("More defense, from the reveal to the end of the round."),
    "enhance": gettext_noop("The icon counts in the attack as if it had been rolled."),
    "bonus_action": gettext_noop("A second action, straight after the first."),
}
_KINDS = (
    *(cards.Colour, cards.Icon, cards.Rune),
    *(cards.ActionKind, cards.ModifierKind, cards.MoraleType),
)
_WORDS = (BLANK, *BOONS, *BANES, *(key for kind in _KINDS for key in get_args(kind)))


class DialFace(Struct):
    value: cards.Action | cards.Modifier
    name: str
    colour: str
    icons: list[str]
    number: str
    meaning: str


class CardShown(Struct, omit_defaults=True):
    name: str
    text: Sequence[str]
    doubts: Sequence[str]
    manual: bool
    icons: int | None = None
    type: str | None = None
    outline: Sequence[geometry.Point] | None = None
    actions: list[DialFace] | None = None
    modifiers: list[DialFace] | None = None


class Reference(Struct):
    previews: bool
    cards: dict[str, CardShown]
    words: dict[str, str]
    tokens: tuple[str, ...]
    terrain: list[str]
    energy: list[tuple[str, ...]]
    dice: list[str]
    tray: float
    area: geometry.Point
    marker: Sequence[geometry.Point]


def reference_of(board: Board) -> Reference:
    catalogue = board.catalogue
    held: dict[str, cards.Card] = {
        **catalogue.deployments,
        **catalogue.objectives,
        **catalogue.terrain,
        **{key: catalogue.morale[key] for key in whole_deck(board)},
        **board.setup.cards,
    }
    return Reference(
        previews=board.setup.settings.path_previews,
        cards={key: _card(card, catalogue) for key, card in held.items()},
        words={key: word(key) for key in _WORDS},
        tokens=(*BOONS, *BANES),
        terrain=list(catalogue.terrain),
        energy=[token_faces(board, token) for token in range(len(catalogue.energy))],
        dice=list(catalogue.dice),
        tray=catalogue.measures.tray,
        area=board.setup.area,
        marker=geometry.disc_body((0, 0), catalogue.measures.token_diameter).outline,
    )


def _card(card: cards.Card, catalogue: cards.Catalogue) -> CardShown:
    if isinstance(card, cards.PlayedCard | cards.MoraleCard):
        text = describe_card(card)
    else:
        text = standing_text(card, catalogue)
    sure = {part: level for part, level in card.sure.items() if part != "core_set"}
    shown = CardShown(
        display_name(card),
        text,
        doubts(replace(card, sure=sure), catalogue),
        not is_automatic(card),
    )
    match card:
        case cards.UnitCard():
            shown.actions = [
                _face(a, action_name(a), [a.kind], a.speed) for a in card.actions or ()
            ]
            shown.modifiers = [_modifier(modifier) for modifier in card.modifiers or ()]
        case cards.MoraleCard():
            shown.icons, shown.type = card.icons, card.type
        case cards.TerrainCard():
            shown.outline = card.outline
    return shown


def _face(
    value: cards.Action | cards.Modifier, name: str, icons: list[str], number: cards.Amount
) -> DialFace:
    """A number that is a rune is drawn as that rune."""
    if number in get_args(cards.Rune):
        icons, number = [*icons, str(number)], 0
    return DialFace(value, name, value.colour, icons, str(number or ""), _(MEANINGS[value.kind]))


def _modifier(modifier: cards.Modifier) -> DialFace:
    number = modifier.value or modifier.speed
    if modifier.speed_change:
        number = f"{modifier.speed_change:+d}".replace("-", "−")
    icons: list[str] = [*modifier.icons] or [modifier.action or modifier.kind]
    return _face(modifier, modifier_name(modifier), icons, number)
