"""The demo's events. Its players and clubs are invented, and bots play for them."""

from typing import NamedTuple

from runewars_core.engine.catalogue.model import Faction


class DemoPlayer(NamedTuple):
    name: str
    club: str
    faction: Faction


class DemoEvent(NamedTuple):
    name: str
    points: int
    entrants: tuple[DemoPlayer, ...]
    swiss_rounds: int
    cut_size: int | None = None
    stops_in_round: int | None = None  # with the clock running and games still out
    days_ago: int = 0


ALMA = DemoPlayer("Alma Ferrer", "Red Keep", "daqan")
BRUNO = DemoPlayer("Bruno Okafor", "Barrow Lords", "waiqar")
CHIARA = DemoPlayer("Chiara Lindqvist", "Red Keep", "daqan")
DMITRI = DemoPlayer("Dmitri Vale", "Barrow Lords", "waiqar")
ESME = DemoPlayer("Esme Tanaka", "Old Bridge", "waiqar")
FARID = DemoPlayer("Farid Doyle", "Old Bridge", "daqan")
GRETA = DemoPlayer("Greta Molina", "Red Keep", "daqan")
HUGO = DemoPlayer("Hugo Brandt", "Barrow Lords", "waiqar")
INES = DemoPlayer("Ines Whitlock", "Old Bridge", "daqan")
JONAS = DemoPlayer("Jonas Adeyemi", "Red Keep", "waiqar")

LEAGUE = (ALMA, BRUNO, CHIARA, DMITRI, ESME, FARID, GRETA, HUGO, INES, JONAS)
FINISHED = DemoEvent(
    "Demo Open",
    200,
    (ALMA, BRUNO, CHIARA, DMITRI, ESME, FARID),
    swiss_rounds=2,
    cut_size=2,
    days_ago=7,
)
UNDER_WAY = DemoEvent(
    "Demo Skirmish Night",
    100,
    (ALMA, BRUNO, CHIARA, DMITRI, ESME, FARID, GRETA),
    swiss_rounds=3,
    stops_in_round=2,
)
PLANS = (FINISHED, UNDER_WAY)
