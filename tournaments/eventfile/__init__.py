"""A whole event as one JSON file, to move it to another machine (docs/event-files.md)."""

from tournaments.eventfile.format import SavedEvent
from tournaments.eventfile.reading import opened, read
from tournaments.eventfile.restoring import restore_event
from tournaments.eventfile.saving import download, save_to_folder, write
