from uuid import uuid4

import pytest
from django.test import Client


def new_game(address, key):
    body = {"seats": [{"holder": "me"}, {"holder": "me"}]}
    answer = Client(REMOTE_ADDR=address).post(
        "/api/v1/games/", body, "application/json", headers={"Idempotency-Key": key}
    )
    return answer.json()["game"]["id"]


@pytest.mark.django_db
def test_a_stranger_with_the_same_short_key_is_not_given_my_game():
    mine = new_game("192.0.2.1", "1")
    assert new_game("192.0.2.1", "1") == mine
    assert new_game("192.0.2.2", "1") != mine


@pytest.mark.django_db
def test_a_random_key_is_a_retry_from_any_address():
    key = str(uuid4())
    assert new_game("192.0.2.1", key) == new_game("192.0.2.2", key)
