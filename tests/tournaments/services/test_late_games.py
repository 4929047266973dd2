"""A game added to a table, or amended, after the table's result is confirmed."""

from uuid import uuid4

import pytest

from replays import services as games
from replays.access import access_to
from runewars_core.engine.tabletop import mending
from runewars_core.site.refusals import Conflict, Forbidden
from tests.replays.test_amending import no_contact, recorded
from tests.tournaments.event_day import ARMY, Day
from tournaments import tasks


@pytest.fixture
def day(user):
    day = Day(user, "Cy", "Dee", pairings_public=True, lists_shown=True)
    day.add("Ana", army=ARMY)
    day.add("Ben", army="Reanimates 3x2")
    day.seat("Ana Ben", "Cy Dee")
    day.score("Ana", 120, 45)
    return day


def offer(day, game, name="Ana"):
    tokens = [game.seat(0).token]
    return day.player(name).offer_game(table=day.table(name), game=game, seat_tokens=tokens)


def test_a_game_of_the_lists_and_the_result_needs_the_opponents_word(day):
    table = day.player("Ana").offer_game(table=day.table("Ana"))
    assert table.game is None
    for name in ("Ana", "Cy"):
        with pytest.raises(Forbidden):
            day.player(name).agree_to_game(table=day.table("Ana"))
    game = day.player("Ben").agree_to_game(table=day.table("Ana")).game
    assert (game.names, game.score_0, game.score_1, game.winner) == (("Ana", "Ben"), 120, 45, 0)
    assert (game.at_table, game.finished, game.event_label) == (True, True, day.event.name)
    assert not any(table.game_request for table in day.event.tables.all())


def test_only_ones_own_finished_game_is_offered_and_only_after_the_result(day):
    game = recorded()
    with pytest.raises(Forbidden, match="whoever made"):
        day.player("Ana").offer_game(table=day.table("Ana"), game=game)
    with pytest.raises(Forbidden, match="not your table"):
        day.player("Cy").offer_game(table=day.table("Ana"))
    with pytest.raises(Conflict, match="has its result"):
        offer(day, game, "Cy")
    seen = offer(day, game).game_request.pk
    day.player("Ana").offer_game(table=day.table("Ana"))
    with pytest.raises(Conflict, match="withdrawn or changed"):
        day.player("Ben").agree_to_game(table=day.table("Ana"), request=seen)
    day.player("Ben").decline_game(table=day.table("Ana"))
    assert day.table("Ana").game_request is None


def test_an_amendment_shows_on_the_event_and_leaves_its_result_alone(
    day, client, django_capture_on_commit_callbacks
):
    game, standings = recorded(), day.standings()
    offer(day, game)
    day.do.agree_to_game(table=day.table("Ana"))
    page = f"/events/{day.event.slug}/rounds/1/"

    def shown_after(edit):
        game.refresh_from_db()
        access = access_to(game, tokens=[game.seat(0).token])
        with django_capture_on_commit_callbacks(execute=True):
            games.amend(access=access, key=uuid4(), edit=edit)
        text = client.get(page).text
        assert game.final_hash in text
        return "Filled in afterwards" in text, "Replay amended" in text

    assert "Watch the replay" in client.get(page).text
    assert shown_after(mending.SetCheckpoint(2)) == (True, False)
    assert shown_after(no_contact()) == (False, True)
    tasks.propose_what_was_missed()
    assert (day.standings(), day.table("Ana").version) == (standings, 1)
    assert not day.table("Ana").reports.exists()
    assert not day.event.history.filter(action="game-proposed").exists()
