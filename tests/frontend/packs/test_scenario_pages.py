"""Supplying zones, objectives and measurements, and the checklist that they empty."""

import html
import re
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.cards.unknown_facts import unknown_facts
from runewars_core.engine.catalogue.model import Zone
from runewars_core.engine.errors import Mistakes
from runewars_core.engine.game import new_game
from runewars_core.engine.gamefile import write_game
from runewars_core.engine.present.drawing.scene import mat_of
from runewars_core.engine.setup import Settings
from runewars_core.engine.tabletop.reference import reference_of
from runewars_core.packs.services import change_pack, create_pack
from tests.engine.game_builders import DAQAN, WAIQAR
from tournaments.publishing.services import remove_my_name

FORD = {"name": "Ford", "defensive": 1, "dangerous": 1, "same": "on"}
ZONE = {"red-1-anchor": "left", "red-1-offset": "1,5", "red-1-width": "6", "red-1-depth": "2"}
BOUNTY = {"name": "Bounty", "value": 30, "scoring": "enemy-destroyed", "placing": "own-unit"}
TEMPLATES = {
    **{"unit": "mm", "ruler": "540", "turn_angle": "45", "wheel_angle": "90°"},
    **{f"straight_{speed}": 65 * speed for speed in (1, 2, 3, 4)},
    **{f"turn_{speed}": 62 * speed for speed in (1, 2, 3)},
    **{f"wheel_{speed}": 58 * speed for speed in (1, 2)},
}


@pytest.fixture
def pack(user, client):
    client.force_login(user)
    return create_pack(user=user, key=uuid4(), document={"name": "Our box"})


@pytest.fixture
def send(client, pack):
    def send(tail, data):
        return client.post(f"/packs/{pack.slug}/{tail}/", {**data, "retry_key": uuid4()})

    return send


def errors(response):
    assert response.status_code == 400
    return set(response.context["form"].errors)


def unknown(pack):
    return {fact.key for fact in unknown_facts(pack.newest.cards)}


def test_a_typed_deployment_is_saved_once_however_often_it_is_sent(client, pack):
    form = {**FORD, **ZONE, "version": 1, "retry_key": uuid4()}
    for _time in range(2):
        assert client.post(f"/packs/{pack.slug}/deployments/new/", form).status_code == 302
    card = pack.newest.cards.deployments["ford"]
    assert card.red == card.blue == (Zone(2, "left", 6, offset=1.5),)
    assert pack.versions.count() == 2


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"red-1-offset": "13"}, "red-1-anchor"),
        ({"red-1-width": "2"}, "red"),
        ({"red-1-depth": "6", "red-1-anchor": "centre"}, "red-1-anchor"),
        ({"red-1-depth": ""}, "red-1-depth"),
        ({"red-1-width": "wide"}, "red-1-width"),
        ({"same": ""}, "blue"),
        ({"dangerous": 4}, "dangerous"),
        ({"name": "standoff"}, "name"),
    ],
)
def test_an_unplayable_deployment_is_refused_at_its_field(send, pack, change, field):
    assert errors(send("deployments/new", FORD | ZONE | change)) == {field}
    assert pack.versions.count() == 1


def test_a_pack_from_anywhere_is_held_to_the_same(user, pack):
    change = {"objectives": {"supply-raid": {"carried": False}}}
    with pytest.raises(Mistakes, match=r"objectives\.supply-raid\.carried"):
        change_pack(pack=pack, user=user, key=uuid4(), change=change)


def test_a_name_a_text_and_a_value_make_an_objective(send, client, pack):
    hill = {"name": "Hill", "value": 15, "text": "Hold <b>it</b>.\r\nAlone.", "scoring": "by-hand"}
    shown = client.get(send("objectives/new", hill).url).text
    assert "Hold &lt;b&gt;it&lt;/b&gt;." in shown
    assert pack.newest.cards.objectives["hill"].scoring == "by-hand"
    assert errors(send("objectives/hill", hill | {"scoring": "own-survives"})) == {"placing"}


@pytest.mark.slow
def test_only_what_is_changed_or_confirmed_stops_being_a_stand_in(send, client, pack):
    before = unknown(pack)
    saved = send("objectives/bounty", BOUNTY | {"tokens": 1, "value": 40, "supplied_by": "Bea"})
    assert before - unknown(pack) == {"objectives.bounty.value"}
    shown = client.get(saved.url).text
    assert ("Value: supplied by Bea" in shown, "Rule: a stand-in" in shown) == (True, True)
    send("objectives/bounty", BOUNTY | {"tokens": 1, "value": 40, "confirmed": "rule"})
    send("unknown", {"confirm": "terrain.swamp.capacity"})
    send("unknown", {"confirm": "terrain.swamp.outline"})  # that takes measuring
    supplied = {"objectives.bounty.value", "objectives.bounty.rule", "terrain.swamp.capacity"}
    assert before - unknown(pack) == supplied
    assert pack.newest.credits["objectives"]["bounty"] == {"value": "Bea", "rule": str(pack.owner)}
    assert not pack.newest.cards.objectives["bounty"].notes


def test_a_game_names_the_pack_and_never_the_person(send, pack):
    send("objectives/bounty", BOUNTY | {"tokens": 1, "value": 40, "supplied_by": "Beatriz"})
    game = new_game(Settings("standard"), (DAQAN, WAIQAR), pack.newest.cards)
    assert b"Beatriz" not in write_game(game.entries)
    assert (
        "Value: supplied by the pack “Our box”" in reference_of(game.board).cards["bounty"].doubts
    )


def test_removing_ones_name_takes_it_off_the_facts(send, client, user, pack):
    send("unknown", {"confirm": "terrain.swamp.capacity"})
    assert f"Supplied by {user}" in client.get(f"/packs/{pack.slug}/unknown/").text
    remove_my_name(user=user, key=uuid4())
    assert not any(str(user) in version.text for version in pack.versions.all())
    assert "Supplied by the pack" in client.get(f"/packs/{pack.slug}/unknown/").text


def test_measured_templates_are_no_longer_called_stand_ins(send, pack):
    assert "Template and ruler" in mat_of(new_game(None, None, pack.newest.cards).board).caveat
    assert send("measure", TEMPLATES).status_code == 302
    assert "Template and ruler" not in mat_of(new_game(None, None, pack.newest.cards).board).caveat
    assert pack.newest.cards.measures.range_segment == 108
    assert errors(send("measure", TEMPLATES)) == {"__all__"}  # nothing new


def test_an_unlikely_value_is_saved_only_once_it_is_confirmed(send, pack):
    assert errors(send("measure", {"unit": "in", "token": "25"})) == {"token"}
    assert errors(send("measure", {"unit": "mm", "wheel_1": "58"})) == {"wheel_2"}
    assert errors(send("measure", {"unit": "mm", "tray": "-3", "anyway": "on"})) == {"tray"}
    assert pack.versions.count() == 1
    send("measure", {"unit": "in", "token": "2 1/2", "anyway": "on"})
    assert pack.newest.cards.measures.token_diameter == 63.5


def test_a_resized_outline_is_a_stand_in_until_it_is_traced(send, pack):
    send("measure", {"unit": "mm", "forest.length": "200", "forest.width": "100"})
    assert max(x for x, _y in pack.newest.cards.terrain["forest"].outline) == 100
    assert "terrain.forest.outline" in unknown(pack)
    send("measure", {"unit": "mm", "forest.corners": "0 0; 200 0; 150 100"})
    assert "terrain.forest.outline" not in unknown(pack)


@pytest.mark.slow
@pytest.mark.one_database
def test_the_checklist_is_in_order_and_each_line_leads_somewhere(client, pack):
    keys = [fact.key for fact in unknown_facts(builtin_catalogue())]
    order = [
        *("measures..straight", "terrain.spikes.outline", "deployments.standoff.zones"),
        *("units.prince-faolan.dials", "deployments.maelstrom.zones", "measures..token_diameter"),
    ]
    assert sorted(order, key=keys.index) == order
    for address in (f"/packs/{pack.slug}/unknown/", "/packs/unknown/"):
        links = re.findall(r'<span><a href="([^"#]+)', client.get(address).text)
        assert len(links) == len(keys)
        assert {client.get(html.unescape(link)).status_code for link in set(links)} == {200}


def test_only_the_packs_editors_supply_facts(client, make_user, send, pack):
    client.force_login(make_user("stranger"))
    for tail in ("measure", "measure/photo", "deployments/new", "objectives/bounty", "unknown"):
        assert send(tail, {"confirm": "terrain.swamp.capacity"}).status_code == 403


def test_confirming_a_fact_comes_back_to_the_line_above_it(send, client, pack):
    address = f"/packs/{pack.slug}/unknown/"
    form = r'name="place" value="([^"]+)"><input type="hidden" name="confirm" value="([^"]+)"'
    place, fact = re.findall(form, client.get(address).text)[3]
    assert send("unknown", {"confirm": fact, "place": place}).url == f"{address}#{place}"
    assert f'id="{place}"' in client.get(address).text


def test_the_differences_draw_zones_and_give_units(send, client, pack):
    send("deployments/new", FORD | ZONE)
    send("measure", {"unit": "mm", "ruler": "520"})
    shown = client.get(pack.get_absolute_url()).text
    assert '<rect class="red" x="156" ' in shown
    assert "104 mm a segment" in shown
    file = SimpleUploadedFile("box.toml", pack.newest.text.encode())
    told = client.post("/api/v1/packs/preview/", {"file": file}).text
    assert ("Red: 6 wide and 2 deep, 1.5 from" in told, "<svg" in told) == (True, False)


def test_packs_of_one_name_are_told_apart_by_their_makers(client, make_user, user, pack):
    create_pack(user=make_user("bea"), key=uuid4(), document={"name": "Our box"})
    offered = set(re.findall(r"Our box, version 1 · ([^<]+)<", client.get("/armies/").text))
    assert {name.lower() for name in offered} == {"bea", str(user).lower()}
