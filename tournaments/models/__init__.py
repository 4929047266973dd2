"""What is stored about an event. Write through `tournaments.services` only."""

from tournaments.models.casual_game import CasualGame
from tournaments.models.entrant import Entrant, Pseudonym
from tournaments.models.event import Event, Staff, new_token
from tournaments.models.event_page import Announcement, Award
from tournaments.models.records import Call, Extension, HistoryEntry, Penalty, Receipt
from tournaments.models.round import GameRequest, Report, Result, Round, Table
from tournaments.models.stage import LeagueStage, StageList
