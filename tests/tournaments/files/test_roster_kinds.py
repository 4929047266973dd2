"""Each way that a roster has been misread, in three or more layouts. All names are invented."""

import pytest

from tests.tournaments.files.invented_workbooks import book, rewritten
from tournaments.files import Choices, Reading, pasted_roster, roster_of

NAMES = {"name": ["Iris Vega", "Omar Gil"]}
ACCENTS = {"name": ["Íñigo Sáez", "Zoë Müller"]}
FACTIONS = NAMES | {"faction": ["latari", "waiqar"]}
CLUBS = NAMES | {"club": ["Keep", "Keep"]}
NO_CLUB = NAMES | {"club": ["", "Keep"]}
EMAILS = NAMES | {"email": ["i@example.org", "o@example.org"]}
LIST = "Reanimates 3x2\nArdus"
LISTS = NAMES | {"army_list": ["", LIST]}


def with_returns(*rows):
    return rewritten(book(*rows), b"~", b"_x000D_")


# A layout is the file, the values of its players, and words that a warning must have.
KINDS = {
    "faction": [
        ("Timestamp,Your name,Which faction will you be playing?\n3/1/2026 9:00:01,Iris Vega,"
         "The Latari Elves\n3/1/2026 9:10:44,Omar Gil,Waiqar the Undying (undead)", FACTIONS, ""),
        ("Inscritos Open de Otoño;;\n\nNº;Participante;Ejército\n1;Iris Vega;ELFOS LATARI\n"
         "2;Omar Gil;Waiqar el Eterno\n;Total: 2;", FACTIONS, ""),
        ("Player,Daqan,Latari,Uthuk,Waiqar\nIris Vega,,x,,\nOmar Gil,,,,x", FACTIONS, ""),
        ("Jugador/a;¿Con qué vas a jugar?\nIris Vega;Elfos\nOmar Gil;No muertos", FACTIONS, ""),
        ("Rank,Player,Team,Faction,W,L,TP\n1,Iris Vega,Keep,Latari Elves,2,0,18\n"
         "2,Omar Gil,Keep,Waiqar the Undying,0,2,5", FACTIONS | CLUBS, ""),
        ("Nombre;Señores de Daqan;Elfos Latari;Waiqar\nIris Vega;FALSO;VERDADERO;FALSO\n"
         "Omar Gil;FALSO;FALSO;VERDADERO", FACTIONS, ""),
    ],
    "list cell": [
        (f'Name,Paste your 200pt list\nIris Vega,will send Friday\nOmar Gil,"{LIST}"', NAMES, ""),
        (f'Nombre;Lista de ejército (opcional)\nIris Vega;#N/D\nOmar Gil;"{LIST}"', LISTS, ""),
        ("Player,Faction,List link\nIris Vega,Latari,https://example.org/d/1\nOmar Gil,Waiqar,-",
         FACTIONS, ""),
        (f'Name,Army (200 pts),List checked?\nIris Vega,,no\nOmar Gil,"{LIST}",yes', LISTS, ""),
    ],
    "heading refused": [
        ("Marca temporal,Dirección de correo electrónico,Indica tu nombre completo por favor\n"
         "1/03/2026 9:00:01,i@example.org,Iris Vega\n1/03/2026 9:10:44,o@example.org,Omar Gil",
         EMAILS, ""),
        ("Seed,Participant Display Name,Challonge Username,Email\n1,Iris Vega,iv88,i@example.org\n"
         "2,Omar Gil,bones,o@example.org", EMAILS, "Challonge Username"),
        ("Who's coming?,Paid £,E-mail addr.\nIris Vega,10,i@example.org\nOmar Gil,10,o@example.org"
         "\nTOTAL,20,", EMAILS, ""),
        ("Timestamp,What should we call you?,Where can we reach you?\n3/1/2026,Iris Vega,"
         "i@example.org\n3/1/2026,Omar Gil,o@example.org", EMAILS, ""),
        ("Name & Surname,Contact\nIris Vega,i@example.org\nOmar Gil,o@example.org", EMAILS, ""),
        ("Escribe aquí tu nombre y tus apellidos:;Correo de contacto:\nIris Vega;i@example.org\n"
         "Omar Gil;o@example.org\nNota: el plazo acaba el lunes;", EMAILS, "row 4"),
    ],
    "heading twice": [
        ("Id,Hora de inicio,Correo electrónico,Nombre,Nombre2,Correo electrónico2\n"
         "1,1/3/26 9:00,anonymous,,Iris Vega,i@example.org\n"
         "2,1/3/26 9:10,anonymous,,Omar Gil,o@example.org", EMAILS, ""),
        ("Buyer name,Attendee name,Ticket type\nJo Vega,Iris Vega,Player\nJo Vega,Omar Gil,Player",
         NAMES, "Buyer name"),
        ("Buyer first name,Buyer last name,Attendee first name,Attendee last name\n"
         "Jo,Sanz,Iris,Vega\nJo,Sanz,Omar,Gil", NAMES, "Buyer"),
        ("Nombre,Nombre del equipo,Nombre en Discord\nIris Vega,Keep,iv\nOmar Gil,Keep,og",
         CLUBS, ""),
        ("Nombre del comprador,Nombre del asistente,Tipo de entrada\nJo Sanz,Iris Vega,Jugador\n"
         "Jo Sanz,Omar Gil,Jugador", NAMES, "comprador"),
    ],
    "heading ignored": [
        ("Name,Which club or store do you usually play at?,T-shirt\nIris Vega,Keep,M\n"
         "Omar Gil,Keep,L", CLUBS, "T-shirt"),
        ("Jugador;Asociación / grupo de juego;¿Tienes bye ganado en un regional?\n"
         "Iris Vega;Keep;Sí\nOmar Gil;Keep;No", CLUBS | {"earned_bye": [True, False]}, ""),
        ("Player,Team name,Bye R1?,Needs fixed table (no.)\nIris Vega,Keep,✓,\nOmar Gil,Keep,,4",
         CLUBS | {"earned_bye": [True, False], "fixed_table": [None, 4]}, ""),
        ("Name,FLGS,Byes earned\nIris Vega,Keep,1\nOmar Gil,Keep,0",
         CLUBS | {"earned_bye": [True, False]}, ""),
        ("Nombre y apellidos;¿A qué club perteneces?;Mesa accesible nº\nIris Vega;Keep;\n"
         "Omar Gil;Keep;2", CLUBS | {"fixed_table": [None, 2]}, ""),
    ],
    "name garbled": [
        ("Player ID,Last,First,Drop\n1001,Vega,Iris,\n1002,Gil,Omar,", NAMES, ""),
        ("Nº jugador;Nombre;1er apellido;2º apellido\n1;Iris;Vega;Sanz\n2;Omar;Gil;",
         {"name": ["Iris Vega Sanz", "Omar Gil"]}, ""),
        ("Order #,Billing First Name,Billing Last Name,Product Name\n88,Iris,Vega,Runewars entry\n"
         "89,Omar,Gil,Runewars entry", NAMES, ""),
        ("Pos.;Dorsal;Apellido(s);Nombre(s)\n1;7;Vega;Iris\n2;9;Gil;Omar", NAMES, ""),
        ("Entry,Surname,Forename(s),Initials\n1,Vega,Iris,IV\n2,Gil,Omar,OG", NAMES, "Initials"),
    ],
    "name twice": [
        ("Username,First name,Surname,Display name\niv88,Iris,Vega,Iris V\nbones,Omar,Gil,Omar G",
         NAMES, ""),
        ('"Apellidos, Nombre",Nombre,Apellidos\n"Vega, Iris",Iris,Vega\n"Gil, Omar",Omar,Gil',
         NAMES, ""),
        ("Nick;Nombre y apellidos;Nombre\nLa Roja;Iris Vega;Iris\nHuesos;Omar Gil;Omar", NAMES, ""),
        ("player_id,first_name,last_name,full_name\n1,Iris,Vega,VEGA Iris\n2,Omar,Gil,GIL Omar",
         NAMES, ""),
    ],
    "wrong sheet": [
        (book(Info=["Autumn Open", "Doors|9:00"], Staff=["Name|Role", "Jo Marsh|Judge"],
              Players=["Name|Faction", "Iris Vega|Latari", "Omar Gil|Waiqar"]), NAMES, "Players"),
        (book(Reservas=["Nombre", "Teo Sanz"], Inscritos=["Nombre", "Iris Vega", "Omar Gil"]),
         NAMES, "Inscritos"),
        (book(Prizes=["Name|Cost", "Dice|4", "Trophy|20", "Tokens|6"],
              Signups=["Sign-ups 2026", "", "Name|Paid", "Iris Vega|y", "Omar Gil|n"]),
         NAMES, "Signups"),
        (book(Instrucciones=["Rellena la otra hoja"], Pagos=["Concepto|Importe", "Local|40"],
              Listado=["Jugador", "Iris Vega", "Omar Gil"]), NAMES, "Listado"),
    ],
    "Mac Roman": [
        (text.encode("mac-roman"), ACCENTS, "") for text in (
            "Nombre;Facción\rÍñigo Sáez;Latari\rZoë Müller;Waiqar",
            "Player\tClub\rÍñigo Sáez\tLeón\rZoë Müller\tKöln\r",
            "Nº,¿Cómo te llamas?\n1,Íñigo Sáez\n2,Zoë Müller\n",
        )
    ],
    "error cells": [
        ("Player,Club\nIris Vega,#VALUE!\n#NAME?,#NAME?\nOmar Gil,Keep", NO_CLUB, "row 3"),
        ("Nombre;Equipo\nIris Vega;#¿NOMBRE?\nOmar Gil;Keep\n#¡DIV/0!;\n0;0", NO_CLUB, "row 4"),
        ("Name,Team\nIris Vega,Err:502\nOmar Gil,Keep\nLoading...,\n#ERROR!,", NO_CLUB, "row 5"),
        (book("Player|Club", "Iris Vega|#NULL!", "Omar Gil|Keep", "#SPILL!|"), NO_CLUB, "row 4"),
    ],
    "formula with no value": [
        (book("First|Last|Full name", 'Iris|Vega|=A2&" "&B2', 'Omar|Gil|=A3&" "&B3'), NAMES, ""),
        (book("Nombre|Club", "Iris Vega|=Z1", "Omar Gil|Keep"), NO_CLUB, "no saved value"),
        (book("#|Player|Fee", "=ROW()|Iris Vega|5", "=ROW()|Omar Gil|5", "|Total|=SUM(C2:C3)"),
         NAMES, ""),
        (book("Jugador|Correo", "Iris Vega|=Z1", "Omar Gil|=Z2", "Total: 2"), NAMES, "no saved"),
    ],
    "merged cells": [
        (book("Autumn Open", "Team|Player", "Keep|Iris Vega", "|Omar Gil",
              merged=["A1:B1", "A3:A4"]), CLUBS, ""),
        (book("Datos del jugador||Club", "Nombre|Apellidos|", "Iris|Vega|Keep", "Omar|Gil|",
              merged=["A1:B1", "C1:C2", "C3:C4"]), CLUBS, ""),
        (book("Name|Faction|List", "Iris Vega|Latari|", "||", "Omar Gil|Waiqar|Reanimates 3x2",
              "||Ardus", merged=["A2:A3", "B2:B3", "A4:A5", "B4:B5"]), LISTS, ""),
        (book("Facción|Jugador|Club", "Latari|Iris Vega|Keep", "Waiqar|Omar Gil|",
              "Plazas libres: 14", merged=["C2:C3", "A4:C4"]), FACTIONS | CLUBS, ""),
    ],
    "carriage returns": [
        (with_returns("Name|Army", "Iris Vega|", "Omar Gil|Reanimates 3x2~\nArdus"), LISTS, ""),
        (with_returns("Nombre~\ncompleto|Club", "Iris Vega~|Keep~", "Omar Gil|Keep"), CLUBS, ""),
        (with_returns("Player|List", "Iris~\nVega|~", "Omar Gil|Reanimates 3x2~Ardus~"), LISTS, ""),
        (with_returns("Tu nombre|Tu lista~\n(pégala aquí)", "Iris Vega|",
                      "Omar Gil|~\nReanimates 3x2~\nArdus~\n"), LISTS, ""),
    ],
    "pasted": [
        ("Players (2):\n- Iris Vega\n- Omar Gil", NAMES, ""),
        ("Nombre\tFacción\nIris Vega\tLatari\nOmar Gil\tWaiqar", FACTIONS, ""),
        ("LISTA DE INSCRITOS\n\n1.- Iris Vega (Latari)\n2.- Omar Gil (Waiqar)\n3.-", FACTIONS, ""),
        ("Iris Vega\n2. Omar Gil\n3.", NAMES, ""),
        ("Confirmed so far:\nIris Vega\nOmar Gil\n\nWaiting list:", NAMES, ""),
        ("*Torneo del sábado* ⚔️\n1) Iris Vega\n2) Omar Gil\n3)\n4)", NAMES, ""),
    ],
}  # fmt: skip


@pytest.mark.parametrize(
    ("kind", "layout"), [(kind, n) for kind, layouts in KINDS.items() for n in range(len(layouts))]
)
def test_a_roster_gives_its_players(kind, layout):
    data, players, said = KINDS[kind][layout]
    if kind == "pasted":
        reading = pasted_roster(data, "roster")
    else:
        # No reader can always tell Mac Roman from Windows-1252, so the organizer chooses it.
        choices = Choices(encoding="mac-roman") if kind == "Mac Roman" else Choices()
        reading = Reading(data.encode() if isinstance(data, str) else data, "roster", choices)
    rows = reading.read(roster_of)
    assert {field: [getattr(row, field) for row in rows] for field in players} == players
    assert said in " ".join([*reading.warnings(), *(w for row in rows for w in row.warnings)])
