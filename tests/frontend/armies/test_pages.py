"""The builder, the card browser and their API, without a browser."""

import re
from html import unescape
from random import Random

import msgspec
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import QueryDict
from django.template import Context, Template

from frontend.armies.links import Build, read_link
from runewars_core.engine.armies import assess, random_army, read_list
from runewars_core.engine.cards.search import KINDS, cards_of
from tests.engine.armies.army_shorthand import CARDS, army
from tests.engine.armies.test_battlescribe import ROSTER, packed

pytestmark = pytest.mark.django_db


def offered(page, verb):
    return re.findall(rf'name="do" value="({verb}:[^"]*)"(?![^>]*disabled)', page.text)


def builder(client, text, **more):
    return client.get("/armies/build/", Build(army(text)).fields | more)


def test_a_link_holds_the_whole_army():
    built = Build(random_army(Random(1), CARDS, allow_manual=True), "Åsa & <Co> ~ 1", 100)
    built = built._replace(army=msgspec.structs.replace(built.army, terrain=("forest", "spikes")))
    assert read_link(QueryDict(built.query)) == built


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("army=orcs", "damaged"),
        ("army=daqan~spearmen.2x", "damaged"),
        ("army=daqan&points=0", "damaged"),
        ("army=daqan~orcs.1x1", "“orcs”"),
        ("army=daqan" + "~spearmen.2x1" * 61, "60 units"),
        ("army=daqan&do=fit:3:trumpets", "does not fit"),
        ("army=daqan&do=add:spearmen:0:x", "does not fit"),
    ],
    ids=range(7),
)
def test_a_bad_link_says_why(client, query, cause):
    page = client.get(f"/armies/build/?{query}")
    assert page.status_code == 400
    assert cause in page.text


def test_without_scripts_an_edit_leads_to_the_new_armys_address(client):
    page = builder(client, "spearmen 2x1", do="fit:0:trumpets")
    assert page.url == "/armies/build/?army=daqan~spearmen.2x1.trumpets#unit-0"


def test_only_legal_and_affordable_choices_are_offered(client):
    # 100 less 32, 59 and 5 leaves 4.
    text = "kari-wraithstalker; spearmen 3x3 shield-wall"
    page = builder(client, text, points=100, pick="1:champion")
    assert offered(page, "fit") == ["fit:1:artifact-bearer", "fit:1:forged-in-battle"]
    assert 'value="1:equipment"' not in page.text
    assert offered(builder(client, text, points=100, pick="unit"), "add") == []

    page = builder(client, "kari-wraithstalker", points=100, pick="unit")
    cards = {action.split(":")[1] for action in offered(page, "add")}
    assert "deepwood-archers" in cards
    assert not cards & {"lord-hawthorne", "kari-wraithstalker", "leonx-riders", "reanimates"}
    assert offered(page, "copy") == []


@pytest.mark.one_database
@pytest.mark.slow
def test_following_any_offer_keeps_the_army_legal(client):
    rng = Random(3)
    for faction in ("daqan", "waiqar", "latari", "uthuk"):
        fields = {"army": faction}
        for _step in range(8):
            picks = re.findall(
                r'name="pick" value="(unit|\d+:\w+)"', client.get("/armies/build/", fields).text
            )
            page = client.get("/armies/build/", fields | {"pick": rng.choice(picks or ["unit"])})
            if actions := offered(page, "add") + offered(page, "fit"):
                moved = client.get("/armies/build/", fields | {"do": rng.choice(actions)})
                built = read_link(QueryDict(re.split("[?#]", moved.url)[1]))
                assert assess(built.army, CARDS).legal
                fields = built.fields


def test_a_pasted_list_is_shown_as_read_with_its_problems(client):
    page = client.post("/armies/", {"text": "Spearmen 2x2 [31]\n<b>Frost</b> <script Rune\nKari"})
    assert "written as 31" in page.text
    assert "“Kari” is read as Kari Wraithstalker" in page.text
    assert "<script Rune" not in page.text
    assert "army=daqan~spearmen.2x2~kari-wraithstalker.1x1" in page.text


def test_a_list_that_cannot_be_read_is_kept_in_the_form(client):
    page = client.post("/armies/", {"text": "Dear diary"})
    assert page.status_code == 400
    assert "no unit was found" in page.text
    assert "Dear diary</textarea>" in page.text


@pytest.mark.parametrize("form", ["txt", "json"])
def test_a_download_reads_back(client, form):
    built = Build(army("spearmen 3x2 kari-wraithstalker-infantry"), "Día uno", 100)
    file = client.get(f"/armies/list.{form}?{built.query}")
    reading = read_list(file.content, CARDS)
    assert (reading.army, reading.title, reading.limit) == built[:3]
    assert f"dia-uno.{form}" in file["Content-Disposition"]


@pytest.mark.one_database
@pytest.mark.slow
def test_every_card_has_a_page(client):
    for kind in KINDS:
        for card in cards_of(CARDS, kind).values():
            assert card.name in unescape(client.get(f"/armies/cards/{kind}/{card.id}/").text)
    assert client.get("/armies/cards/unit/orcs/").status_code == 404


@pytest.mark.parametrize(
    ("card", "shown"),
    [
        ("deployment/standoff", "Zones: a stand-in"),
        ("terrain/forest", "Size and shape: a stand-in"),
        ("upgrade/shield-wall", "Effect: from one source only"),
        ("unit/obscenes", "No source gives its dials"),
    ],
)
def test_a_cards_page_says_what_is_unsure(client, card, shown):
    assert shown in client.get(f"/armies/cards/{card}/").text


def test_any_page_can_show_an_army_from_its_json():
    stored = msgspec.to_builtins(army("spearmen 2x2 trumpets"))
    html = Template("{% load armies %}{% army_sheet army %}").render(Context({"army": stored}))
    assert "32 points" in html
    assert "Trumpets" in html


def test_the_api_lists_and_filters_cards(api):
    found = api.get("/api/v1/cards/", {"faction": "latari", "slot": "music", "search": "starl"})
    assert [(card["id"], card["costs"]) for card in found.json()] == [
        ("marching-starling", []),
        ("rallying-starling", [4]),
        ("tactical-starling", [2]),
    ]
    assert api.get("/api/v1/cards/", {"kind": "spell"}).status_code == 400
    card = api.get("/api/v1/cards/unit/reanimates/").json()
    assert (card["support"], card["values"]["defense"]) == ("automatic", 1)
    assert "Regenerate" in " ".join(card["description"])


def test_the_api_checks_text_and_files(api):
    report = api.post("/api/v1/armies/check/", {"text": "2x Spearmen 3x3", "points": 100}).json()
    assert (report["points"], report["legal"]) == (118, False)
    assert report["url"].endswith("army=daqan~spearmen.3x3~spearmen.3x3&points=100")

    def upload(data):
        file = SimpleUploadedFile("a.rosz", packed({"a.ros": data}))
        return api.post("/api/v1/armies/check/", {"file": file}, format="multipart")

    assert upload(ROSTER).json()["points"] == 137
    refused = upload(b" " * 3_000_000)
    assert refused.status_code == 400
    assert "2 MB" in refused.json()["error"]["message"]
    assert api.post("/api/v1/armies/check/", {}).status_code == 400
