"""The shapes of the cards and components. The values are in `data/`.

A game embeds the part of the catalogue that it uses, so these shapes are a stored format. `None`
means unknown unless a comment says otherwise, and `sure` marks each part that is not confirmed.
"""

from typing import Any, Literal

from runewars_core.engine.value import Value

Sureness = Literal[
    "confirmed", "single", "derived", "recalled", "assumed", "missing", "owner", "organizer"
]
Faction = Literal["daqan", "waiqar", "latari", "uthuk"]
UnitType = Literal["infantry", "cavalry", "siege"]
Colour = Literal["blue", "green", "red", "yellow", "white"]
DieColour = Literal["red", "blue", "white"]
Icon = Literal["hit", "surge", "morale", "accuracy", "mortal_strike"]
Rune = Literal["stable", "unstable", "natural"]
AttackKind = Literal["melee", "ranged"]
ActionKind = Literal["march", "shift", "reform", "rally", "skill", "melee", "ranged"]
ModifierKind = Literal[
    "turn", "wheel", "charge", "turning_charge", "defend", "enhance", "bonus_action"
]
MoraleType = Literal["fear", "confusion", "doubt"]
TerrainKind = Literal["defensive", "dangerous"]

# A line of sight costs the square of this or more: two pieces of 200 corners would take seconds.
MOST_OUTLINE_POINTS = 40

# A number, or a sum or product of numbers and names, such as "1+stable" (MOD-8).
Amount = int | str
# A cost, condition or effect in the words of `engine.effects`, which checks and runs it.
Clause = dict[str, Any]


class Keyword(Value, frozen=True):
    keyword: str
    value: Amount = 1
    type: str = ""  # the morale type of Steadfast, the bane of Resilient


class Ability(Value, frozen=True):
    """When something happens, on what conditions and at what cost, and what it does."""

    id: str
    when: str
    do: tuple[Clause, ...]
    # The unit that the window must be about, seen from the card's holder. An ally is another unit.
    whose: Literal["self", "ally", "enemy", "other", "any"] = "self"
    during: AttackKind | None = None  # None: either kind of attack, or no attack
    optional: bool = False
    given: tuple[Clause, ...] = ()
    cost: Clause = {}
    limit: Clause = {}
    while_exhausted: bool = False


class Card(Value, frozen=True, kw_only=True):
    id: str
    name: str
    name_es: str = ""
    core_set: bool = False
    sure: dict[str, Sureness] = {}
    notes: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()  # other names that a list may use
    sources: tuple[str, ...] = ()  # keys of docs/sources.md
    banned: bool = False  # no army may hold it, and it is never drawn


class PlayedCard(Card, frozen=True, kw_only=True):
    """A card with text. `abilities` is None while the engine does not play that text."""

    keywords: tuple[Keyword, ...] = ()
    abilities: tuple[Ability, ...] | None = None
    # Numbers that abilities cite as "card.NAME", and the names whose number nobody has sourced.
    values: dict[str, Amount] = {}
    needs: tuple[str, ...] = ()


class Action(Value, frozen=True):
    kind: ActionKind
    initiative: int
    colour: Colour
    speed: Amount = 0


class Modifier(Value, frozen=True):
    kind: ModifierKind
    colour: Colour
    speed_change: int = 0
    value: Amount = 0  # of defend
    icons: tuple[Icon, ...] = ()  # of enhance
    action: ActionKind | None = None  # of a bonus action, with its speed
    speed: Amount = 0


class Profile(Value, frozen=True):
    kind: AttackKind
    dice: dict[str, Amount]


class Configuration(Value, frozen=True):
    width: int
    ranks: int
    cost: int
    slots: tuple[str, ...] = ()

    @property
    def trays(self) -> int:
        return self.width * self.ranks


class UnitCard(PlayedCard, frozen=True, kw_only=True):
    faction: Faction
    type: UnitType
    figures_per_tray: int
    defense: Amount
    wound_threshold: int
    attacks: tuple[Profile, ...]
    configurations: tuple[Configuration, ...]
    actions: tuple[Action, ...] | None = None
    modifiers: tuple[Modifier, ...] | None = None
    unique_name: str = ""  # empty: not unique
    building: tuple[Clause, ...] = ()  # what it changes in army building; see `engine.armies`


class FigureStats(Value, frozen=True):
    defense: Amount | None = None
    wound_threshold: int | None = None
    back_rank: bool = False  # set up at the rear instead of in the front rank


class UpgradeCard(PlayedCard, frozen=True, kw_only=True):
    slots: tuple[str, ...]
    cost: int | None = None
    faction: Faction | None = None  # None: any
    unit_types: tuple[UnitType, ...] = ()  # empty: any
    units: tuple[str, ...] = ()  # empty: any
    unique_name: str = ""
    figure: FigureStats | None = None  # None: not a figure upgrade
    building: tuple[Clause, ...] = ()

    @property
    def heavy(self) -> bool:
        return "heavy" in self.slots


class ConditionCard(PlayedCard, frozen=True, kw_only=True):
    unique: bool = False


class MoraleCard(Card, frozen=True, kw_only=True):
    copies: int
    icons: int
    type: MoraleType
    do: tuple[Clause, ...]
    given: tuple[Clause, ...] = ()
    introductory: bool = True


class TerrainCard(Card, frozen=True, kw_only=True):
    kind: TerrainKind
    capacity: int
    outline: tuple[tuple[float, float], ...]  # millimetres around the piece's centre
    keywords: tuple[Keyword, ...] = ()


class Zone(Value, frozen=True):
    """A box as its player sees it from their own long edge, in range segments."""

    depth: float
    anchor: Literal["left", "centre", "right"] = "centre"
    width: float | None = None  # None: the whole edge, less `inset` at either end
    inset: float = 0.0
    offset: float = 0.0  # from the side that it is anchored to
    gap: float = 0.0  # from the player's own edge


class DeploymentCard(Card, frozen=True, kw_only=True):
    defensive: int
    dangerous: int
    red: tuple[Zone, ...] | None = None
    blue: tuple[Zone, ...] | None = None
    skirmish: bool = False


class ObjectiveCard(Card, frozen=True, kw_only=True):
    """`scoring` is None for a card known only by name."""

    value: int | None = None
    tokens: int = 0  # each player's
    placing: Literal["none", "near-enemy-zone", "enemy-half", "own-zone", "own-unit"] = "none"
    carried: bool = False
    holds_energy: bool = False
    scoring: (
        Literal[
            "none", "carried", "enemy-destroyed", "own-survives", "enemy-token-reached", "flanking",
            "by-hand",
        ]
        | None
    ) = None  # fmt: skip
    text: str = ""  # its author's words, which the engine shows and does not play


class Measures(Value, frozen=True):
    """Millimetres and degrees. Templates are listed by rising speed, from 1."""

    tray: float
    straight: tuple[float, ...]
    turn_angle: float
    turn_radii: tuple[float, ...]
    wheel_angle: float
    wheel_radii: tuple[float, ...]
    range_segment: float
    arc_angle: float  # outward from straight ahead
    token_diameter: float
    introductory_line: tuple[float, float, float, float]
    introductory_inset: float
    areas: dict[str, tuple[float, float]]  # "introductory", "skirmish", "standard"
    sure: dict[str, Sureness] = {}


class PackLabel(Value, frozen=True):
    """What a rule pack is called. In a game from a file, it is only the file's own word."""

    name: str
    version: int = 1


class Catalogue(Value, frozen=True):
    measures: Measures
    dice: dict[str, tuple[tuple[Icon, ...], ...]]  # each colour's faces
    energy: tuple[tuple[dict[Rune, int], ...], ...]  # each token's two faces
    morale: dict[str, MoraleCard]
    units: dict[str, UnitCard]
    upgrades: dict[str, UpgradeCard] = {}
    conditions: dict[str, ConditionCard] = {}
    terrain: dict[str, TerrainCard] = {}
    terrain_deck: tuple[tuple[str, str], ...] = ()  # each card's defensive and dangerous side
    deployments: dict[str, DeploymentCard] = {}
    objectives: dict[str, ObjectiveCard] = {}
    pack: PackLabel | None = None  # None: the built-in cards, or an override file with no name


CARD_SECTIONS: dict[str, type[Card]] = {
    "units": UnitCard,
    "upgrades": UpgradeCard,
    "conditions": ConditionCard,
    "morale": MoraleCard,
    "terrain": TerrainCard,
    "deployments": DeploymentCard,
    "objectives": ObjectiveCard,
}
