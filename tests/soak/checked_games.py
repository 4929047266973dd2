"""Seeded games between bots, with every invariant checked at every entry.

The seeds go round every deployment and objective, and feature every card in turn. A card that
waits for a missing fact, or whose only unit does, is played with the made-up values of `supplied`.
"""

import traceback
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from random import Random

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine.armies import random_army
from runewars_core.engine.bots import bot_command
from runewars_core.engine.cards import builtin_catalogue, is_automatic
from runewars_core.engine.errors import Refused
from runewars_core.engine.game import new_game
from runewars_core.engine.gamefile import write_game
from runewars_core.engine.history.amendments import amendments
from runewars_core.engine.history.log import retraction
from runewars_core.engine.rules.abilities.clauses import holds
from runewars_core.engine.rules.abilities.scope import Use
from runewars_core.engine.rules.abilities.stats import cards_held, concerns, in_season
from runewars_core.engine.setup import Settings
from tests.engine.effects.completed_cards import supplied
from tests.soak import random_corrections
from tests.soak.invariants import Broken, Watcher, require
from tests.soak.random_packs import HOME_MADE, random_pack

CARDS = builtin_catalogue()
FEATURED = CARDS.units | CARDS.upgrades
SCENARIOS = list(
    product(
        [key for key, card in CARDS.deployments.items() if card.red and not card.skirmish],
        [key for key, card in CARDS.objectives.items() if card.scoring],
    )
)
PAIRINGS = [
    ("tactical", "tactical"),
    ("random", "tactical"),
    ("random", "random"),
    ("tactical", "random"),
    ("tactical", "tactical"),
]
KINDS = ("full", "legal", "introductory", "pack", "unruly", "amended")
# What a mixed run plays in turn, as a kind and a bot. Their number is a prime, so that each
# meets every scenario and pairing.
MIXED = [
    *[("full", None)] * 3,
    *[("pack", None)] * 2,
    *[("amended", None)] * 2,
    ("unruly", None),
    ("introductory", None),
    ("full", "strong"),
    ("pack", "strong"),
]
MOST_ENTRIES = 5_000
# Cards that do little unless their army holds another.
COMPANIONS = {
    "warden-of-horn-and-branch": "ventala-skirmishers",
    "deathcaller": "reanimate-archers",
    "hedge-shroud": "verdant-sorceress",
    "bloodrage-conduit": "bloodrage-conduit",
    "artifact-bearer": "reaping-blade",
    "fallen-hero": "reaping-blade",
    "simultaneous-orders": "wind-rune",
    "ankaur-maro": "spearmen",
}


@dataclass
class Played:
    seed: int
    entries: int = 0
    undos: int = 0
    amendments: int = 0
    scenario: tuple = ()
    fired: set = field(default_factory=set)  # (card, ability)
    failure: str = ""  # "crash", "stuck", "invariant" or "verify"
    message: str = ""


def every_ability(kind="full"):
    cards = FEATURED | CARDS.conditions
    if kind == "legal":
        cards = {key: FEATURED[key] for key in legally_fielded()}
    abilities = {(key, a.id) for key, card in cards.items() for a in card.abilities or ()}
    return abilities | {(key, "morale") for key in CARDS.morale}


@cache
def with_every_card():
    """The rest of a card can be played even while the rule for vitality is unknown."""
    cards = supplied()
    sections = {name: getattr(cards, name) for name in ("units", "upgrades")}
    return replace(
        cards,
        **{
            name: {key: replace(card, needs=()) for key, card in section.items()}
            for name, section in sections.items()
        },
    )


def _army(rng, cards, points, featured):
    try:
        for _attempt in range(40 if featured in COMPANIONS else 1):
            army = random_army(rng, cards, points, featuring=featured)
            held = [key for unit in army.units for key in (unit.card, *unit.upgrades)]
            held.remove(featured)
            if COMPANIONS.get(featured) in held:
                break
        return army
    except Refused:  # no unit has a slot for it, so one is given it regardless
        army = random_army(rng, cards, points, FEATURED[featured].faction)
        first = replace(army.units[0], upgrades=(featured,))
        return replace(army, units=(first, *army.units[1:]))


def _waits(key):
    card = FEATURED[key]
    holders = [CARDS.units[unit] for unit in getattr(card, "units", ())] or [card]
    needed = [card, FEATURED[COMPANIONS.get(key, key)]]
    return not (all(map(is_automatic, needed)) and any(map(is_automatic, holders)))


@cache
def legally_fielded():
    """The cards that can be in a legal army of automatic cards."""

    def fits(key):
        try:
            return bool(random_army(Random(0), CARDS, 100, featuring=key))
        except Refused:
            return False

    return [key for key in FEATURED if not _waits(key) and fits(key)]


def opening(seed, kind, featuring=None):
    """Of eight games with armies one is a skirmish, and one draws its scenario."""
    if kind == "introductory":
        return new_game(Settings(advanced=seed % 4 > 0), None, CARDS, time=0)
    rng = Random(f"armies {seed}")
    cards = legally_fielded() if kind == "legal" else list(FEATURED)
    deployment, objective = SCENARIOS[(seed - seed // 4) * 7 % len(SCENARIOS)]
    settings = Settings(
        "standard", tournament=seed % 3 == 0, deployment=deployment, objective=objective
    )
    if seed % 4 == 3:
        settings = Settings("skirmish" if seed % 8 == 3 else "standard")
    if kind == "amended" or (kind == "unruly" and seed % 5):
        settings = replace(settings, mode="table")
    points = 100 if settings.kind == "skirmish" else 200
    if kind == "pack" or (kind == "amended" and seed % 3 == 1):
        _document, catalogue = random_pack(rng)
        armies = (random_army(rng, catalogue, points, featuring=c) for c in (HOME_MADE, None))
        return new_game(settings, tuple(armies), catalogue, time=0)
    # The cards are listed by faction, so the second seat takes them in another order.
    turns = (seed, 100 * seed + seed // len(cards) * 31 + 1)
    featured = [featuring or cards[turn % len(cards)] for turn in turns]
    catalogue = with_every_card() if any(map(_waits, featured)) else CARDS
    armies = tuple(_army(rng, catalogue, points, card) for card in featured)
    return new_game(settings, armies, catalogue, time=0)


def watched(game, bots, rng, stride=1):
    """The game after each entry, with every invariant checked."""
    watcher = Watcher(game, Random(rng.random()), stride)
    while not game.finished:
        require(len(game.entries) < MOST_ENTRIES, "the game goes on and on", "stuck")
        decision = watcher.before_answering()
        command = bot_command(bots[decision.seat], game.board, decision, rng)
        yield (game := game.play(decision.seat, command, time=0))
        watcher.after_answering(game, decision)
    watcher.at_the_end()


def play(seed, kind="full", featuring=None, keep=None, stride=1, bot=None):
    """A game that fails is written, as far as it got, to the folder `keep`."""
    played, rng, game = Played(seed), Random(seed), None
    if kind == "mixed":
        kind, usual_bot = MIXED[seed % len(MIXED)]
        bot = bot or usual_bot
    try:
        game = opening(seed, kind, featuring)
        bots = (bot, bot) if bot else PAIRINGS[seed % len(PAIRINGS)]
        for later in (
            random_corrections.positions(game, rng, amending=kind == "amended")
            if kind in ("unruly", "amended")
            else watched(game, bots, rng, stride)
        ):
            game = later
            if game.board.attacks or game.board.phase == "command":
                note_standing_abilities(game.board, played.fired)
    except Broken as broken:
        played.failure, played.message = broken.kind, str(broken)
    except Exception:
        played.failure, played.message = "crash", traceback.format_exc(limit=-5)
    if game is None:
        return played
    played.entries, played.scenario = (
        len(game.entries),
        (game.board.deployment, game.board.objective),
    )
    played.amendments = len(amendments(game.entries))
    played.undos = sum(retraction(entry) is not None for entry in game.entries) - played.amendments
    if played.failure and keep:
        keep.mkdir(parents=True, exist_ok=True)
        (keep / f"{kind}-{seed}.jsonl").write_bytes(write_game(game.entries))
    for event in (event for entry in game.entries for event in entry.events):
        if isinstance(event, ev.AbilityUsed):
            played.fired.add((event.card, event.ability))
        elif isinstance(event, ev.MoraleResolved):
            played.fired.add((event.card, "morale"))
    return played


def note_standing_abilities(board, fired):
    """An ability that is always on leaves no event; it counts once its conditions have held."""
    for holder in board.in_play():
        for held in cards_held(holder):
            for ability in board.setup.cards[held.card].abilities or ():
                waiting = ability.when == "always" and (held.card, ability.id) not in fired
                if waiting and in_season(board, ability):
                    subjects = [unit for unit in board.in_play() if concerns(ability, holder, unit)]
                    uses = [Use(holder.id, held.source, holder.seat, unit.id) for unit in subjects]
                    if any(holds(board, ability.given, use) for use in uses):
                        fired.add((held.card, ability.id))
