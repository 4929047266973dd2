import pytest

from frontend.standings.static_site import site_files
from runewars_core.site.refusals import Forbidden, Invalid, TooLarge
from tests.frontend.standings.parsed_page import visit
from tests.tournaments.event_day import small_event
from tournaments import eventfile
from tournaments.models import Announcement
from tournaments.publishing.selectors import public_event

PAGES = ("", "about/", "rounds/1/", "projector/", "me/")


@pytest.fixture
def day(user, client):
    day = small_event(user, time_zone="Asia/Tokyo")
    client.get(f"/p/{day['Ana'].token}/")
    return day


@pytest.mark.slow
def test_it_is_posted_edited_and_withdrawn_on_every_page(client, day):
    def everywhere():
        saved = dict(site_files(public_event("test-open")))["index.html"].decode()
        answer = client.get("/api/v1/public/events/test-open/").text
        return [*(visit(client, day, path).text for path in PAGES), saved, answer]

    news = day.do.post_announcement(text="Lunch at one")
    when = news.created_at.astimezone(day.event.zone).strftime("%H:%M JST")
    assert all("Lunch at one" in text and when in text for text in everywhere()[:-1])
    day.do.edit_announcement(announcement=news, text="Lunch at two")
    assert all("at two" in text and "edited" in text for text in everywhere())
    day.do.withdraw_announcement(announcement=news)
    assert not any("Lunch" in text for text in everywhere())
    assert b"Lunch" not in eventfile.write(day.event)


def test_its_text_stays_text(client, day):
    text = '<img src=x onerror=alert(1)> https://example.org/"onclick="x'
    day.do.post_announcement(text=text)
    for path in PAGES:
        page = visit(client, day, path)
        assert "<img src=x onerror=alert(1)>" in page.text
        assert not any({"onerror", "onclick"} & {*attributes} for _, attributes in page.tags)


def test_the_days_news_does_not_stand_over_the_final_standings(client, day):
    day.do.post_announcement(text="Lunch at one")
    day.do.finish_event()
    assert ["Lunch" in visit(client, day, p).text for p in ("", "projector/", "about/")] == [
        False,
        False,
        True,
    ]
    day.do.post_announcement(text="Thank you all")
    assert all("Thank you all" in visit(client, day, path).text for path in PAGES)


def test_what_is_refused(day, make_user):
    for who in (day.player("Ana"), day.staff(make_user("judge"), "judge")):
        with pytest.raises(Forbidden):
            who.post_announcement(text="Free beer")
    for text in (" \n", "x" * 501):
        with pytest.raises(Invalid):
            day.do.post_announcement(text=text)
    Announcement.objects.bulk_create(Announcement(event=day.event, text="x") for _ in range(200))
    with pytest.raises(TooLarge):
        day.do.post_announcement(text="One more")
