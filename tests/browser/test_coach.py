"""The coach on a phone: from asking for a review to trying a round again."""

from types import SimpleNamespace

from playwright.sync_api import expect

from replays import coaching, workers
from replays.models import Job
from replays.services import jobs
from runewars_core.engine.coach.mistakes import Effort
from runewars_core.site import live
from tests.browser.play.page_player import STILL, game_at
from tests.engine.coach.coached_games import blundered
from tests.frontend.review.finished_games import stored_game
from tests.replays.stored_games import load_game


def test_from_asking_the_coach_to_trying_a_round_again(
    new_page, live_site, user, check_accessibility, monkeypatch
):
    page, game = new_page("phone", **STILL), stored_game(user, blundered())
    monkeypatch.setattr(coaching, "EFFORT", Effort(picking=4, measuring=8, luck=2))
    page.goto(live_site + game.get_absolute_url())
    chart = page.get_by_role("img", name="Chance to win, estimated from bots' games")
    for first_seen in (page.locator(".board-frame"), chart, page.locator("[data-part=now]")):
        expect(first_seen).to_be_in_viewport(ratio=1)
    chart.tap(position={"x": chart.bounding_box()["width"] - 2, "y": 15})
    expect(page.locator(".chance-leader")).to_have_text("Ben100%")

    # The job is held in its queue, so that the test decides how far it has got.

    monkeypatch.setitem(jobs._TASKS, "coach", SimpleNamespace(delay=lambda job_id: None))
    page.get_by_role("button", name="Coach", exact=True).tap()
    page.get_by_role("button", name="Ask the coach").tap()
    expect(page.get_by_text("Waiting for a worker")).to_be_visible()
    job = Job.objects.filter(kind="coach")
    job.update(status="running", progress=40)
    live.publish(game.jobs_channel)
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "40")
    job.update(status="queued")
    workers.coach_game(job.get().pk)

    expect(page.get_by_role("heading", name="Luck and play")).to_be_attached()
    check_accessibility(page)
    page.get_by_role("button", name="Round 1 · Oathsworn Cavalry −").tap()
    dialled, better = (page.locator(f'[data-id="coach:{one}"]') for one in ("played", "both"))
    expect(dialled).to_be_in_viewport()
    expect(better).not_to_be_in_viewport()
    expect(page.locator(".mistake")).not_to_contain_text("melee")

    page.get_by_role("button", name="Try this round again").tap()
    page.wait_for_url("**/play/**")
    board = load_game(game_at(page)).board
    assert (board.round, board.phase, 0 in board.ordered) == (1, "command", False)
    expect(page.locator(".unit-chip[aria-pressed=true]")).to_contain_text("Oathsworn Cavalry")
    expect(page.locator("#undo")).to_be_disabled()

    page.go_back()
    page.get_by_role("button", name="Show the answer").tap()
    expect(page.get_by_text("This passed up an attack on Reanimates.")).to_be_in_viewport()
    expect(better).to_be_in_viewport()
    check_accessibility(page)
    page.locator(".mistake").get_by_role("button", name="Close").tap()
    expect(dialled).not_to_be_in_viewport()
    expect(page.get_by_role("link", name="Being played")).to_be_attached()
