from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier
from uuid import uuid4

import pytest
from django.db import IntegrityError, connection, transaction
from django.utils import timezone
from msgspec import Raw
from msgspec.structs import replace

from replays import selectors, services, signals, store
from replays.access import site_access
from replays.models import LogEntry, StoredGame
from replays.services import SeatHolder
from runewars_core.engine import commands as cmd
from runewars_core.engine.board import Result
from runewars_core.engine.errors import Refused, Stale
from runewars_core.engine.game import Game
from runewars_core.engine.history import log
from runewars_core.engine.unit import Order
from runewars_core.engine.verify import verify
from runewars_core.site.refusals import Conflict, Forbidden
from tests.replays.stored_games import access_for, load_game, new_game, orders, play_until, send

pytestmark = pytest.mark.django_db
AGAINST_THE_BOT = (SeatHolder(mine=True), SeatHolder(bot="tactical"))


def activating():
    """A game whose first activation is waiting to be chosen."""
    game = new_game()
    for seat in (0, 1):
        send(game, seat, orders(game, seat))
    return game, load_game(game).decisions[0]


def recording():
    game = new_game(mode="table")
    send(game, 0, roll=True)
    return game


def first_reveal(game):
    board = load_game(game).board
    unit = board.in_play(0)[0]
    return cmd.Reveal("", unit.id, Order(board.card(unit).actions[0]))


def test_the_log_refuses_changes_until_its_game_is_purged():
    game, other = new_game(), new_game()
    for change in (lambda rows: rows.update(line=b"{}"), lambda rows: rows.delete()):
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            change(game.entries.all())
    with pytest.raises(IntegrityError), transaction.atomic():
        LogEntry.objects.create(game=game, sequence=1, line=b"{}")

    services.purge_game(access=access_for(game, 0))

    assert set(LogEntry.objects.values_list("game", flat=True)) == {other.pk}


def test_a_retry_appends_nothing_and_gives_the_same_answer():
    game, decision = activating()
    key, command = uuid4(), cmd.Choose(decision.id, decision.options[0].id)
    first = send(game, decision.seat, command, key=key)
    again = send(game, decision.seat, command, key=key)
    assert again == first._replace(repeated=True)
    assert game.entries.count() == first.last


def test_the_two_seats_may_happen_on_the_same_key():
    game, key = new_game(), uuid4()
    for seat in (0, 1):
        assert not send(game, seat, orders(game, seat), key=key).repeated


@pytest.mark.django_db(transaction=True)
def test_two_answers_at_once_give_one_entry_and_one_conflict():
    game, decision = activating()
    ready = Barrier(2)

    def answer(_):
        access = access_for(game, decision.seat)
        command = cmd.Choose(decision.id, decision.options[0].id)
        ready.wait()
        try:
            return services.submit(access=access, key=uuid4(), commands=[command])
        except Stale as conflict:
            return conflict.message
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        outcomes = list(pool.map(answer, range(2)))

    assert outcomes.count("That decision has already been answered.") == 1
    commands = [entry.command for entry in load_game(game).entries]
    assert [getattr(command, "decision", "") for command in commands].count(decision.id) == 1


def test_orders_sent_at_once_by_both_seats_both_count():
    game = new_game()
    accesses = [(access_for(game, seat), orders(game, seat)) for seat in (0, 1)]
    for access, command in accesses:
        services.submit(access=access, key=uuid4(), commands=[command])
    assert load_game(game).board.phase == "activation"


def test_a_batch_is_all_or_nothing():
    game = recording()
    before = game.entries.count()
    with pytest.raises(Refused):
        send(game, 0, first_reveal(game), cmd.Choose("", "no such option"))
    assert game.entries.count() == len(load_game(game).entries) == before


def test_a_rolled_back_move_is_not_remembered():
    game = new_game()
    with transaction.atomic():
        send(game, 0, orders(game, 0, action=1))
        transaction.set_rollback(True)
    assert load_game(game).board.ordered == ()


def test_a_late_command_reads_no_earlier_entry(monkeypatch):
    game = new_game()
    play_until(game, lambda battle: battle.board.round == 2)
    monkeypatch.setattr(store, "lines", None)
    assert send(game, 0, orders(game, 0)).first == game.length + 1


def test_another_process_s_entries_are_folded_onto_the_remembered_game():
    game = new_game()
    early = load_game(game)
    play_until(game, lambda battle: battle.board.round == 2)
    late = load_game(game)
    store._folded.put(game.public_id, early)
    assert load_game(game) == late


def test_online_only_the_server_rolls():
    game = new_game()
    assert load_game(game).chance is None
    with pytest.raises(Refused, match="only the server rolls"):
        send(game, 0, cmd.Draw("", ("0",)))


def test_at_a_table_the_server_rolls_only_when_asked_and_the_log_says_who_did():
    game = new_game(mode="table")
    chance = load_game(game).chance
    values = tuple(source.values[0] for source in chance.chance.sources)
    send(game, 0, cmd.Draw(chance.id, values, typed=False))
    assert load_game(game).entries[1].command.typed

    other = new_game(mode="table")
    send(other, 0, roll=True)
    assert not load_game(other).entries[1].command.typed


def test_a_spectator_and_the_wrong_seat_cannot_play():
    game, decision = activating()
    command = cmd.Choose(decision.id, decision.options[0].id)
    with pytest.raises(Forbidden):
        send(game, None, command)
    with pytest.raises(Refused, match="not yours"):
        send(game, 1 - decision.seat, command)


def test_a_whole_game_against_the_bot_is_legal_and_ends_once():
    game, heard = new_game(players=AGAINST_THE_BOT), []

    def listen(game, signal, **_):
        heard.append(signal)

    signals.result_changed.connect(listen)
    play_until(game)

    battle = load_game(game)
    assert heard == [signals.result_changed]
    assert verify(battle.entries, store.lines(game)).status == "verified"
    assert (game.score_0, game.score_1) == selectors.result_of(game).scores
    assert game.final_hash == battle.entries[-1].hash


def test_a_receiver_that_refuses_does_not_fail_the_move():
    def refuse(**_):
        raise Conflict("The event is over.")

    signals.result_changed.connect(refuse)
    game = new_game()
    send(game, 0, cmd.Concede())
    assert selectors.result_of(access_for(game).game).winner == 1
    signals.result_changed.disconnect(refuse)


def test_undo_against_the_bot_goes_back_to_the_player_s_own_decision():
    game = new_game(players=AGAINST_THE_BOT)
    before = load_game(game).board
    send(game, 0, orders(game, 0))
    send(game, 0, cmd.Undo())
    assert load_game(game).board == before


def test_undo_past_a_reveal_waits_for_the_opponent():
    game, decision = activating()
    before = load_game(game).board
    send(game, decision.seat, cmd.Choose(decision.id, decision.options[0].id))
    send(game, decision.seat, cmd.Undo())
    (asked,) = selectors.view_of(access_for(game, 1 - decision.seat)).decisions
    assert asked.kind == "allow-undo"
    send(game, 1 - decision.seat, cmd.Choose(asked.id, "yes"))
    assert load_game(game).board == before


def test_one_tap_records_an_activation_and_one_undo_takes_it_back():
    game = recording()
    before, reveal = load_game(game), first_reveal(game)
    proposed = services.preview(access=access_for(game, 0), commands=[reveal], accept=True)
    assert load_game(game) == before

    send(game, 0, reveal, accept=True)
    assert load_game(game).board == proposed.view.board
    assert load_game(game).board.units[reveal.unit].activated

    send(game, 0, cmd.Undo())
    assert load_game(game).board == before.board


def test_a_table_game_can_be_reopened():
    game, finished = recording(), []

    def listen(game, **_):
        finished.append(game.finished)

    signals.result_changed.connect(listen)
    send(game, 0, cmd.DeclareResult(Result(0, (5, 3), "played")))
    send(game, 0, cmd.Undo())
    game.refresh_from_db()
    assert (finished, game.final_hash, game.score_0) == ([True, False], "", None)


def test_a_preview_online_cannot_look_past_the_orders():
    game = new_game()
    send(game, 1, orders(game, 1))
    with pytest.raises(Refused, match="hidden order"):
        services.preview(access=access_for(game, 0), commands=[orders(game, 0)])


def test_a_lone_option_is_still_asked_of_a_player_with_several_units_left():
    """Were it answered for them, a pause would tell the opponent that units are tied."""
    game, seen = new_game(), set()

    def note(battle):
        decision = battle.decisions[0]
        if decision.kind == "activate":
            left = [u for u in battle.board.in_play(decision.seat) if not u.activated]
            seen.add((len(decision.options), len(left)))
        return battle.board.round == 3

    play_until(game, note)
    assert any(options == 1 for options, _left in seen)
    assert all(left > 1 for _options, left in seen)


def test_a_muted_topic_is_not_asked_again():
    game, asked = new_game(), set()
    assert services.set_muted(access=access_for(game, 0), topic="activate") == ["activate"]

    def note(battle):
        asked.add((battle.decisions[0].seat, battle.decisions[0].kind))
        return battle.board.round == 2

    play_until(game, note)
    assert (1, "activate") in asked
    assert (0, "activate") not in asked
    assert services.set_muted(access=access_for(game, 0), topic="activate", muted=False) == []


def test_an_abandoned_game_can_be_ended_only_by_who_waits_and_only_after_the_wait():
    game = new_game()
    send(game, 0, orders(game, 0))
    with pytest.raises(Conflict, match=r"still has 15\sminutes"):
        services.end_abandoned(access=access_for(game, 0), key=uuid4())
    StoredGame.objects.update(played_at=timezone.now() - timedelta(minutes=16))
    with pytest.raises(Conflict, match="not waiting for your opponent"):
        services.end_abandoned(access=access_for(game, 1), key=uuid4())

    services.end_abandoned(access=access_for(game, 0), key=uuid4())

    assert load_game(game).board.result.ending == "abandoned"
    assert load_game(game).board.result.winner == 0


def test_a_judge_adjusts_at_once_and_a_player_must_ask():
    game = new_game()
    unit = load_game(game).board.in_play(0)[0].id
    adjust = cmd.Adjust((cmd.SetTokens(unit, "panic", 2),))
    services.submit(access=site_access(game), key=uuid4(), commands=[adjust])
    assert load_game(game).board.units[unit].count("panic") == 2
    send(game, 0, cmd.Adjust((cmd.SetTokens(unit, "panic", 0),)))
    assert load_game(game).board.units[unit].count("panic") == 2


def test_an_activation_left_by_older_rules_can_be_restarted():
    game, _decision = activating()
    game.refresh_from_db()
    battle = load_game(game)
    with pytest.raises(Conflict):
        services.restart(access=access_for(game, 0), key=uuid4())
    last = battle.entries[-1]
    old = replace(last, sequence=last.sequence + 1, events=(), stack=Raw(b'[{"frame":"gone"}]'))
    store.append(game, Game((*battle.entries, log.sealed(old, last.hash)), battle.board))
    assert selectors.needs_restart(access_for(game, 0))

    services.restart(access=access_for(game, 0), key=uuid4())

    assert load_game(game).decisions[0].kind == "activate"
