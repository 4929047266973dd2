from replays.models.game import CheckStatus, LogEntry, Seat, StoredGame, Visibility
from replays.models.job import Job
from replays.models.note import Note

__all__ = ["CheckStatus", "Job", "LogEntry", "Note", "Seat", "StoredGame", "Visibility"]
