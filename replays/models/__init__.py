from replays.models.battle_report import BattleReport, NotePick, ReportSection
from replays.models.bot_level import BotLevel
from replays.models.challenge import Challenge
from replays.models.game import CheckStatus, LogEntry, Seat, StoredGame, Visibility
from replays.models.job import Job
from replays.models.note import Note
from replays.models.pace import Pace
from replays.models.photo import Photo

__all__ = [
    "BattleReport",
    "BotLevel",
    "Challenge",
    "CheckStatus",
    "Job",
    "LogEntry",
    "Note",
    "NotePick",
    "Pace",
    "Photo",
    "ReportSection",
    "Seat",
    "StoredGame",
    "Visibility",
]
