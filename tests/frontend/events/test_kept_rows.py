"""The desk and the projector keep their rows, and must still show every change."""

import pytest
from django.template import Context, Template

from tests.tournaments.event_day import Day

pytestmark = pytest.mark.django_db


def test_a_kept_row_sees_only_what_is_compared():
    rows = Template(
        "{% load kept_rows %}{% each_row rows mark=mark %}{{ row }}{{ mark }}{{ other }}"
        "{% endeach_row %}"
    )
    assert rows.render(Context({"rows": ["<", "b"], "mark": "!", "other": "x"})) == "&lt;!b!"
    assert rows.render(Context({"rows": ["b", "<"], "mark": "?", "other": "y"})) == "b?&lt;?"


def test_each_change_at_a_table_reaches_its_rows(client, user):
    day = Day(user, "Ana", "<i>Ben</i>", "Cy", "Dee")
    day.seat("Ana <i>Ben</i>", "Cy Dee")
    client.force_login(user)

    def rows(page, language="en"):
        path = f"/events/{day.event.slug}/{page}/"
        text = client.get(path, headers={"Accept-Language": language}).content.decode()
        return text.partition("<tbody>")[2].partition("</tbody>")[0]

    def brings(change, desk, projector=None):
        expected = {"desk": desk} | ({"projector": projector} if projector else {})
        assert not any(words in rows(page) for page, words in expected.items())
        change()
        assert all(words in rows(page) for page, words in expected.items())

    assert "&lt;i&gt;Ben" in rows("desk")
    assert "&lt;i&gt;Ben" in rows("projector")
    assert ">Open<" in rows("desk")
    assert ">Open<" not in rows("desk", "es")
    brings(lambda: day.do.extend_table(table=day.table("Ana"), minutes=7), "+7 min", "+7 min")
    brings(lambda: day.report("Ana", 140, 100), "Accept 140–100")
    brings(lambda: day.report("Ana", 141, 100), "Accept 141–100")
    brings(lambda: day.report("<i>Ben</i>", 90, 141), "Reports differ")
    brings(lambda: day.score("Ana", 150, 100), "150–100", "✓")
    brings(lambda: day.score("Ana", 160, 100, reason="Misread"), "160–100")
    brings(lambda: day.do.drop(entrant=day["Ana"]), "Dropped")
    brings(lambda: day.do.erase_name(entrant=day["Ana"]), "Player 1", "Player 1")
