"""How results sheets write rounds, stages, endings and byes, in English and Spanish."""

import re

from tournaments.files.sheets import NOTHING, simplify, words
from tournaments.rules import Ending, Stage

_ENDING_WORDS = {
    Ending.PLAYED: "jugada, normal, completed, finished, completa, terminada",
    Ending.TIME: "tiempo, timeout, time called, out of time, por tiempo",
    Ending.DESTROYED: "destruido, tabled, wiped out, wipeout, aniquilado, aniquilación, masacre",
    Ending.CONCESSION: "conceded, concede, resigned, concesión, rendición, abandono",
    Ending.NO_SHOW: "incomparecencia, no presentado, walkover",
    Ending.BYE: "descanso",
    Ending.ABSENT: "ausente",
    Ending.VOID: "called off, anulada",
    Ending.DRAW: "drawn, tie, tied, empate, empatada, tablas",
}
ENDINGS = {
    simplify(word): ending
    for ending, others in _ENDING_WORDS.items()
    for word in (ending.value, *others.split(", "))
}
OUTCOMES = {
    word: outcome
    for outcome, spellings in {
        "win": "w win won winner victory v g victoria gana gano ganada ganado",
        "loss": "l loss lost lose loser defeat p derrota pierde perdio perdida perdido",
        "draw": "draw drawn tie tied e empate tablas",
        "bye": "bye descanso",
    }.items()
    for word in spellings.split()
}
_ROUND = r"(?:round|ronda|rnd|rd|r|jornada|game|partida|swiss|suiz[oa])"
_SWISS = re.compile(r"\b(swiss|suiz[oa]|regular|groups?|grupos?|qualif\w+|clasificat\w+|liga)\b")
_CUT = re.compile(
    r"\b(cut|corte|elim\w*|play ?(offs?|in)|knock ?out|ko|bracket|top|finals|finales|"
    r"final (stage|phase)|(fase|cuadro) final)\b"
)
_STAGE_FILLER = re.compile(
    r"\b(stage|phase|rounds?|games|results|single|fase|rondas?|de|directa)\b"
)
#: The rounds of a cut by name, and how many players each starts with.
_CUT_ROUNDS = {
    r"(\d (a|st|nd) |first |second |primera |segunda )?semis?( ?final(s|es)?)?( [\dab])?": 4,
    r"sf( [\dab])?": 4,
    r"quarters?( ?finals?)?( [\da-d])?|qf( [\da-d])?|cuartos( de final)?( [\da-d])?": 8,
    r"octavos( de final)?": 16,
    r"(the |la |grand? )?finals?|f|championship( game| match)?|title (game|match)": 2,
    r"consolation( final| game| match)?|(final de )?consolacion": 2,
    r"(.* )?bron[zc]e( .*)?|(third|3 rd) place.*|(tercer|3 er|3 o).* (puesto|lugar)": 2,
    r"(third|3 rd) (and |v |vs )?(fourth|4 th)( .*)?|(tercero?|3 o|3 er) (y )?(cuarto|4 o)": 2,
}
_ORDINALS = {
    word: number
    for number, spellings in enumerate(
        (
            "one first uno primera",
            "two second dos segunda",
            "three third tres tercera",
            "four fourth cuatro cuarta",
            "five fifth cinco quinta",
            "six sixth seis sexta",
        ),
        start=1,
    )
    for word in spellings.split()
}
#: These are never a person, unless the file gives them an id or a person says so.
_BYES = {
    *("bye", "byes", "byebye", "byeround", "noopponent"),
    *("descanso", "descansa", "sinrival", "sinoponente"),
}
_AROUND_BYE = re.compile(r"\b(ha[sd]|gets|got|the|earned|auto|win|mov|pts|ronda de|tiene|\d+)\b")
#: These are seldom one, but they could be a nickname.
_STAND_INS = {
    *("ghost", "dummy", "nobody", "noone", "free", "freewin", "empty", "none", "null", "na", "nan"),
    *("fantasma", "nadie", "libre", "exento", "exenta", "ninguno", "vacio"),
    *("noshow", "nopresentado", "absent", "ausente", "sinemparejar", "sinpareja"),
}


def players_left(text: str) -> int | None:
    """The size of a round of the cut that is given by name, such as "Semi-final" or "Top 8"."""
    said = words(text)
    if top := re.fullmatch(r"(?:top|last|round of) (\d{1,3})", said):
        return int(top[1])
    return next((size for name, size in _CUT_ROUNDS.items() if re.fullmatch(name, said)), None)


def round_number(text: str) -> int | None:
    """The number in "3", "Round 3", "R3", "3rd", "3ª ronda" or "Cut 3"."""
    if re.search(r"^-|\d[.,/-]\d", text) or players_left(text):
        return None
    said = _CUT.sub("", words(text))
    rest = re.sub(rf"\b(?:{_ROUND}|j|st|nd|th|a|o|no)\b", "", said).strip()
    return int(rest) if rest.isdecimal() and len(rest) < 10 else _ORDINALS.get(rest)


def is_round_title(text: str) -> bool:
    """Whether a sheet's title, or a row by itself, names the round of the games under it."""
    numbered = re.search(rf"\b{_ROUND}\b", words(text)) and round_number(text)
    return bool(numbered or (len(text) > 2 and players_left(text)))


def stage_named(text: str) -> Stage | None:
    if _CUT.search(words(text)) or players_left(text):
        return Stage.CUT
    return Stage.SWISS if _SWISS.search(words(text)) else None


def stage_title(text: str) -> Stage | None:
    """The stage that a title names, if it says no more: "Top cut", but not "Cut-throat Open"."""
    rest = _STAGE_FILLER.sub("", _SWISS.sub("", _CUT.sub("", words(text))))
    return stage_named(text) if players_left(text) or not rest.strip() else None


def is_bye(text: str) -> bool:
    """A placeholder for the opponent of a player who has none: "BYE", "(descanso)" or "---"."""
    dashes = bool(text) and not text.strip("-–—() ")
    said = simplify(text)
    if "bye" in said or "descans" in said:
        said = simplify(_AROUND_BYE.sub("", words(text)))
    return dashes or said.rstrip("0123456789") in _BYES or text.casefold() == "n/a"


def may_be_bye(text: str) -> bool:
    bare = re.sub("player|jugador", "", simplify(text))
    return is_bye(text) or text.casefold() in NOTHING or bare in _STAND_INS or bare in _BYES
