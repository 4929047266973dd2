"""The first player, the two scenario cards, and the deployment zones (SCO-1, SCO-2)."""

from typing import ClassVar, Literal

from runewars_core.engine import events as ev
from runewars_core.engine.armies import army_points
from runewars_core.engine.board import SEATS, Board
from runewars_core.engine.catalogue.model import Zone
from runewars_core.engine.catalogue.names import display_name
from runewars_core.engine.catalogue.zones import zone_box
from runewars_core.engine.decisions import Chance, Decision, Option, Source
from runewars_core.engine.geometry import Point
from runewars_core.engine.rule_changes import RuleChange
from runewars_core.engine.rulebook.names import card_name
from runewars_core.engine.rules.frames import Choice, Frame, Referee, Roll
from runewars_core.engine.text import _

Deck = Literal["deployment", "objective"]
TURNED_UP = 3


def first_player(ref: Referee) -> list[Frame]:
    """The cheaper army goes first (OP-41)."""
    setup = ref.board.setup
    if setup.settings.kind == "introductory":
        return []
    first, second = (army_points(army, setup.catalogue) for army in setup.armies)
    if first == second:
        return [TossForFirst()]
    ref.emit(ev.FirstPlayerDecided(int(second < first)))
    return []


class TossForFirst(Roll, frozen=True):
    rule: ClassVar[str] = "SCO-1"

    def seat(self, ref: Referee) -> int:
        return 0

    def chance(self, ref: Referee) -> Chance:
        return Chance((Source("coin", ("0", "1")),))

    def ask(self, ref: Referee) -> Decision:
        return self.decision(ref, "toss", _("The armies cost the same. Who is first player?"))

    def drawn(self, ref: Referee, values: tuple[str, ...]) -> None:
        ref.emit(ev.FirstPlayerDecided(int(values[0]), at_random=True))


def cards(ref: Referee) -> list[Frame]:
    settings = ref.board.setup.settings
    if settings.kind == "introductory":
        return []
    if settings.deployment or settings.objective:
        ref.emit(ev.ScenarioChosen(settings.deployment, settings.objective))
    return [TurnUpCards(), ChooseZone()]


def chooser(board: Board, deck: Deck) -> int:
    """Who chose a card. Given cards count as the first player's objective (OP-40)."""
    chose_deployment = board.deployment_chooser
    if chose_deployment is None:
        chose_deployment = 1 - board.first_player
    return chose_deployment if deck == "deployment" else 1 - chose_deployment


def _deck(board: Board, deck: Deck) -> tuple[str, ...]:
    if deck == "objective":
        return () if board.objective else tuple(board.catalogue.objectives)
    return () if board.deployment else tuple(board.catalogue.deployments)


class TurnUpCards(Roll, frozen=True):
    """In person the players have already chosen, so every card is on offer."""

    rule: ClassVar[str] = "SCO-1"

    def seat(self, ref: Referee) -> int:
        return ref.board.first_player

    def chance(self, ref: Referee) -> Chance:
        decks = {name: _deck(ref.board, name) for name in ("deployment", "objective")}
        return Chance(tuple(Source(n, c, min(TURNED_UP, len(c))) for n, c in decks.items() if c))

    def advance(self, ref: Referee) -> bool:
        if not ref.in_person:
            return super().advance(ref)
        board = ref.board
        ref.push(
            ChooseCard(board.first_player, _deck(board, "deployment"), _deck(board, "objective"))
        )
        return True

    def ask(self, ref: Referee) -> Decision:
        return self.decision(ref, "draw-scenario", _("Turn up deployment and objective cards."))

    def drawn(self, ref: Referee, values: tuple[str, ...]) -> None:
        split = min(TURNED_UP, len(_deck(ref.board, "deployment")))
        deployments, objectives = values[:split], values[split:]
        if deployments:
            ref.emit(ev.CardsDrawn("deployment", deployments))
        if objectives:
            ref.emit(ev.CardsDrawn("objective", objectives))
        ref.push(ChooseCard(ref.board.first_player, deployments, objectives))


class ChooseCard(Choice, frozen=True):
    rule: ClassVar[str] = "SCO-1"
    player: int
    deployments: tuple[str, ...]
    objectives: tuple[str, ...]

    def seat(self, ref: Referee) -> int:
        return self.player

    def options(self, ref: Referee) -> list[Option]:
        cards = ref.board.catalogue
        return [
            Option(
                f"{deck} {key}", label % {"card": display_name(held[key])}, card=key, detail=deck
            )
            for deck, keys, held, label in (
                ("deployment", self.deployments, cards.deployments, _("Deployment: %(card)s")),
                ("objective", self.objectives, cards.objectives, _("Objective: %(card)s")),
            )
            for key in keys
        ]

    def ask(self, ref: Referee) -> Decision:
        prompt = _("Choose the objective.")
        if self.deployments:
            prompt = _("Choose the deployment.")
        if self.deployments and self.objectives:
            prompt = _("Choose one card. Your opponent then chooses one of the other kind.")
        return self.decision(ref, "scenario-card", prompt)

    def chosen(self, ref: Referee, option: Option) -> None:
        if option.detail == "objective":
            ref.emit(ev.ScenarioChosen(objective=option.card, seat=self.player))
            ref.push(ChooseCard(1 - self.player, self.deployments, ()))
        else:
            ref.emit(ev.ScenarioChosen(deployment=option.card, seat=self.player))
            ref.push(ChooseCard(1 - self.player, (), self.objectives))

    def skip(self, ref: Referee) -> None:
        if options := self.options(ref):
            self.chosen(ref, options[0])


def zone_outline(board: Board, zone: Zone, seat: int) -> tuple[Point, ...]:
    width, depth = board.setup.area
    left, near, right, far = zone_box(zone, (width, depth), board.catalogue.measures.range_segment)
    corners = ((left, near), (right, near), (right, far), (left, far))
    turned = [(width - x, depth - y) if seat else (x, y) for x, y in corners]
    return tuple((round(x, 4), round(y, 4)) for x, y in turned)


def zones_differ(board: Board) -> bool:
    """Whether it matters who takes the red zone."""
    card = board.catalogue.deployments.get(board.deployment)
    return card is not None and card.red != card.blue


def assign_zones(ref: Referee, red_seat: int, *, assumed: bool = False) -> None:
    board = ref.board
    card = board.catalogue.deployments[board.deployment]
    zones = tuple(
        tuple(
            zone_outline(board, zone, seat)
            for zone in (card.red if seat == red_seat else card.blue) or ()
        )
        for seat in SEATS
    )
    assumed = assumed and zones_differ(board) and not board.before(RuleChange.ASSUMED_ZONE_SAYS_SO)
    ref.emit(ev.ZonesAssigned(red_seat, zones, assumed))


class ChooseZone(Choice, frozen=True):
    rule: ClassVar[str] = "SCO-2"

    def seat(self, ref: Referee) -> int:
        return chooser(ref.board, "deployment")

    def options(self, ref: Referee) -> list[Option]:
        card = ref.board.catalogue.deployments.get(ref.board.deployment)
        if card is None:
            return []
        red = Option("red", _("The red zone"))
        return [red] if card.red == card.blue else [red, Option("blue", _("The blue zone"))]

    def ask(self, ref: Referee) -> Decision:
        prompt = _("%(card)s: which zone do you take?")
        return self.decision(
            ref, "zone", prompt % {"card": card_name(ref.board, ref.board.deployment)}
        )

    def chosen(self, ref: Referee, option: Option) -> None:
        assign_zones(ref, self.seat(ref) ^ (option.id == "blue"))

    def skip(self, ref: Referee) -> None:
        if self.options(ref):
            assign_zones(ref, self.seat(ref), assumed=True)
