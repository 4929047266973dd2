"""The cut of a sheet of games: how many were in it, and whether its games make a bracket."""

from collections.abc import Sequence

from runewars_core.engine.text import _
from tournaments.files.game_columns import GAMES
from tournaments.files.game_words import players_left
from tournaments.files.reading import Reading
from tournaments.files.sheets import SheetRow
from tournaments.rules import Player, Scoring, Stage, TableResult, draw_bracket
from tournaments.rules.played_cut import NotABracket, PlayedCut, played_cut, possible_sizes

LARGEST_OFFERED = 64


def read_cut(
    reading: Reading,
    rows: Sequence[SheetRow],
    games: Sequence[TableResult],
    players: Sequence[Player],
    scoring: Scoring,
    *,
    over: bool = False,
) -> PlayedCut:
    """`games` are those of `rows`. The cut of an event that is `over` is those with a row in it."""
    row_of = {id(game): row for row, game in zip(rows, games, strict=True)}
    in_cut = sorted((g for g in games if g.stage is Stage.CUT), key=lambda game: game.round)
    if not in_cut:
        return PlayedCut(tuple(players), tuple(games))
    try:
        played = played_cut(players, games, scoring)
        last = row_of[id(in_cut[-1])]
        size = (
            0 if over else _stated_size(rows) or _asked_size(reading, games, played, scoring, last)
        )
        if size > len(played.seeds):
            played = played_cut(players, games, scoring, size)
    except NotABracket as refusal:
        raise row_of.get(id(refusal.game), row_of[id(in_cut[-1])]).problem(
            refusal.message
        ) from None
    for before, after in zip(players, played.players, strict=True):
        if before.status != after.status:
            cause = _("The cut goes on without %(name)s, who is taken to have left.")
            reading.note(cause % {"name": after.name})
    return played


def _stated_size(rows: Sequence[SheetRow]) -> int:
    return next((row.whole_number("cut_size") for row in rows if row.said("cut_size")), 0)


def _asked_size(
    reading: Reading,
    games: Sequence[TableResult],
    played: PlayedCut,
    scoring: Scoring,
    last: SheetRow,
) -> int:
    sizes = possible_sizes(played.players, games, scoring)
    has_champion = draw_bracket(played.players, played.games, played.seeds, played.lines).champion
    left = _players_left(reading, last)
    if has_champion and left == 2:
        return 0
    if has_champion and left:  # The last game is called a semi-final, or earlier.
        sizes = range(len(played.seeds) + 1, len(played.players) + 1)
    options = {str(size): str(size) for size in sizes[:LARGEST_OFFERED]}
    if len(options) < 2 and not (options and has_champion and left):
        return 0
    question = _("How many players are in the cut? Some of the best have no game in it yet.")
    return int(reading.ask("cut-size", question, options))


def _players_left(reading: Reading, row: SheetRow) -> int | None:
    """By the name that the sheet gives the row's round. "Top 4" may name the whole cut."""
    for written in reading.rows(GAMES) if reading.proposal else ():
        if (written.file, written.number) == (row.file, row.number):
            names = [written[c] for c in ("round", "stage") if "top" not in written[c].casefold()]
            return next(filter(None, map(players_left, names)), None)
    return None
