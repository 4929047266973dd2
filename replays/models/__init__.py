from replays.models.battle_report import BattleReport, NotePick, ReportSection
from replays.models.game import CheckStatus, LogEntry, Seat, StoredGame, Visibility
from replays.models.job import Job
from replays.models.note import Note
from replays.models.photo import Photo

__all__ = [
    "BattleReport",
    "CheckStatus",
    "Job",
    "LogEntry",
    "Note",
    "NotePick",
    "Photo",
    "ReportSection",
    "Seat",
    "StoredGame",
    "Visibility",
]
