"""The cards and armies that a game carries, held against this installation's.

A game is decided by its own values, so none of this is a finding. It qualifies the verdict.
"""

from typing import NamedTuple

from msgspec.structs import replace

from runewars_core.engine.armies.legality import check_army
from runewars_core.engine.armies.model import SKIRMISH_POINTS, STANDARD_POINTS
from runewars_core.engine.cards.differences import CardDifference, card_differences, uncorrected
from runewars_core.engine.catalogue.builtin import builtin_catalogue
from runewars_core.engine.catalogue.completeness import is_automatic
from runewars_core.engine.catalogue.model import CARD_SECTIONS, Catalogue
from runewars_core.engine.checking.verdict import Qualification
from runewars_core.engine.rule_changes import FIRST_RULES_VERSION, RULES_VERSION
from runewars_core.engine.rules.setup.game_creation import scenario_cards
from runewars_core.engine.rules.setup.named_scenario import with_named_cards
from runewars_core.engine.setup import Setup
from runewars_core.engine.value import Value


class ArmyProblem(Value, frozen=True):
    seat: int
    message: str


class SetupCheck(NamedTuple):
    card_differences: tuple[CardDifference, ...]
    army_problems: tuple[ArmyProblem, ...]
    qualifications: tuple[Qualification, ...]


def check_setup(setup: Setup, rules: int, installed: Catalogue) -> SetupCheck:
    """`rules` is the version under which the game began, and so was given its cards."""
    today, builtin = installed, builtin_catalogue()
    if FIRST_RULES_VERSION <= rules < RULES_VERSION and _differences(setup, today):
        installed, builtin = uncorrected(installed, rules), uncorrected(builtin, rules)
    differences = _differences(setup, installed)
    problems = _army_problems(setup, installed)
    holds: dict[Qualification, object] = {
        "other-cards": differences,
        "pack": not differences and today.pack,
        "owner-cards": not (differences or today.pack) and _differences(setup, builtin),
        "corrected-cards": not differences and installed is not today,
        "manual-cards": not all(map(is_automatic, setup.cards.values())),
        "own-scenario": _is_own_scenario(setup, installed),
        "army": problems,
    }
    return SetupCheck(differences, problems, tuple(key for key, held in holds.items() if held))


def _is_own_scenario(setup: Setup, cards: Catalogue) -> bool:
    settings = setup.settings
    card = cards.objectives.get(settings.objective)
    revalued = settings.token_value not in (None, card and card.value)
    return bool(settings.deployment_name or settings.objective_name or revalued)


def _differences(setup: Setup, cards: Catalogue) -> tuple[CardDifference, ...]:
    cards = with_named_cards(setup.settings, cards)
    played, dealt = setup.catalogue, scenario_cards(setup.settings, cards)
    decks = {}
    for deck in CARD_SECTIONS:
        # A game holds only its armies' cards, but the whole of any deck that is drawn from.
        whole = {} if deck in ("units", "upgrades", "conditions") else getattr(dealt, deck)
        held = getattr(played, deck)
        decks[deck] = {k: c for k, c in getattr(cards, deck).items() if k in whole or k in held}
    return card_differences(played, replace(dealt, **decks))


def _army_problems(setup: Setup, cards: Catalogue) -> tuple[ArmyProblem, ...]:
    """By the installation's cards: a file could call its own too doubtful to be held to."""
    if setup.settings.kind == "introductory":
        return ()
    limit = SKIRMISH_POINTS if setup.settings.kind == "skirmish" else STANDARD_POINTS
    return tuple(
        ArmyProblem(seat, problem.text)
        for seat, army in enumerate(setup.armies)
        for problem in check_army(army, cards, limit=limit)
        if problem.severity == "illegal"
    )
