"""The odds of one unit's attack on another, outside any game, with the cards' own keywords."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from runewars_core.engine import odds
from runewars_core.engine.analysis.attacks import left_out_of, odds_of, terms_of
from runewars_core.engine.armies.model import Army, ArmyUnit
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import AttackKind, Catalogue, Rune
from runewars_core.engine.catalogue.names import display_name
from runewars_core.engine.errors import Refused
from runewars_core.engine.geometry import Pose
from runewars_core.engine.history.apply import opening_board
from runewars_core.engine.rulebook.names import word
from runewars_core.engine.rules.combat.targets import dice_of, planned_attack
from runewars_core.engine.rules.setup.game_creation import game_created
from runewars_core.engine.setup import Settings
from runewars_core.engine.text import _
from runewars_core.engine.unit import Boost


class Matchup(NamedTuple):
    attacker: ArmyUnit
    defender: ArmyUnit
    kind: AttackKind = "melee"
    flanking_die: Literal["", "red", "blue"] = ""
    flanked: bool = False  # the attacker is, and so has no rerolls
    hits: int = 0  # from its modifier
    defense: int = 0  # from the defender's modifier or terrain
    runes: dict[Rune, int] = {}


class Forecast(NamedTuple):
    terms: odds.Attack
    odds: odds.Odds
    wounds_a_tray: int
    left_out: list[str]


def _facing_each_other(matchup: Matchup, catalogue: Catalogue) -> Board:
    first, second = (
        Army(catalogue.units[unit.card].faction, (unit,))
        for unit in (matchup.attacker, matchup.defender)
    )
    board = opening_board(game_created(Settings("standard", "table"), (first, second), catalogue))
    attacker, defender = board.units.values()
    gap = catalogue.measures.range_segment * 2.5 if matchup.kind == "ranged" else 0
    attacker = replace(attacker, pose=Pose(900, 300, 90))
    guard = (Boost("defense", matchup.defense, "round"),)
    defender = replace(defender, pose=Pose(900, 300 + gap, 270), boosts=guard)
    if matchup.kind == "melee":
        attacker = replace(attacker, contacts={defender.id: ("front",)})
        defender = replace(defender, contacts={attacker.id: ("front",)})
    energy = tuple([rune for rune, count in matchup.runes.items() for _each in range(count)])
    return replace(board, units={attacker.id: attacker, defender.id: defender}, energy=energy)


def forecast(matchup: Matchup, catalogue: Catalogue) -> Forecast:
    """Both units are whole and stand front to front. Raises `Refused` if there is no attack."""
    board = _facing_each_other(matchup, catalogue)
    attacker, defender = board.units.values()
    card, target = board.card(attacker), board.card(defender)
    pool = dice_of(board, attacker, matchup.kind)
    if pool is None:
        values = {"card": display_name(card), "attack": word(matchup.kind)}
        raise Refused("ATK-1", _("The card of %(card)s shows no %(attack)s.") % values)
    if matchup.flanking_die and matchup.kind == "melee":
        pool += (matchup.flanking_die,)
    if not pool:
        raise Refused("ATK-3", _("With these runes the attack has no dice."))
    attack = planned_attack(board, attacker, defender, matchup.kind, pool)
    attack = replace(attack, flanked=matchup.flanked, extra_icons={"hit": matchup.hits})
    board = replace(board, attacks=(attack,))
    terms = terms_of(board)
    found = odds_of(board, terms)
    if found is None:
        raise Refused("ATK-3", _("That attack has too many dice to work out exactly."))
    wounds_a_tray = target.figures_per_tray * target.wound_threshold
    return Forecast(terms, found, wounds_a_tray, left_out_of(board))
