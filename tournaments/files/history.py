"""Reading one sheet of many events and casual games. docs/importing-history.md describes it."""

import datetime
from collections.abc import Collection, Sequence
from dataclasses import replace

from runewars_core.engine.text import _
from runewars_core.engine.value import Value
from tournaments.files.cut import read_cut
from tournaments.files.draws import with_draw_marked, with_draw_points
from tournaments.files.editions import is_history
from tournaments.files.game_columns import GAMES
from tournaments.files.game_rows import game_rows
from tournaments.files.history_events import EventRows, date_of, dated, events_of, with_rounds
from tournaments.files.near_names import with_one_spelling
from tournaments.files.people import People, faction_at, factions_of
from tournaments.files.reading import Reading
from tournaments.files.results import Results, is_json, read_game, require_one_seat, results_of
from tournaments.files.sheets import SheetRow, problem
from tournaments.rules import DEFAULT_SCORING, FOUGHT, Player, Scoring, TableResult

MOST_EVENTS = 500
MOST_GAMES = 20_000
LONGEST_TITLE = 120


class PastEvent(Value, frozen=True):
    name: str
    date: datetime.date
    last_date: datetime.date
    results: Results

    @property
    def rounds(self) -> int:
        return max(game.round for game in self.results.games)


class CasualResult(Value, frozen=True):
    date: datetime.date
    game: TableResult
    faction_a: str = ""
    faction_b: str = ""


class History(Value, frozen=True):
    """Oldest first. `casual_players` are those of `casual_games`."""

    events: tuple[PastEvent, ...]
    casual_games: tuple[CasualResult, ...] = ()
    casual_players: tuple[Player, ...] = ()


def results_or_history(
    reading: Reading, scoring: Scoring | None = None, known: Collection[str] = ()
) -> Results | History:
    """One event or many, as the sheet has it. `known` are the names of players from before."""
    may_be = (
        not is_json(reading.data)
        and reading.rows(GAMES)
        and reading.fields & {"date", "year", "event"}
    )
    rows = game_rows(reading) if may_be else []
    if not is_history(rows, reading):
        return results_of(reading, scoring)
    if len(rows) > MOST_GAMES:
        raise _too_large(reading)
    if "event" not in reading.fields:
        rows = _events_by_date(rows, reading)
    rows = dated(rows, reading)
    rows = with_one_spelling(
        rows,
        reading,
        events=[event.rows for event in events_of(rows, reading)],
        known=known,
        insist=True,
    )
    rows = [with_draw_marked(row, reading, level_is_drawn=True) for row in rows]
    rows = _without_repeats(rows, reading)
    events = events_of(rows, reading)
    if len(events) > MOST_EVENTS:
        raise _too_large(reading)
    casual = [row for row in rows if not row["event"]]
    people = People(casual)
    return History(
        tuple(_past_event(event, reading, scoring or DEFAULT_SCORING) for event in events),
        tuple(filter(None, (_casual_result(row, people, reading) for row in casual))),
        tuple(people.players.values()),
    )


def _too_large(reading: Reading) -> Exception:
    cause = _("A history sheet holds up to %(events)s events and %(games)s games. Split it.")
    return problem(reading.name, cause % {"events": MOST_EVENTS, "games": MOST_GAMES})


def _events_by_date(rows: Sequence[SheetRow], reading: Reading) -> list[SheetRow]:
    """With no event column, a day's games are one event if they have rounds, or a person says."""
    question = _("No column names an event. Are these casual games, or is each date an event?")
    options = {"casual": _("Casual games"), "each": _("An event for each date")}
    if "round" not in reading.fields:
        if reading.ask("no-events", question, options, default="casual") == "casual":
            return list(rows)
        keep = list(rows)
    else:
        keep = [row for row in rows if row.said("round")]
    chosen = {(row.file, row.number) for row in keep}
    return [
        replace(row, cells=row.cells | {"event": row["date"]})
        if (row.file, row.number) in chosen
        else row
        for row in dated(rows, reading)
    ]


def _without_repeats(rows: Sequence[SheetRow], reading: Reading) -> list[SheetRow]:
    same = ("date", "event", "stage", "round", "player_a", "score_a", "player_b", "score_b")
    first: dict[tuple[str, ...], SheetRow] = {}
    kept = []
    for row in rows:
        earlier = first.setdefault(tuple(row[c] for c in (*same, "id_a", "id_b")), row)
        if earlier is not row and row["player_b"]:
            question = _("This row is the same as row %(row)s. Is it the same game?")
            options = {"same": _("Yes, count such games once"), "again": _("No, they played again")}
            text = question % {"row": earlier.number}
            if reading.ask("repeated-rows", text, options, row=row) == "same":
                continue
        kept.append(row)
    return kept


def _past_event(event: EventRows, reading: Reading, scoring: Scoring) -> PastEvent:
    if len(event.name) > LONGEST_TITLE:
        cause = _("A name is longer than %(limit)s characters.")
        raise event.rows[0].problem(cause % {"limit": LONGEST_TITLE})
    people, numbered = People(event.rows), with_rounds(event.rows)
    rows = [row for row, _number in numbered]
    games = [read_game(row, people, reading, number) for row, number in numbered]
    require_one_seat(rows, games, people)
    scoring = with_draw_points(scoring, games, reading)
    played = read_cut(reading, rows, games, list(people.players.values()), scoring, over=True)
    factions = factions_of(rows, games, people, reading)
    results = Results(played.players, played.games, scoring, event.name, (), played.seeds, factions)
    return PastEvent(event.name, event.date, max(map(date_of, rows)), results)


def _casual_result(row: SheetRow, people: People, reading: Reading) -> CasualResult | None:
    game = read_game(replace(row, cells=row.cells | {"stage": ""}), people, reading, 1)
    if game.ending not in FOUGHT:
        reading.note(_("No game was played and no event is named, so the row is left out."), row)
        return None
    return CasualResult(date_of(row), game, *(faction_at(row, side, reading) for side in "ab"))
