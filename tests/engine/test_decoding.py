import pytest

from runewars_core.engine.decoding import decode_text
from runewars_core.engine.errors import Unreadable
from tournaments.files import read_roster


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("name\nÞór\nИван\nBob\n", "utf-8"),
        ("name\nИван\nÓscar\nCy\n", "utf-16-be"),
        ("round;a;b;score a;score b\r\n1;Jürgen Groß;Ana;120;30\r\n", "cp1252"),
        ("name\nZoë Müller\n", "cp1252"),
        ("name\rFrançois Lefèvre\rAna\r", "mac_roman"),
        ("Name,Club\rRaúl Ibáñez,Norte\rInés Peña,Sur\r", "mac_roman"),
        ("\x1b[1mname\x1b[0m\n\x1b[1mAna\x1b[0m\n\x1b[1mBo\x1b[0m\n ", "utf-8"),
        ("", "utf-8"),
    ],
)
def test_a_few_names_are_read_as_they_were_saved(text, encoding):
    assert decode_text(text.encode(encoding), "roster.csv") == text


@pytest.mark.parametrize("name", ["Ana", "Anna", "Inés", "Inéss"])  # odd and even lengths
def test_a_stray_nul_does_not_make_utf_8_into_utf_16(name):
    text = f"name,club\n{name},Owls\0\nBen,Hawks\n"
    assert decode_text(text.encode(), "roster.csv") == text
    rows = read_roster(text.encode(), "roster.csv")
    assert [(row.name, row.club) for row in rows] == [(name, "Owls"), ("Ben", "Hawks")]


def test_a_picture_is_not_text():
    with pytest.raises(Unreadable, match=r"list\.png: this is not a text file"):
        decode_text(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01", "list.png")
