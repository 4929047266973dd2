import pytest
from playwright.sync_api import expect

from tests.browser.desk_actions import press, says
from tests.tournaments.event_day import Day

ROSTER = (
    "Autumn Open,,,,\n"
    "Timestamp,What is your name?,Which faction will you play?,Where do you play?,Your list\n"
    "5/2/2026,María Díaz,Señores de Daqan,Owls,TBD\n"
    "6/2/2026,Max Roth,Not sure,Wolves,Reanimates 3x2\n"
    "7/2/2026,,Uthuk,,\n"
)


@pytest.mark.slow
def test_a_forms_responses_become_a_roster_on_a_phone(live_site, phone, user, check_accessibility):
    event = Day(user).event
    live_site.sign_in(phone, user)
    phone.goto(live_site + f"/events/{event.slug}/desk/players/import/")
    file = {"name": "form.csv", "mimeType": "text/csv", "buffer": ROSTER.encode("mac_roman")}
    phone.get_by_label("Roster file").set_input_files(file)
    press(phone, "Show a preview")
    says(phone, "row 5: The player has no name")
    phone.get_by_label("Leave the row out").check()
    press(phone, "Continue")
    says(phone, "Columns not read: “Timestamp” (A), “Where do you play?” (D)")

    phone.get_by_text("Change how the file is read").click()
    phone.get_by_label("Where do you play?").select_option(label="Club")
    phone.get_by_label("Encoding").select_option(label="Mac Roman")
    check_accessibility(phone)
    press(phone, "Read it again")
    expect(phone.get_by_text("Owls · Daqan Lords")).to_be_visible()
    press(phone, "Add the ticked players")
    says(phone, "2 players added")
    assert set(event.entrants.values_list("name", "club", "faction")) == {
        ("María Díaz", "Owls", "daqan"),
        ("Max Roth", "Wolves", "waiqar"),
    }
