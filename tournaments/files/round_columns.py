"""Wide sheets, which give each round a column or a group of them."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from tournaments.files.cell_kinds import wholly
from tournaments.files.columns import Basis, Column
from tournaments.files.game_words import is_bye, is_round_title

_ROUND_IN_HEADING = re.compile(
    r"\b(?:(?:round|ronda|rnd|rd|r|game|g|partida|jornada) \d\d?|(?:semi|quarter) ?finals?|"
    r"final)\b"
)
_NUMBERED = re.compile(r"(.+) (\d\d?)")
_OPPONENT = re.compile(r"opponent|opp|oponente|rival|contrincante|vs")
_PAIRING = ("player_b", "id_b", "players", "loser", "game", "table")
_ROW_NUMBER = ("id", "no", "n", "num", "number", "numero", "rank", "pos", "puesto", "")
#: Beside the rounds, any other column is a total or a rank.
_OF_ALL_ROUNDS = ("player_a", "faction_a", "club_a", "id_a", "date", "event")


def take_round_columns(columns: list[Column], guess: Callable[[list[Column]], None]) -> bool:
    """Whether the sheet is wide. If so, each round's columns are guessed as a sheet of its own."""
    for split in (_by_title_above, _by_round_in_heading, _by_number):
        rounds: dict[str, list[Column]] = defaultdict(list)
        for column, (round, heading) in zip(columns, split(columns), strict=True):
            rounds[round].append(replace(column, heading=heading, words=heading, block=round))
        shared = rounds.pop("", [])
        if len(rounds) < 2:
            continue
        guess(shared)
        if any(column.field == "round" and column.values for column in shared):
            continue
        kept = [column for column in shared if column.field in _OF_ALL_ROUNDS]
        for own in rounds.values():
            guess([*(replace(column, basis=Basis.CHOSEN) for column in kept), *own])
        kept += _opponents_by_number(shared, list(rounds.values()))
        # "Final score" is no round, as it has no opponent.
        played = [own for own in rounds.values() if any(c.field in _PAIRING for c in own)]
        if guessed := [column for own in played for column in own]:
            for found in [*kept, *guessed]:
                columns[found.index].take(found.field, found.basis)
                columns[found.index].block = found.block
            return True
    return False


def _holds_numbers(column: Column) -> bool:
    return wholly(str.isdecimal, [value for value in column.values if not is_bye(value)])


def _opponents_by_number(shared: list[Column], rounds: list[list[Column]]) -> list[Column]:
    """A cross table names each opponent by the number of their row. This is that column."""
    for column in (column for own in rounds for column in own):
        if _OPPONENT.fullmatch(column.words) and _holds_numbers(column):
            column.take("id_b", Basis.HEADING)
    if all(column.field != "id_b" for own in rounds for column in own):
        return []
    found = [c for words in _ROW_NUMBER for c in shared if c.words == words and c.values][:1]
    for column in found:
        column.take("id_a", Basis.HEADING)
    return found


def _by_title_above(columns: list[Column]) -> list[tuple[str, str]]:
    """A title such as "Round 1" reaches as far as the next one."""
    found, title = [], ""
    for column in columns:
        title = column.above or title
        found.append((title if is_round_title(title) else "", column.words))
    if found:  # The last round is no wider than the first, so what is left over is totals.
        last, first = found[-1][0], next((round for round, _words in found if round), "")
        known = {words for round, words in found if round == first}
        found = [("" if r == last and words not in known else r, words) for r, words in found]
    return found


def _by_round_in_heading(columns: list[Column]) -> list[tuple[str, str]]:
    marks = [_ROUND_IN_HEADING.search(column.words) for column in columns]
    return [
        (mark[0].replace("g ", "r "), " ".join(c.words.replace(mark[0], "").split()) or "game")
        if mark
        else ("", c.words)
        for c, mark in zip(columns, marks, strict=True)
    ]


def _by_number(columns: list[Column]) -> list[tuple[str, str]]:
    """The numbers in "Opponent 1" and "Opponent 2" are rounds, beside a column for the player."""
    parts = [_NUMBERED.fullmatch(column.words) for column in columns]
    wide = any(part and _OPPONENT.fullmatch(part[1]) for part in parts) and any(
        re.search(r"\b(player|name|jugador|nombre)$", column.words) for column in columns
    )
    return [
        (part[2], part[1]) if part and wide else ("", column.words)
        for column, part in zip(columns, parts, strict=True)
    ]
