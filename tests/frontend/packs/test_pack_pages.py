import html
import json
import re
from html.parser import HTMLParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation

from frontend.packs.card_forms import FORMS
from replays.models import StoredGame
from runewars_core.engine.cards import builtin_catalogue, missing_facts
from runewars_core.engine.cards.search import find_cards, kind_of
from runewars_core.packs import selectors, services
from runewars_core.packs.models import Pack, PackVersion
from runewars_core.site.accounts import quotas
from runewars_core.site.models import User
from runewars_core.site.refusals import OverQuota
from tests.rule_packs import BANNER, DIALS, change, costing, make_pack

pytestmark = pytest.mark.django_db

BUILTIN = builtin_catalogue()
SHIELD_WALL = "cards/upgrade/shield-wall/"


class Inputs(HTMLParser):
    """What a browser would send of the page's first posted form."""

    def __init__(self, page):
        super().__init__()
        self.values, self.select = {}, None
        self.feed(page[page.index('<form method="post"') :].partition("</form>")[0])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "input" and (given["type"] != "checkbox" or "checked" in given):
            default = "on" if given["type"] == "checkbox" else ""
            self.values.setdefault(given["name"], []).append(given.get("value", default))
        elif tag == "select":
            self.select = given["name"]
        elif tag == "option" and ("selected" in given or self.select not in self.values):
            self.values[self.select] = [given["value"]]


@pytest.fixture
def version(user, client):
    client.force_login(user)
    return make_pack(user)


@pytest.fixture
def correct(client, version):
    def send(page, typed):
        address = version.pack.get_absolute_url() + page
        return client.post(address, Inputs(client.get(address).text).values | typed)

    return send


def changes(version):
    sections = version.pack.newest.document
    return {key: sections[key] for key in ("units", "upgrades", "terrain") if key in sections}


def test_correct_this_leads_from_a_card_to_a_new_pack_and_back(client, user):
    client.force_login(user)
    page = client.get(f"/armies/{SHIELD_WALL}").text
    link = html.unescape(re.search(r'href="([^"]+)" rel="nofollow">Correct this', page)[1])
    form = client.post(link, {"name": "Club"}, follow=True)
    saved = client.post(
        form.request["PATH_INFO"], Inputs(form.text).values | {"cost": 3}, follow=True
    )
    assert "<dt>Cost</dt><dd>3</dd>" in saved.text
    assert "Club, version 2" in saved.text
    assert "<dt>Cost</dt><dd>5</dd>" in client.get(f"/armies/{SHIELD_WALL}").text
    assert "<del>5</del>" in client.get(Pack.objects.get().get_absolute_url()).text


@pytest.mark.slow
@pytest.mark.one_database
@pytest.mark.parametrize("language", ["en", "es"])
def test_a_form_sent_back_untouched_changes_nothing(language):
    with translation.override(language):
        for card in find_cards(BUILTIN):
            shown = FORMS[kind_of(card)](card, BUILTIN, None)
            sent = {name: field.initial for name, field in shown.fields.items()}
            form = FORMS[kind_of(card)](
                card, BUILTIN, {k: v for k, v in sent.items() if v is not None}
            )
            assert form.is_valid(), (card.id, form.errors)
            assert form.change() == {form.section: {card.id: {}}}


def test_a_units_sizes_slots_and_stats_are_corrected(correct, version):
    correct(
        "cards/unit/spearmen/",
        {
            "configurations-0-cost": 16,
            "configurations-0-slots": ["training"],
            **dict.fromkeys(("configurations-3-width", "configurations-3-ranks"), ""),
            "configurations-3-cost": "",
            **{"configurations-4-width": 4, "configurations-4-ranks": 2},
            "configurations-4-cost": 50,
            "defense": "1 + Stable",
            "attacks-1-white": 1,
            "keywords-0-keyword": "steadfast fear",
            "name_es": "Piqueros",
        },
    )
    card = version.pack.newest.cards.units["spearmen"]
    assert [(c.trays, c.cost) for c in card.configurations] == [(2, 16), (4, 30), (6, 40), (8, 50)]
    assert (card.configurations[0].slots, card.defense) == (("training",), "1+stable")
    assert (card.attacks[1].kind, card.attacks[1].dice) == ("ranged", {"white": 1})
    assert (card.keywords[0].type, card.name_es) == ("fear", "Piqueros")
    assert card.abilities == BUILTIN.units["spearmen"].abilities


@pytest.mark.parametrize(
    ("card", "typed"),
    [
        ("seasoned-pathfinder", {"cost": 4}),
        ("marching-drummer", {"figure-wound_threshold": 1}),
        ("hedge-shroud", {"values-range": 2}),
        ("viscera-goblet", {"agrees": "unique"}),
        ("fearmongers-whip", {"unique_name": "on"}),
        ("warsprinter", {"agrees": "restrictions"}),
    ],
)
def test_each_kind_of_missing_value_can_be_supplied(correct, version, card, typed):
    assert missing_facts(BUILTIN.upgrades[card])
    correct(f"cards/upgrade/{card}/", typed)
    assert missing_facts(version.pack.newest.cards.upgrades[card]) == []


def test_a_mistake_is_shown_at_its_field_and_nothing_is_saved(correct, version):
    answer = correct("cards/unit/spearmen/", {"configurations-0-cost": 16, "attacks-0-red": "lots"})
    assert answer.status_code == 400
    assert list(answer.context["form"].errors) == ["attacks-0-red"]
    assert 'value="16"' in answer.text
    assert PackVersion.objects.count() == 1


def test_two_forms_open_at_once_both_count_and_a_retry_adds_nothing(client, version):
    address = version.pack.get_absolute_url() + SHIELD_WALL
    first, second = (Inputs(client.get(address).text).values for _tab in range(2))
    for sent in (first | {"cost": 1}, second | {"banned": "on"}, first | {"cost": 1}):
        client.post(address, sent)
    assert changes(version) == {"upgrades": {"shield-wall": {"cost": 1, "banned": True}}}
    assert version.pack.newest.number == 3


def test_a_value_put_back_is_no_longer_the_packs(correct, version):
    correct(SHIELD_WALL, {"cost": 1})
    correct(SHIELD_WALL, {"cost": 5})
    assert changes(version) == {}
    assert version.pack.versions.get(number=2).cards.upgrades["shield-wall"].cost == 1


def test_dials_need_both_wheels(correct, version):
    page = "cards/unit/obscenes/dials/"
    answer = correct(page, {"actions": json.dumps(DIALS["actions"])})
    assert list(answer.context["form"].errors) == ["modifiers"]
    answer = correct(page, {"actions": '[{"kind": "march"}]', "modifiers": "[null]"})
    assert list(answer.context["form"].errors) == ["modifiers"]
    correct(page, {name: json.dumps(faces) for name, faces in DIALS.items()})
    assert missing_facts(version.pack.newest.cards.units["obscenes"]) == []


def test_a_card_is_copied_as_a_new_one_and_removed(correct, client, version):
    assert (
        "name" in correct("cards/unit/spearmen/copy/", {"name": "Lanceros"}).context["form"].errors
    )
    answer = correct("cards/unit/spearmen/copy/", {"name": "Guardia del Barón"})
    assert answer.url.endswith("/cards/unit/guardia-del-baron/")
    builder = client.get(f"/armies/build/?army=daqan&pack={version.pack.slug}").text
    assert "add:guardia-del-baron:2:1" in builder
    client.post(answer.url, {"undo": ""})
    assert changes(version) == {}


def test_the_builder_and_its_links_keep_to_the_pack(client, user):
    version = make_pack(user, costing(1) | {"units": {"rune-golems": {"banned": True}}})
    query = f"army=daqan~spearmen.2x2.shield-wall&pack={version.ref}"
    change(version, costing(9))
    page = client.get(f"/armies/build/?{query}&pick=unit").text
    assert "<strong>31</strong>/200" in page
    assert "add:rune-golems" not in page
    assert "Version 2 is newer." in page
    links = re.findall(r'href="(/(?:armies/(?:cards|sheet|list)|play/new)[^"]*)"', page)
    assert links
    assert all(f"pack={version.ref}" in link for link in links)
    assert f"pack={version.ref}" in client.get(f"/armies/build/?{query}&do=copy:0").url
    assert "31 of 200" in client.get(f"/armies/sheet/?{query}").text
    pasted = client.post("/armies/", {"text": f"https://example.org/armies/build/?{query}"})
    assert "31 of 200" in pasted.text


def test_the_odds_and_a_new_game_are_under_the_pack(client, user):
    version = make_pack(user, {"units": {"reanimates": {"defense": 3}, "obscenes": DIALS}})
    odds = [client.get("/odds/", {"pack": ref}).context["result"] for ref in (version.ref, "none")]
    assert [each["terms"].defense for each in odds] == [3, 1]
    game = {"way": "alone", "kind": "skirmish", "list_0": "Obscenes 2x1", "list_1": "Spearmen 2x1"}
    assert "dials of Obscenes are unknown" in client.post("/play/new/", game).text
    assert client.post("/play/new/", game | {"pack": version.ref}).status_code == 302
    assert StoredGame.objects.get().pack == version


def test_a_site_with_no_pack_asks_about_none(client, user):
    client.force_login(user)
    for page in ("/armies/", "/armies/build/?army=daqan", "/odds/", "/play/new/", "/organize/new/"):
        assert "Rule pack" not in client.get(page).text


def test_a_file_is_previewed_and_then_imported_as_it_was(client, user, make_user):
    version = change(make_pack(user, BANNER | {"description": "One\nTwo <b>"}), costing(1))
    file = client.get(f"{version.pack.get_absolute_url()}file/").content
    client.force_login(make_user("elsewhere"))
    preview = client.post("/packs/import/", {"file": SimpleUploadedFile("a.toml", file)})
    assert "House Banner" in preview.text
    assert "Two &lt;b&gt;" in preview.text
    assert Pack.objects.count() == 1
    sent = Inputs(preview.text).values
    sent["text"] = sent["text"][0].replace("\n", "\r\n")  # as a browser sends it
    for _twice in range(2):
        client.post("/packs/import/", sent)
    assert Pack.objects.exclude(owner=user).get().newest.text == version.text


def test_a_preview_shows_a_changed_ability_and_tells_every_mistake(client, version):
    def preview(text):
        return client.post("/packs/import/", {"file": SimpleUploadedFile("a.toml", text.encode())})

    assert "<dt>Effect</dt><dd><del>" in preview("upgrades.shield-wall.abilities = []").text
    refused = preview("upgrades.trumpets.cost = -1\nunits.spearmen.figures_per_tray = 3")
    assert refused.status_code == 400
    assert "upgrades.trumpets.cost: must be at least 0." in refused.text
    assert "units.spearmen.figures_per_tray: must be 1, 2 or 4." in refused.text


def test_a_strangers_pack_works_at_its_address_and_is_listed_nowhere(client, make_user):
    version = make_pack(make_user("stranger", trusted=False), name="Buy pills")
    for page in ("/", "/packs/", "/armies/", "/armies/cards/", "/play/new/", "/api/v1/packs/"):
        assert "Buy pills" not in client.get(page).text
    assert "noindex" in client.get(version.get_absolute_url()).text
    assert client.get("/armies/", {"pack": version.ref}).status_code == 200


def test_only_the_owners_own_change_moves_the_default(client, user, owner):
    version = make_pack(user, costing(1))
    services.set_default(user=owner, version=version)
    newer = change(version, costing(2))
    assert "<dd>1</dd>" in client.get(f"/armies/{SHIELD_WALL}").text
    assert "<dd>5</dd>" in client.get(f"/armies/{SHIELD_WALL}?pack=none").text
    services.set_default(user=owner, version=newer)
    assert change(newer, costing(3), owner) == selectors.default_version()


def test_a_hidden_pack_cannot_be_seen_or_chosen(client, user, owner):
    version = make_pack(user)
    services.set_default(user=owner, version=version)
    client.force_login(owner)
    client.post(f"/accounts/content/packs/{version.pack.pk}/", {"action": "hide"})
    client.logout()
    assert client.get(version.get_absolute_url()).status_code == 404
    assert client.get(f"{version.pack.get_absolute_url()}file/").status_code == 404
    assert client.get("/armies/", {"pack": version.ref}).status_code == 400
    assert "House rules" not in client.get("/packs/").text + client.get("/armies/").text


def test_versions_count_toward_the_quota(make_user, settings):
    stranger = make_user("stranger", trusted=False)
    users = User.objects.filter(pk=stranger.pk)
    empty = quotas.stored_bytes(users)
    version = make_pack(stranger, BANNER)
    assert quotas.stored_bytes(users) > empty + len(version.text)
    settings.QUOTA_BYTES = quotas.stored_bytes(users) / quotas.ACCOUNT_SHARE
    with pytest.raises(OverQuota):
        change(version, costing(1))


def test_the_api_makes_changes_and_uses_a_pack(api, user):
    api.force_authenticate(user)

    def send(method, path, body):
        return getattr(api, method)(f"/api/v1/{path}", body, format="json")

    made = send("post", "packs/", {"name": "Club", "changes": costing(1)}).json()
    path = f"packs/{made['slug']}/"
    wrong = send("patch", path, {"changes": BANNER | {"units": {"spearmen": {"defense": "x"}}}})
    assert (wrong.status_code, list(wrong.json()["error"]["fields"])) == (
        400,
        ["units.spearmen.defense"],
    )
    assert send("patch", path, {"changes": costing(None)}).json()["changes"] == {}
    assert api.get(f"/api/v1/{path}?version=1").json()["changes"] == costing(1)

    under = {"pack": made["ref"]}
    army = send("post", "armies/check/", under | {"text": "Spearmen 2x2, Shield Wall"}).json()
    assert army["points"] == 31
    assert api.get(f"/api/v1/{SHIELD_WALL}", under).json()["costs"] == [1]
    assert send("post", "games/", under).json()["game"]["pack"] == made["ref"]
    event = send("post", "events/", under | {"name": "Open"}).json()
    assert api.get(f"/api/v1/events/{event['slug']}/").json()["pack"] == made["ref"]
    assert send("patch", f"events/{event['slug']}/", {"pack": None}).json()["pack"] is None
    assert (
        "pack" in send("post", "events/", {"name": "A", "pack": "nope"}).json()["error"]["fields"]
    )
    (difference,) = send("post", "packs/preview/", {"name": "A", "changes": costing(2)}).json()
    assert difference["rows"] == [{"what": "Cost", "before": "5", "after": "2"}]
