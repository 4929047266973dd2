import re
from datetime import timedelta
from uuid import uuid4

import pytest
from django.test import Client
from django.utils import timezone

from runewars_core.site.accounts import one_time_links, people, tokens
from runewars_core.site.models import AccountLink, ApiToken, SignUp, User
from runewars_core.site.refusals import Forbidden

pytestmark = pytest.mark.django_db
PASSWORD = "oathsworn-77"


def who(client):
    return client.get("/api/v1/me/").json().get("username")


def sign_in(client, username, password=PASSWORD, **extra):
    return client.post("/accounts/sign-in/", {"username": username, "password": password}, **extra)


def link_in(text):
    return re.search(r"/accounts/link/\w+/", text)[0]


def test_the_first_owner_has_no_password_and_never_takes_over_an_account(make_user):
    squatter = make_user("Owner")
    owner = people.first_owner()
    assert owner != squatter
    assert not owner.has_usable_password()
    assert people.first_owner() == owner


def test_a_link_is_spent_by_its_button_and_not_by_a_preview(client, user):
    link = one_time_links.sign_in_link(user=user)
    assert client.get(link).status_code == 200
    assert who(client) is None
    client.post(link)
    assert who(client) == "kari"
    assert Client().post(link).status_code == 404


def test_a_weak_password_does_not_spend_the_link(client, user):
    link = one_time_links.sign_in_link(user=user)
    assert "too common" in client.post(link, {"password": "password"}).text
    client.post(link, {"password": PASSWORD})
    assert sign_in(Client(), "kari").status_code == 302


def test_a_link_expires(client, user):
    link = one_time_links.sign_in_link(user=user)
    AccountLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert client.post(link).status_code == 404


def test_a_phone_may_capitalise_the_username(client, make_user):
    make_user("ardus", password=PASSWORD)
    sign_in(client, "Ardus")
    assert who(client) == "ardus"
    taken = Client().post("/accounts/sign-up/", {"username": "ARDUS", "password": PASSWORD})
    assert "That username is taken." in taken.text


def test_guessing_is_stopped_without_locking_out_the_venue(make_user):
    make_user("ardus", password=PASSWORD)
    make_user("maro", password=PASSWORD)
    statuses = [sign_in(Client(), name, "wrong").status_code for name in ["ardus", "ARDUS "] * 6]
    assert statuses == [200] * 10 + [429] * 2
    assert sign_in(Client(), "maro").status_code == 302
    assert sign_in(Client(), "ardus", REMOTE_ADDR="192.0.2.9", secure=True).status_code == 302


@pytest.mark.slow
def test_two_hundred_people_sign_in_from_one_address(client, make_user):
    make_user("ardus", password=PASSWORD)
    assert {sign_in(client, "ardus").status_code for _ in range(200)} == {302}


@pytest.mark.parametrize(
    ("onward", "lands"), [("/organize/", "/organize/"), ("//elsewhere.test/", "/"), ("word", "/")]
)
def test_signing_up_leads_on_only_within_the_site(client, onward, lands):
    form = {"username": "maro", "password": PASSWORD}
    assert client.post(f"/accounts/sign-up/?next={onward}", form).url == lands
    assert who(client) == "maro"


def test_a_server_is_by_invitation_until_its_owner_opens_it(client, owner, settings):
    settings.PRODUCTION = True
    assert Client().get("/accounts/sign-up/").status_code == 403
    client.force_login(owner)
    client.post("/accounts/policy/", {"sign_up": "open"})
    assert Client().get("/accounts/sign-up/").status_code == 200


def test_an_invitation_makes_one_account(client, owner):
    people.set_sign_up_policy(sign_up=SignUp.INVITATION)
    client.force_login(owner)
    form = {"note": "Maro", "retry_key": uuid4()}
    link, again = (link_in(client.post("/accounts/invitations/", form).text) for _ in range(2))
    assert link == again
    assert Client().post(link, {"username": "maro", "password": PASSWORD}).status_code == 302
    assert Client().post(link, {"username": "kethra", "password": PASSWORD}).status_code == 404
    assert not User.objects.get(username="maro").is_superuser


def test_an_invitation_can_be_withdrawn(client, owner):
    link = one_time_links.invitation_link(note="Maro", key=uuid4())
    client.force_login(owner)
    client.post(f"/accounts/invitations/{AccountLink.objects.get().pk}/withdraw/")
    assert Client().get(link).status_code == 404


def test_a_password_is_reset_by_mail(client, make_user, settings, mailoutbox):
    settings.EMAIL_HOST, settings.SITE_URL = "mail.test", "https://runewars.test"
    make_user("ardus", email="ardus@example.org", password="forgotten-1")
    for address in ("nobody@example.org", "Ardus@example.org"):
        assert client.post("/accounts/reset/", {"email": address}).status_code == 302
    (mail,) = mailoutbox
    assert mail.to == ["ardus@example.org"]
    assert "https://runewars.test/accounts/link/" in mail.body
    client.post(link_in(mail.body), {"password": PASSWORD})
    assert sign_in(Client(), "ardus").status_code == 302


def test_without_mail_the_owner_hands_out_a_link(client, owner, user):
    assert "This site sends no mail." in client.get("/accounts/reset/").text
    client.force_login(owner)
    link = link_in(client.post(f"/accounts/people/{user.pk}/", {"action": "link"}).text)
    Client().post(link, {"password": PASSWORD})
    assert sign_in(Client(), "kari").status_code == 302


def test_changing_a_password_needs_the_old_one_and_signs_other_devices_out(client, make_user):
    ardus, other = make_user("ardus", password=PASSWORD), Client()
    client.force_login(ardus)
    other.force_login(ardus)
    refused = client.post("/accounts/password/", {"current": "no", "password": "reanimate-88"})
    assert "not your current password" in refused.text
    client.post("/accounts/password/", {"current": PASSWORD, "password": "reanimate-88"})
    assert (who(client), who(other)) == ("ardus", None)


def test_details_are_changed_and_stay_text(client, user):
    client.force_login(user)
    page = client.post("/accounts/", {"username": "kari", "display_name": "<b>K"}, follow=True)
    assert "&lt;b&gt;K" in page.text
    assert "<b>K" not in page.text


def test_a_token_works_until_it_is_revoked_and_is_not_stored(client, user, make_user):
    client.force_login(user)
    form = {"name": "Club site", "retry_key": uuid4()}
    client.post("/accounts/tokens/", form)
    secret = re.search(r"rw_\w+", client.post("/accounts/tokens/", form).text)[0]
    script, token = Client(headers={"Authorization": f"Bearer {secret}"}), ApiToken.objects.get()
    assert secret not in token.digest + client.get("/accounts/tokens/").text

    tokens.revoke_token(user=make_user("maro"), token_id=token.pk)
    assert who(script) == "kari"
    client.post(f"/accounts/tokens/{token.pk}/revoke/")
    assert script.get("/api/v1/me/").status_code == 401


def test_suspension_ends_sessions_tokens_and_links(client, owner, user):
    secret = tokens.create_token(user=user, name="script", key=uuid4())
    script, browser = Client(headers={"Authorization": f"Bearer {secret}"}), Client()
    browser.force_login(user)
    link = one_time_links.sign_in_link(user=user)
    client.force_login(owner)
    client.post(f"/accounts/people/{user.pk}/", {"action": "suspend"})
    assert (who(script), who(browser), Client().post(link).status_code) == (None, None, 404)


def test_the_site_always_keeps_an_owner(client, owner, make_user):
    second = make_user("second", is_superuser=True)
    client.force_login(owner)
    assert client.post(f"/accounts/people/{owner.pk}/", {"action": "member"}).status_code == 409
    client.post(f"/accounts/people/{second.pk}/", {"action": "member"})
    with pytest.raises(Forbidden):
        people.change_status(by=second, user=owner, is_active=False, is_owner=False)


def test_a_live_page_whose_session_has_ended_goes_to_sign_in_as_a_whole(client):
    headers = {"HX-Request": "true", "Referer": "http://testserver/organize/"}
    answer = client.get("/accounts/", headers=headers)
    assert answer["HX-Redirect"] == "/accounts/sign-in/?next=/organize/"


def test_the_owners_pages_are_the_owners_alone(client, user):
    client.force_login(user)
    answers = [
        client.get("/accounts/people/"),
        client.post(f"/accounts/people/{user.pk}/", {"action": "owner"}),
        client.post("/accounts/policy/", {"sign_up": "open"}),
        client.post("/accounts/invitations/", {"note": "me"}),
        client.post("/accounts/invitations/1/withdraw/"),
    ]
    assert {answer.status_code for answer in answers} == {403}
