"""The columns of a roster, as spreadsheets head them and as forms ask for them."""

import re

from tournaments.files.cell_kinds import (
    Kind,
    is_answer,
    is_email,
    is_name,
    is_number,
    is_text,
    mostly,
    wholly,
)
from tournaments.files.columns import Basis, Column, Layout, heading_words
from tournaments.files.factions import is_faction
from tournaments.files.fields import ROSTER_LABELS
from tournaments.files.sheets import simplify

_ALIASES = {
    "name": ("player", "player name", "full name", "jugador", "nombre completo"),
    "first_name": ("given name", "forename", "nombre"),
    "last_name": ("surname", "family name", "apellido", "apellidos"),
    "club": ("team", "equipo"),
    "email": ("email address", "correo", "correo electrónico"),
    "faction": ("facción",),
    "earned_bye": ("bye", "first-round bye", "descanso"),
    "fixed_table": ("table", "mesa", "mesa fija"),
    "army_list": ("list", "lista"),
}
#: The headings that the manual gives. They win over any other that means the same.
_OWN = {
    simplify(name): field for field in ROSTER_LABELS for name in (field, *_ALIASES.get(field, ()))
}

_PLAYER = r"player|participant|attendee|entrant|competitor|jugador|participante|inscrit[oa]"
_THING = (
    "army|list|file|event|tournament|hero|general|ejercito|lista|archivo|evento|torneo|heroe|"
    "card|account|tarjeta|cuenta|product|producto|item|ticket|entrada"
)
#: A heading about someone or something else.
_ELSE = re.compile(
    r"\b(emergenc\w+|parents?|guardians?|tutor|friends?|amigos?|opponents?|rival|judge|juez|"
    r"captain|capitan|organi[sz]\w+|(mailing|wait|waiting) list|lista de (espera|correo)|"
    rf"({_THING}) s? ?name|(name of|nombre del?) (the |your |la |tu )?({_THING})|"
    r"ids?|phone|telefono|comments?|comentarios?|notes?|notas?|observaciones)\b"
)
#: Whoever paid is the player only if the sheet names nobody else.
_BUYER = re.compile(r"\b(buyer|purchaser|billing|payer|compradora?|facturacion)\b")
#: What explains a question, and names other things as it does.
_ASIDE = re.compile(
    r"(?i)(\((?!(first|given|middle|last|family|sur) ?(name)?\))|\?|"
    r"(?<=name),? (as|so)\b| (tal )?como (aparece|figura)| para que\b).*"
)
_CLUB = (
    "clubs?|team|equipo|group|grupo|store|shop|f?lgs|tienda|asociacion|community|comunidad|"
    "affiliation"
)
#: The first that matches a heading, and whose kind the values have, gives its field.
_PATTERNS: tuple[tuple[str, str, Kind], ...] = (
    ("email", r"e ?mail|mail|correo", is_email),
    ("earned_bye", r"byes?|descanso|exent[oa]", is_answer),
    ("faction", r"factions?|faccion|race|raza|bando|army|ejercito", is_faction),
    ("army_list", r"(army)?list|lista", is_text),
    ("faction", r"factions?|faccion", is_text),
    ("army_list", r"army|ejercito", is_text),
    ("club", _CLUB, is_text),
    ("fixed_table", r"table|mesa", is_number),
    (
        "name",
        r"full name|nombre completo|nombres? (y |e )?([ts]us? )?(dos )?apellidos?|"
        r"apellidos? (y )?([ts]u )?nombres?|name and your (last |sur|family )name|"
        r"(first|fore|given) ?(name )?(and )?(last|sur|family) ?(name)?|name (and )?surnames?|"
        r"(last( name)?|surnames?) (and )?first|surnames? (and )?name",
        is_name,
    ),
    (
        "second_surname",
        r"(segundo|2 ?(o|do)?) apellido|apellido (2|materno)|second (sur|last )name|"
        r"(surname|last name) 2",
        is_name,
    ),
    ("last_name", r"last ?name|^(name )?(last|family)$|surnames?|family name|apellidos?", is_name),
    ("middle_name", r"middle|segundo nombre", lambda text: not is_number(text)),
    (
        "first_name",
        r"first ?name|^(name )?(first|given)$|given names?|forenames?|nombre de pila",
        is_name,
    ),
    ("nickname", r"nick ?(name)?|(user|screen|display) ?name|alias|handle|apodo|usuario", is_name),
    ("nickname", r"discord|forum|foro|telegram|facebook|paypal", is_text),
    ("name", r"names?|nombres?|llamas|llama|who are you|quien eres", is_name),
    ("name", rf"^({_PLAYER}|person|persona|who|quien)(a|e?s|as)?( a)?$", is_name),
)
_RULES = [(field, re.compile(rf"\b(?:{pattern})\b"), kind) for field, pattern, kind in _PATTERNS]
NAME_FIELDS = ("name", "first_name")


def _by_heading(columns: list[Column]) -> None:
    for column in columns:
        own = "" if column.heading.endswith("#") else _OWN.get(simplify(column.heading), "")
        if own:
            column.take(own, Basis.OWN_HEADING)
        elif not _take(column, _ASIDE.sub("", column.heading)):
            _take(column, column.heading)
    _ticked_factions(columns)
    if any(c.field in NAME_FIELDS and not _BUYER.search(c.words) for c in columns):
        for column in columns:
            if column.field != "email" and _BUYER.search(column.words):
                column.take("", Basis.NONE)
    named = [column for column in columns if column.field in NAME_FIELDS]
    if any(column.values and mostly(is_name, column.values) for column in named):
        for column in named:
            if wholly(is_number, column.values):  # "Player" can head the players' numbers
                column.take("", Basis.NONE)
    for column in columns:
        if column.field == "nickname":  # The name that is shown is nearer than an account's.
            shown = "display" in column.words
            column.take("" if named else "name", Basis.HEADING if shown else Basis.HINT)
    emails = [column for column in columns if column.field == "email"]
    if any(wholly(is_email, column.values) for column in emails):
        for column in emails:
            if not any(map(is_email, column.values)):  # a form's own column may say "anonymous"
                column.take("", Basis.NONE)
    surnames = [column for column in columns if column.field == "last_name"]
    if len(surnames) == 2 and surnames[0].values != surnames[1].values:
        surnames[1].take("second_surname", Basis.HEADING)


def _ticked_factions(columns: list[Column]) -> None:
    ticked = [c for c in columns if is_faction(c.heading) and mostly(is_answer, c.values)]
    for column in ticked if len(ticked) > 1 else ():
        column.take("faction", Basis.HEADING)
        column.tick = column.heading if column.field == "faction" else ""


def _take(column: Column, heading: str) -> bool:
    said = heading_words(heading)
    if _ELSE.search(said):
        return True
    for field, pattern, kind in _RULES:
        if pattern.search(said):
            if mostly(kind, column.values) and (column.values or kind is not is_faction):
                column.take(field, Basis.HEADING)
                return True
            if field in ("email", "earned_bye", "club"):
                return True  # "May we email your name?" is no name either
    return False


def _by_values(columns: list[Column]) -> None:
    def free() -> list[Column]:
        return [c for c in columns if c.basis is Basis.NONE and not _ELSE.search(c.words)]

    for field, kind in (("email", is_email), ("faction", is_faction)):
        found = [column for column in free() if wholly(kind, column.values)]
        if len(found) == 1 and not any(column.field == field for column in columns):
            found[0].take(field, Basis.VALUES)
    if not any(column.field in NAME_FIELDS for column in columns):
        for column in free():
            if wholly(is_name, column.values) and 2 * len({*column.values}) > len(column.values):
                column.take("name", Basis.VALUES)


ROSTER = Layout(
    ROSTER_LABELS,
    required=(NAME_FIELDS,),
    by_heading=_by_heading,
    by_values=_by_values,
    titles=re.compile(
        rf"\b({_PLAYER}|roster|response|respuesta|registration|inscripcion|sign ?up|entrie)"
    ),
    other_titles=re.compile(
        r"\b(judge|staff|volunteer|marshal|helper|wait|prize|sponsor|cancel|"
        r"juez|jueces|arbitr|voluntari|organi[sz]|espera|premio|baja)"
    ),
)
