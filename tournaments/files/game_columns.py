"""The columns of a sheet of games. Most come in twos, one for each side."""

import re
from collections import defaultdict

from tournaments.files.cell_kinds import (
    PLAYER_PAIR,
    SCORE_PAIR,
    Kind,
    game_in,
    is_answer,
    is_date,
    is_name,
    is_number,
    is_text,
    mostly,
    wholly,
    without_unit,
)
from tournaments.files.columns import Basis, Column, Layout
from tournaments.files.factions import is_faction
from tournaments.files.fields import GAME_LABELS
from tournaments.files.game_words import (
    ENDINGS,
    OUTCOMES,
    is_bye,
    is_round_title,
    players_left,
    round_number,
    stage_named,
)
from tournaments.files.round_columns import take_round_columns
from tournaments.files.sheets import simplify, words

_SPANISH = {"ronda": "round", "ganador": "winner", "desenlace": "ending", "fase": "stage"}
_DATE_PARTS = {
    heading: headings[0]
    for headings in (("day", "dia", "dd"), ("month", "mes", "mm"), ("year", "ano", "yyyy", "aaaa"))
    for heading in headings
}
_EDITION = ("year", "ano", "season", "temporada", "edition", "edicion")
_YEAR = re.compile(r"20\d\d\b")
_SIDED = {"jugador": "player", "name": "player", "puntuacion": "score"}
#: The headings that the manual gives. They win over any other that means the same.
_OWN = {
    **{field: field for field in ("round", "winner", "ending", "stage", "table", "scoring")},
    **_SPANISH,
    "mesa": "table",
    "cutsize": "cut_size",
    **{
        f"{word}{mark}": f"{_SIDED.get(word, word)}_{side}"
        for word in ("player", "score", "id", "lot", "club", "pool", "status", "faction", *_SIDED)
        for side, marks in (("a", "a1"), ("b", "b2"))
        for mark in marks
    },
}


def _any_of(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b")


def _is_round(text: str) -> bool:
    return is_number(text) or bool(round_number(text) or players_left(text))


def _is_points(text: str) -> bool:
    return is_number(without_unit(text))


def _is_score(text: str) -> bool:
    return _is_points(text) or simplify(text) in OUTCOMES


def _anything(_text: str) -> bool:
    return True


_OPPONENT = r"opponents?|opp|oponente|rival|contrincante|adversario|vs|versus|against|contra"
_WINNER, _LOSER = r"winners?|winning|won|ganadora?|gano|vencedora?", r"losers?|losing|perdedora?"
_SIDES = {
    "winner": _any_of(_WINNER),
    "loser": _any_of(_LOSER),
    "b": _any_of(rf"b|2|two|second|segundo|away|visitante|their|{_OPPONENT}"),
    "a": _any_of(r"a|1|one|first|primer|home|local|your|my|own|tus?|mis?|for|favor"),
}
#: Figures that are worked out from the scores, and other things that are not a game's.
_ELSE = _any_of(
    r"tp|mov|sos|margin|margen|diff\w*|diferencia|rank\w*|seed|elo|rating|e ?mail|correo|"
    r"judge|juez|(tournament|event|match|league|army|list) (points|pts)|"
    r"puntos (del? )?(torneo|liga|ejercito|lista)|notes?|notas?|comments?|comentarios?|"
    r"rounds played|rondas jugadas|report\w+ by|(round|ronda|rd|r|game) \d+"
)
_RESULT = r"results?|resultado|outcome"
_SCORE = (
    r"scores?|scored|puntuacion|marcador|tanteo|vps?|pv|victory points|puntos de victoria|"
    r"(points|pts) (destroyed|killed)|puntos (destruidos|eliminados)"
)
_LOSSES = _any_of(
    r"lost|losses|casualties|conceded|perdidos|encajados|concedidos|recibid[oa]s|sufridas|^p[ac]$"
)
_MEMBER = r"(member(ship)?|licen[cs]e) (no|number)|(n ?o|numero) (de )?(socio|licencia)"
_POINTS = r"points?|pts|puntos|ptos|total"
_EVENT = (
    r"events?|evento|tournament|tourney|torneo|competition|competicion|campeonato|league|liga|"
    r"occasion|ocasion"
)
_EVENT_NAME = _any_of(
    rf"{_EVENT}|cup|copa|open|championships?|regionals?|casual|friendly|amistos[oa]"
)
#: The first that matches a heading, and whose kind the values have, gives its field. A field that
#: ends in _ has yet to get its side.
_PATTERNS: tuple[tuple[str, str, Kind], ...] = (
    ("scores", rf"{_SCORE}|{_POINTS}|{_RESULT}", lambda t: SCORE_PAIR.fullmatch(without_unit(t))),
    ("game", r"^game$", lambda text: game_in(text) or is_bye(text)),
    (
        "players",
        r"players|jugadores|match\w*|game|pairing|partida|emparejamiento",
        PLAYER_PAIR.fullmatch,
    ),
    ("score_", _SCORE, _is_score),
    ("score_", r"^(for|against|a favor|en contra|favor|contra)$", _is_points),
    ("points_", rf"{_POINTS}|{_RESULT}", _is_points),
    ("faction_", r"factions?|faccion", is_text),
    ("faction_", r"army|ejercito|race|raza|bando", is_faction),
    ("club_", r"club|team|equipo", is_text),
    ("id_", rf"id|{_MEMBER}", _anything),
    (
        "ending",
        rf"{_RESULT}|end\w*|finish|how|como|final|fin|type",
        lambda t: simplify(t) in ENDINGS,
    ),
    ("outcome", rf"{_RESULT}|w l|win|won", lambda text: simplify(text) in OUTCOMES),
    ("outcome", r"win|won|ganaste", is_answer),
    ("stage", r"stage|phase|fase|etapa|round type|type of round|tipo de ronda", is_text),
    ("stage", r"type|tipo|bracket|format|formato", stage_named),
    ("stage", r"^(is )?(top )?(cut|corte|elim\w*|playoffs?)( round)?$", is_answer),
    ("stage", r"(swiss|suiz[oa]) (or |o )?(cut|corte|top|elim\w*|ko|playoffs?)", str.isalpha),
    ("round", r"round|ronda|rnd|rd|^r$|jornada", _is_round),
    ("table", r"table|mesa|tbl", lambda text: any(map(str.isdigit, text))),
    ("date", r"date|fecha|day|dia|when|cuando|played on", lambda t: not t.isalpha() and len(t) > 4),
    ("timestamp", r"timestamp|marca temporal", is_date),
    ("event", _EVENT, is_text),
    ("winner", _WINNER, lambda text: is_name(text) or text in ("1", "2")),
    ("loser", _LOSER, is_name),
    ("player_", rf"players?|jugadora?|name|nombre|{_OPPONENT}|^[pj] [12]$|who|quien", is_name),
    ("player_", r"^(home|away|local|visitante|a|b)$", is_name),
)
_RULES = [(field, _any_of(pattern), kind) for field, pattern, kind in _PATTERNS]


def _by_heading(columns: list[Column]) -> None:
    if not take_round_columns(columns, _one_game_a_row):
        _one_game_a_row(columns)


def _one_game_a_row(columns: list[Column]) -> None:
    for column in columns:
        # Some programs number a repeated heading: Score, Score.1.
        again = re.fullmatch(r"(.+?)[._ ]?\(?[12]\)?", column.heading)
        twin = again and next((c for c in columns[: column.index] if c.heading == again[1]), None)
        if twin and twin.field.endswith("_"):
            column.take(twin.field, twin.basis)
        elif own := _OWN.get(simplify(column.heading)):
            column.take(own, Basis.OWN_HEADING)
        elif column.words and not _ELSE.search(column.words) and not _is_divider(column):
            _guess(column)
    losses = [c for c in columns if c.field.startswith("score_") and _LOSSES.search(c.words)]
    if [column.field for column in losses] == ["score_"]:  # the first player's
        losses.pop().field = "score_b"
    for kind in ("player", "score", "faction", "club", "id"):
        if kind != "player":
            _follow_players(kind, columns)
        _give_sides(kind, columns)
    for column in losses:  # the points that one player lost are the other's score
        other = {"score_a": "score_b", "score_b": "score_a"}
        column.take(other.get(column.field, column.field), column.basis)
    _date_in_parts(columns)
    _rounds_as_stages(columns)
    _winner_first(columns)
    _drop_what_is_said_twice(columns)


def _is_divider(column: Column) -> bool:
    return wholly(lambda text: simplify(text) in ("v", "vs", "versus", "contra"), column.values)


def _guess(column: Column) -> None:
    fitting = (
        field
        for field, pattern, kind in _RULES
        if pattern.search(column.words)
        and mostly(kind, column.values)
        and (column.values or field in ("score_", "player_", "round"))
    )
    field, basis = next(fitting, ""), Basis.HEADING
    if field in ("points_", "timestamp"):
        field, basis = "score_" if field == "points_" else "date", Basis.HINT
    if field.endswith("_"):
        field += next((side for side, marks in _SIDES.items() if marks.search(column.words)), "")
    if field == "outcome" and _SIDES["b"].search(column.words):
        field = ""  # only the first player's is read
    if field == "id_" and not re.search(f"player|jugador|{_MEMBER}", column.words):
        basis = Basis.HINT
    column.take(field, basis)


def _follow_players(kind: str, columns: list[Column]) -> None:
    """The "Red score" is the "Red player"'s, wherever it stands."""
    a, b = (
        {word for column in columns if column.field == field for word in column.words.split()}
        for field in ("player_a", "player_b")
    )
    for column in columns:
        own = set(column.words.split())
        if column.field == f"{kind}_" and bool(own & a - b) != bool(own & b - a):
            column.field += "a" if own & a - b else "b"


def _give_sides(kind: str, columns: list[Column]) -> None:
    """Columns that name no side take the free ones, in the order in which the players stand."""
    players = [column.field[-1] for column in columns if column.field in ("player_a", "player_b")]
    taken = {column.field for column in columns}
    free = [
        side
        for side in ("ba" if players[:2] == ["b", "a"] else "ab")
        if f"{kind}_{side}" not in taken
    ]
    sideless = [column for column in columns if column.field == f"{kind}_"]
    by_basis: dict[Basis, list[Column]] = defaultdict(list)
    for column in sideless:
        by_basis[column.basis].append(column)
        column.field, column.basis = "", Basis.NONE
    if not sideless or not free:
        return
    basis = max(by_basis)
    found = by_basis[basis]
    if kind == "id" and basis is Basis.HINT and len(found) != 2:
        return  # the game's own id
    one_player = not taken & {"player_b", "players", "loser"}
    if kind == "club" and len(found) < len(free) and not one_player:
        return  # where the game was played
    if len(found) > len(free):
        for column in found:  # a person must say which
            for side in free[:1] if column.index < found[len(found) // 2].index else free[-1:]:
                column.take(f"{kind}_{side}", basis)
        return
    if len({column.words.strip(" 12") for column in found}) > 1 and kind != "player":
        basis = Basis.POSITION  # their headings differ, but not in a way that names a side
    for column, side in zip(found, free, strict=False):
        column.take(f"{kind}_{side}", basis)


def _date_in_parts(columns: list[Column]) -> None:
    """Only all three make a date: "Day" by itself may count an event's days."""
    parts = [(c, _DATE_PARTS[c.words]) for c in columns if c.words in _DATE_PARTS and c.values]
    whole = any(column.field == "date" for column in columns)
    if not whole and sorted(part for _column, part in parts) == ["day", "month", "year"]:
        for column, part in parts:
            column.take(part, Basis.HEADING)
    elif not whole:  # A year alone dates nothing, but it keeps two editions from merging.
        for column in columns:
            if column.words in _EDITION and wholly(_YEAR.match, column.values):
                column.take("year", Basis.HEADING)


def _rounds_as_stages(columns: list[Column]) -> None:
    """With no other column for them, "Stage" may hold "Round 1" and "Final"."""
    if all(column.field != "round" for column in columns):
        for column in columns:
            if column.field == "stage" and wholly(is_round_title, column.values):
                column.take("round", Basis.HEADING)


def _winner_first(columns: list[Column]) -> None:
    """Where the players are given only as winner and loser, the winner is the first."""
    only = not any(column.field in ("player_a", "player_b") for column in columns)
    for column in columns:
        kind, _mark, side = column.field.partition("_")
        if side in ("winner", "loser"):
            by_side = f"{kind}_{'a' if side == 'winner' else 'b'}" if only else ""
            column.take(f"{side}_score" if kind == "score" else by_side, column.basis)


def _drop_what_is_said_twice(columns: list[Column]) -> None:
    """Beside a score for each side, "1-0" is a count of games, and so on."""
    fields = {column.field for column in columns}
    for column in columns:
        if column.field == "players" and "player_a" in fields:
            column.take("", Basis.NONE)
        scores = column.field in ("scores", "winner_score", "loser_score")
        if (scores and {"score_a", "score_b"} <= fields) or (
            column.field in ("outcome", "loser") and {"winner", "player_a"} <= fields
        ):
            column.take("", Basis.NONE)


def _by_values(columns: list[Column]) -> None:
    def give(fields: tuple[str, ...], kind: Kind, basis: Basis = Basis.VALUES) -> None:
        """Only where there are exactly as many such columns as fields that lack one."""
        lacking = [field for field in fields if all(column.field != field for column in columns)]
        if len(found := free(kind)) == len(lacking):
            for column, field in zip(found, lacking, strict=True):
                column.take(field, basis)

    def free(kind: Kind) -> list[Column]:
        unknown = [c for c in columns if c.basis is Basis.NONE and not _ELSE.search(c.words)]
        return [c for c in unknown if wholly(kind, c.values) and not (c.block or _is_divider(c))]

    def counts_rounds(column: Column) -> bool:
        numbers = [round_number(value) or 0 for value in column.values if not players_left(value)]
        rising = numbers == sorted(numbers) and numbers[:1] == [1]
        return (
            rising
            and len({*numbers}) == numbers[-1]
            and (numbers.count(1) > 1 or not column.heading)
        )

    fields = {column.field for column in columns}
    if any(column.block for column in columns):
        give(("player_a",), is_name, Basis.POSITION)
        return
    give(("date",), is_date)
    if any(column.field == "date" for column in columns):
        give(("event",), lambda text: _EVENT_NAME.search(words(text)))
    if not {"round", "date", "day"} & {column.field for column in columns}:
        for column in [column for column in free(_is_round) if counts_rounds(column)][:1]:
            column.take("round", Basis.VALUES)
    if any(stage_named(value) == "swiss" for c in free(stage_named) for value in c.values):
        give(("stage",), stage_named)
    give(("faction_a", "faction_b"), is_faction)
    if not fields & {"player_a", "loser"}:
        give(("players",), PLAYER_PAIR.fullmatch)
    if not {"players", "loser"} & {column.field for column in columns}:
        give(("player_a", "player_b"), is_name, Basis.POSITION)
    if not fields & {"score_a", "score_b", "scores", "winner_score"}:
        give(("scores",), SCORE_PAIR.fullmatch)
        if all(column.field != "scores" for column in columns):
            give(("score_a", "score_b"), is_number, Basis.POSITION)
            _turn_scores([column for column in columns if column.field in ("score_a", "score_b")])


def _turn_scores(scores: list[Column]) -> None:
    """Of two scores that are known by their place, "Casualties" is the second wherever it is."""
    lost = [bool(_LOSSES.search(column.words)) for column in scores]
    theirs = [bool(_SIDES["b"].search(column.words)) for column in scores]
    if lost == [True, False] or (lost != [False, True] and all(lost) != (theirs == [True, False])):
        for column, field in zip(scores, ("score_b", "score_a"), strict=False):
            column.take(field, column.basis)


GAMES = Layout(
    GAME_LABELS,
    required=(
        ("player_a", "players", "winner"),
        ("score_a", "scores", "winner_score", "game"),
        ("player_b", "players", "loser", "table", "game", "id_b"),
    ),
    by_heading=_by_heading,
    by_values=_by_values,
    # Any sheet with the right headings could be the one.
    titles=re.compile("$^"),
    other_titles=_any_of(r"example|template|ejemplo|plantilla"),
    joins=True,
)
