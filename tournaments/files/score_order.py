"""Whose score stands first in a cell such as "120-80"."""

from runewars_core.engine.text import _
from tournaments.files.cell_kinds import SCORE_PAIR
from tournaments.files.game_words import ENDINGS
from tournaments.files.people import name_key
from tournaments.files.reading import Reading
from tournaments.files.sheets import SheetRow, simplify
from tournaments.rules import Ending

#: A survivor who is behind on score is rare, so this many in a row are a way of writing.
HABIT = 3


def order_scores(rows: list[SheetRow], reading: Reading) -> None:
    """For rows whose score_a and score_b are still in the cell's order."""
    paired = [row for row in rows if SCORE_PAIR.fullmatch(row["scores"]) and row["player_b"]]
    if reading.fields & {"player_a", "players"}:
        _beside_players(paired, reading)
    else:
        _beside_winner_and_loser(paired, reading)


def _lead(row: SheetRow) -> int:
    return int(row["score_a"]) - int(row["score_b"])


def _turn(rows: list[SheetRow]) -> None:
    for row in rows:
        row.cells.update(score_a=row["score_b"], score_b=row["score_a"])


def _beside_players(rows: list[SheetRow], reading: Reading) -> None:
    """Some write "120-80" whoever won, and name the winner beside it."""
    won_by_b = [row for row in rows if name_key(row["winner"]) == name_key(row["player_b"])]
    odd = [row for row in won_by_b if _lead(row) > 0]
    if odd and all(_lead(row) >= 0 for row in rows):
        text = _("The higher score always stands first. Whose is the first score?")
        options = {"winner": _("The winner's"), "a": _("The first-named player's")}
        if reading.ask("first-score", text, options, default="winner", row=odd[0]) == "winner":
            _turn(odd)


def _beside_winner_and_loser(rows: list[SheetRow], reading: Reading) -> None:
    """In "60-90" the winner has 90, or else survived with 60 (OP-10)."""
    on_points = [
        row
        for row in rows
        if ENDINGS.get(simplify(row["ending"])) not in (Ending.DESTROYED, Ending.CONCESSION)
    ]
    rising = [row for row in on_points if _lead(row) < 0]
    if not rising:
        return
    columns = reading.proposal.columns if reading.proposal else []
    loser_first = [c.field for c in columns if c.field in ("winner", "loser")][:1] == ["loser"]
    always = all(_lead(row) <= 0 for row in on_points)
    if always and (loser_first or len(rising) >= HABIT):
        reading.note(_("The lower score always stands first, so it is read as the loser's."))
        _turn(rows)
        return
    text = _("“%(text)s” has the lower score first. Which is the winner's, in such rows?")
    options = {
        "higher": _("The higher score"),
        "first": _("The first score: the winner destroyed the other army"),
    }
    text %= {"text": rising[0]["scores"]}
    if reading.ask("winner-score", text, options, row=rising[0]) == "higher":
        _turn(rising)
