import pytest
from playwright.sync_api import expect

from tournaments.models import Event

# A title, semicolons, dates that could be either way round, an initial, a draw and a casual game.
SHEET = """Club de la Torre;;;;;;;

Fecha;Torneo;Jugador 1;Facción 1;Puntos 1;Jugador 2;Facción 2;Puntos 2;Notas
06/04/2024;Keep Open;Iris Vega;Señores de Daqan;200;Omar Gil;Waiqar;40;
06/04/2024;Keep Open;Lena Roth;Elfos Latari;80;Teo Muñoz;Uthuk;80;tiempo
06/04/2024;Keep Open;iris vega;daqan;150;Lena Roth;Latari;70;
06/04/2024;Keep Open;Teo Muñoz;Uthuk Y'llan;130;Omar Gil;Waiqar;90;
05/06/2024;;Omar Gil;Waiqar;120;Iris Vega;Daqan;75;
01/02/2025;Frost Cup;Iris V.;Daqan;190;Teo Muñoz;Uthuk;20;
01/02/2025;Frost Cup;Omar Gil;Waiqar;100;Lena Roth;Latari;60;
"""


@pytest.mark.parametrize("screen", ["phone", "laptop"])
def test_a_messy_history_becomes_a_season_and_faction_charts(
    live_site, new_page, user, check_accessibility, screen
):
    page = new_page(screen)
    live_site.sign_in(page, user)
    page.goto(f"{live_site}/organize/import/")
    file = {"name": "club.csv", "mimeType": "text/csv", "buffer": SHEET.encode("cp1252")}
    page.get_by_label("Results file").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("6 April").check()
    page.get_by_label("Yes, Iris Vega").check()
    page.get_by_label("5", exact=True).check()
    page.get_by_role("button", name="Continue").click()
    expect(page.locator("#history-summary")).to_have_text("2 new events · 7 new games (1 casual)")
    check_accessibility(page)
    page.get_by_role("button", name="Import the history").click()
    expect(page.get_by_role("button", name="List them all")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Results file")).to_be_visible()
    page.go_forward()

    page.get_by_role("button", name="List them all").click()
    expect(page.get_by_text("They are all listed.")).to_be_visible()
    check_accessibility(page)
    listed = Event.objects.filter(listed=True)
    assert [str(event.date) for event in listed] == ["2025-02-01", "2024-04-06"]
    page.get_by_role("button", name="Make a season of them").click()
    # Two first places, at 10 points and 1 for taking part.
    leader = page.locator("tbody tr").first
    expect(leader).to_contain_text("Iris Vega")
    expect(leader).to_contain_text("22")

    page.go_back()
    page.get_by_role("link", name="See the faction charts").click()
    expect(page.get_by_text("Events: 2. Games: 6.")).to_be_visible()
    rates = page.locator("section", has=page.get_by_role("heading", name="Win rates"))
    expect(rates).to_contain_text("Daqan")
    expect(rates).to_contain_text("100%")
