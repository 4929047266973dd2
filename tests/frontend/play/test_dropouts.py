"""Games recorded through dropouts: what was entered is stored, or its refusal is shown."""

import os
from dataclasses import dataclass, field
from random import Random
from uuid import UUID, uuid4

import pytest

from replays.selectors import screen_of
from replays.services import SeatHolder, play_requests
from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.armies import random_army
from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.catalogue.model import Action, Modifier
from runewars_core.engine.errors import Refused
from runewars_core.engine.geometry import EDGES, Pose
from runewars_core.engine.history import log
from runewars_core.engine.setup import Settings
from runewars_core.engine.tabletop.scribe import Account
from runewars_core.engine.unit import Order
from runewars_core.engine.verify import verify
from tests.replays.stored_games import access_for, load_game, new_game, send

pytestmark = pytest.mark.django_db
GAMES = int(os.environ.get("DROPOUT_GAMES", "3"))
RARE_SEEDS = (14, 28)  # a card shifts an initiative; a target falls before the roll
BOTH = (SeatHolder(mine=True), SeatHolder(mine=True))
CHARGE = Order(Action("march", 4, "blue", 2), Modifier("charge", "blue"))
ORDERS = (
    *[CHARGE] * 2,
    Order(Action("march", 4, "blue", 3), Modifier("turning_charge", "blue")),
    Order(Action("melee", 5, "red")),
    Order(Action("ranged", 5, "red")),
    Order(Action("shift", 6, "green", 1), Modifier("bonus_action", "green", action="melee")),
)


@dataclass
class Sent:
    entry: play_requests.AnyPlayRequest
    key: UUID = field(default_factory=uuid4)
    stored: range = range(0)
    refusal: str = ""


class Phone:
    """Sends as the page does: in order, and again whenever an answer is lost."""

    def __init__(self, game, rng):
        self.game, self.rng = game, rng
        self.sent, self.waiting = [], []
        self.connected = True
        self.board = load_game(game).board  # as last seen

    def enter(self, entry):
        self.waiting.append(Sent(entry))
        if self.rng.random() < 0.2:
            self.connected = not self.connected
        if self.connected:
            self.flush(lossy=True)

    def flush(self, lossy=False):
        while self.waiting:
            item, before = self.waiting[0], load_game(self.game)
            try:
                play_requests.handle_request(
                    access=access_for(self.game, 0), key=item.key, sent=item.entry
                )
            except Refused as refusal:
                item.refusal = refusal.message
                assert could_not_be_kept(item.entry, before.board), (item, self.sent[-1])
            after = len(load_game(self.game).entries)
            assert not (item.stored and after > len(before.entries)), "it arrived twice"
            item.stored = item.stored or range(len(before.entries) + 1, after + 1)
            if lossy and not item.refusal and self.rng.random() < 0.1:
                self.connected = False
                return
            self.sent.append(self.waiting.pop(0))
        self.board = load_game(self.game).board


def could_not_be_kept(entry, board):
    """Only a unit that the record has destroyed, or a game that it has ended, is a reason."""
    named = [getattr(entry, "unit", "")]
    if isinstance(entry, play_requests.FinishActivation):
        named = [entry.account.unit, entry.account.target]
    return board.result or any(board.units[key].destroyed for key in named if key)


def real_activation(rng, unit, enemies):
    """The real table owes nothing to the engine's board."""
    order = rng.choice(ORDERS)
    target = rng.choice(enemies).id if rng.random() < 0.65 else ""
    account = Account(
        unit.id,
        direction=rng.choice(EDGES) if order.action.kind == "shift" else None,
        side=rng.choice(["left", "right"]) if order is ORDERS[2] else "",
        target=target,
        wounds=rng.choice([0, 1, 1, 2, 3, 20 * (rng.random() < 0.3)]) if target else None,
    )
    return play_requests.RevealUnit(unit.id, order), play_requests.FinishActivation(account)


def crowded_game(rng):
    armies = tuple(random_army(rng, builtin_catalogue()) for _ in range(2))
    game = new_game(players=BOTH, settings=Settings("standard", "table"), armies=armies)
    units = load_game(game).board.units.values()
    places = [
        cmd.MoveUnit(u.id, Pose(200 + 260 * (n % 6), 350 + 200 * u.seat, 90 + 180 * u.seat))
        for n, u in enumerate(units)
    ]
    send(game, 0, cmd.Checkpoint((*places, cmd.MoveTerrain(Pose(900, 450, 90), card="forest"))))
    return game


@pytest.mark.one_database
@pytest.mark.slow
@pytest.mark.parametrize("seed", sorted({*range(GAMES), *RARE_SEEDS}))
def test_every_target_wound_and_no_attack_is_stored_or_refused(seed):
    rng = Random(seed)
    game = crowded_game(rng)
    phone = Phone(game, rng)
    for number in (1, 2, 3):
        units = phone.board.in_play()
        for unit in rng.sample(units, len(units)):
            for entry in real_activation(rng, unit, [u for u in units if u.seat != unit.seat]):
                phone.enter(entry)
        phone.enter(play_requests.EndRound(number))
        if phone.board.result:
            break
    phone.flush()

    battle = load_game(game)
    kept = log.not_undone(battle.entries)
    told = [
        s
        for s in phone.sent
        if isinstance(s.entry, play_requests.FinishActivation) and not s.refusal
    ]
    assert len(told) > 10
    for item in told:
        reveal = phone.sent[phone.sent.index(item) - 1]
        stored = [e for e in kept if e.sequence in item.stored or e.sequence in reveal.stored]
        holds(item.entry.account, stored)
    assert verify(battle.entries).findings == ()
    assert len(screen_of(access_for(game, 0)).earlier) == 6


def holds(account, stored):
    events = [event for entry in stored for event in entry.events]
    commands = [entry.command for entry in stored]
    declared = [e.attack for e in events if isinstance(e, ev.AttackDeclared)]
    targets = [attack.defender for attack in declared if attack.attacker == account.unit]
    losses = [c.wounds for c in commands if isinstance(c, cmd.EnterLosses)]
    if not account.target:
        assert (targets, losses) == ([], []), account
        return
    changes = [change for c in commands if isinstance(c, cmd.Adjust) for change in c.changes]
    if cmd.Wound(account.target, account.wounds) not in changes:  # a unit with no such attack
        assert (targets, losses) == ([account.target], [account.wounds]), account
    dealt = sum(
        e.wounds for e in events if isinstance(e, ev.FiguresWounded) and e.unit == account.target
    )
    assert dealt >= account.wounds or ev.UnitDestroyed(account.target) in events, account


@pytest.fixture
def game():
    game = new_game(mode="table", players=BOTH)
    send(game, 0, cmd.Checkpoint())
    return game


def enter(game, entry, seat=0):
    play_requests.handle_request(access=access_for(game, seat), key=(key := uuid4()), sent=entry)
    return key


def left(figures):
    return play_requests.Adjustment((cmd.SetFigures("b1", figures),))


def figures(game):
    return load_game(game).board.units["b1"].figures


def test_an_undo_that_waited_takes_back_its_own_entry_and_no_other(game):
    enter(game, left(15))
    enter(game, play_requests.TakeBack(sent_with=uuid4()))  # of an entry that was refused
    assert figures(game) == 15

    mine = enter(game, left(14))
    earlier = screen_of(access_for(game, 0)).earlier
    assert [tally.units["b1"].figures for tally in earlier[:2]] == [15, 16]
    send(game, 1, cmd.Adjust((cmd.SetFigures("b1", 13),)))
    for undo in (play_requests.TakeBack(sent_with=mine), play_requests.TakeBack(to=earlier[0].to)):
        with pytest.raises(Refused, match="nothing was taken back"):
            enter(game, undo)

    send(game, 1, cmd.Undo())
    enter(game, play_requests.TakeBack(sent_with=mine))
    enter(game, play_requests.TakeBack(to=earlier[1].to))
    assert figures(game) == 16


def test_an_adjustment_before_an_outcome_leaves_the_charge_to_the_recorder(game):
    pose = load_game(game).board.units["a1"].pose
    send(game, 0, cmd.Adjust((cmd.MoveUnit("b1", Pose(pose.x, pose.y + 100, 270)),)))

    enter(game, play_requests.RevealUnit("a1", CHARGE))
    enter(game, play_requests.Adjustment((cmd.SetTokens("a2", "stun", 1),), midway=True))
    enter(game, play_requests.FinishActivation(Account("a1")))

    assert not load_game(game).board.units["a1"].engaged


def test_undo_after_a_charge_that_reopened_the_round_goes_no_further_than_its_order(game):
    others = [cmd.SetActivated(key, True) for key in load_game(game).board.units if key != "a1"]
    send(game, 0, cmd.Adjust((cmd.Collide("a1", "b2"), *others)))
    before = load_game(game).board
    enter(game, play_requests.RevealUnit("a1", CHARGE))
    outcome = enter(game, play_requests.FinishActivation(Account("a1", target="b1", wounds=3)))
    assert figures(game) == 13

    enter(game, play_requests.TakeBack(sent_with=outcome))

    assert load_game(game).board == before
