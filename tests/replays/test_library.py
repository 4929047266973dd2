import json
from uuid import uuid4

import pytest
from msgspec import Raw
from msgspec.structs import replace

from replays import selectors, services, store
from replays.access import access_to, site_access
from replays.models import StoredGame
from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.board import Result
from runewars_core.engine.history import log
from runewars_core.engine.rule_changes import RULES_VERSION
from runewars_core.engine.verify import verify
from runewars_core.site.refusals import Conflict, Forbidden, Invalid
from tests.engine.game_builders import rechained
from tests.replays.stored_games import (
    access_for,
    game_file,
    load_game,
    new_game,
    orders,
    play_until,
    send,
    uploaded,
    whole_battle,
)

pytestmark = pytest.mark.django_db
ARROW = {"shape": "arrow", "points": [[1.0, 2.0], [3.0, 4.0]]}


def branch(game, at, **options):
    return services.branch(access=access_for(game), key=uuid4(), at=at, **options)


def note(access, **details):
    return services.add_note(access=access, key=uuid4(), **{"sequence": 1, "text": "Hm", **details})


def test_a_download_is_the_upload_byte_for_byte_even_if_it_was_spelled_another_way():
    header, *lines = game_file(title="Final", simulated=True).splitlines()
    spaced = b"\n".join([header, *(json.dumps(json.loads(line)).encode() for line in lines), b""])
    assert selectors.export_of(access_for(uploaded(data=spaced))) == spaced


def test_an_upload_cannot_be_played_on_but_a_restored_game_can(user):
    game = new_game()
    play_until(game, lambda battle: battle.board.round == 2)
    send(game, 0, orders(game, 0, action=1))
    data = selectors.export_of(site_access(access_for(game).game))

    with pytest.raises(Forbidden, match="uploaded"):
        services.submit(access=site_access(uploaded(user, data)), key=uuid4(), commands=[])
    restored = uploaded(data=data, restored=True)
    assert (load_game(restored).board.round, load_game(restored).board.ordered) == (2, ())
    send(restored, 0, orders(restored, 0))
    assert load_game(restored).board.ordered == (0,)


def test_an_upload_whose_work_in_progress_is_nonsense_can_still_be_watched():
    entries = whole_battle().entries
    at = next(e.sequence for e in entries[20:] if b'"unit":"' in bytes(e.stack))
    stack = Raw(bytes(entries[at - 1].stack).replace(b'"unit":"', b'"unit":"x'))
    game = uploaded(data=game_file((*entries[: at - 1], replace(entries[at - 1], stack=stack))))
    assert selectors.view_of(access_for(game)).sequence == at


def test_an_upload_of_undos_that_each_go_back_to_the_last_is_loaded_in_one_pass():
    opening = whole_battle().entries[:3]
    undos = [
        log.Entry(to + 1, 0, None, cmd.Undo(to), (ev.Retracted(to),), RULES_VERSION)
        for to in range(3, 200)
    ]
    game = uploaded(data=game_file(rechained([*opening, *undos])))
    store.forget(game)
    assert store.load(game).board == log.fold(opening)


def test_odd_names_in_a_file_are_stored_as_plain_text():
    game = uploaded(data=game_file(players=("A\0na\n" + "x" * 500, "<b>"), title="\0"))
    assert (game.names[0][:5], len(game.names[0]), game.title) == ("A na ", 120, "")


def test_search_by_player_faction_unit_and_event(user, owner):
    final = uploaded(owner, visibility="public", event_label="Spring Open")
    other = uploaded(owner, data=game_file(players=("Cy", "Ana")), visibility="public")
    unlisted = uploaded(user)

    def found(by=None, **search):
        return set(selectors.library(by, **search))

    assert found() == found(player="ana") == {final, other}
    assert found(user) == {final, other, unlisted}
    assert found(player="Ana", faction="waiqar") == {other}
    assert found(player="Ana", unit="spearmen") == found(event="spring") == {final}
    assert found(unit="reanimate") == found(player="%") == found(status="live") == set()
    StoredGame.objects.filter(pk=other.pk).update(objective="bounty")
    assert found(scenario="bounty") == {other}


@pytest.mark.parametrize("opponent", ["alone", "friend", "bot"])
def test_a_branch_goes_on_from_its_moment_and_leaves_the_original(opponent):
    game = uploaded()
    at = next(e.sequence for e in whole_battle().entries[40:] if not e.at_rest)
    made = branch(game, at, opponent=opponent, seat=1)

    assert store.lines(made)[:at] == store.lines(game)[:at]
    assert (made.origin, made.origin_sequence, made.visibility) == (game, at, "private")
    assert [seat.host for seat in made.both_seats] == [opponent == "alone", True]
    assert len(selectors.invitations(access_for(made, 1))) == (opponent == "friend")
    if opponent != "friend":
        round = load_game(made).board.round
        play_until(made, lambda battle: battle.board.round > round)
        assert verify(load_game(made).entries).status == "verified"
    assert selectors.export_of(access_for(game)) == game_file()


def test_a_branch_offers_to_undo_only_what_was_played_in_it():
    entries = whole_battle().entries
    starts = [e.sequence for e in entries if ev.RoundStarted in map(type, e.events)]
    made = branch(uploaded(), starts[1], opponent="friend")
    assert selectors.screen_of(access_for(made, 0)).undo is None
    sent = send(made, 0, orders(made, 0))
    assert selectors.screen_of(access_for(made, 0)).undo.to == sent.first - 1


def test_someone_playing_alone_is_whichever_seat_must_answer():
    made = branch(uploaded(), 1)
    tokens = [seat.token for seat in made.both_seats]
    for seat in (0, 1):
        access = access_to(StoredGame.objects.get(pk=made.pk), None, tokens)
        assert access.seat == seat
        services.submit(access=access, key=uuid4(), commands=[orders(made, seat)])
    assert load_game(made).board.phase == "activation"


def test_a_branch_from_a_table_game_is_refereed_online():
    game = new_game(mode="table")
    at = send(game, 0, roll=True).last
    send(game, 0, cmd.DeclareResult(Result(0, (5, 3), "played")))
    made = branch(game, at, opponent="bot")
    assert made.mode == "online"
    assert selectors.view_of(access_for(made, 0)).decisions[0].kind == "orders"


def test_only_a_sound_moment_of_a_finished_game_branches():
    with pytest.raises(Conflict, match="once it is over"):
        branch(new_game(), 1)
    game = uploaded()
    with pytest.raises(Invalid):
        branch(game, game.length)
    tampered = uploaded(data=game_file().replace(b'"time":1700000016000', b'"time":5'))
    with pytest.raises(Conflict, match="fails its check"):
        branch(tampered, 20)


def test_a_private_note_is_its_author_s_alone(user, owner):
    game = new_game(user)
    by_account = note(access_to(game, user), marks=[ARROW])
    by_link, shared = note(access_for(game, 1)), note(access_for(game, 1), public=True)

    assert list(selectors.notes_of(access_to(game, user))) == [by_account, shared]
    assert list(selectors.notes_of(access_for(game, 1))) == [by_link, shared]
    assert list(selectors.notes_of(access_to(game, owner))) == [shared]
    assert (by_account.marks, shared.author_name) == ([ARROW], "Ben")
    with pytest.raises(Forbidden):
        note(access_for(game))
    with pytest.raises(Forbidden):
        services.change_note(access=access_to(game, user), note=shared, changes={"text": "No"})


def test_whoever_takes_an_emptied_seat_does_not_get_its_last_holder_s_notes():
    game = new_game()
    note(access_for(game, 1), text="My plan")
    shared = note(access_for(game, 1), public=True)
    seat = services.reset_link(access=site_access(game), seat=1, key=uuid4())
    services.claim_seat(game=game, invitation=seat.invitation, key=uuid4(), user=None, name="Cy")
    newcomer = access_for(StoredGame.objects.get(pk=game.pk), 1)

    (left,) = selectors.notes_of(newcomer)
    assert (left, left.author_name, newcomer.held) == (shared, "An earlier player", (1,))
    with pytest.raises(Forbidden):
        services.delete_note(access=newcomer, note=left)


def test_a_holder_who_renews_their_link_keeps_their_notes():
    game = new_game()
    kept = note(access_for(game, 1))
    services.reset_link(access=access_for(game, 1), seat=1, key=uuid4())
    assert list(selectors.notes_of(access_for(StoredGame.objects.get(pk=game.pk), 1))) == [kept]


def test_at_a_table_one_player_does_not_read_the_other_s_private_notes():
    game = new_game(mode="table")
    written = [note(access_for(game, seat)) for seat in (0, 1)]
    assert [list(selectors.notes_of(access_for(game, seat))) for seat in (0, 1)] == [
        [n] for n in written
    ]
    assert [each.author_name for each in written] == ["Ana", "Ben"]


def test_a_manager_hides_a_note_from_the_public(user):
    game = new_game(user)
    rude = note(access_for(game, 1), public=True)
    services.hide_note(access=access_to(game, user), note=rude)
    services.change_note(access=access_for(game, 1), note=rude, changes={"text": "Still rude"})
    assert list(selectors.notes_of(access_for(game))) == []


@pytest.mark.parametrize(
    "details",
    [
        {"text": " "},
        {"text": "x" * 2001},
        {"sequence": 999},
        {"marks": [{"shape": "arrow", "points": [[1, 2]]}]},
        {"marks": [{"shape": "circle", "points": [[float("nan"), 2]]}]},
        {"marks": [ARROW] * 31},
    ],
)
def test_a_note_that_means_nothing_is_refused(details):
    with pytest.raises(Invalid):
        note(access_for(new_game(), 0), **details)
