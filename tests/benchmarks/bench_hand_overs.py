"""How often a 200-point game passes between its two players, with standing answers and without.

The tactical bot makes up each player's mind. It plans with its dials, from what the player then
sees, and says no more than the page lets a player say.
"""

from random import Random
from statistics import median

from msgspec.structs import replace

from frontend.demo.create import make_demo
from frontend.demo.plans import FINISHED
from replays import store
from runewars_core.engine import commands as cmd
from runewars_core.engine.armies import random_army
from runewars_core.engine.bots import bot_command
from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.decide import State, decide, open_decisions
from runewars_core.engine.game import new_game
from runewars_core.engine.rules.frames import DECLINE, Referee
from runewars_core.engine.rules.phases.rounds import dialled
from runewars_core.engine.setup import Settings
from runewars_core.engine.standing import USUAL, Plans, Spot, Standing, UnitPlan, standing_answer
from runewars_core.engine.standing.deployment import rehearsal, still_to_deploy
from runewars_core.engine.view import seen_board
from runewars_core.site.models import User
from tests.benchmarks.measure import Row, database
from tournaments.models import Table

GAMES, FINALS = 15, 5
TARGET = 40


def unit_plan(board, unit, dials, rng):
    """What the unit would choose if it went first, and the nearest enemy for what is unforeseen."""
    order = dialled(Referee(board), unit, dials)
    units = board.units | {unit.id: replace(unit, order=order)}
    others = {key: replace(other, activated=key != unit.id) for key, other in units.items()}
    state = State(replace(board, phase="activation", units=others), (), 0)
    said = {}
    for _question in range(12):
        decision = open_decisions(state)[0]
        if decision.chance or decision.seat != unit.seat or decision.form == "orders":
            break
        command = bot_command("tactical", state.board, decision, rng)
        for name, value in saying(decision, command, unit, order, said).items():
            said.setdefault(name, value)
        outcome = decide(state, unit.seat, command)
        state = State(outcome.board, outcome.stack, 0)
        if state.board.active != unit.id or state.board.result:
            break
    face = "" if "turn" in said else "nearest"
    return UnitPlan(dials, **{"target": "nearest", "face": face, **said})


def saying(decision, command, unit, order, said):
    option = next((o for o in decision.options if o.id == getattr(command, "option", "")), None)
    if decision.kind in ("reform", "engaged-reform"):
        turn = ((option or command).pose.facing - unit.pose.facing + 180) % 360 - 180
        return {"turn": 15 * round(turn / 15)}
    if decision.kind == "path":
        way = option.template
        if way and order.action.kind == "march" and way.direction == "front" and way.side:
            return {"side": way.side}
        first = order.action.kind == "shift" and "shift" not in said
        name = "shift" if first else "bonus_shift"
        return {name: way.direction if way else "stay", "side": (way and way.side) or "straight"}
    if decision.kind == "skill":
        return {"skill": f"{option.card} {option.detail}"}
    if decision.kind == "enter-terrain":
        return {"enter_terrain": option.id != DECLINE}
    return {"target": option.unit} if decision.kind == "target" else {}


def deployment(game, seat, rng):
    spots = []
    for unit in still_to_deploy(game, seat):
        state = rehearsal(game, seat, spots, unit)
        if (decision := open_decisions(state)[0]).options:
            spots.append(Spot(unit, bot_command("tactical", state.board, decision, rng).pose))
    return tuple(spots)


def hand_overs(game, seed, defaults=None, *, ahead=False):
    """Each time that the game needs the other player than the one who last answered in person."""
    rng, count, present = Random(seed), 0, None
    left = [Standing(defaults) if defaults else Standing()] * 2
    while not (game := game.settled(rng)).finished:
        owed = [decision for decision in game.decisions if not decision.answered]
        decision = next((d for d in owed if d.seat == present), owed[0])
        seat = decision.seat
        if command := standing_answer(game, decision, left[seat], rng):
            game = game.play(seat, command)
            continue
        count, present = count + (present not in (None, seat)), seat
        command = bot_command("tactical", game.board, decision, rng)
        if ahead and decision.kind == "orders" and isinstance(command, cmd.SetOrders):
            seen = seen_board(game.board, seat)
            units = {k: unit_plan(seen, seen.units[k], d, rng) for k, d in command.orders.items()}
            left[seat] = replace(left[seat], plans=Plans(seen.round, units))
        game = game.play(seat, command)
        if ahead and decision.kind == "deploy":
            left[seat] = replace(left[seat], deployment=deployment(game, seat, rng))
    return count


def random_games():
    cards = builtin_catalogue()
    for seed in range(GAMES):
        rng = Random(seed)
        yield new_game(Settings("standard"), (random_army(rng, cards), random_army(rng, cards)))


def demo_final():
    database()
    make_demo(User.objects.create_user("owner"), (FINISHED,))
    final = Table.objects.exclude(game=None).latest("round__number")
    return store.load(final.game).at(1)


def row(work, games):
    def counted(*defaults, **options):
        return [hand_overs(game, seed, *defaults, **options) for seed, game in enumerate(games)]

    ours, alone, none = counted(USUAL, ahead=True), counted(USUAL), counted()
    return Row(
        work=work,
        target=f"median under {TARGET}",
        ours=f"median {median(ours):g}, from {min(ours)} to {max(ours)}",
        peer=f"defaults alone {median(alone):g}; no standing answers {median(none):g}",
        met=median(ours) < TARGET,
    )


def rows():
    yield row(f"hand-overs in {GAMES} random 200-point games", list(random_games()))
    yield row(f"hand-overs in the demo's final, played {FINALS} times", [demo_final()] * FINALS)
