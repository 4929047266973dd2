from replays.models.game import CheckStatus, Game, LogEntry, Seat, Visibility
from replays.models.job import Job
from replays.models.note import Note

__all__ = ["CheckStatus", "Game", "Job", "LogEntry", "Note", "Seat", "Visibility"]
