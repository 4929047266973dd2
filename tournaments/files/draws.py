"""Drawn games. Today's rules have none (OP-12), but an old event may have allowed them."""

from collections.abc import Iterable
from dataclasses import replace

import msgspec

from runewars_core.engine.text import _
from tournaments.files.game_words import ENDINGS
from tournaments.files.reading import Reading
from tournaments.files.sheets import SheetRow, simplify
from tournaments.rules import Ending, Scoring, Stage, TableResult

MOST_POINTS_OFFERED = 20


def with_draw_marked(row: SheetRow, reading: Reading, *, level_is_drawn: bool) -> SheetRow:
    """The row, with `draw` as its ending if it was one. Level scores are otherwise asked about."""
    ending = ENDINGS.get(simplify(row.said("ending")) or Ending.PLAYED.value)
    if ending is Ending.DRAW and "loser" in reading.fields:  # Each had to go in one column.
        return replace(row, cells=row.cells | {"winner": ""})
    level = row["score_a"] == row["score_b"] and row["score_a"][:1].isdigit()
    if not (level and row["player_b"] and ending in (Ending.PLAYED, Ending.TIME)):
        return row
    names = {side: row[f"player_{side}"] for side in "ab"}
    if row.said("winner") or (row["winner"] and row["winner"] in names.values()):
        return row
    outcome, in_cut = Ending.DRAW.value, row["stage"] == Stage.CUT
    if in_cut or not level_is_drawn:
        question = _("The scores are level. Say who won.")
        options = names if in_cut else names | {outcome: _("Nobody: it was drawn")}
        outcome = reading.ask(f"winner:{_place(row, reading)}", question, options, row=row)
    if outcome == Ending.DRAW:
        return replace(row, cells=row.cells | {"ending": outcome})
    return replace(row, cells=row.cells | {"winner": row[f"id_{outcome}"] or names[outcome]})


def _place(row: SheetRow, reading: Reading) -> str:
    """The row's number, after its sheet's title where several sheets are read."""
    return simplify(row.file.removeprefix(reading.name)) + str(row.number)


def with_draw_points(scoring: Scoring, games: Iterable[TableResult], reading: Reading) -> Scoring:
    """What a draw is worth is the organizer's to say, in the scoring file or when asked."""
    if scoring.draw_points is not None or all(game.ending is not Ending.DRAW for game in games):
        return scoring
    most = min(max(scoring.bands[0].winner, 1), MOST_POINTS_OFFERED)
    question = _(
        "How many tournament points does each player get for a drawn game? The narrowest win is "
        "worth %(winner)s, and the narrowest loss %(loser)s."
    ) % {"winner": scoring.bands[0].winner, "loser": scoring.bands[0].loser}
    options = {str(points): str(points) for points in range(most, -1, -1)}
    points = int(reading.ask("draw-points", question, options))
    return msgspec.structs.replace(scoring, draw_points=points)
