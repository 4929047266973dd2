"""Pages promise only what will happen, and write figures as their reader does."""

import re

import pytest

from runewars_core.site.refusals import Conflict
from tests.frontend.standings.parsed_page import visit
from tests.tournaments.event_day import Day, small_event

NEXT = "Your next table will appear here"
SPANISH = {"headers": {"Accept-Language": "es"}}


def page_of(client, day, name):
    client.cookies.clear()
    client.get(f"/p/{day[name].token}/")
    return visit(client, day, "me/").text


@pytest.mark.slow
def test_only_a_player_with_another_game_is_promised_a_table(client, user):
    names = ("Ana", "Ben", "Cy", "Dee")
    day = Day(user, *names, kind="swiss-cut", swiss_rounds=2, cut_size=4)

    def promised():
        return [name for name in names if NEXT in page_of(client, day, name)]

    day.play(1)
    day.do.drop(entrant=day["Dee"])
    assert promised() == ["Ana", "Ben", "Cy"]
    day.do.reinstate(entrant=day["Dee"])
    day.play(1)
    assert promised() == []
    assert "If you make the cut" in page_of(client, day, "Ana")
    day.play(1)
    tables = day.round.tables.all()
    assert promised() == sorted(table.player_on(table.result.winner).name for table in tables)
    day.play(1)
    assert promised() == []
    assert "You have won the final" in page_of(client, day, "Ana")


def test_the_last_swiss_round_promises_no_other(client, user):
    page = page_of(client, small_event(user, swiss_rounds=2), "Ana")
    assert (NEXT in page, "That was the last round" in page) == (False, True)


def test_a_bye_in_the_cut_says_nothing_of_late_arrivals(client, user):
    day = Day(user, "Ana", "Ben", "Cy", "Dee", kind="swiss-cut", swiss_rounds=1, cut_size=3)
    day.play(1)
    bye = day.start_round().tables.get(kind="bye")
    pages = [page_of(client, day, bye.a.name)]
    assert "You go through without a game" in pages[0]
    client.force_login(user)
    pages += [visit(client, day, p).text for p in ("desk/", "desk/rounds/2/edit/", "projector/")]
    assert not any(re.search(r"\blate\b|Seat them", page) for page in pages)


def test_each_correction_is_undone_once_and_never_redone(client, user):
    day = small_event(user, rounds=1)
    client.force_login(user)
    day.score("Ana", 150, 20, reason="Miscounted")
    day.score("Ana", 100, 20, reason="Miscounted again")
    for score in (150, 180):
        table = day.table("Ana")
        assert "Undo the correction" in visit(client, day, f"tables/{table.pk}/").text
        assert day.do.undo_result(table=table, version=table.version).result.score_a == score
    assert "Undo the correction" not in visit(client, day, f"tables/{table.pk}/").text
    with pytest.raises(Conflict, match="already been undone"):
        day.do.undo_result(table=table, version=table.version)
    table = day.score("Ana", 150, 20, reason="Right after all")
    assert day.do.undo_result(table=table, version=table.version).result.score_a == 180


@pytest.mark.slow
def test_spanish_pages_have_a_decimal_comma_and_machine_formats_a_point(client, user):
    day = small_event(user, listed=True)
    client.force_login(user)
    for path in ("", "embed/", "players/1/", "desk/standings/", "print/standings/", "projector/"):
        text = visit(client, day, path, **SPANISH).text
        assert "4,75" in text
        assert not re.search(r"\d\.\d", text), path
        assert "4.75" in visit(client, day, path).text
    public = "/api/v1/public/events/test-open/"
    for path in ("", "players/1/working/", "files/standings.csv", "files/results.json"):
        assert "4.75" in client.get(public + path, **SPANISH).text
