"""Stored games for tests, made through the services."""

from functools import cache
from random import Random
from uuid import uuid4

from msgspec.structs import replace

from replays import selectors, services, store
from replays.access import access_to
from replays.models import StoredGame
from replays.services import SeatHolder
from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.bots import bot_command, play_game
from runewars_core.engine.gamefile import Header, write_game
from runewars_core.engine.setup import Settings
from tests.engine.game_builders import rechained

TWO = (SeatHolder("Ana", mine=True), SeatHolder("Ben", seated=True))


def new_game(user=None, players=TWO, mode="online", **details):
    details.setdefault("settings", Settings(mode=mode, advanced=True))
    return services.create_game(user=user, key=uuid4(), players=players, **details)


def access_for(game, seat=None, user=None):
    """A fresh access, as each request has: a seat's, or else a spectator's."""
    game = StoredGame.objects.get(pk=game.pk)
    return access_to(game, user, [] if seat is None else [game.seat(seat).token])


def send(game, seat, *commands, key=None, **options):
    access = access_for(game, seat)
    return services.submit(access=access, key=key or uuid4(), commands=commands, **options)


def load_game(game):
    return store.load(StoredGame.objects.get(pk=game.pk))


def orders(game, seat, action=0, modifier=0):
    (decision,) = selectors.view_of(access_for(game, seat)).decisions
    dials = {option.unit: cmd.Dials(action, modifier) for option in decision.options}
    return cmd.SetOrders(decision.id, dials)


def play_until(game, stop=lambda battle: False, bot="tactical", seed=1):
    """The people at a game answer as a bot would."""
    rng = Random(seed)
    while not (battle := load_game(game)).finished and not stop(battle):
        decision = battle.decisions[0]
        send(game, decision.seat, bot_command(bot, battle.board, decision, rng))
    game.refresh_from_db()


def play_until_a_unit_acts(game):
    def acted(battle):
        return any(isinstance(event, ev.ActivationStarted) for event in battle.entries[-1].events)

    play_until(game, lambda battle: acted(battle) or battle.board.round > 1, bot="random")


@cache
def whole_battle(seed=1):
    return play_game(seed, settings=Settings(advanced=True), start=1_700_000_000_000)


def game_file(entries=None, players=("Ana", "Ben"), **header):
    return write_game(entries or whole_battle().entries, Header(players=players, **header))


def marched_too_far(**more):
    """A file whose first march is 30 mm too long, with its hashes mended; and that entry."""
    entries = list(whole_battle().entries)
    entry, march = next(
        (entry, event)
        for entry in entries
        for event in entry.events
        if isinstance(event, ev.UnitMoved) and event.how == "march"
    )
    further = replace(march, pose=replace(march.pose, y=march.pose.y + 30))
    events = tuple(further if event is march else event for event in entry.events)
    entries[entry.sequence - 1] = replace(entry, events=events, **more)
    return game_file(rechained(entries)), entry.sequence


def uploaded(user=None, data=None, **details):
    game = services.store_game(
        data=data or game_file(), name="game.jsonl", key=uuid4(), user=user, **details
    )
    return StoredGame.objects.get(pk=game.pk)
