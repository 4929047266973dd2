"""Reading a results file, whole or not at all. docs/results-files.md gives the format."""

import json
import re
from collections.abc import Sequence

import msgspec

from runewars_core.engine.errors import Refused, Unreadable
from runewars_core.engine.text import _
from runewars_core.engine.value import Value
from tournaments.files.choices import Choices
from tournaments.files.cut import read_cut
from tournaments.files.draws import with_draw_marked, with_draw_points
from tournaments.files.fields import field_name
from tournaments.files.game_rows import game_rows, without_placeholders
from tournaments.files.game_words import ENDINGS, is_bye
from tournaments.files.near_names import with_one_spelling
from tournaments.files.people import People, factions_of, keyword, name_key
from tournaments.files.reading import Reading
from tournaments.files.sheets import MAX_ROWS, SheetRow, problem, words
from tournaments.rules import DEFAULT_SCORING, FOUGHT, Ending, Player, Scoring, Stage, TableResult
from tournaments.rules.scoring import winner_of

FORMAT = "runewars-results"
VERSION = 1
LAST_ROUND = 100
HIGHEST_SCORE = 99_999
LAST_TABLE = 9_999
STAGES = {"swiss": Stage.SWISS, "suizo": Stage.SWISS, "cut": Stage.CUT}
_SIDE = re.compile(r"(?:(?:player|jugador|p|j) )?(?:(a|1)|b|2)")


class Results(Value, frozen=True):
    """`notes` tell the reader what was taken for granted, in case it was not meant."""

    players: tuple[Player, ...]
    games: tuple[TableResult, ...]
    scoring: Scoring = DEFAULT_SCORING
    title: str = ""
    notes: tuple[str, ...] = ()
    seeds: tuple[str, ...] = ()  # of the cut, with any who have yet to play in it
    factions: dict[str, str] = {}  # by the player's id


def read_results(
    data: bytes, name: str, *, scoring: Scoring | None = None, choices: Choices | None = None
) -> Results:
    """Read CSV, xlsx or JSON. `scoring` overrides any that the file carries."""
    return Reading(data, name, choices).read(lambda reading: results_of(reading, scoring))


def is_json(data: bytes) -> bool:
    return data[:64].translate(None, b"\0\xef\xbb\xbf\xfe\xff").lstrip().startswith((b"{", b"[{"))


def results_of(reading: Reading, scoring: Scoring | None = None) -> Results:
    title, name = "", reading.name
    entrants: Sequence[SheetRow] = ()
    if is_json(reading.data):
        title, entrants, rows = _json_rows(reading.text, name)
        rows = without_placeholders(rows, reading)
    else:
        rows = game_rows(reading)
        if rows and "round" not in reading.fields:
            text = _("The header has no column called round. Are all the games of one round?")
            reading.ask("one-round", text, {"yes": _("Yes, the first round")})
            for row in rows:
                row.cells["round"] = "1"
    if not rows:
        raise problem(name, _("There are no results under the header."))

    rows = with_one_spelling(rows, reading, events=[rows])
    rows = [with_draw_marked(row, reading, level_is_drawn=False) for row in rows]
    people = People([*entrants, *rows])
    for entrant in entrants:
        people.at(entrant, "a")
    games = []
    for row in rows:
        if not row["round"]:
            raise row.problem(_("%(column)s is empty.") % {"column": field_name("round")})
        games.append(read_game(row, people, reading, _number(row, "round", 1, LAST_ROUND)))
    scoring = scoring or _own_scoring(rows)
    require_one_seat(rows, games, people, league=scoring.per_game)
    games = _cut_after_swiss(games)
    scoring = with_draw_points(scoring, games, reading)
    factions = factions_of(rows, games, people, reading)
    cut = read_cut(reading, rows, games, list(people.players.values()), scoring)
    return Results(
        cut.players, cut.games, scoring, title, tuple(reading.notes), cut.seeds, factions
    )


def require_one_seat(
    rows: Sequence[SheetRow], games: Sequence[TableResult], people: People, *, league: bool = False
) -> None:
    """Someone who joined a `league` late may have two fixtures in a round before its play-off."""
    seated: dict[tuple[Stage, int, str], SheetRow] = {}
    for row, game in zip(rows, games, strict=True):
        if game.ending is Ending.VOID and not league:
            raise row.problem(_("Only a league's fixture can be called off."))
        for player in () if league and game.stage is Stage.SWISS else game.players:
            first = seated.setdefault((game.stage, game.round, player), row)
            if first is not row:
                cause = _(
                    "%(name)s already has a result for round %(round)s, in row %(first)s. "
                    "If two players share the name, add the columns id_a and id_b."
                )
                name = people.players[player].name
                raise row.problem(
                    cause % {"name": name, "round": game.round, "first": first.number}
                )


def _cut_after_swiss(games: list[TableResult]) -> list[TableResult]:
    """Number the cut on from the Swiss rounds, where a file starts counting again."""
    swiss = max((game.round for game in games if game.stage is Stage.SWISS), default=0)
    cut = min((game.round for game in games if game.stage is Stage.CUT), default=swiss + 1)
    shift = max(0, swiss + 1 - cut)
    return [
        msgspec.structs.replace(game, round=game.round + shift) if game.stage is Stage.CUT else game
        for game in games
    ]


def _number(row: SheetRow, column: str, least: int, most: int, text: str | None = None) -> int:
    number = row.whole_number(column, text)
    if not least <= number <= most:
        cause = _("%(column)s is %(number)s. It must be from %(least)s to %(most)s.")
        raise row.problem(
            cause % {"column": field_name(column), "number": number, "least": least, "most": most}
        )
    return number


def read_game(row: SheetRow, people: People, reading: Reading, number: int) -> TableResult:
    """One of `game_rows`, as a game of the round with this number."""
    if not row["player_a"]:
        raise row.problem(_("%(column)s is empty.") % {"column": field_name("player_a")})
    a = people.at(row, "a")
    b = people.at(row, "b") if row["player_b"] else None
    stated = keyword(row, "ending", ENDINGS) if row.said("ending") else None
    ending = stated or (Ending.PLAYED if b else Ending.BYE)
    if b is None and stated is None and row.said("score_b") not in ("", "0"):
        raise row.problem(_("There is a second score, but no second player."))

    winner = _winner(row, a, b)
    scores = [
        _score(row, column, ending, lost=winner not in (None, player.id)) if b and player else 0
        for column, player in (("score_a", a), ("score_b", b))
    ]
    if b and winner and stated is None and scores[winner == a.id] > scores[winner != a.id]:
        ending = Ending.DESTROYED
        note = _("The winner has the lower score, so the other army is taken as destroyed.")
        reading.note(note, row)
    game = TableResult(
        round=number,
        a=a.id,
        b=b.id if b else None,
        score_a=scores[0],
        score_b=scores[1],
        ending=ending,
        winner=winner,
        stage=keyword(row, "stage", STAGES) if row.said("stage") else Stage.SWISS,
        table=_table(row, reading),
    )
    try:
        winner_of(game)
    except Refused as refusal:
        raise row.problem(refusal.message) from refusal
    return game


def _table(row: SheetRow, reading: Reading) -> int:
    if not row.said("table") or is_bye(row["table"]):
        return 0
    try:
        return _number(row, "table", 0, LAST_TABLE, re.sub(r"^[^\d-]+", "", row["table"]))
    except Unreadable:
        cause = _("“%(text)s” is not a table's number, so it is left out.")
        reading.note(cause % {"text": row["table"][:40]}, row)
        return 0


def _score(row: SheetRow, column: str, ending: Ending, *, lost: bool) -> int:
    if row.said(column) and ending not in (Ending.BYE, Ending.ABSENT, Ending.VOID):
        return _number(row, column, 0, HIGHEST_SCORE)
    if ending in FOUGHT and not (ending is Ending.CONCESSION and lost):
        cause = _("%(column)s is empty. A game without a result is never scored as 0-0.")
        raise row.problem(cause % {"column": field_name(column)})
    return 0


def _winner(row: SheetRow, a: Player, b: Player | None) -> str | None:
    text = row["winner"]
    if not text:
        return None
    players = [a, b] if b else [a]
    named = [player for player in players if name_key(player.name) == name_key(text)]
    found = named if len(named) == 1 else [player for player in players if player.id == text]
    if found:
        return found[0].id
    if not row.said("winner"):
        return None
    if b and not named and (side := _SIDE.fullmatch(words(text))):
        return a.id if side[1] else b.id
    if named:
        cause = _("Both players are called %(name)s. Give the winner's id instead.")
    else:
        cause = _("The winner, %(name)s, is not one of the game's players.")
    raise row.problem(cause % {"name": text[:100]})


def _own_scoring(rows: Sequence[SheetRow]) -> Scoring:
    for row in rows:
        if row["scoring"]:
            try:
                return Scoring.from_dict(json.loads(row["scoring"]))
            except (ValueError, RecursionError) as error:
                raise row.problem(f"scoring: {error}") from error
    return DEFAULT_SCORING


class _Document(msgspec.Struct):
    format: str
    version: int
    players: list[dict[str, str | int | None]]
    games: list[dict[str, str | int | None]]
    title: str = ""
    scoring: dict[str, object] = {}


def _json_rows(text: str, name: str) -> tuple[str, list[SheetRow], list[SheetRow]]:
    """A JSON export's title, players and games, as rows, so that one reader checks them all."""
    try:
        document = msgspec.json.decode(text, type=_Document)
    except (msgspec.DecodeError, RecursionError) as error:
        cause = _("This is not a results file in JSON: %(cause)s")
        raise problem(name, cause % {"cause": error}) from error
    if (document.format, document.version) != (FORMAT, VERSION):
        cause = _("Only version %(version)s of the format %(format)s can be read.")
        raise problem(name, cause % {"version": VERSION, "format": FORMAT})
    if max(len(document.games), len(document.players)) > MAX_ROWS:
        raise problem(name, _("The file holds too many games."))

    def row(part: str, number: int, cells: dict[str, str | int | None]) -> SheetRow:
        filled = {key: str(value) for key, value in cells.items() if value not in (None, "")}
        return SheetRow(f"{name} ({part})", number, filled)

    players = []
    for number, player in enumerate(document.players, start=1):
        cells = {f"{key}_a": value for key, value in player.items()}
        players.append(row("players", number, cells | {"player_a": player.get("name")}))
        if not players[-1]["player_a"]:
            raise players[-1].problem(_("The player has no name."))
    games = [row("games", number, game) for number, game in enumerate(document.games, start=1)]
    for first in games[:1]:
        first.cells["scoring"] = json.dumps(document.scoring)
    return document.title[:200], players, games
