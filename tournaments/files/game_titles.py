"""The rows of a sheet of games that are no game: titles of rounds, totals and notes."""

import re

from runewars_core.engine.text import _
from tournaments.files.game_words import is_bye, is_round_title, stage_title
from tournaments.files.reading import Reading
from tournaments.files.sheets import SheetRow, words
from tournaments.rules import Stage

_TOTAL = re.compile(
    r"(grand |sub ?)?(totals?|totales|sum|suma|averages?|avg|media|promedio)"
    r"( (points|games|puntos|partidas|general|round|ronda|de))*( \d+)?"
)
_NOTE = re.compile(r"(?i)\*+ ?\w.* .* .*|.*\w:( .*)?|(\S+ ){7}.*")


def without_remarks(rows: list[SheetRow], reading: Reading) -> list[SheetRow]:
    games = []
    for row in rows:
        _read_named_bye(row)
        if remark := _remark(row, reading):
            cause = _("“%(text)s” is a total or a note, so the row is left out.")
            reading.note(cause % {"text": remark[:40]}, row)
        else:
            games.append(row)
    return games


def _read_named_bye(row: SheetRow) -> None:
    """As in "Bye: Ida", in the first player's cell or on a row of its own."""
    field = next(iter(row.cells)) if len(row.cells) == 1 else "player_a"
    label, _colon, name = row[field].partition(":")
    if name.strip() and is_bye(label) and not row["player_b"] and not row["id_a"]:
        del row.cells[field]
        row.cells["player_a"] = name


def _remark(row: SheetRow, reading: Reading) -> str:
    if len(row.cells) == 1 and "event" not in row.cells:
        text = row[next(iter(row.cells))][:300]
        if _NOTE.fullmatch(text) and not is_round_title(text):
            return text
    texts = [field for field, cell in row.cells.items() if any(map(str.isalpha, cell))]
    if len(texts) == 2 and "round" in texts and is_round_title(row["round"]):
        texts.remove("round")
    if len(texts) != 1 or not _TOTAL.fullmatch(words(row[texts[0]][:100])):
        return ""
    # Someone called Total may have a bye, but then has a round and no opponent's score.
    has_bye = texts == ["player_a"] and row["round"] and not row.said("score_b").strip("0")
    return "" if has_bye and not reading.is_wide else row[texts[0]]


def under_titles(rows: list[SheetRow], reading: Reading) -> list[SheetRow]:
    """A round or a stage may be named once: on its own row, over the headings, or as a sheet."""
    rounds = {
        file: next(filter(is_round_title, reversed(captions)), "")
        for file, captions in reading.captions.items()
    }
    stages = {
        file: stage_title(captions[0]) if len(rounds) > 1 else None
        for file, captions in reading.captions.items()
    }
    has_column, games = "round" in reading.fields, []
    for row in rows:
        title = row[next(iter(row.cells))] if len(row.cells) == 1 else ""
        if is_round_title(title):
            rounds[row.file] = title
            if has_column:  # its number says nothing of the stage
                stages[row.file] = stage_title(title)
        elif stage_title(title) and "event" not in row.cells:
            stages[row.file] = stage_title(title)
        else:
            if rounds[row.file] and not has_column:
                row.cells["round"] = rounds[row.file]
                reading.fields.add("round")
            # In a history, the rows that follow may be another event's.
            if stages[row.file] is Stage.CUT and "event" not in reading.fields:
                row.cells.setdefault("stage", Stage.CUT.value)
            games.append(row)
    return games
