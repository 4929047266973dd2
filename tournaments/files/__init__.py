"""Results, rosters and scoring as files, with no database. See docs/results-files.md."""

from tournaments.files.choices import Choices, Question, Undecided
from tournaments.files.export import MEDIA_TYPES, standings_rows, write_csv, write_results
from tournaments.files.history import History, results_or_history
from tournaments.files.reading import Reading
from tournaments.files.results import Results, read_results, results_of
from tournaments.files.roster import RosterRow, pasted_roster, read_roster, roster_of
from tournaments.files.scoring import read_scoring, write_scoring
from tournaments.files.sheets import MAX_BYTES
