"""Amendments to the introductory battle, recorded at a table."""

from functools import cache

import pytest
from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.board import Result
from runewars_core.engine.errors import Refused, Stale
from runewars_core.engine.game import new_game
from runewars_core.engine.geometry import Pose
from runewars_core.engine.history import amendments
from runewars_core.engine.history.parts import parts_of
from runewars_core.engine.present.amendment_notices import amendment_notices
from runewars_core.engine.present.film import film_of
from runewars_core.engine.present.recording import Recording
from runewars_core.engine.setup import Settings
from runewars_core.engine.tabletop import mending, scribe
from runewars_core.engine.unit import Order
from runewars_core.engine.verify import verify
from runewars_core.engine.view import seen_entries
from tests.engine.game_builders import battle, rechained

RESULT = Result(0, (7, 3), "time")
RUNES = ("blank", "natural", "natural", "stable", "stable")


def unit(game, card):
    return next(each for each in game.board.units.values() if each.card == card)


def played(game, commands):
    for command in commands:
        game = game.play(0, command)
    return game


def activation(game, card, kind, **account):
    """The commands of a unit's slowest action of that kind."""
    mover = unit(game, card)
    actions = [action for action in game.board.card(mover).actions if action.kind == kind]
    commands = scribe.reveal_next(
        game, mover.id, Order(min(actions, key=lambda a: str(a.speed)), None)
    )
    told = scribe.Account(mover.id, **account)
    return (*commands, *scribe.finish_activation(played(game, commands), told))


@cache
def skirmish():
    """The Spearmen are put against the Reanimates and deal 3 wounds. The Cavalry march twice."""
    game = new_game(Settings(mode="table"))
    game = game.play(0, cmd.Draw("1", RUNES, typed=True))
    spearmen, reanimates = unit(game, "spearmen").id, unit(game, "reanimates").id
    game = game.play(0, cmd.Adjust((cmd.Collide(spearmen, reanimates, "front"),)))
    game = played(game, activation(game, "oathsworn-cavalry", "march"))
    game = played(game, activation(game, "spearmen", "melee", target=reanimates, wounds=3))
    game = game.play(0, cmd.Checkpoint())
    game = played(game, activation(game, "oathsworn-cavalry", "march"))
    return game.play(0, cmd.DeclareResult(RESULT))


def part(game, kind, card=""):
    wanted = unit(game, card).id if card else ""
    return next(p for p in parts_of(game.entries) if (p.kind, p.unit) == (kind, wanted))


def notices(game):
    return amendment_notices(game.entries, ("Ana", "Ben"))


def without_the_first_march():
    game = skirmish()
    return mending.amend(
        game, 0, mending.Remove(part(game, "activation", "oathsworn-cavalry").last)
    )


def test_a_later_march_starts_from_where_the_correction_leaves_the_unit():
    game, mended = skirmish(), without_the_first_march()
    once = game.at(part(game, "activation", "oathsworn-cavalry").last)
    assert unit(mended, "oathsworn-cavalry").pose == unit(once, "oathsworn-cavalry").pose
    assert unit(mended, "reanimates").figures == unit(game, "reanimates").figures
    assert (mended.board.result, notices(mended)[0].conflicts) == (RESULT, [])
    assert "amended" in verify(mended.entries).qualifications


def test_an_attack_that_no_longer_fits_keeps_its_losses_and_is_shown():
    game = skirmish()
    mended = mending.amend(game, 0, mending.Remove(part(game, "adjustment").first))
    assert not unit(mended, "spearmen").engaged
    assert unit(mended, "reanimates").figures == unit(game.at(1), "reanimates").figures - 3
    ((conflict,),) = [notice.conflicts for notice in notices(mended)]
    assert conflict.text.startswith("Spearmen, round 1")
    report = verify(mended.entries)
    assert report.findings == ()
    assert [o.entry for o in report.overrides if o.what == "conflict"] == [conflict.entry]

    undone = mending.amend(mended, 0, mending.UndoAmendment(len(game.entries) + 1))
    assert undone.board == game.board
    assert "amended" not in verify(undone.entries).qualifications
    with pytest.raises(Stale):
        mending.amend(undone, 0, mending.UndoAmendment(len(game.entries) + 1))


def test_undoing_an_amendment_keeps_what_was_recorded_since():
    game = skirmish().play(0, cmd.Undo())
    mended = mending.amend(game, 0, mending.Remove(part(game, "adjustment").first))
    mended = mended.play(0, cmd.Adjust((cmd.SetTokens(unit(game, "spearmen").id, "stun", 2),)))
    undone = mending.amend(mended, 0, mending.UndoAmendment(len(game.entries) + 1))
    assert (unit(undone, "spearmen").engaged, unit(undone, "spearmen").count("stun")) == (True, 2)
    assert verify(undone.entries).findings == ()


def test_checkpoints_made_after_the_result_fill_the_game_in_and_keep_that_result():
    game = new_game(Settings(mode="table")).play(0, cmd.DeclareResult(RESULT))
    spearmen = unit(game, "spearmen").id
    for number in [0, 1, 2, 4, 3, 5, 6, 7, 8, 8]:
        move = cmd.MoveUnit(spearmen, Pose(100 + 10 * number, 300, 90))
        game = mending.amend(game, 0, mending.SetCheckpoint(number, (move,)))
        assert game.board.result == RESULT
    story = [(p.round, p.entries[0].command.changes[0].pose.x) for p in parts_of(game.entries)]
    assert story == [(number, 100 + 10 * number) for number in range(9)]
    assert len(game.entries) < 40
    report = verify(game.entries)
    assert report.findings == ()
    assert {"amended", "filled-in"} & set(report.qualifications) == {"filled-in"}


def test_a_round_waits_for_its_checkpoint_when_every_unit_is_inserted_before_it():
    game = new_game(Settings(mode="table"))
    game = played(game, [cmd.Checkpoint()] * 9)
    edit = mending.Insert(game.entries[-1].sequence)
    for each in game.board.units.values():
        more = activation(mending.draft(game, edit), each.card, "march")
        edit = replace(edit, commands=(*edit.commands, *more))
    mended = mending.amend(game, 0, edit)
    kinds = [p.kind for p in parts_of(mended.entries) if p.round == 8]
    assert kinds == ["activation"] * len(game.board.units) + ["checkpoint"]
    assert (mended.board.result, verify(mended.entries).findings) == (game.board.result, ())


def test_a_score_that_the_mended_record_no_longer_gives_stands_until_it_is_corrected():
    game = played(new_game(Settings(mode="table")), [cmd.Checkpoint()] * 9)
    lost = cmd.SetFigures(unit(game, "spearmen").id, 0)
    mended = mending.amend(game, 0, mending.SetCheckpoint(3, (lost,)))
    assert mended.board.result == game.board.result
    assert "another result" in notices(mended)[0].conflicts[0].text
    corrected = mending.amend(mended, 0, mending.CorrectResult(RESULT))
    assert (corrected.board.result, verify(corrected.entries).findings) == (RESULT, ())


def test_a_correction_that_would_end_the_game_early_is_refused():
    game = skirmish()
    lost = tuple(cmd.SetFigures(each.id, 0) for each in game.board.in_play(1))
    with pytest.raises(Refused, match="would end in round 1"):
        mending.amend(game, 0, mending.SetCheckpoint(1, lost))


def test_the_film_tells_the_mended_story_and_a_pinned_moment_follows():
    game, mended = skirmish(), without_the_first_march()
    film = film_of(Recording(seen_entries(mended.entries, None)), since=len(game.entries))
    told = [line.text for step in film.steps for line in step.lines]
    assert (film.since, film.undone) == (0, ())
    assert not any("Undo" in text for text in told)
    assert sum("The losses are entered" in text for text in told) == 1
    attack = part(game, "activation", "spearmen").last
    now = amendments.moment_now(mended.entries)(attack)
    assert now == part(mended, "activation", "spearmen").last > len(game.entries)
    undone = mending.amend(mended, 0, mending.UndoAmendment(len(game.entries) + 1))
    assert amendments.moment_now(undone.entries)(now) == attack


def forged(game, header, commands):
    """An amendment whose every entry follows the rules, with a header that may lie."""
    back = (ev.Retracted(header.to),)
    first = replace(game.entries[header.to - 1], sequence=len(game.entries) + 1)
    game = game.extended([replace(first, seat=0, command=header, events=back)])
    for command in commands:
        answers = isinstance(command, cmd.Answer)
        game = game.play(0, replace(command, decision=game.decisions[0].id) if answers else command)
    return verify(rechained(game.entries)).findings


def test_an_amendment_that_is_not_what_it_says_fails_the_check():
    game = skirmish()
    to = part(game, "activation", "spearmen").after
    later = {entry.sequence: entry.command for entry in game.entries[to:]}

    def findings(entries, **lies):
        header = replace(cmd.Amend(to, to, 0, tuple(entries)), **lies)
        return [finding.message for finding in forged(game, header, entries.values())]

    assert findings(later) == []
    losses = next(at for at, command in later.items() if isinstance(command, cmd.EnterLosses))
    attack = [entry.sequence for entry in part(game, "activation", "spearmen").entries]
    fewer = {at: c for at, c in later.items() if at <= losses or at not in attack}
    assert "alters" in findings(fewer | {losses: cmd.EnterLosses("", 0)})[0]
    assert "drops" in findings({at: c for at, c in later.items() if at not in attack})[0]
    *kept, last = later
    unended = {at: later[at] for at in kept}
    assert "result" in findings(unended)[0]
    assert "result" in findings(unended | {0: cmd.DeclareResult(Result(1, (0, 9), "time"))})[0]
    assert "not whole" in findings(unended, origins=(*kept, last))[0]
    assert "alters" in findings({0: cmd.Adjust((cmd.SetFirstPlayer(1),))} | later)[0]


def test_an_online_game_cannot_be_amended_nor_a_file_say_that_it_was():
    game = battle()
    with pytest.raises(Refused, match="real table"):
        mending.amend(game, 0, mending.Remove(5))
    last = len(game.entries)
    assert "real table" in forged(game, cmd.Amend(last - 1, last), [])[0].message
