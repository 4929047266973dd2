"""Each way that results have been misread, in three or more layouts. All names are invented.

Most hold the same first round: Iris 200-40 Omar (10-1) and Lena 110-100 Teo (6-5).
"""

import pytest

from runewars_core.engine.errors import Unreadable
from tests.tournaments.files.invented_workbooks import book
from tournaments.files import Choices, Reading, Undecided, results_or_history
from tournaments.rules import rank

# Then Iris 150-70 Lena (8-3) and Teo 130-90 Omar (7-4).
SWISS = [("Iris", 18, 240), ("Teo", 12, 40), ("Lena", 9, 10), ("Omar", 5, 0)]
# Without Teo: Lena and then Omar have a bye (8, and 70 of margin).
BYES = [("Iris", 18, 240), ("Lena", 11, 70), ("Omar", 9, 70)]
# Then a cut, which adds no points: Lena beats Iris, Omar beats Teo, and Omar beats Lena.
CUT = [("Omar", 1, 0), ("Lena", 6, 10), ("Iris", 10, 160), ("Teo", 5, 0)]
THIRD = [CUT[0], CUT[1], CUT[3], CUT[2]]
FINAL = [CUT[1], CUT[2], CUT[3], CUT[0]]  # only Lena against Iris

KINDS = {
    "heading refused": [
        ("Autumn Open - results,,,,,,\nUpdated by Jo,,,,,,\n\nRnd,Tbl,Player One,Pts,vs,Player Two,"
         "Pts\n1,1,Iris,200,vs,Omar,40\n1,2,Lena,110,vs,Teo,100\n2,1,Iris,150,vs,Lena,70\n"
         "2,2,Teo,130,vs,Omar,90\nTotal,,,590,,,300\nNote: round 2 started late,,,,,,", SWISS),
        ("Jugador;Rival R1;Puntos R1;Rival R2;Puntos R2;Total\nIris;Omar;200;Lena;150;350\n"
         "Omar;Iris;40;Teo;90;130\nLena;Teo;110;Iris;70;180\nTeo;Lena;100;Omar;130;230", SWISS),
        ("match_id,round,player1_name,player2_name,winner_name,scores_csv,state\n"
         "901,1,Iris,Omar,Iris,200-40,complete\n902,1,Lena,Teo,Lena,110-100,complete\n"
         "903,2,Lena,Iris,Iris,70-150,complete\n904,2,Teo,Omar,Teo,130-90,complete", SWISS),
        (book("|Round 1|||Round 2||", "Name|Opponent|For|Against|Opponent|For|Against",
              "Iris|Omar|200|40|Lena|150|70", "Teo|Lena|100|110|Omar|130|90",
              "Lena|Teo|110|100|Iris|70|150", "Omar|Iris|40|200|Teo|90|130",
              merged=["B1:D1", "E1:G1"]), SWISS),
        ("Pos,Player,Faction,Round 1,Round 2,TP,MoV\n"
         "1,Iris,Daqan,W 200-40 vs Omar,W 150-70 vs Lena,"
         "18,240\n2,Teo,Uthuk,L 100-110 vs Lena,W 130-90 vs Omar,12,40\n3,Lena,Latari,"
         "W 110-100 vs Teo,L 70-150 vs Iris,9,10\n"
         "4,Omar,Waiqar,L 40-200 vs Iris,L 90-130 vs Teo,5,0",
         SWISS),
        ("Ronda 1;;;;;Ronda 2;;;\nJugador A;Pts;Jugador B;Pts;;Jugador A;Pts;Jugador B;Pts\n"
         "Iris;200;Omar;40;;Iris;150;Lena;70\nLena;110;Teo;100;;Teo;130;Omar;90\n"
         "Suma;310;;140;;Suma;280;;160", SWISS),
        ("Name,Opponent 1,VP 1,TP 1,Opponent 2,VP 2,TP 2,Opponent 3,VP 3,TP 3,Total VP\n"
         "Iris,Omar,200,10,Lena,150,8,,0,0,350\nOmar,Iris,40,1,Teo,90,4,,0,0,130\n"
         "Lena,Teo,110,6,Iris,70,3,,0,0,180\nTeo,Lena,100,5,Omar,130,7,,0,0,230", SWISS),
        ("Round,Table,Player 1,P1 Result,P1 Score,P1 MoV,Player 2,P2 Result,P2 Score,P2 MoV\n"
         "1,1,Iris,Win,200,160,Omar,Loss,40,0\n1,2,Teo,Loss,100,0,Lena,Win,110,10\n"
         "2,1,Iris,Win,150,80,Lena,Loss,70,0\n2,2,Teo,Win,130,40,Omar,Loss,90,0", SWISS),
        ("Marca temporal,Número de ronda,Mesa,Nombre del ganador,Puntos del ganador,"
         "Nombre del perdedor,Puntos del perdedor,¿Algún comentario?\n"
         "1/3/26 11:00,Ronda 1,1,Iris,200,"
         "Omar,40,\n1/3/26 11:02,Ronda 1,2,Lena,110,Teo,100,genial\n"
         "1/3/26 14:00,Ronda 2,1,Iris,150,"
         "Lena,70,\n1/3/26 14:05,Ronda 2,2,Teo,130,Omar,90,", SWISS),
        ("Round Number,Table Number,Player One Name,Player One Points,Player Two Name,"
         "Player Two Points\n1,1,Iris,200,Omar,40\n1,2,Lena,110,Teo,100\n2,1,Iris,150,Lena,70\n"
         "2,2,Teo,130,Omar,90", SWISS),
        (book("Autumn Open", "|Player 1||Player 2|", "Round|Name|Points|Name|Points",
              "1|Iris|200|Omar|40", "|Lena|110|Teo|100", "2|Iris|150|Lena|70", "|Teo|130|Omar|90",
              "|Average|=AVERAGE(C4:C7)||=AVERAGE(E4:E7)",
              merged=["A1:E1", "B2:C2", "D2:E2", "A4:A5", "A6:A7"]), SWISS),
        ("Nº;Participante;Oponente ronda 1;PV ronda 1;Oponente ronda 2;PV ronda 2\n"
         "1;Iris;Omar;200;Lena;150\n2;Omar;Iris;40;Teo;90\n3;Lena;Teo;110;Iris;70\n"
         "4;Teo;Lena;100;Omar;130\n;Media;;112;;110", SWISS),
        ("#,Player,R1 opp,R1 pts,R2 opp,R2 pts\n1,Iris,4,200,3,150\n2,Teo,3,100,4,130\n"
         "3,Lena,2,110,1,70\n4,Omar,1,40,2,90", SWISS),
        ("Jornada;Jugador local;Facción local;Puntos local;Jugador visitante;Facción visitante;"
         "Puntos visitante\nJ1;Iris;Daqan;200;Omar;Waiqar;40\nJ1;Lena;Latari;110;Teo;Uthuk;100\n"
         "J2;Iris;Daqan;150;Lena;Latari;70\nJ2;Teo;Uthuk;130;Omar;Waiqar;90", SWISS),
        ("Timestamp,Round #,Your Full Name,Opponent's Full Name,Points you destroyed,"
         "Points your opponent destroyed,Did you win?\n3/1/2026 11:00,1,Iris,Omar,200,40,Yes\n"
         "3/1/2026 11:01,1,Teo,Lena,100,110,No\n3/1/2026 14:00,2,Lena,Iris,70,150,No\n"
         "3/1/2026 14:01,2,Teo,Omar,130,90,Yes", SWISS),
        (book("Liga de otoño", "|Partida 1||Partida 2||",
              "Jugador|Rival|Resultado|Rival|Resultado|Puntos",
              "Iris|Omar|200-40|Lena|150-70|18", "Teo|Lena|100-110|Omar|130-90|12",
              "Lena|Teo|110-100|Iris|70-150|9", "Omar|Iris|40-200|Teo|90-130|5"), SWISS),
        ("Player,R1 Table,R1 Score,R2 Table,R2 Score,Final score\nIris,1,200,1,150,350\n"
         "Omar,1,40,2,90,130\nLena,2,110,1,70,180\nTeo,2,100,2,130,230", SWISS),
    ],
    "heading ignored": [
        ("Ronda;Tipo de ronda;Jugador 1;PV 1;Jugador 2;PV 2\n1;Suizo;Iris;200;Omar;40\n"
         "1;Suizo;Lena;110;Teo;100\n2;Eliminatoria;Iris;70;Lena;150", FINAL),
        ("Round,Top cut?,Player A,Score A,Player B,Score B\n1,FALSE,Iris,200,Omar,40\n"
         "1,FALSE,Lena,110,Teo,100\n2,TRUE,Iris,70,Lena,150", FINAL),
        ("Game,Format,Home,Home VP,Away,Away VP\n1,Group stage,Iris,200,Omar,40\n"
         "1,Group stage,Lena,110,Teo,100\n2,Single Elimination,Iris,70,Lena,150", FINAL),
        ("Round,Player,Score,Opponent,Score\nSWISS ROUNDS,,,,\n1,Iris,200,Omar,40\n"
         "1,Lena,110,Teo,100\nTOP CUT,,,,\n2,Iris,70,Lena,150", FINAL),
        ("Ronda;Jugador 1;Puntos 1;Jugador 2;Puntos 2;Notas\n1;Iris;200;Omar;40;\n"
         "1;Lena;110;Teo;100;\n2 (Final);Iris;70;Lena;150;muy reñida", FINAL),
        ("Round,Swiss/Elim,Name,Pts,Opp,Opp pts\nR1,S,Iris,200,Omar,40\nR1,S,Lena,110,Teo,100\n"
         "R2,E,Iris,70,Lena,150", FINAL),
        ("Player,Rd 1 Opponent,Rd 1 Score,Final Opponent,Final Score\nIris,Omar,200,Lena,70\n"
         "Omar,Iris,40,,\nLena,Teo,110,Iris,150\nTeo,Lena,100,,", FINAL),
        ("round_number,round_type,player1,player1_points,player2,player2_points\n"
         "1,swiss,Iris,200,Omar,40\n1,swiss,Lena,110,Teo,100\n1,single_elim,Iris,70,Lena,150",
         FINAL),
    ],
    "bye": [
        ("Round,Table,Player 1,Score,Player 2,Score\n1,1,Iris,200,Omar,40\n1,-,Lena,-,*** BYE ***,-"
         "\n2,1,Iris,150,Lena,70\n2,-,Omar,,(no opponent),", BYES),
        ("Ronda;Jugador;Rival;Resultado\n1;Iris;Omar;200-40\n1;Lena;Descansa;\n"
         "2;Iris;Lena;150-70\n2;Libre;Omar;0-70", BYES),
        ("Player,R1 Opp,R1 Score,R2 Opp,R2 Score\nIris,Omar,200,Lena,150\nLena,BYE,,Iris,70\n"
         "Omar,Iris,40,Bye,70", BYES),
        ("Jugador;Ronda 1;Ronda 2;Ronda 3\nIris;Omar (200-40);Lena (150-70);-\n"
         "Lena;Descansa;Iris (70-150);-\nOmar;Iris (40-200);BYE;Retirado", BYES),
        ("Round,Winner,Loser,Score\n1,Iris,Omar,200-40\n1,Lena,had the bye,\n2,Iris,Lena,150-70\n"
         "2,Omar,BYE (70 MoV),", BYES),
        ("Round,Table,Player,Points\n1,1,Iris,200\n1,1,Omar,40\n1,BYE,Lena,\n2,1,Iris,150\n"
         "2,1,Lena,70\n2,BYE,Omar,", BYES),
        ("Ronda;Mesa;Jugador 1;Puntos;Jugador 2;Puntos\n1;1;Iris;200;Omar;40\n"
         "1;;Descansa: Lena;;;\n"
         "2;1;Iris;150;Lena;70\n2;;Descansa: Omar;;;", BYES),
        ("No,Name,Opp 1,Score 1,Opp 2,Score 2\n1,Iris,2,200,3,150\n2,Omar,1,40,bye,\n"
         "3,Lena,bye,,1,70", BYES),
        ("Round 1,,,\nPlayer,Score,Opponent,Score\nIris,200,Omar,40\nBye: Lena,,,\nRound 2,,,\n"
         "Iris,150,Lena,70\nBye: Omar,,,", BYES),
    ],
    "other bracket": [
        ("Round,Player 1,Score 1,Player 2,Score 2\nSwiss 1,Iris,200,Omar,40\nSwiss 1,Lena,110,Teo,"
         "100\nSF1,Iris,70,Lena,150\nSF2,Teo,90,Omar,130\nGrand Final,Lena,100,Omar,120", CUT),
        ("RONDA 1;;;\nJugador 1;Puntos;Jugador 2;Puntos\nIris;200;Omar;40\nLena;110;Teo;100\n;;;\n"
         "SEMIFINALES;;;\nJugador 1;Puntos;Jugador 2;Puntos\nIris;70;Lena;150\nTeo;90;Omar;130\n"
         ";;;\nGRAN FINAL;;;\nJugador 1;Puntos;Jugador 2;Puntos\nLena;100;Omar;120", CUT),
        (book(Swiss=["Round|Winner|Loser|Score", "1|Iris|Omar|200-40", "1|Lena|Teo|110-100"],
              Playoffs=["Round|Winner|Loser|Score", "1|Lena|Iris|150-70", "1|Omar|Teo|130-90",
                        "2|Omar|Lena|120-100"]), CUT),
        ("Phase,Match,Result\nRound 1,Iris v Omar,200-40\nRound 1,Lena v Teo,110-100\n"
         "Semi-final #1,Iris v Lena,70-150\nSemi-final #2,Teo v Omar,90-130\n"
         "Championship,Lena v Omar,100-120", CUT),
        ("Round,Home,Score,Away\nRound 1,Iris,200 – 40,Omar\nRound 1,Lena,110 – 100,Teo\n"
         "Round 2 - Top 4,Iris,70 – 150,Lena\nRound 2 - Top 4,Teo,90 – 130,Omar\n"
         "Round 3 - Top 2,Lena,100 – 120,Omar", CUT),
        ("Ronda,Jugador 1,Jugador 2,Resultado\nSuizo 1,Iris,Omar,200/40\nSuizo 1,Lena,Teo,110/100\n"
         "1ª semifinal,Iris,Lena,70/150\n2ª semifinal,Teo,Omar,90/130\nFINAL,Lena,Omar,100/120",
         CUT),
    ],
    "third place": [
        ("Round,P1,P2,Result\n1,Iris,Omar,200:40\n1,Lena,Teo,110:100\nSemis,Iris,Lena,70:150\n"
         "Semis,Teo,Omar,90:130\nBronze match,Iris,Teo,10:90\nFinals,Lena,Omar,100:120", THIRD),
        ("Fase;Local;Visitante;Marcador\nJornada 1;Iris;Omar;200 a 40\nJornada 1;Lena;Teo;110 a 100"
         "\nSemifinal A;Iris;Lena;70 a 150\nSemifinal B;Teo;Omar;90 a 130\nFinal;Lena;Omar;"
         "100 a 120\n3er y 4º puesto;Iris;Teo;10 a 90", THIRD),
        ("Stage,Round,Winner,Loser,Score\nGroup,1,Iris,Omar,40-200\nGroup,1,Lena,Teo,100-110\n"
         "Final Stage,1,Lena,Iris,70-150\nFinal Stage,1,Omar,Teo,90-130\n"
         "Final Stage,2,Omar,Lena,100-120\nFinal Stage,3rd place,Teo,Iris,10-90", THIRD),
        ("Ronda,Ganador,Puntos ganador,Perdedor,Puntos perdedor\n1ª,Iris,200,Omar,40\n"
         "1ª,Lena,110,Teo,100\nSemis,Lena,150,Iris,70\nSemis,Omar,130,Teo,90\n"
         "Final de consolación,Teo,90,Iris,10\nFinal,Omar,120,Lena,100", THIRD),
        ("Round,Loser,Winner,Score\n1,Omar,Iris,40-200\n1,Teo,Lena,100-110\nSF,Iris,Lena,70-150\n"
         "SF,Teo,Omar,90-130\n3rd/4th play-off,Iris,Teo,10-90\nF,Lena,Omar,100-120", THIRD),
        ("Match,Player A,A,B,Player B\nRound 1,Iris,200,40,Omar\nRound 1,Lena,110,100,Teo\n"
         "Semifinals,Iris,70,150,Lena\nSemifinals,Teo,90,130,Omar\n3rd Place Match,Iris,10,90,Teo\n"
         "Finals,Lena,100,120,Omar", THIRD),
    ],
    "namesakes": [
        (text, [("Sam Lee", 18, 240), *SWISS[1:3], ("Sam Lee", 5, 0)]) for text in (
            "Round,Player 1 ID,Player 1,Score 1,Player 2 ID,Player 2,Score 2\n1,11,Sam Lee,200,14,"
            "Sam Lee,40\n1,12,Lena,110,13,Teo,100\n2,11,Sam Lee,150,12,Lena,70\n"
            "2,13,Teo,130,14,Sam Lee,90",
            "Ronda;Jugador A;Club A;Puntos A;Jugador B;Club B;Puntos B\n1;Sam Lee;Norte;200;Sam Lee"
            ";Sur;40\n1;Lena;;110;Teo;;100\n2;Sam Lee;Norte;150;Lena;;70\n"
            "2;Teo;;130;Sam Lee;Sur;90",
            "Round,Table,Member no.,Name,Score\n1,1,11,Sam Lee,200\n1,1,14,Sam Lee,40\n1,2,12,Lena,"
            "110\n1,2,13,Teo,100\n2,1,11,Sam Lee,150\n2,1,12,Lena,70\n2,2,13,Teo,130\n"
            "2,2,14,Sam Lee,90",
        )
    ],
}  # fmt: skip

# Iris has a bye in a cut of three, and waits for the winner of this game.
UNDER_WAY = [
    "Round,Player 1,Score 1,Player 2,Score 2\n1,Iris,200,Omar,40\n1,Lena,110,Teo,100\n"
    "Semi-final,Lena,120,Teo,60\nFinal,Iris,,TBD,",
    "Ronda;Fase;Jugador;Rival;Resultado\n1;Suiza;Iris;Omar;200-40\n1;Suiza;Lena;Teo;110-100\n"
    "2;Corte;Lena;Teo;120-60",
    "Rd,Bracket,Winner,Winner pts,Loser,Loser pts\n1,,Iris,200,Omar,40\n1,,Lena,110,Teo,100\n"
    "2,Play-in,Lena,120,Teo,60",
    book(Suizo=["Ronda|Local|Visitante|Marcador", "1|Iris|Omar|200-40", "1|Lena|Teo|110-100"],
         Eliminatorias=["Ronda|Local|Visitante|Marcador", "1|Lena|Teo|120-60"]),
]  # fmt: skip

# Each is the Keep Open of 20 April 2024, as in SWISS, and a casual game on 14 June 2025.
HISTORIES = [
    "Marca temporal,Fecha de la partida,¿En qué torneo?,Tu nombre,Tus puntos,Nombre de tu rival,"
    "Puntos de tu rival\n1/07/2025 9:00:00,20/04/2024,Keep Open,Iris,200,Omar,40\n"
    "1/07/2025 9:01:00,20/04/2024,Keep Open,Teo,100,Lena,110\n"
    "1/07/2025 9:02:00,20/04/2024,Keep Open,Iris,150,Lena,70\n"
    "1/07/2025 9:03:00,20/04/2024,Keep Open,Omar,90,Teo,130\n"
    "1/07/2025 9:04:00,14/06/2025,Ninguno (pachanga),Omar,80,Iris,75",
    book(Y2024=["Date|Competition|Winner|Loser|Score", "20 Apr 2024|Keep Open|Iris|Omar|200-40",
                "20 Apr 2024|Keep Open|Lena|Teo|110-100", "20 Apr 2024|Keep Open|Iris|Lena|150-70",
                "20 Apr 2024|Keep Open|Teo|Omar|130-90"],
         Y2025=["Date|Competition|Winner|Loser|Score", "14 Jun 2025|Casual|Omar|Iris|80-75"]),
    "Club ledger,,,,,,\nGame #,Played,Occasion,Player A,Player B,A pts,B pts\n2024,,,,,,\n"
    "1,2024-04-20,Keep Open,Iris,Omar,200,40\n2,2024-04-20,Keep Open,Lena,Teo,110,100\n"
    "3,2024-04-20,Keep Open,Iris,Lena,150,70\n4,2024-04-20,Keep Open,Teo,Omar,130,90\n"
    "Games in 2024: 4,,,,,,\n2025,,,,,,\n5,2025-06-14,Friendly game,Omar,Iris,80,75",
    "Cuándo;Qué;Ganador;Perdedor;Tanteo\n14-jun-25;Amistosa;Omar;Iris;80-75\n"
    "20-abr-24;Keep Open;Iris;Omar;200-40\n20-abr-24;Keep Open;Lena;Teo;110-100\n"
    "20-abr-24;Keep Open;Iris;Lena;150-70\n20-abr-24;Keep Open;Teo;Omar;130-90\n"
    "Total partidas: 5;;;;",
    "Event Name,Event Date,Player Name,Opponent Name,Player VP,Opponent VP,Result\n"
    'Keep Open,"Apr 20, 2024",Iris,Omar,200,40,Win\nKeep Open,"Apr 20, 2024",Teo,Lena,100,110,Loss'
    '\nKeep Open,"Apr 20, 2024",Iris,Lena,150,70,Win\nKeep Open,"Apr 20, 2024",Teo,Omar,130,90,Win'
    '\n(none),"Jun 14, 2025",Omar,Iris,80,75,Win',
]  # fmt: skip


def read(data, **answers):
    choices = Choices(answers={key.replace("_", "-"): value for key, value in answers.items()})
    data = data.encode() if isinstance(data, str) else data
    return Reading(data, "results", choices).read(results_or_history)


def places(results):
    order = rank(results.players, results.games, results.scoring, cut=results.seeds)
    return [(row.player.name, row.tp, row.mov) for row in order]


@pytest.mark.parametrize(
    ("kind", "layout"), [(kind, n) for kind, layouts in KINDS.items() for n in range(len(layouts))]
)
def test_results_give_their_standings(kind, layout):
    data, expected = KINDS[kind][layout]
    assert places(read(data)) == expected


@pytest.mark.parametrize("layout", range(len(UNDER_WAY)))
def test_a_cut_under_way_asks_for_its_size(layout):
    with pytest.raises(Undecided) as raised:
        read(UNDER_WAY[layout], games_to_come="yes")
    assert [question.key for question in raised.value.questions] == ["cut-size"]
    results = read(UNDER_WAY[layout], games_to_come="yes", cut_size="3")
    names = {player.id: player.name for player in results.players}
    assert [names[seed] for seed in results.seeds] == ["Iris", "Lena", "Teo"]


@pytest.mark.parametrize("layout", range(len(HISTORIES)))
def test_a_history_gives_its_event_and_its_casual_game(layout):
    history = read(HISTORIES[layout])
    events = [(e.name, str(e.date), e.rounds, places(e.results)) for e in history.events]
    assert events == [("Keep Open", "2024-04-20", 2, SWISS)]
    assert [str(game.date) for game in history.casual_games] == ["2025-06-14"]


WINNER_AND_LOSER = "Round,Winner,Loser,Score\n1,Iris,Omar,60-90\n1,Lena,Teo,110-100"


@pytest.mark.parametrize(("answer", "iris"), [("higher", (7, 30)), ("first", (6, 0))])
def test_a_lower_score_first_beside_a_winner_is_asked_about(answer, iris):
    with pytest.raises(Undecided, match="row 2: “60-90” has the lower score first"):
        read(WINNER_AND_LOSER)
    assert ("Iris", *iris) in places(read(WINNER_AND_LOSER, winner_score=answer))


def test_a_survivor_keeps_the_lower_score_where_the_sheet_says_so():
    text = "Round,Winner,Loser,Score,Ending\n1,Iris,Omar,60-90,destroyed"
    assert places(read(text))[0] == ("Iris", 6, 0)


def cup(first, second, more=""):
    return (
        f"Date,Event,Round,Player 1,Score 1,Player 2,Score 2\n{first},Cup,1,Iris,200,Omar,40\n"
        f"{second},Cup,1,Lena,110,Teo,100\n{more}"
    )


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        (cup("2024-04-06", "2025-04-05"), {}),
        (cup("14/01/2024", "16/11/2024"), {}),
        (cup("01/12/2024", "03/01/2025"), {"date_order": "month-first"}),
        (
            cup("2024-04-06", "2024-05-04", "2024-04-06,Cup,2,Iris,9,Omar,1\n")
            + "2024-05-04,Cup,2,Lena,9,Teo,1",
            {"event:cup": "each"},
        ),
    ],
)
def test_two_editions_with_no_player_in_common_are_two_events(text, answers):
    events = read(text, **answers).events
    assert [{p.name for p in event.results.players} for event in events] == [
        {"Iris", "Omar"},
        {"Lena", "Teo"},
    ]


def test_a_round_that_runs_over_new_year_is_one_event():
    assert len(read(cup("28/12/2024", "03/01/2025")).players) == 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (cup("01/12/2024", "03/01/2025"), "Which date is “01/12/2024”"),
        (cup("2024", "2025").replace("Date", "Year"), "no column called date"),
        (cup("April 2024", "April 2025"), "“April 2024” is not a date"),
        ("Player,R1,R2\nIris,Omar 9-1,Lena 9-1\nOmar,Iris 1-9,won", "row 3: “won” is not an opp"),
    ],
)
def test_what_is_not_plain_is_named(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read(text)
