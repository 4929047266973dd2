"""Results, rosters and scoring as files, with no database. See docs/results-files.md."""

from tournaments.files.export import MEDIA_TYPES, standings_rows, write_csv, write_results
from tournaments.files.results import Results, read_results
from tournaments.files.roster import RosterRow, read_roster
from tournaments.files.scoring import read_scoring, write_scoring
from tournaments.files.sheets import MAX_BYTES
