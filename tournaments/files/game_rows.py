"""A sheet of games in any of its usual shapes, brought to one row a game.

The rows that come out have player_a and, but for a bye, player_b, each with a score. A round is
a number, and a stage is "swiss" or "cut". Whether they make a lawful game is for `results`.
"""

import re
from collections import defaultdict
from dataclasses import replace

from runewars_core.engine.text import _
from tournaments.files.cell_kinds import PLAYER_PAIR, SCORE_PAIR, yes_or_no
from tournaments.files.game_cells import (
    drop_units_from_scores,
    fill_ditto_marks,
    join_date_parts,
    join_days_of_events,
    name_opponents,
    split_factions_from_names,
    split_games,
    split_rounds_from_events,
    tell_namesakes_by_club,
)
from tournaments.files.game_columns import GAMES
from tournaments.files.game_sides import join_sides, swapped
from tournaments.files.game_titles import under_titles, without_remarks
from tournaments.files.game_words import (
    ENDINGS,
    OUTCOMES,
    is_bye,
    may_be_bye,
    players_left,
    round_number,
    stage_named,
)
from tournaments.files.near_events import respell_events
from tournaments.files.people import name_key
from tournaments.files.reading import Reading
from tournaments.files.score_order import order_scores
from tournaments.files.sheets import SheetRow, simplify, words
from tournaments.rules import DEFAULT_SCORING, Ending, Stage

#: An error in any other field could change the standings.
_DISPENSABLE = ("table", "faction", "club", "winner", "outcome")
_OCCASION = {"round", "table", "stage", "date", "year", "event"}
_ROUND_AND_STAGE = re.compile(r"(.{0,20}?\d) ?[(:–-] ?(\D.{0,30}?)\)?")
_MARKED_BYE = re.compile(r"(?i)(.{1,100}?) ?(?:\(|- )(?:bye|descans[ao])\)?")


def game_rows(reading: Reading) -> list[SheetRow]:
    join_date_parts(reading.rows(GAMES), reading)
    rows = [replace(row, cells=dict(row.cells)) for row in reading.rows(GAMES)]
    rows = under_titles(without_remarks(rows, reading), reading)
    fill_ditto_marks(rows)
    join_days_of_events(rows, reading)
    split_rounds_from_events(rows, reading)
    respell_events(rows, reading)
    split_games(rows, reading)
    name_opponents(rows, reading)
    drop_units_from_scores(rows)
    for row in rows:
        _check_errors(row, reading)
        _by_side(row, reading)
    order_scores(rows, reading)
    # A sheet is often made ready for rounds that are still to come.
    rows = [row for row in rows if row.cells.keys() - _OCCASION]
    _fill_rounds(rows, reading)
    _number_rounds(rows, reading)
    rows = without_placeholders(rows, reading)
    split_factions_from_names(rows, reading)
    tell_namesakes_by_club(rows, reading)
    games = join_sides(rows, reading)
    _doubt_tournament_points(games, reading)
    return _without_games_to_come(games, reading)


def _without_games_to_come(games: list[SheetRow], reading: Reading) -> list[SheetRow]:
    """The sheet of a cut that is under way often has its next games, with no result yet."""
    cut = [row for row in games if row["stage"] == Stage.CUT.value and row["round"].isdecimal()]
    if "event" in reading.fields or any(len(row["round"]) > 9 for row in cut):
        return games
    results = ("score_a", "score_b", "winner", "ending")
    unplayed = {id(row) for row in cut if row["player_b"] and not any(map(row.said, results))}
    reached = max((int(row["round"]) for row in cut if id(row) not in unplayed), default=0)
    to_come = [row for row in cut if id(row) in unplayed and int(row["round"]) >= reached]
    if to_come:
        text = _("This game of the cut has no result. Is it still to be played?")
        options = {"yes": _("Yes, leave such games out and pair them by the seeds")}
        reading.ask("games-to-come", text, options, row=to_come[0])
    left_out = set(map(id, to_come))
    return [row for row in games if id(row) not in left_out]


def _doubt_tournament_points(games: list[SheetRow], reading: Reading) -> None:
    """Read as scores, 10-1 and 6-5 would both be the narrowest of wins."""
    awards = [{str(band.winner), str(band.loser)} for band in DEFAULT_SCORING.bands]
    scored = [row for row in games if row.said("score_a") and row.said("score_b")]
    scores = [{row[f"score_{side}"].removesuffix(".0") for side in "ab"} for row in scored]
    if sum(pair in awards for pair in scores) > max(1, 0.8 * len(scores)):
        text = _(
            "The scores look like tournament points. Standings need the points that each player "
            "destroyed, so choose or add those columns."
        )
        options = {"yes": _("These are the points destroyed")}
        reading.ask("low-scores", text, options, row=scored[0])
    elif len(scores) > 1 and all(pair <= {"0", "1", "2", "3"} for pair in scores):
        reading.note(_("The scores look like wins and losses, so no game has a real margin."))


def _check_errors(row: SheetRow, reading: Reading) -> None:
    """#N/A is how a look-up says that there is nothing, as it does beside a bye."""
    unplayed = not row["player_b"] and row.said("score_b") in ("", "0")
    for field, error in row.errors.items():
        nothing = error in ("#N/A", "#N/D") and (
            field in ("stage", "ending") or (unplayed and field.endswith(("_b", "score_a")))
        )
        if (not nothing and not field.startswith(_DISPENSABLE)) or field == "winner_score":
            raise row.problem(row.error_in(field))
        if field == "winner" and not reading.fields & {"player_a", "players"}:
            raise row.problem(row.error_in(field))
        reading.note(_("%(cause)s It is read as empty.") % {"cause": row.error_in(field)}, row)


def _by_side(row: SheetRow, reading: Reading) -> None:
    """Turn what a row says of its winner and loser into what it says of each side."""
    cells = row.cells
    if "players" in reading.fields:
        both = PLAYER_PAIR.fullmatch(row["players"])
        cells["player_a"], cells["player_b"] = both.groups() if both else (row["players"], "")
    elif "player_a" not in reading.fields:
        cells |= {"player_a": row["winner"], "player_b": row["loser"]}
    if row.said("loser") and not row["winner"]:
        others = [row[f] for f in ("player_a", "player_b") if not _same(row[f], row["loser"])]
        cells["winner"] = others[0] if len(others) == 1 else ""
    if OUTCOMES.get(simplify(row["winner"])) == "draw" and not _is_playing(row, row["winner"]):
        cells |= {"winner": "", "ending": Ending.DRAW.value}
    if outcome := _outcome(row, reading):
        if outcome == "draw":
            cells["ending"] = Ending.DRAW.value
        side = {"win": "a", "loss": "b"}.get(outcome)
        if side and not row["winner"] and row["player_b"]:
            namesakes = _same(row["player_a"], row["player_b"])
            cells["winner"] = row[f"id_{side}" if namesakes else f"player_{side}"]
    if row.said("winner_score") or row.said("loser_score"):
        first, second = "ba" if _same(row["winner"], row["player_b"]) else "ab"
        if not _is_playing(row, row["winner"]) and row["winner_score"] != row["loser_score"]:
            raise row.problem(_("The winner is not named, so the scores could be either player's."))
        cells |= {f"score_{first}": row["winner_score"], f"score_{second}": row["loser_score"]}
    unplayed = is_bye(row["scores"]) or is_bye(row["player_a"]) or is_bye(row["player_b"])
    if SCORE_PAIR.fullmatch(row["scores"]) or (row.said("scores") and not unplayed):
        if not (pair := SCORE_PAIR.fullmatch(row["scores"])):
            cause = _("“%(text)s” is not two scores, as in 120-80.")
            raise row.problem(cause % {"text": row["scores"][:40]})
        cells["score_a"], cells["score_b"] = pair.groups()
    for field in [field for field, text in cells.items() if not text]:
        del cells[field]


def _outcome(row: SheetRow, reading: Reading) -> str | None:
    if not (text := row.said("outcome")):
        return None
    if simplify(text) == "d":  # a draw in English and a defeat in Spanish: the scores tell
        return None
    outcome = (
        OUTCOMES.get(simplify(text)) or {True: "win", False: "loss", None: None}[yes_or_no(text)]
    )
    if outcome is None:
        reading.note(_("“%(text)s” is neither a win nor a loss.") % {"text": text[:40]}, row)
    return outcome


def _same(first: str, second: str) -> bool:
    return name_key(first) == name_key(second)


def _is_playing(row: SheetRow, name: str) -> bool:
    return bool(name) and (_same(name, row["player_a"]) or _same(name, row["player_b"]))


def _fill_rounds(rows: list[SheetRow], reading: Reading) -> None:
    """Merged cells that were saved as CSV leave the round on its first game only."""
    if "round" not in reading.fields or reading.fields & {"date", "event"}:
        return
    above = ""
    for row in rows:
        if above and not row["round"]:
            options = {"above": _("Yes, wherever the round is empty")}
            text = _("round is empty. Is it the round of the row above?")
            reading.ask("empty-round", text, options, row=row)
            row.cells["round"] = above
        above = row["round"]


def _number_rounds(rows: list[SheetRow], reading: Reading) -> None:
    """Rounds with names, such as the final, follow their event's numbered ones."""
    last: dict[str, int] = defaultdict(int)
    named: dict[str, dict[int, list[SheetRow]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        text = row["round"]
        both = _ROUND_AND_STAGE.fullmatch(text)
        if both and round_number(both[1]) and stage_named(both[2]):
            row.cells["round"] = text = both[1]
            row.cells.setdefault("stage", both[2])
        if row.said("stage"):
            row.cells["stage"] = _stage(row, reading).value
        if text.isdecimal() and len(text) < 10:
            last[row["event"]] = max(last[row["event"]], int(text))
        elif size := players_left(text):
            named[row["event"]][size].append(row)
        elif number := round_number(text):
            row.cells["round"] = str(number)
            last[row["event"]] = max(last[row["event"]], number)
            if stage_named(text) is Stage.CUT:
                row.cells["stage"] = Stage.CUT.value
    for event, by_size in named.items():
        for number, size in enumerate(sorted(by_size, reverse=True), start=last[event] + 1):
            for row in by_size[size]:
                row.cells.update(round=str(number), stage=Stage.CUT.value)


def _stage(row: SheetRow, reading: Reading) -> Stage:
    text = row["stage"]
    if stage := stage_named(text):
        return stage
    columns = reading.proposal.columns if reading.proposal else []
    heading = next((column.heading for column in columns if column.field == "stage"), "")
    named = {word: stage_named(word) for word in words(heading).split()}
    if Stage.SWISS in named.values():  # "S" and "E", under "Swiss/Elim"
        begun = {found for word, found in named.items() if found and word.startswith(words(text))}
        if len(begun) == 1:
            return begun.pop()
    elif (ticked := yes_or_no(text)) is not None and stage_named(heading) is Stage.CUT:
        return Stage.CUT if ticked else Stage.SWISS
    question = _("stage is “%(text)s”. Are such games Swiss games, or part of the cut?")
    options = {Stage.SWISS.value: _("Swiss"), Stage.CUT.value: _("Cut")}
    key = f"stage:{simplify(text)[:40]}"
    return Stage(reading.ask(key, question % {"text": text[:40]}, options, row=row))


def without_placeholders(rows: list[SheetRow], reading: Reading) -> list[SheetRow]:
    """Take out "BYE" and its like, on either side, and leave the player who had the bye first."""
    seats: dict[str, list[tuple[SheetRow, str]]] = defaultdict(list)
    for row in rows:
        if row["player_b"] and not row["player_a"] and _is_unscored(row, "a"):
            reading.note(_("There is only one player, so this is read as a bye."), row)
        if not row["player_b"] and (marked := _MARKED_BYE.fullmatch(row["player_a"])):
            row.cells["player_a"] = row["player_a"] if row["id_a"] else marked[1]
        for side in "ab":
            if not row.said(f"id_{side}") and may_be_bye(name := row[f"player_{side}"]):
                seats[name.casefold()].append((row, side))
    for found in seats.values():
        if _is_placeholder(found, reading):
            for row, side in found:
                if _same(row["winner"], row[f"player_{side}"]):
                    del row.cells["winner"]
                for field in [field for field in row.cells if field.endswith(f"_{side}")]:
                    del row.cells[field]
    for row in rows:
        if not row["player_b"] and is_bye(row["score_b"]):
            del row.cells["score_b"]
    return [
        swapped(row) if not row["player_a"] and _is_unscored(row, "a") else row
        for row in rows
        if row["player_a"]
        or row["player_b"]
        or not _is_unscored(row, "a")
        or not _is_unscored(row, "b")
    ]


def _is_unscored(row: SheetRow, side: str) -> bool:
    text = row.said(f"score_{side}")
    return not text.strip("0.,") or is_bye(text)


def _is_placeholder(seats: list[tuple[SheetRow, str]], reading: Reading) -> bool:
    row, side = seats[0]
    name = row[f"player_{side}"]
    scored = [
        row
        for row, side in seats
        if not _is_unscored(row, side)
        and ENDINGS.get(simplify(row["ending"])) not in (Ending.BYE, Ending.ABSENT, Ending.VOID)
    ]
    blank = not any(row.said(f"score_{side}") for row, side in seats)
    if not scored and (is_bye(name) or (blank and not row.said(f"player_{side}"))):
        return True
    if scored:
        text = _("“%(name)s” has a score. Is it a player, or does it stand for a bye?")
        default = None if is_bye(name) else "player"
    else:
        text, default = _("Is “%(name)s” a player, or does it stand for a bye?"), "bye"
    options = {"bye": _("A bye"), "player": _("A player")}
    key, at = f"bye:{simplify(name) or '-'}", scored[0] if scored else row
    return reading.ask(key, text % {"name": name}, options, default=default, row=at) == "bye"
