import pytest

from frontend.site.navigation import sections


@pytest.mark.parametrize(
    ("path", "marked"),
    [
        ("/events/open/", ["Standings"]),
        ("/seasons/league/", ["Standings"]),
        ("/events/open/desk/players/", ["Organize"]),
        ("/events/open/me/", []),
        ("/odds/", ["Armies"]),
    ],
)
def test_the_masthead_marks_the_section_that_a_page_belongs_to(path, marked):
    assert [section.label for section in sections(path) if section.current] == marked
