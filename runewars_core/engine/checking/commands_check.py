"""Deciding every command of a log again, from the recorded board.

A finding does not cascade. After one, the next entry may follow either from what the log recorded
or from what the rules gave, as it would in a game that was played on or in a file that was edited.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import Any, NamedTuple

import msgspec

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.checking.findings import INTEGRITY, Finding, mismatch
from runewars_core.engine.decide import Outcome, State, begin, decide, read_stack, write_stack
from runewars_core.engine.errors import Refused
from runewars_core.engine.game import decide_amendment, decide_undo
from runewars_core.engine.history import log
from runewars_core.engine.history.log import Entry
from runewars_core.engine.rule_changes import FIRST_RULES_VERSION, RULES_VERSION
from runewars_core.engine.rules.setup.game_creation import game_created
from runewars_core.engine.text import _, untranslated

SLACK = 0.02  # millimetres or degrees; platforms round their sines differently
# Card values and work in progress come from the file, so deciding with them may fail in any way.
_BROKEN = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    RecursionError,
    TypeError,
    ValueError,
)


class Redecided(NamedTuple):
    findings: list[Finding]
    older: list[int]  # entries that are right by their own version of the rules, not by today's
    boards: list[Board]  # as recorded, after each entry


def decide_again(entries: Sequence[Entry]) -> Redecided:
    findings, older = [], []
    history: list[Board] = []
    by_the_rules: State | None = None  # while it differs from the record
    version = 0
    for index, entry in enumerate(entries):
        version = max(version, entry.rules)  # one that falls excuses nothing
        before = history[-1] if history else log.opening(entries)
        finding, outcome = _judge(entries, index, before)
        if finding and FIRST_RULES_VERSION <= version < RULES_VERSION:
            then = msgspec.structs.replace(before, rules=version)
            if _judge(entries, index, then)[0] is None:
                finding = outcome = None
                older.append(entry.sequence)
        mended = None
        if finding and by_the_rules:
            second, mended = _judge(entries, index, by_the_rules.board, by_the_rules)
            finding = second and finding
        if finding:
            findings.append(finding)

        to = log.retraction(entry)
        if to is not None:
            history.append(history[to - 1])
        elif outcome and outcome.events == entry.events and index:
            history.append(outcome.board)
        else:
            history.append(log.folded(before, entry))
        by_the_rules = _alternative(
            by_the_rules, mended or outcome if finding else mended, entry, history[-1]
        )
    return Redecided(findings, older, history)


def _alternative(
    earlier: State | None, outcome: Outcome | None, entry: Entry, recorded: Board
) -> State | None:
    """The state that the rules gave, carried along for as long as it is not the recorded one."""
    if log.retraction(entry) is not None:
        return None
    if outcome is not None:
        return State(outcome.board, outcome.stack, entry.sequence)
    if earlier is None:
        return None
    try:
        board = log.folded(earlier.board, entry)
        return None if board == recorded else State(board, read_stack(entry.stack), entry.sequence)
    except _BROKEN:
        return None


def _judge(
    entries: Sequence[Entry], index: int, board: Board, state: State | None = None
) -> tuple[Finding | None, Outcome | None]:
    entry = entries[index]
    try:
        outcome = _decided(entries, index, board, state)
    except Refused as refusal:
        return Finding(entry.sequence, refusal.rule, refusal.message), None
    except _BROKEN:
        message = _("This entry cannot be decided from the entries before it.")
        return Finding(entry.sequence, INTEGRITY, message), None
    difference = _first_difference(entry.events, outcome.events)
    if difference and (difference[0] or entry.at_rest):
        return mismatch(board, entry.sequence, *difference), outcome
    to = log.retraction(entry)
    stack = write_stack(outcome.stack) if to is None else entries[to - 1].stack
    if difference or (
        stack != entry.stack and not _close(*map(msgspec.json.decode, (stack, entry.stack)))
    ):
        message = _("The log goes on to a choice or a roll that the rules do not give here.")
        return Finding(entry.sequence, _rule_asked(entry), message), outcome
    return None, outcome


def _first_difference(
    recorded: tuple[ev.Event, ...], expected: tuple[ev.Event, ...]
) -> tuple[ev.Event | None, ev.Event | None] | None:
    if recorded == expected:
        return None
    pairs = [
        pair for pair in zip_longest(recorded, expected) if not _close(*msgspec.to_builtins(pair))
    ]
    # A changed dial explains all the rest, the initiative announced before it included.
    dials = [pair for pair in pairs if all(isinstance(event, ev.OrderRevealed) for event in pair)]
    return next(iter(dials or pairs), None)


def _rule_asked(entry: Entry) -> str:
    try:
        return str(getattr(read_stack(entry.stack)[-1], "rule", "GAME-5"))
    except _BROKEN:
        return "GAME-5"


def _decided(entries: Sequence[Entry], index: int, board: Board, state: State | None) -> Outcome:
    entry = entries[index]
    if index == 0:
        if (entry.seat, entry.command) != (None, None):
            raise Refused(INTEGRITY, _("The first entry only creates the game."))
        setup = board.setup
        armies = None if setup.settings.kind == "introductory" else setup.armies
        created = game_created(setup.settings, armies, setup.catalogue)
        begun = begin(board)
        return begun._replace(events=(created, *begun.events))
    if entry.command is None:
        raise Refused(INTEGRITY, _("This entry has no command."))

    def recorded() -> State:
        return state or State(board, read_stack(entries[index - 1].stack), index)

    if isinstance(entry.command, cmd.Undo):
        return decide_undo(entries[:index], board, entry.seat, entry.command, recorded)
    if isinstance(entry.command, cmd.Amend):
        return decide_amendment(entries[:index], board, entry.command)
    with suppress(Refused), untranslated():
        return decide(recorded(), entry.seat, entry.command)
    # Again, for the refusal in the reader's language.
    return decide(recorded(), entry.seat, entry.command)


def _close(one: Any, other: Any) -> bool:
    if isinstance(one, float) and isinstance(other, float):
        apart = abs(one - other)
        across_north = math.isclose(apart, 360, abs_tol=SLACK) and min(one, other) < SLACK
        return apart <= SLACK or across_north
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_close(one[key], other[key]) for key in one)
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(_close, one, other))
    return bool(one == other)
