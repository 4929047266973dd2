from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from replays import selectors, services
from replays.access import access_to, site_access
from replays.services import SeatHolder
from runewars_core.engine import commands as cmd
from runewars_core.engine.gamefile import read_game
from runewars_core.site.refusals import Conflict, Forbidden, NotFound
from tests.replays.stored_games import access_for, new_game, orders, play_until, send

pytestmark = pytest.mark.django_db
INVITING = (SeatHolder("Ana", mine=True), SeatHolder())


def claim(game, invitation, key=None):
    key = key or uuid4()
    return services.claim_seat(game=game, invitation=invitation, key=key, user=None, name="Ben")


def test_a_private_game_is_for_its_players_its_owner_and_staff(user, owner, make_user):
    game = new_game(user, visibility="private")
    for stranger in (None, make_user("cy")):
        with pytest.raises(NotFound):
            access_to(game, stranger, ["not a token"])
    assert access_for(game, 1).seats == (1,)
    assert (access_to(game, user).seats, access_to(game, user).manages) == ((0,), True)
    assert (access_to(game, owner).seat, access_to(game, owner).judge) == (None, True)


def test_a_hidden_game_is_for_the_site_s_owner_alone(user, owner):
    game = new_game(user, visibility="public")
    with pytest.raises(Forbidden):
        services.update_game(access=access_to(game, user), changes={"hidden": True})
    services.update_game(access=access_to(game, owner), changes={"hidden": True})
    with pytest.raises(NotFound):
        access_for(game, 0, user)
    assert not selectors.library(user)


def test_nobody_judges_their_own_game(owner):
    game = new_game(owner)
    assert not access_to(game, owner).judge
    with pytest.raises(Forbidden, match="only a judge"):
        services.reset_link(access=access_to(game, owner), seat=1, key=uuid4())


def test_an_invitation_works_once_and_never_opens_the_seat_to_its_sender():
    game, key = new_game(players=INVITING), uuid4()
    (empty,) = selectors.invitations(access_for(game, 0))
    assert selectors.invitations(access_for(game)) == []

    seat = claim(game, empty.invitation, key)

    assert claim(game, empty.invitation, key).token == seat.token
    with pytest.raises(Conflict, match="already taken"):
        claim(game, empty.invitation)
    assert access_to(access_for(game).game, None, [empty.invitation]).seats == ()
    assert selectors.invitations(access_for(game, 0)) == []
    assert access_for(game, 1).game.names == ("Ana", "Ben")


def test_a_revoked_link_opens_nothing():
    game = new_game()
    old = game.seat(1).token
    new = services.reset_link(access=access_for(game, 1), seat=1, key=uuid4()).token
    assert [access_to(access_for(game).game, None, [t]).seats for t in (old, new)] == [(), (1,)]

    emptied = services.reset_link(access=site_access(game), seat=1, key=uuid4())
    assert access_to(access_for(game).game, None, [new]).seats == ()
    assert claim(game, emptied.invitation).claimed


def test_a_name_can_be_erased_without_touching_the_log():
    game = new_game()
    send(game, 0, cmd.Concede())
    before = selectors.export_of(access_for(game))
    with pytest.raises(Forbidden):
        services.rename_seat(access=access_for(game, 1), seat=0, name="Loser")
    services.rename_seat(access=access_for(game, 1), seat=1, name="")
    after = selectors.export_of(access_for(game))
    assert b'"Ben"' in before
    assert b'"Ben"' not in after
    assert after.splitlines()[1:] == before.splitlines()[1:]


def test_spectators_lag_until_the_game_is_over(monkeypatch):
    game = new_game(spectator_delay=600)
    play_until(game, lambda battle: battle.board.round == 2)
    spectator = access_for(game)

    assert selectors.view_of(spectator).sequence == len(selectors.entries_of(spectator)) == 1
    assert len(read_game(selectors.export_of(spectator)).lines) == 1
    with pytest.raises(NotFound):
        selectors.view_of(spectator, at=2)
    for insider in (access_for(game, 0), site_access(game)):
        assert selectors.visible_length(insider) == game.length

    with monkeypatch.context() as later:
        then = timezone.now() + timedelta(seconds=601)
        later.setattr(timezone, "now", lambda: then)
        assert selectors.visible_length(spectator) == game.length

    send(game, 0, cmd.Concede())
    assert selectors.visible_length(access_for(game)) == game.length + 1


@pytest.mark.parametrize("side", [0, "all"])
def test_the_other_side_s_orders_show_only_once_the_game_is_over(side):
    game = new_game()
    sent = send(game, 0, orders(game, 0))
    for viewer in (access_for(game, 1), access_for(game), site_access(game)):
        with pytest.raises(Forbidden):
            selectors.entries_of(viewer, side=side)
    send(game, 0, cmd.Concede())
    assert selectors.entries_of(access_for(game), side=side)[sent.first - 1].command.orders
