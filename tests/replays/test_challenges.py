"""A friend brings their own army, and neither sees the other's until both are in."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.test import Client
from django.urls import get_resolver
from django.utils import timezone

from replays import services
from replays.models import Challenge, StoredGame
from replays.services.challenges import expire_challenges
from tests.replays.stored_games import load_game
from tests.replays.test_secrecy import ID, routes

pytestmark = pytest.mark.django_db

API = "/api/v1/games/"
HOSTS, GUESTS = "Darnati Warriors 2x2", "Reanimates 3x2"


def post(path, key=None, **body):
    headers = {"Idempotency-Key": key or str(uuid4())}
    return Client().post(API + path, body, "application/json", headers=headers)


def invite(**more):
    return post("invitations/", army=HOSTS, name="Ana", pace="3-days", **more).json()


def accept(made, army=GUESTS, key=None):
    return post(f"{made['id']}/claims/", key, invitation=made["invitation"], army=army, name="Ben")


@pytest.mark.slow
@pytest.mark.one_database
def test_no_address_tells_of_the_hosts_army(owner):
    made, guest, staff = invite(visibility="public"), Client(), Client()
    staff.force_login(owner)
    addresses = [
        route.replace(ID, made["id"]).replace("<slug:invitation>", made["invitation"])
        for route in routes(get_resolver().url_patterns)
    ]
    opened = 0
    for address in [address for address in addresses if "<" not in address] + [API, "/play/"]:
        for visitor in (guest, staff):
            answer = visitor.get(address)
            opened += answer.status_code == 200
            assert not any(word in answer.text.lower() for word in ("arnati", "latari")), address
    assert opened == 8, "the invitation's page and terms, and the two lists"
    assert "Darnati" in Client().get(made["url"], follow=True).text


def test_the_second_army_starts_the_game_and_every_link_goes_on_working():
    made, key = invite(), str(uuid4())
    terms = Client().get(f"{API}{made['id']}/invitations/{made['invitation']}/").json()
    assert (terms["pace"], terms["points"], terms["brings_army"]) == ("3-days", 200, True)

    seat = accept(made, key=key).json()

    game = StoredGame.objects.get(public_id=made["id"])
    assert (game.pace, game.names) == ("3-days", ("Ana", "Ben"))
    assert [army.faction for army in load_game(game).board.setup.armies] == ["latari", "waiqar"]
    assert [made["token"], seat["token"]] == [seat.token for seat in game.both_seats]
    assert accept(made, key=key).json() == seat
    assert accept(made, "Spearmen 2x2").status_code == 409
    assert not Challenge.objects.exists()


@pytest.mark.parametrize("army", ["Reanimates 4x3\n" * 5, "Nothing of the kind 9x9", None])
def test_a_list_that_will_not_do_starts_nothing(army):
    made = invite()
    assert accept(made, army).status_code in (400, 422)
    assert not StoredGame.objects.exists()
    assert accept(made).status_code == 200


def test_the_host_may_allow_any_list():
    assert accept(invite(any_list=True), "Reanimates 4x3\n" * 5).status_code == 200


def test_only_its_host_withdraws_an_invitation():
    made = invite()
    address = f"{API}{made['id']}/"
    assert Client().delete(address, headers={"Seat-Token": made["invitation"]}).status_code == 404
    assert Client().delete(address, headers={"Seat-Token": made["token"]}).status_code == 204
    assert accept(made).status_code == 404


def test_an_invitation_lasts_thirty_days_and_loses_an_erased_name(user, client):
    client.force_login(user)
    form = {"way": "friend", "kind": "skirmish", "name_0": "Ana", "list_0": HOSTS}
    waiting = client.post("/play/new/", form).url
    assert waiting in client.get("/play/").text
    services.erase_account(user=user, names=["Ana"])
    assert Challenge.objects.get().host_name == ""
    for days, left in (29, 1), (31, 0):
        Challenge.objects.update(created_at=timezone.now() - timedelta(days=days))
        expire_challenges()
        assert Challenge.objects.count() == left
