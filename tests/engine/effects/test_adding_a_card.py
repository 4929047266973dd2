"""The page on adding a card: its example is a real card, and its vocabulary is the engine's."""

import re
import tomllib

import pytest

from runewars_core.engine.cards.overrides import apply_overrides
from runewars_core.engine.catalogue.builtin import builtin_catalogue
from runewars_core.engine.rules.abilities.clauses import VOCABULARY, Condition, Effect, effect
from tests.engine.effects.card_trial import plays
from tests.manual_pages import ROOT, examples, run_example_test

PAGE = (ROOT / "docs/maintainers/adding-a-card.md").read_text(encoding="utf-8")


def test_the_example_under_a_new_id_is_a_card_like_the_real_one():
    (table,) = examples("adding-a-card", "toml")
    assert list(tomllib.loads(table)["upgrades"]) == ["bolo-nets"]
    added = table.replace("bolo-nets", "new-nets").replace("Bolo", "New").encode()
    cards = apply_overrides(builtin_catalogue(), added, "example").upgrades
    assert cards["new-nets"].abilities == cards["bolo-nets"].abilities


def test_the_examples_test_passes(monkeypatch):
    (test,) = examples("adding-a-card", "python")
    run_example_test(test, {"plays": plays}, "bolo-nets", monkeypatch)


def test_the_page_lists_every_word_and_no_other():
    table = PAGE.partition("| kind | words |")[2].partition("\n\n")[0]
    assert set(re.findall(r"`([\w-]+)`", table)) == {*VOCABULARY[Condition], *VOCABULARY[Effect]}


@pytest.mark.parametrize("base", ["on-rolled-dice", "add-to-attack"])
def test_a_base_class_is_not_a_word(base):
    with pytest.raises(ValueError, match="not in the vocabulary"):
        effect({"do": base})
