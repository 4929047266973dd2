"""A list is shown at today's total, and is legal only if all of it was understood (OP-42)."""

import pytest

from tests.tournaments.event_day import ARMY, Day
from tournaments import eventfile


def shown(api, day):
    api.force_authenticate(day.user)
    player = api.get(f"/api/v1/events/{day.event.slug}/players/1/").json()
    return player["army_points"], player["army_legal"]


@pytest.fixture
def dearer_trumpets(monkeypatch, tmp_path):
    def override():
        (tmp_path / "dearer.toml").write_text("upgrades.trumpets.cost = 150")
        monkeypatch.setenv("RUNEWARS_OVERRIDES", str(tmp_path / "dearer.toml"))

    return override


@pytest.mark.parametrize("as_file", [False, True])
def test_a_list_with_an_unknown_unit_is_flagged(user, api, client, as_file):
    day, army = Day(user), f"{ARMY}\nFrost Wyrm 2x1"
    day.add("Ana", army=army.encode() if as_file else army)
    assert shown(api, day) == (79, False)
    client.force_login(user)
    desk = f"/events/{day.event.slug}/desk/"
    assert "the list is not legal" in client.get(desk + "players/").text
    assert "“Frost Wyrm” was not understood" in client.get(desk + "players/1/").text


def test_a_changed_cost_reaches_the_roster_and_the_public(user, api, client, dearer_trumpets):
    day = Day(user, "Ben", lists_shown=True)
    day.do.submit_list(entrant=day["Ben"], army="Spearmen 3x3\n- Trumpets")
    assert shown(api, day)[1] is True
    dearer_trumpets()
    assert shown(api, day) == (59 + 150, False)
    client.force_login(user)
    for path in ("desk/", "desk/players/"):
        assert "209 of 200" in client.get(f"/events/{day.event.slug}/{path}").text
    assert eventfile.read(eventfile.write(day.event), "day.json").players[0].army_points == 209
    day.add("Cy")
    day.start_round()
    assert "209 points" in client.get(f"/events/{day.event.slug}/lists/").text


def test_a_finished_event_keeps_the_totals_that_it_was_played_at(user, api, dearer_trumpets):
    day = Day(user, "Ana", "Ben")
    day.do.submit_list(entrant=day["Ana"], army="Spearmen 3x3\n- Trumpets")
    day.play(1)
    day.do.finish_event()
    before = shown(api, day)
    dearer_trumpets()
    assert shown(api, day) == before
