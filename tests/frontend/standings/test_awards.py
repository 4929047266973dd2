import io

import openpyxl
import pytest

from frontend.standings.static_site import site_files
from runewars_core.site.refusals import Conflict
from tests.frontend.standings.parsed_page import Document, visit
from tests.tournaments.event_day import small_event
from tournaments.files import read_results
from tournaments.publishing.awards import awards_of
from tournaments.publishing.selectors import public_event

FILES = "/events/test-open/files/"


@pytest.fixture
def day(user):
    """They stand Ana, Dee, Cy, Ben, Eli."""
    day = small_event(user)
    for name, faction in {"Ana": "daqan", "Dee": "daqan", "Cy": "waiqar", "Ben": "waiqar"}.items():
        day.do.update_entrant(entrant=day[name], changes={"faction": faction})
    day.do.give_award(title="=Best <b>painted", entrant=day["Eli"])
    return day


def winners():
    return [(award.faction, award.entrant.name) for award in awards_of(public_event("test-open"))]


def test_awards_come_with_the_end_and_follow_a_correction(client, day):
    assert (winners(), client.get(FILES + "awards.csv").status_code) == ([], 404)
    assert "painted" not in visit(client, day).text
    day.do.finish_event()
    assert winners() == [("daqan", "Ana"), ("waiqar", "Cy"), (None, "Eli")]
    day.score("Dee", 200, 0, round=1, reason="Backwards")
    assert winners() == [("daqan", "Dee"), ("waiqar", "Ben"), (None, "Eli")]
    day.do.withdraw_award(award=day.event.awards.get())
    assert len(winners()) == 2


def test_neither_a_disqualified_player_nor_one_who_never_played_is_best_in_a_faction(day):
    day.do.update_entrant(entrant=day["Eli"], changes={"faction": "latari"})
    day.do.disqualify(entrant=day["Eli"], reason="Loaded dice")
    late = day.add("Fay", faction="uthuk")
    with pytest.raises(Conflict):
        day.do.give_award(title="Latest", entrant=late)
    day.do.finish_event()
    assert [faction for faction, _ in winners() if faction] == ["daqan", "waiqar"]


def test_hidden_standings_hide_who_is_best_in_a_faction(day):
    day.do.finish_event()
    day.do.update_event(changes={"standings_public": False})
    assert winners() == [(None, "Eli")]


def test_they_are_on_the_final_page_and_in_exports_that_still_import(client, day):
    day.do.give_award(title="=Best <b>painted", entrant=day["Eli"])  # a second tap
    day.do.finish_event()
    saved = Document(dict(site_files(public_event("test-open")))["index.html"])
    for page in (visit(client, day), saved):
        assert page.text.count("=Best <b>painted") == 1
        assert page.text.count("Best in faction") == 2
    assert "'=Best <b>painted,Eli,,5" in client.get(FILES + "awards.csv").text
    book = openpyxl.load_workbook(io.BytesIO(client.get(FILES + "results.xlsx").content))
    assert [cell.value for cell in book["Awards"]["B"]] == ["player", "Ana", "Cy", "Eli"]
    assert book["Awards"]["A4"].data_type == "s"
    assert client.get(FILES + "results.json").json()["awards"][1]["player"] == "Cy"
    awards = client.get("/api/v1/public/events/test-open/").json()["awards"]
    assert [award["player"] for award in awards] == [1, 3, 5]
    for name in ("results.xlsx", "results.json"):
        assert len(read_results(client.get(FILES + name).content, name).games) == 6


def test_share_leads_with_the_link_the_picture_and_one_spreadsheet(client, day):
    html = client.get("/events/test-open/share/").text
    order = ('value="http://testserver/events/test-open/"', 'src="' + FILES, "results.xlsx")
    places = [html.index(part) for part in (*order, "Other files", "results.csv")]
    assert places == sorted(places)
    assert "http://testserver/events/test-open/overlay/1/" in html
