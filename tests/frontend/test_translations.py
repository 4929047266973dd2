import ast
import json
import re

import pytest
from babel.messages import Catalog
from django.utils import translation

from frontend import translations
from runewars_core.engine import text
from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.effects.describe import describe_card
from runewars_core.languages import LANGUAGE_CODES, LOCALE_DIR


@pytest.mark.parametrize("language", LANGUAGE_CODES[1:])
def test_every_message_is_translated_and_compiled(language):
    folder = LOCALE_DIR / language
    catalogue = translations.read_catalogue(folder)
    files = translations.files_of(catalogue, translations.source_messages())
    assert list(translations.problems(catalogue)) == []
    stale = [name for name, content in files.items() if (folder / name).read_bytes() != content]
    assert stale == [], "Run: python -m frontend.translations"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", '_("Tray" " lost"); ngettext_lazy("a", "b", n); pgettext("dice", "Roll"); _(x)'),
        (
            "a.js",
            '// gettext("Not this")\ngettext(\n"Tray" + \' lost\',\n{});'
            '`${ngettext("a", "b", n)}`; pgettext("dice", "Roll"); gettext(x)',
        ),
        (
            "templates/a.html",
            '{% include "x" with y=_("Tray lost") %}{# {% translate "Not this" %} #}\n'
            "    {% blocktranslate count n=n %}a{% plural %}b{% endblocktranslate %}\n"
            '  {% translate "Roll" context "dice" %}',
        ),
    ],
)
def test_messages_are_found_in_each_kind_of_source(tmp_path, name, source):
    (tmp_path / "frontend/templates").mkdir(parents=True)
    in_data = {(m.id, m.context) for m in translations.source_messages(tmp_path)}
    (tmp_path / "frontend" / name).write_text(source)
    found = {(m.id, m.context) for m in translations.source_messages(tmp_path)}
    assert found - in_data == {("Tray lost", None), (("a", "b"), None), ("Roll", "dice")}


def test_no_message_is_inside_an_f_string_where_babel_cannot_see_it():
    hidden = [
        f"{path}:{node.lineno}"
        for package in translations.PACKAGES
        for path in (translations.ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.FormattedValue)
        and re.search(r"(\b_|gettext)\(['\"]", ast.unparse(node))
    ]
    assert hidden == []


def test_a_new_language_is_checked_and_gets_its_own_plurals(tmp_path):
    source = Catalog()
    source.add("Table %(number)s")
    polish = translations.read_catalogue(tmp_path / "pl")
    forms = json.loads(translations.files_of(polish, source)["browser.json"])[""]
    assert [forms[count] for count in (1, 2, 5, 12, 22)] == ["0", "1", "2", "2", "1"]
    assert list(translations.problems(polish)) == ["not translated: 'Table %(number)s'"]
    polish["Table %(number)s"].string = "Stół %(numer)s"
    assert list(translations.problems(polish)) == ["other placeholders: 'Table %(number)s'"]
    polish["Table %(number)s"].string = "Stół %(number)s"
    assert list(translations.problems(polish)) == []


def test_the_engine_speaks_the_language_of_the_request():
    with translation.override("es"):
        assert text._("Go back") == "Volver"


@pytest.mark.django_db
def test_the_language_switch_returns_to_the_page_and_is_remembered(client):
    assert client.get("/language/es/", headers={"Referer": "http://elsewhere.test/"}).url == "/"
    back = "http://testserver/accounts/sign-in/"
    assert (
        "Iniciar sesión" in client.get("/language/es/", headers={"Referer": back}, follow=True).text
    )
    assert client.get("/language/xx/").status_code == 404


def test_spanish_card_text_is_joined_by_spanish_rules():
    """Sentences are put together from parts, so a part must suit whatever may follow it."""
    cards = builtin_catalogue()
    with translation.override("es"):
        played = (*cards.units.values(), *cards.upgrades.values(), *cards.conditions.values())
        text = " ".join(sentence for card in played for sentence in describe_card(card))
    assert "esta unidad" in text
    assert not re.findall(r" (?:y h?i|o h?o|de el |a el )\w*", text)
