"""Yes-or-no facts about a unit or about the moment: `{ check = "is", state = "unrevealed" }`."""

from collections.abc import Callable

from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import PlayedCard
from runewars_core.engine.rules import formation, space
from runewars_core.engine.rules.abilities.clauses import Condition
from runewars_core.engine.rules.abilities.scope import Role, Use, role_name
from runewars_core.engine.rules.abilities.stats import stat
from runewars_core.engine.rules.combat.targets import SIDE_ARCS, shot
from runewars_core.engine.rules.movement.collisions import MARCHED_OUT
from runewars_core.engine.text import _
from runewars_core.engine.text import gettext_noop as N_
from runewars_core.engine.unit import Unit

Test = Callable[[Board, Unit, Use], object]


def _champion(board: Board, unit: Unit, use: Use) -> bool:
    kept = [upgrade.card for upgrade in unit.upgrades if upgrade.state != "discarded"]
    return any("champion" in board.catalogue.upgrades[card].slots for card in kept)


def _hurt(board: Board, unit: Unit, use: Use) -> bool:
    return bool(unit.wounds) or any(formation.vacancies(board, unit, tray) for tray in unit.trays)


def _shoots_sideways(board: Board, unit: Unit, use: Use, *, only: bool) -> bool:
    enemy = use.who(board, "defender")
    if enemy is None or unit.terrain:
        return only and enemy is not None
    ahead = shot(board, unit, enemy, ("front",)) is not None
    return ahead != only and shot(board, unit, enemy, SIDE_ARCS) is not None


def _unseen_by(board: Board, unit: Unit, use: Use) -> bool:
    return space.sight(board, unit, board.units[use.unit]) is None


def _after_another(board: Board, unit: Unit, use: Use) -> bool:
    return any(used.startswith(f"{use.card} ") for used in board.done(unit.id, "ability"))


STATES: dict[str, tuple[str, Test]] = {
    "this-unit": (N_("%(unit)s is this unit"), lambda b, u, use: u.id == use.unit),
    "not-unique": (N_("%(unit)s is not unique"), lambda b, u, use: not b.card(u).unique_name),
    "waiqar-infantry": (
        N_("%(unit)s is Waiqar infantry"),
        lambda b, u, use: (b.card(u).faction, b.card(u).type) == ("waiqar", "infantry"),
    ),
    "foreign": (
        N_("%(unit)s is of another faction"),
        lambda b, u, use: b.card(u).faction != b.setup.armies[u.seat].faction,
    ),
    "champion": (N_("%(unit)s has a champion upgrade"), _champion),
    "hurt": (N_("%(unit)s has a wound or an empty slot"), _hurt),
    "in-the-open": (N_("%(unit)s is not in terrain"), lambda b, u, use: not u.terrain),
    "active": (N_("%(unit)s is activating"), lambda b, u, use: b.active == u.id),
    "revealed": (N_("%(unit)s has revealed its order"), lambda b, u, use: u.revealed),
    "unrevealed": (N_("%(unit)s has not revealed its order"), lambda b, u, use: not u.revealed),
    "braced": (
        N_("%(unit)s has revealed a melee attack"),
        lambda b, u, use: u.revealed and u.order and u.order.action.kind == "melee",
    ),
    "mismatched": (
        N_("the colours of its dials do not match"),
        lambda b, u, use: u.revealed and u.order and u.order.modifier and not u.order.matches,
    ),
    "first-march": (
        N_("%(unit)s has not yet marched in this activation"),
        lambda b, u, use: not b.done(u.id, "march") and not stat(b, u, MARCHED_OUT),
    ),
    "second-melee": (
        N_("it is the second melee attack of %(unit)s in this activation"),
        lambda b, u, use: len(b.done(u.id, "melee")) == 2,
    ),
    "follow-up": (N_("this card's other ability has just been used"), _after_another),
    "charged": (N_("the enemy was charging"), lambda b, u, use: use.detail == "charged"),
    "granted": (
        N_("a skill of %(unit)s granted it"),
        lambda b, u, use: use.other == u.id,
    ),
    "was-engaged": (
        N_("%(unit)s was engaged with it"),
        lambda b, u, use: u.id in use.detail.split(),
    ),
    "duelling": (
        N_("%(unit)s is engaged with this unit alone"),
        lambda b, u, use: list(u.contacts) == [use.unit],
    ),
    "unaware": (N_("%(unit)s has no line of sight to this unit"), _unseen_by),
    "shooting-sideways": (
        N_("%(unit)s shoots from a side arc or from terrain"),
        lambda b, u, use: _shoots_sideways(b, u, use, only=True),
    ),
    "either-arc": (
        N_("%(unit)s could shoot from either its front or a side arc"),
        lambda b, u, use: _shoots_sideways(b, u, use, only=False),
    ),
}


class Is(Condition, frozen=True):
    state: str
    unit: Role = "self"

    def holds(self, board: Board, use: Use) -> bool:
        unit = use.who(board, self.unit)
        return unit is not None and bool(STATES[self.state][1](board, unit, use))

    def words(self, card: PlayedCard | None) -> str:
        if self.state not in STATES:
            raise ValueError(f"state = {self.state!r} is not in the vocabulary")
        return _(STATES[self.state][0]) % {"unit": role_name(self.unit)}
