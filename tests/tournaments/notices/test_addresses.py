"""The check of hosts, as a function. Nothing here is called."""

import pytest

from runewars_core.site.refusals import Invalid
from tournaments.notices.chat.addresses import destination

HOOK = "/api/webhooks/123/abc-DEF_1"
OWN_SERVER = ["https://chat.example.org", "http://127.0.0.1:8065"]


@pytest.mark.parametrize(
    ("typed", "service", "address"),
    [
        (f"https://discord.com{HOOK}", "discord", None),
        (f" HTTPS://Discord.com{HOOK}/\n", "discord", f"https://discord.com{HOOK}"),
        (f"https://discordapp.com{HOOK}?thread_id=9", "discord", None),
        ("https://canary.discord.com/api/v10/webhooks/1/a", "discord", None),
        ("https://hooks.slack.com/services/T0/B0/x1", "slack", None),
        ("12:ab-C_d", "telegram", "https://api.telegram.org/bot12:ab-C_d/sendMessage"),
        ("https://chat.example.org/hooks/abc", "slack", None),
        (f"http://127.0.0.1:8065{HOOK}", "discord", None),
    ],
)
def test_an_address_tells_its_service(typed, service, address):
    room = "-100" if service == "telegram" else ""
    assert destination(typed, "-100", OWN_SERVER) == (service, address or typed, room)


@pytest.mark.parametrize(
    "typed",
    [
        f"http://discord.com{HOOK}",
        f"https://discord.com:8443{HOOK}",
        f"https://discord.com.example.org{HOOK}",
        f"https://notdiscord.com{HOOK}",
        f"https://discord.com@example.org{HOOK}",
        f"https://example.org#@discord.com{HOOK}",
        f"https://discord.com\\@example.org{HOOK}",
        f"https://dıscord.com{HOOK}",
        f"https://discord.com{HOOK}/../../../users",
        f"https://discord.com{HOOK}\nHost: example.org",
        f"https://discord.com{HOOK}{'a' * 500}",
        "https://discord.com/channels/1/2",
        f"https://hooks.slack.com{HOOK}",
        "https://api.telegram.org/bot1:a/deleteWebhook",
        f"http://127.0.0.1:8066{HOOK}",
        f"http://localhost:8065{HOOK}",
        f"http://chat.example.org{HOOK}",
        "file:///abc-DEF_1",
        "",
    ],
)
def test_any_other_is_refused_and_not_repeated(typed):
    with pytest.raises(Invalid) as refusal:
        destination(typed, "-100", OWN_SERVER)
    assert list(refusal.value.fields) == ["address"]
    assert "abc-DEF" not in str(refusal.value.body())


def test_another_host_needs_the_owner():
    with pytest.raises(Invalid, match="owner can allow"):
        destination("https://chat.example.org/hooks/abc", "", [])


@pytest.mark.parametrize("room", ["", "our group", "https://t.me/ours"])
def test_telegram_needs_its_chat(room):
    with pytest.raises(Invalid, match="also needs the chat"):
        destination("12:abc", room, [])
