import re

import pytest
from django.utils import translation

from frontend.translations import areas, catalogue
from frontend.translations.areas import AREAS
from frontend.translations.catalogue import Catalogue, disagreements
from frontend.translations.extract import Message, messages_in
from runewars_core.engine import text
from runewars_core.engine.abilities.describe import describe_card
from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.errors import Unreadable


@pytest.mark.parametrize("area", AREAS)
def test_every_message_has_compiled_spanish(area):
    assert Catalogue(area).problems() == [], f"Run: python -m frontend.translations {area}"


def test_no_two_areas_translate_one_message_differently():
    assert disagreements() == {}


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", '_("Tray" " lost"); ngettext_lazy("a", "b", n); pgettext("dice", "Roll"); _(x)'),
        (
            "a.js",
            '// gettext("Not this")\ngettext(\n"Tray" + \' lost\',\n{});'
            'ngettext("a", "b", n); pgettext("dice", "Roll"); gettext(x)',
        ),
        (
            "a.html",
            '{% include "x" with y=_("Tray lost") %}{# {% translate "Not this" %} #}'
            "{% blocktranslate count n=n %}a{% plural %}b{% endblocktranslate %}"
            '{% translate "Roll" context "dice" %}',
        ),
    ],
)
def test_messages_are_found_in_each_kind_of_source(tmp_path, name, source):
    (tmp_path / name).write_text(source)
    expected = {Message("Tray lost"), Message("a", "b"), Message("Roll", context="dice")}
    assert set(messages_in(tmp_path / name)) == expected


@pytest.mark.parametrize(("name", "source"), [("a.py", '_(f"{x}")'), ("a.js", "gettext(`${x}`)")])
def test_a_message_that_could_never_be_translated_is_an_error(tmp_path, name, source):
    (tmp_path / name).write_text(source)
    with pytest.raises(Unreadable, match="cannot be translated"):
        list(messages_in(tmp_path / name))


def test_the_check_fails_on_a_missing_wrong_or_uncompiled_translation(tmp_path, monkeypatch):
    for module in (areas, catalogue):
        monkeypatch.setattr(module, "ROOT", tmp_path)
    (tmp_path / "frontend").mkdir()
    (tmp_path / "frontend/page.py").write_text('_("Table %(number)s")')
    site = Catalogue("site")
    site.write({})
    assert site.problems() == ["no Spanish for 'Table %(number)s'"]
    site.write({"Table %(number)s": ["Mesa %(numero)s"]})
    assert site.problems() == ["the Spanish for 'Table %(number)s' has other placeholders"]
    site.po_path.write_text(site.po_path.read_text().replace("numero", "number"))
    assert site.problems() == ["django.mo is stale"]
    site.write(site.read())
    assert site.problems() == []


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
