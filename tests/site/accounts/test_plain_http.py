"""From another machine over plain HTTP there is no sign-up and no password."""

import re
from uuid import uuid4

import pytest
from django.test import Client

from runewars_core.site.accounts import one_time_links
from runewars_core.site.accounts.people import set_sign_up_policy
from runewars_core.site.models import SignUp, User
from tests.tournaments.event_day import Day

PASSWORD = "a long phrase"


def phone():
    return Client(REMOTE_ADDR="192.168.1.50")


def signed_in(client):
    return User.objects.filter(pk=client.session.get("_auth_user_id")).first()


@pytest.mark.parametrize(
    ("origin", "proxies", "allowed"),
    [
        ({"REMOTE_ADDR": "127.0.0.1"}, 0, True),
        ({"REMOTE_ADDR": "::1"}, 0, True),
        ({"REMOTE_ADDR": "192.168.1.50", "secure": True}, 0, True),
        ({"REMOTE_ADDR": "192.168.1.50"}, 0, False),
        ({"REMOTE_ADDR": "192.168.1.50", "HTTP_HOST": "localhost"}, 0, False),
        ({"REMOTE_ADDR": "192.168.1.50", "HTTP_X_FORWARDED_FOR": "127.0.0.1"}, 0, False),
        ({"REMOTE_ADDR": "192.168.1.50", "HTTP_X_FORWARDED_PROTO": "https"}, 0, False),
        ({"HTTP_X_FORWARDED_FOR": "192.168.1.50"}, 0, False),
        ({"HTTP_X_FORWARDED_FOR": "127.0.0.1, 192.168.1.50"}, 1, False),
    ],
)
def test_who_may_send_a_password(make_user, settings, origin, proxies, allowed):
    settings.PROXY_COUNT = proxies
    make_user("kari", password=PASSWORD)
    for path, username in (("/accounts/sign-in/", "kari"), ("/accounts/sign-up/", "jo")):
        client = Client()
        assert ('type="password"' in client.get(path, **origin).text) is allowed
        answer = client.post(path, {"username": username, "password": PASSWORD}, **origin)
        assert answer.status_code == (302 if allowed else 403)
        assert bool(signed_in(client)) is allowed
    assert User.objects.filter(username="jo").exists() is allowed


def test_no_other_door_takes_a_password_or_shows_a_token(user):
    client = phone()
    link = one_time_links.sign_in_link(user=user)
    assert 'type="password"' not in client.get(link).text
    client.post(link, {"password": PASSWORD})
    assert signed_in(client) == user
    for path in ("password", "reset", "tokens"):
        given = {"password": PASSWORD, "name": "script", "email": "kari@example.org"}
        assert client.post(f"/accounts/{path}/", given).status_code == 403
    assert not signed_in(client).has_usable_password()
    assert not user.api_tokens.exists()

    invited, link = phone(), one_time_links.invitation_link(note="Maro", key=uuid4())
    assert 'type="password"' not in invited.get(link).text
    invited.post(link, {"username": "maro", "password": PASSWORD})
    assert not signed_in(invited).has_usable_password()


def test_a_staff_code_lets_one_judge_in_by_name_alone(user):
    day, judge, other = Day(user), phone(), phone()
    code = f"/staff/{day.do.invite_staff(role='judge').token}/"
    assert 'type="password"' not in other.get(code).text
    assert judge.post(code, {"name": " "}).status_code == 200
    assert "No calls are waiting" in judge.post(code, {"name": "Kari"}, follow=True).text
    account = day.event.staff.get(role="judge").user
    assert account == signed_in(judge) != user
    assert (str(account), account.trusted, account.has_usable_password()) == ("Kari", False, False)
    assert other.post(code, {"name": "Late"}).status_code == 404
    assert User.objects.count() == 2


def test_looking_at_a_staff_code_opens_no_sign_up(user, client):
    set_sign_up_policy(sign_up=SignUp.INVITATION)
    client.get(f"/staff/{Day(user).do.invite_staff(role='judge').token}/")
    answer = client.post("/accounts/sign-up/", {"username": "jo", "password": PASSWORD})
    assert answer.status_code == 403


def test_the_organizers_own_phone_comes_in_by_a_code_that_changes_no_password(user, client):
    client.force_login(user)

    def code():
        return re.search(r"/accounts/link/\w+/", client.post("/accounts/devices/").text)[0]

    earlier, link, mine = code(), code(), phone()
    assert mine.post(earlier).status_code == 404
    mine.post(link, {"password": PASSWORD}, secure=True)
    assert signed_in(mine) == user
    assert not signed_in(mine).has_usable_password()
    assert phone().post(link).status_code == 404
