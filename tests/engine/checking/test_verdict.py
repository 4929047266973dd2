"""Nothing that a game says of itself excuses a finding, and the verdict names what qualifies it."""

import gzip
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from runewars_core.engine import cards
from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.armies import Army, ArmyUnit
from runewars_core.engine.cards import differences
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.game import Game, new_game
from runewars_core.engine.gamefile import read_game, write_game
from runewars_core.engine.rule_changes import RULES_VERSION
from runewars_core.engine.rules.phases import rounds
from runewars_core.engine.setup import Settings
from runewars_core.engine.verify import verify, verify_file
from tests.engine.game_builders import asked, battle, first_round, played_until, rechained

RELEASED = Path(__file__).parents[2] / "samples/0.1.0/game.jsonl.gz"
SPEARMEN = Army("daqan", (ArmyUnit("spearmen", 2, 2),))
REANIMATES = Army("waiqar", (ArmyUnit("reanimates", 2, 2),))


def released():
    return read_game(gzip.decompress(RELEASED.read_bytes())).game


def marked(entries, rules, start=0):
    return rechained([*entries[:start], *(replace(e, rules=rules) for e in entries[start:])])


def other_winner(entries):
    *earlier, last = entries
    *events, end = last.events
    forged = ev.GameEnded(replace(end.result, winner=int(not end.result.winner)))
    return rechained([*earlier, replace(last, events=(*events, forged))])


def rules_broken(entries):
    report = verify(entries)
    assert (report.status, report.ok) == ("failed", False)
    return {finding.rule for finding in report.findings}


def with_card(catalogue, deck, key, **changes):
    held = getattr(catalogue, deck)
    return replace(catalogue, **{deck: {**held, key: replace(held[key], **changes)}})


def standard(catalogue=None, armies=(SPEARMEN, REANIMATES)):
    return new_game(Settings("standard"), armies, catalogue)


@pytest.mark.parametrize("rules", [0, 1, 2, 99])
def test_no_version_excuses_a_swapped_winner(rules):
    assert "SCO-5" in rules_broken(marked(other_winner(battle().entries), rules, start=-1))


@pytest.mark.parametrize("rules", [1, 2])
def test_nor_does_marking_the_whole_log_as_older(rules):
    assert "SCO-5" in rules_broken(marked(other_winner(battle().entries), rules))


def test_a_released_game_with_a_swapped_winner_fails():
    assert rules_broken(other_winner(released().entries)) == {"SCO-5"}


@pytest.mark.parametrize(("rules", "start"), [(1, 0), (2, 1)])
def test_a_version_that_was_never_released_or_that_falls_fails_by_itself(rules, start):
    assert rules_broken(marked(first_round().entries, rules, start)) == {"LOG"}


@pytest.mark.parametrize("start", [0, 1])
def test_a_game_from_a_newer_release_cannot_be_checked(start):
    report = verify(marked(first_round().entries, RULES_VERSION + 1, start))
    assert (report.status, report.ok) == ("newer-rules", False)


def test_an_unknown_event_from_a_newer_release_is_not_called_damage():
    data = write_game(marked(first_round().entries, RULES_VERSION + 1))
    later = read_game(data.replace(b'"energy-cast"', b'"weather-changed"'))
    assert verify_file(later).status == "newer-rules"
    with pytest.raises(Unreadable, match="cannot be checked"):
        read_game(data.replace(b'"game-created"', b'"game-made"'))


def test_an_older_version_excuses_exactly_what_changed_since(monkeypatch):
    """Suppose that the first player used to be left unchanged from round to round."""
    change, today = SimpleNamespace(version=RULES_VERSION), rounds.NextRound.run

    def as_it_was(frame, ref):
        ref.emit(ev.RoundStarted(ref.board.round + 1, ref.board.first_player))

    monkeypatch.setattr(rounds.NextRound, "run", as_it_was)
    game = played_until(first_round(), lambda game: game.board.round == 2)
    monkeypatch.setattr(
        rounds.NextRound,
        "run",
        lambda frame, ref: (as_it_was if ref.board.before(change) else today)(frame, ref),
    )
    report = verify(marked(game.entries, RULES_VERSION - 1))
    assert (report.status, report.unjudged) == ("older-rules", (len(game.entries),))
    assert rules_broken(game.entries)
    assert len(rules_broken(marked(game.entries, RULES_VERSION - 1, start=-1))) == 2


def test_a_game_begun_under_the_released_rules_goes_on_under_todays():
    game = played_until(released().at(150), lambda game: len(game.entries) > 190)
    assert {entry.rules for entry in game.entries} == {2, RULES_VERSION}
    report = verify(game.entries)
    assert (report.ok, report.card_differences) == (True, ())


def test_other_cards_are_the_verdict_and_each_difference_is_listed():
    usual = cards.builtin_catalogue()
    kept, *dropped = usual.morale
    odd = with_card(usual, "units", "spearmen", defense=9)
    odd = replace(odd, morale={kept: usual.morale[kept]}, terrain_deck=usual.terrain_deck[:1])
    report = verify(standard(odd).entries)
    assert report.status == "other-cards"
    assert [(d.deck, d.card, d.how, d.values) for d in report.card_differences] == [
        ("units", "spearmen", "differs", {"defense": (9, 1)}),
        *(("morale", key, "missing", {}) for key in dropped),
        ("terrain_deck", "", "differs", {}),
    ]


@pytest.mark.parametrize("deck", ["terrain", "deployments", "objectives"])
def test_a_card_left_out_of_any_deck_is_listed(deck):
    usual = standard().board.catalogue
    left_out, *kept = getattr(usual, deck)
    odd = replace(usual, **{deck: {key: getattr(usual, deck)[key] for key in kept}})
    listed = verify(standard(odd).entries).card_differences
    assert [(d.deck, d.card, d.how) for d in listed] == [(deck, left_out, "missing")]


def test_the_owners_values_are_named_even_where_they_are_installed(monkeypatch):
    own = with_card(cards.builtin_catalogue(), "units", "spearmen", defense=9)
    monkeypatch.setattr(cards, "catalogue", lambda: own)
    report = verify(standard(own).entries)
    assert (report.status, report.qualifications) == ("verified", ("owner-cards", "unfinished"))


def test_a_card_since_corrected_is_excused_only_under_the_rules_that_had_it(monkeypatch):
    usual = cards.builtin_catalogue()
    earlier = with_card(usual, "units", "spearmen", defense=2)
    monkeypatch.setattr(differences, "_released", lambda rules: earlier)
    entries = standard(earlier).entries
    report = verify(marked(entries, 2))
    assert (report.status, report.qualifications) == ("verified", ("corrected-cards", "unfinished"))
    assert verify(entries).status == "other-cards"
    never = standard(with_card(usual, "units", "spearmen", defense=3)).entries
    assert verify(marked(never, 2)).status == "other-cards"

    own = with_card(usual, "units", "spearmen", wound_threshold=2)
    monkeypatch.setattr(cards, "catalogue", lambda: own)
    played = standard(with_card(earlier, "units", "spearmen", wound_threshold=2)).entries
    assert verify(marked(played, 2)).card_differences == ()


def test_an_army_over_the_limit_is_named():
    horde = replace(REANIMATES, units=REANIMATES.units * 10)
    report = verify(standard(armies=(SPEARMEN, horde)).entries)
    assert "army" in report.qualifications
    assert [problem.seat for problem in report.army_problems] == [1]
    assert "army" not in verify(standard().entries).qualifications


def listed(game):
    report = verify(game.entries)
    assert report.status == "overrides"
    return [(override.entry, override.what) for override in report.overrides]


def test_each_roll_that_a_judge_takes_back_is_listed():
    game = played_until(first_round(), "roll", bots=("tactical", "tactical"))
    before, undos = len(game.entries), []
    for seed in range(5):
        game = game.settled(Random(seed)).play(None, cmd.Undo(before))
        undos.append((len(game.entries), "reroll"))
    assert listed(game) == undos


def test_so_is_any_other_move_that_a_judge_takes_back():
    game = played_until(first_round(), "activate").play(None, cmd.Undo())
    assert listed(game) == [(len(game.entries), "undo")]


@pytest.mark.parametrize(
    ("command", "what"), [(cmd.CallTime(), "time"), (cmd.Forfeit(1), "forfeit")]
)
def test_a_game_that_a_judge_cuts_short_says_so(command, what):
    game = first_round().play(None, command)
    assert listed(game) == [(len(game.entries), what)]


def test_at_a_table_the_sites_roll_taken_back_is_listed_and_a_mistyped_one_is_not():
    game = new_game(Settings(mode="table"))
    assert listed(game.settled(Random(0)).play(0, cmd.Undo(1))) == [(3, "reroll")]
    typed = cmd.Draw(asked(game).id, asked(game).chance.sample(Random(0)), typed=True)
    report = verify(game.play(0, typed).play(0, cmd.Undo(1)).entries)
    assert (report.status, report.qualifications) == ("verified", ("table", "unfinished"))


def test_an_override_cannot_be_claimed_in_an_online_game():
    *earlier, last = other_winner(battle().entries)
    claimed = replace(last, events=(ev.Overruled("SCO-5", "result"), *last.events))
    assert rules_broken(rechained([*earlier, claimed]))
    declared = replace(claimed, seat=None, command=cmd.DeclareResult(last.events[-1].result))
    assert rules_broken(rechained([*earlier, declared])) == {"GAME-8"}


def test_an_online_game_cannot_turn_itself_into_a_table_game():
    *earlier, last = first_round().entries
    switched = replace(last, events=(*last.events, ev.ModeChanged("table")))
    game = Game.load(rechained([*earlier, switched]))
    assert rules_broken(game.play(0, cmd.Checkpoint()).entries)
