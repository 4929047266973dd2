import pytest

from frontend.demo import plans
from frontend.demo.create import make_demo
from frontend.demo.photographed import TITLE
from replays import store
from replays.models import StoredGame
from runewars_core.engine.verify import verify
from tournaments import selectors, services
from tournaments.models import Event

pytestmark = pytest.mark.django_db
# The demo's own plans, at a size that bots play quickly.
SMALL = (
    plans.FINISHED._replace(points=50, entrants=plans.FINISHED.entrants[:4], swiss_rounds=1),
    plans.UNDER_WAY._replace(points=50, stops_in_round=1),
)


@pytest.mark.slow
def test_the_demo_is_whole_or_absent_and_is_made_once(
    owner, client, monkeypatch, settings, tmp_path
):
    settings.MEDIA_ROOT = tmp_path

    def interrupt(**_):
        raise KeyboardInterrupt

    with monkeypatch.context() as interrupted:
        interrupted.setattr(services, "finish_event", interrupt)
        with pytest.raises(KeyboardInterrupt):
            make_demo(owner, SMALL)
    assert not Event.objects.exists()
    assert not StoredGame.objects.exclude(kind="introductory").exclude(title=TITLE).exists()

    make_demo(owner, SMALL)
    make_demo(owner, SMALL)

    finished, under_way, league = Event.objects.order_by("pk")
    assert (finished.simulated, under_way.simulated) == (True, True)
    assert finished.finished_at
    assert selectors.bracket_of(finished).champion
    assert selectors.current_round(under_way).started_at
    assert selectors.tables_out(under_way).count() == 2
    assert (league.kind, league.simulated) == ("league", True)
    assert (league.tables.count(), selectors.open_fixtures(league).count()) == (20, 11)
    assert len(selectors.needing_a_decision(league)) == 1
    assert "Pool B" in client.get(f"/events/{league.slug}/").text
    # Two games apart; two tables and a final; one result in and one game live.
    assert StoredGame.objects.count() == 2 + 3 + 2
    photographed = StoredGame.objects.get(title=TITLE)
    assert [bool(photo.straight_url) for photo in photographed.photos.all()] == [True] * 9
    assert store.load(photographed).board.round == 8
    assert StoredGame.objects.filter(finished=False).count() == 1
    for game in StoredGame.objects.all():
        battle = store.load(game)
        assert (game.simulated, game.visibility) == (True, "public")
        assert battle.board.setup.advanced
        report = verify(battle.entries)
        assert report.ok if game == photographed else report.status == "verified"
    for table in selectors.tables_of(finished):
        assert (table.result.score_a, table.result.score_b) == (
            table.game.score_0,
            table.game.score_1,
        )
    assert "Simulated" in client.get(f"/events/{finished.slug}/").text
    assert "Best painted army" in client.get(f"/events/{finished.slug}/").text
    assert "Round 1 is under way" in client.get(f"/events/{under_way.slug}/about/").text
