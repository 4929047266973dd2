"""The importer's choices and questions, on the page, in the API and on the command line."""

import json

import pytest
from click.testing import CliRunner
from django.core.files.uploadedfile import SimpleUploadedFile

from frontend.cli import cli
from tests.tournaments.event_day import Day
from tests.tournaments.files.invented_workbooks import workbook
from tournaments.models import Event

GAMES = b"Round,Player 1,Player 2,Us,Them,Beers\n1,Ida,Max,40,150,2\n1,Eva,Bye,100,30,1\n"
COLUMNS = ["Us=score_a", "E=score_b"]


def sent_back(page, **changes):
    """The preview's form, as a browser sends it."""
    shown = page.context["sheet"]["shown"]
    hidden = {"upload": page.context["signed"], "shown": shown}
    rows = {"rows": page.context["rows"]} if "rows" in page.context else {}
    return hidden | rows | json.loads(shown)["controls"] | changes


def test_the_command_line_names_what_it_does_not_read_and_takes_choices(tmp_path):
    (path := tmp_path / "day.csv").write_bytes(GAMES)

    def run(command, *options):
        return CliRunner().invoke(cli, [command, str(path), "--json", *options])

    refused = run("standings")
    assert (refused.exit_code, "--column HEADING=FIELD" in refused.stderr) == (2, True)
    columns = [f"--column={column}" for column in COLUMNS]
    asked = run("standings", *columns)
    assert (asked.exit_code, "--answer bye:bye=bye  (A bye)" in asked.stderr) == (2, True)
    ranked = run("standings", *columns, "--answer", "bye:bye=bye")
    assert [(row["player"], row["tp"]) for row in json.loads(ranked.stdout)] == [
        ("Max", 9),
        ("Eva", 8),
        ("Ida", 2),
    ]
    assert ranked.stderr == f"{path}: Columns not read: “Beers” (F).\n"
    assert json.loads(run("pair", *columns, "--answer", "bye:bye=bye").stdout)["bye"] == "Ida"
    assert "NAME=VALUE" in run("standings", "--column", "Us").stderr


def test_the_api_asks_and_previews_before_anything_is_saved(api, user):
    api.force_authenticate(user)

    def send(**fields):
        body = {"name": "Cup", "results": SimpleUploadedFile("day.csv", GAMES), "column": COLUMNS}
        return api.post("/api/v1/events/import/", body | fields, "multipart")

    (question,) = send().json()["error"]["details"]["questions"]
    answer = f"{question['key']}=bye"
    preview = send(answer=answer, preview=True).json()
    assert [row["player"] for row in preview["standings"]] == ["Max", "Eva", "Ida"]
    assert preview["reading"]["columns"][-1] == {"letter": "F", "heading": "Beers", "field": ""}
    assert not Event.objects.exists()
    made = send(answer=answer)
    assert (made.status_code, "Beers" in made.json()["reading"]["warnings"][0]) == (201, True)
    assert Event.objects.get().entrants.count() == 3


def test_an_import_goes_ahead_only_as_it_was_previewed(client, user):
    client.force_login(user)
    path = "/organize/import/"
    page = client.post(path, {"results": SimpleUploadedFile("day.csv", GAMES)})
    assert "no column called score_a" in page.text
    page = client.post(path, sent_back(page, **{"column:[D]": "score_a", "column:[E]": "score_b"}))
    assert "“Bye” has a score" in page.text
    page = client.post(path, sent_back(page, **{"answer:bye:bye": "player"}))
    page = client.post(path, sent_back(page, **{"answer:bye:bye": "bye"}))
    assert (len(page.context["standings"]), Event.objects.exists()) == (3, False)
    assert client.post(path, sent_back(page) | {"shown": "{"}).status_code == 400
    assert client.post(path, sent_back(page)).status_code == 302
    assert Event.objects.get().entrants.count() == 3


def test_another_sheet_drops_what_was_said_of_the_last_ones_columns(client, user):
    client.force_login(user)
    path = f"/events/{Day(user).event.slug}/desk/players/import/"
    book = workbook(
        {"Players": [["Name", "Den"], ["Ida", "Owls"]], "Judges": [["No", "Name"], [1, "Una"]]}
    )
    page = client.post(path, {"file": SimpleUploadedFile("r.xlsx", book)})
    page = client.post(path, sent_back(page, **{"column:[B]": "club"}))
    assert [line.details for line in page.context["lines"]] == [["Owls"]]
    page = client.post(path, sent_back(page, sheet="Judges"))
    assert [line.applicant.name for line in page.context["lines"]] == ["Una"]


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("List", "Will send it on Friday"),
        ("Tu lista", "https://example.org/mi-lista"),
        ("Army list", "pendiente"),
        ("Club", "x" * 81),
        ("Table", "99999"),
    ],
)
def test_a_detail_that_cannot_be_kept_never_keeps_its_player_out(client, user, heading, cell):
    client.force_login(user)
    event = Day(user).event
    path = f"/events/{event.slug}/desk/players/import/"
    page = client.post(path, {"names": f"Name\t{heading}\tFaction\nIda\t{cell}\tLatari Elves"})
    assert f"Row 2: “{cell[:20]}" in page.text
    client.post(path, sent_back(page, row="2"))
    ida = event.entrants.get()
    assert (ida.faction, ida.army, ida.club, ida.fixed_table) == ("latari", None, "", None)


MAC = "Round,Player 1,Score 1,Player 2,Score 2\r1,Muñoz,150,Peña,40".encode("mac-roman")
MISREAD = "Muñoz".encode("mac-roman").decode("cp1252")


def test_the_command_line_shows_a_misread_name_and_offers_other_encodings(tmp_path):
    (path := tmp_path / "day.csv").write_bytes(MAC)
    shown = CliRunner().invoke(cli, ["standings", str(path)])
    assert MISREAD in shown.stdout
    assert MISREAD in shown.stderr
    assert "--encoding utf-8 | utf-16 | cp1252 | mac-roman" in shown.stderr
    assert (
        "Muñoz" in CliRunner().invoke(cli, ["standings", str(path), "--encoding=mac-roman"]).stdout
    )


def test_the_api_shows_a_misread_name_and_offers_other_encodings(api, user):
    def preview(**fields):
        body = {"name": "Cup", "results": SimpleUploadedFile("day.csv", MAC), "preview": True}
        return api.post("/api/v1/events/import/", body | fields, "multipart").json()

    api.force_authenticate(user)
    shown = preview()
    assert shown["standings"][0]["player"] == MISREAD
    assert MISREAD in shown["reading"]["warnings"][0]
    assert "mac-roman" in shown["reading"]["encodings"]
    assert preview(encoding="mac-roman")["standings"][0]["player"] == "Muñoz"


def test_the_page_shows_a_misread_name_and_offers_other_encodings(client, user):
    client.force_login(user)
    sent = {"results": SimpleUploadedFile("day.csv", MAC), "time_zone": "UTC"}
    page = client.post("/organize/import/", sent)
    assert f"<bdi>{MISREAD}</bdi>" in page.text
    assert '<option value="mac-roman">' in page.text
    page = client.post("/organize/import/", sent_back(page, encoding="mac-roman"))
    assert "<bdi>Muñoz</bdi>" in page.text
