"""Posts made by the real workers, to the stand-in on loopback."""

import httpx
import pytest

from tests.fixtures.chat import SECRET
from tests.fixtures.prerequisites import wait_until

OWNER = (
    "from uuid import uuid4;"
    "from runewars_core.site.accounts.tokens import create_token;"
    "from runewars_core.site.models import User;"
    "print(create_token(user=User.objects.create(username='olga', is_superuser=True),"
    " name='test', key=uuid4()))"
)


@pytest.mark.one_database
def test_a_laptop_posts_at_the_services_rate_and_a_restored_backup_repeats_nothing(
    serve, runewars, chat, tmp_path
):
    # No sweep comes round, so each post is made by its own task.
    env = {"RUNEWARS_CHAT_HOSTS": chat.origin, "RUNEWARS_LOG": "json"}
    env["RUNEWARS_SWEEP_SECONDS"] = "600"
    site = serve(env=env)
    owner = runewars("manage", "shell", "-v0", "-c", OWNER)
    assert owner.finish() == 0
    headers = {"Authorization": f"Bearer {owner.output.strip()}"}

    def send(method, path, **body):
        answer = httpx.request(method, f"{site.url}/api/v1/{path}", json=body, headers=headers)
        return answer.raise_for_status().json()

    event = f"events/{send('POST', 'events/', name='Open')['slug']}/"
    send("PATCH", event + "chat/", address=chat.address("slack"), reminders=False)
    chat.answer_next(429, {"Retry-After": "1"})
    for text in ("One", "Two"):
        send("POST", event + "announcements/", text=text)
    wait_until(lambda: len(chat.posts) == 2)
    assert [post["text"][-3:] for post in chat.posts] == ["One", "Two"]

    chat.answer_next(429, {"Retry-After": "3600"})
    send("POST", event + "announcements/", text="Three")
    wait_until(lambda: len(chat.paths) == 4)
    assert runewars("backup", tmp_path / "site.zip").finish() == 0
    site.stop()
    assert "post_to_chat" in site.output
    assert SECRET.replace("-", "") not in site.output
    assert runewars("restore", "--replace", tmp_path / "site.zip").finish() == 0
    site.start()
    states = [message["state"] for message in send("GET", event + "chat/messages/")["results"]]
    assert states == ["skipped", "sent", "sent"]
