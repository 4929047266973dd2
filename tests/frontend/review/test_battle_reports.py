"""Battle reports, through their pages, their API and their files."""

import html
import re
from io import BytesIO
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.test import Client
from markdown_it import MarkdownIt
from PIL import Image

from replays import selectors, services
from replays.access import site_access
from replays.keepers import REPORT_BYTES
from replays.models import BattleReport, ReportSection, StoredGame
from runewars_core.engine import commands as cmd
from runewars_core.engine.tabletop import mending
from runewars_core.site.accounts import quotas
from runewars_core.site.db.backup import restore_backup, write_backup
from tests.replays.reported_games import RESULT, checkpointed, noted, photographed
from tests.replays.stored_games import access_for, load_game, new_game, send

pytestmark = pytest.mark.django_db
MARKUP = (
    "<script>alert(1)</script> &amp; **bold** [a](javascript:b) ![c](d) `e` <http://f> ~~g~~ \\*",
    *("# Heading", "- item", "12. item", "===", "> quote", "```", "| a | b |", "|---|---|"),
    *("[ref]: /x", "{{ 1 }} {% x %}", "___", "+ item", "1) item"),
)


@pytest.fixture(autouse=True)
def _own_storage(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


class Visitor:
    """Holds a seat by its link, or else only watches."""

    def __init__(self, game, seat=None, user=None, language="en"):
        self.game, self.client = game, Client(headers={"Accept-Language": language})
        self.base = f"/api/v1/games/{game.public_id}/reports/"
        if seat is not None:
            self.client.get(access_for(game, seat).game.seat(seat).private_path)
        if user:
            self.client.force_login(user)

    def start(self, *, shared=False):
        report = self.client.post(self.base).json()
        return self.patch(report, shared=True).json() if shared else report

    def patch(self, report, section=None, **changes):
        url = f"{self.base}{report['id']}/" + (f"sections/{section}/" if section else "")
        return self.client.patch(url, changes, "application/json")

    def sections(self, report):
        found = self.client.get(f"{self.base}{report['id']}/").json()
        return {section["name"]: section for section in found["sections"]}

    def file(self, report, form):
        return self.client.get(f"{self.base}{report['id']}/file/?form={form}")

    def archive(self, report):
        return ZipFile(BytesIO(self.file(report, "markdown").content))

    def forms(self, report):
        """The page, the HTML file and the Markdown."""
        markdown = self.archive(report).read("report.md").decode()
        return self.client.get(report["url"]).text, self.file(report, "html").text, markdown

    def statuses(self, report):
        api = self.client.get(f"{self.base}{report['id']}/")
        answers = (self.client.get(report["url"]), api, self.file(report, "html"))
        return {answer.status_code for answer in answers}

    def photos_shown(self, report):
        page, file, markdown = self.forms(report)
        return {page.count("<figure><img"), file.count("data:image/jpeg"), markdown.count(".jpg)")}


def test_each_player_starts_their_own_from_a_draft_in_their_language():
    game = checkpointed()
    photo = photographed(game, 2)
    ana, ben = Visitor(game, 0), Visitor(game, 1, language="es")
    hers, his = ana.start(), ben.start()
    assert ana.start()["id"] == hers["id"] != his["id"]
    assert ana.sections(hers)["2"]["text"].startswith("Ana likely charges Reanimates with Spearmen")
    assert ben.sections(his)["2"]["text"].startswith("Ana probablemente carga")
    assert ben.sections(his)["2"]["photos"] == [photo.pk]
    assert Visitor(game).client.post(ana.base).status_code == 403


def test_a_draft_is_its_authors_alone_and_a_shared_one_follows_the_game(owner):
    game = checkpointed()
    ana, others = Visitor(game, 1), [Visitor(game), Visitor(game, 0), Visitor(game, user=owner)]
    report = ana.start()
    assert [visitor.statuses(report) for visitor in (ana, *others)] == [{200}, {404}, {404}, {404}]
    ana.patch(report, shared=True)
    assert [visitor.statuses(report) for visitor in others] == [{200}] * 3
    assert {visitor.patch(report, "1", text="Mine").status_code for visitor in others} == {403}
    services.update_game(access=site_access(game), changes={"visibility": "private"})
    assert [visitor.statuses(report) for visitor in others] == [{404}, {200}, {200}]


def test_a_delayed_spectator_reads_no_report_until_the_game_is_over():
    game = checkpointed(finished=False)
    services.update_game(access=site_access(game), changes={"spectator_delay": 600})
    report = Visitor(game, 0).start(shared=True)
    assert Visitor(game).statuses(report) == {404}
    send(game, 0, RESULT)
    assert Visitor(game).statuses(report) == {200}


def test_words_from_another_device_are_never_overwritten_and_a_retry_is_harmless():
    ana = Visitor(checkpointed(), 0)
    report = ana.start()
    draft = ana.sections(report)["1"]["text"]
    for _again in range(2):
        assert ana.patch(report, "1", text="On the phone", replaces=draft).status_code == 204
    late = ana.patch(report, "1", text="On the laptop", replaces=draft, diagram=False)
    assert (late.status_code, late.json()["error"]["details"]) == (409, {"current": "On the phone"})
    assert ana.patch(report, "1", text="x" * 5001).status_code == 400
    assert ana.patch(report, "1", text="Lost", photos=[10**30]).status_code == 400
    assert ana.patch(report, "9", text="No such round").status_code == 404
    kept = ana.sections(report)["1"]
    assert (kept["text"], kept["diagram"]) == ("On the phone", True)


def test_a_reader_gets_only_the_photos_that_they_may_see_and_none_that_was_removed():
    game = new_game(mode="table")
    photo, bens = photographed(game, 1), photographed(game, 2, seat=1)
    ana, reader = Visitor(game, 0), Visitor(game)
    report = ana.start(shared=True)
    assert ana.patch(report, "2", photos=[bens.pk]).status_code == 400
    assert (ana.photos_shown(report), reader.photos_shown(report)) == ({1}, {0})
    assert re.search(r'og:image" content="http[^"]+preview\.png', reader.forms(report)[0])
    send(game, 0, RESULT)
    assert reader.photos_shown(report) == {1}
    assert re.search(f'og:image" content="http[^"]+{photo.url}"', reader.forms(report)[0])
    picture = reader.archive(report).read("pictures/round-1-photo-1.jpg")
    assert Image.open(BytesIO(picture)).size == (121, 80)
    services.remove_photo(access=access_for(game, 1), photo=photo)
    assert ana.photos_shown(report) == reader.photos_shown(report) == {0}


@pytest.mark.slow
def test_a_private_note_shows_only_if_its_own_author_picked_it():
    game = checkpointed()
    arrow = [{"shape": "arrow", "points": [(100, 100), (300, 300)]}]
    picked, _left = noted(game, 0, "Picked plan", marks=arrow), noted(game, 0, "Unpicked plan")
    public, secret = noted(game, 1, "Open remark", public=True), noted(game, 1, "His secret")
    ana, reader = Visitor(game, 0), Visitor(game)
    report = ana.start(shared=True)
    assert ana.patch(report, "0", notes=[secret.pk]).status_code == 400
    ana.patch(report, "0", notes=[picked.pk, public.pk])

    def shown():
        words = "Picked plan|Unpicked plan|Open remark|His secret"
        return {tuple(re.findall(words, form)) for form in reader.forms(report)}

    assert shown() == {("Picked plan", "Open remark")}
    assert "pictures/round-0-note-1.png" in reader.archive(report).namelist()
    services.change_note(access=access_for(game, 1), note=public, changes={"public": False})
    assert shown() == {("Picked plan",)}


@pytest.mark.slow
def test_what_people_typed_stays_text_in_the_page_the_file_and_the_markdown():
    game = checkpointed()
    services.rename_seat(access=site_access(game), seat=0, name="<b>*Ana*</b>")
    ana, text = Visitor(game, 0), "\n".join(MARKUP) + "\n\n    indented"
    report = ana.start()
    ana.patch(report, title=MARKUP[0])
    ana.patch(report, "1", text=text, notes=[noted(game, 0, text).pk])
    *pages, markdown = ana.forms(report)
    for page in pages:
        assert page.count(html.escape(text)) == 2
        assert not re.search("<script>alert|<b>", page)
    assert "/static/" not in pages[1]
    rendered = MarkdownIt().enable(["table", "strikethrough"]).render(markdown)
    lines = "<br />\n".join(html.escape(line, quote=False) for line in MARKUP)
    assert rendered.count(f"<p>{lines}</p>\n<p>indented</p>") == 2
    assert f"<h1>{html.escape(MARKUP[0])}</h1>" in rendered
    assert not re.search("<b>|<em>Ana", rendered)
    pictures = re.findall('<img src="([^"]+)"', rendered)
    assert len(pictures) == 3
    assert sorted(ana.archive(report).namelist()) == sorted([*pictures, "report.md"])


def test_photos_alone_give_a_report_of_rounds_with_no_diagram_or_losses():
    game = new_game(mode="table")
    send(game, 0, RESULT)
    for round in (0, 5):
        photographed(game, round)
    ana = Visitor(game, 0)
    page = ana.forms(ana.start())[0]
    assert re.findall(r"<h2>(\w[^<]*)</h2>", page) == ["Set-up", "Round 5 of 8", "Conclusion"]
    assert not re.search("<figcaption|Trays left", page)


def test_words_and_notes_keep_their_round_when_the_game_is_amended():
    game = checkpointed()
    note = noted(game, 0, "Look", sequence=4, marks=[{"shape": "circle", "points": [(9, 9)]}])
    ana = Visitor(game, 0)
    report = ana.start()
    ana.patch(report, "2", text="My great charge", notes=[note.pk])
    assert "The score: 8 to 7" in ana.client.get(report["url"]).text
    edit = mending.SetCheckpoint(1, (cmd.SetFigures("a1", 8),))
    services.amend(access=access_for(game, 0), key=uuid4(), edit=edit)
    page = ana.client.get(report["url"]).text
    first, _heading, second = page.partition("<h2>Round 2 of 8")
    assert "The score: 6 to 8" in first
    assert re.search("My great charge.*The score: 6 to 7.*Look", second, re.DOTALL)
    pinned = selectors.writing_of(access_for(game, 0), game.reports.get()).sections[3].notes[0]
    assert load_game(game).at(pinned.sequence).board.units["a1"].figures == 8
    assert "Ana loses 2 trays of Spearmen" in ana.client.get(f"{report['url']}write/").text


def test_a_manager_hides_it_and_the_owner_finds_and_removes_it(owner):
    game = checkpointed()
    ben, host, reader = Visitor(game, 1), Visitor(game, 0), Visitor(game)
    report = ben.start(shared=True)
    ben.patch(report, "1", text="Something rude")
    host.client.post(f"{report['url']}hide/")
    assert ben.patch(report, hidden=False).status_code == 403
    assert (reader.statuses(report), ben.statuses(report)) == ({404}, {200})
    client = Visitor(game, user=owner).client
    assert report["url"] in client.get("/accounts/content/reports/?q=rude").text
    client.post(f"/accounts/content/reports/{report['id']}/", {"action": "remove"})
    assert not BattleReport.objects.exists()


@pytest.mark.slow
def test_a_removed_name_leaves_every_report_and_the_notes_that_they_show(make_user):
    user = make_user("zoraida")
    game = checkpointed(user=user)
    services.rename_seat(access=site_access(game), seat=0, name="Zoraida")
    writers = Visitor(game, user=user), Visitor(game, 1)
    reports = writers[0].start(shared=True), writers[1].start()
    writers[1].patch(reports[1], title="Zoraida again")
    writers[1].patch(reports[1], "1", notes=[noted(game, 1, "Beware of Zoraida").pk])
    assert "Zoraida" in writers[1].forms(reports[0])[0]
    services.erase_account(user=user, names=[])
    for report in reports:
        assert not any("zoraida" in form.lower() for form in writers[1].forms(report))


def test_whoever_takes_an_emptied_seat_gets_neither_its_draft_nor_its_shared_report():
    for shared in (False, True):
        game = checkpointed()
        Visitor(game, 1).start(shared=shared)
        services.reset_link(access=site_access(game), seat=1, key=uuid4())
        left = [report.author_name for report in game.reports.all()]
        assert left == ["An earlier player"] * shared


def test_it_counts_toward_the_quota_and_goes_with_its_game(settings):
    game = checkpointed()
    ana, ben, before = Visitor(game, 0), Visitor(game, 1), quotas.stored_bytes(None)
    report = ana.start()
    assert quotas.stored_bytes(None) == before + REPORT_BYTES
    settings.QUOTA_BYTES = 1
    assert ben.client.post(ben.base).status_code == 413
    assert ana.patch(report, "1", text="Still saved").status_code == 204
    services.purge_game(access=site_access(game))
    assert not StoredGame.objects.exists()
    assert not ReportSection.objects.exists()


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_report_comes_back_from_a_backup(tmp_path_factory):
    game, backup = checkpointed(visibility="public"), tmp_path_factory.mktemp("kept") / "site.zip"
    photo, note, ana = photographed(game, 1), noted(game, 0, "Too far"), Visitor(game, 0)
    report = ana.start(shared=True)
    written = ana.patch(report, "1", text="¡Qué día!", photos=[photo.pk], notes=[note.pk])
    assert written.status_code == 204
    before = Visitor(game).archive(report)
    write_backup(backup, lambda *_: None)
    services.purge_game(access=site_access(game))
    assert not BattleReport.objects.exists()

    restore_backup(backup, lambda *_: None, replace=True)

    after = Visitor(game).archive(report)
    assert all(words in after.read("report.md").decode() for words in ("Qué día", "Too far"))
    assert any(name.endswith(".jpg") for name in after.namelist())
    assert [*map(after.read, after.namelist())] == [*map(before.read, before.namelist())]
    assert ana.patch(report, title="Still mine").status_code == 200
