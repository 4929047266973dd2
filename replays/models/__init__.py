from replays.models.game import CheckStatus, LogEntry, Seat, StoredGame, Visibility
from replays.models.job import Job
from replays.models.note import Note
from replays.models.photo import Photo

__all__ = ["CheckStatus", "Job", "LogEntry", "Note", "Photo", "Seat", "StoredGame", "Visibility"]
