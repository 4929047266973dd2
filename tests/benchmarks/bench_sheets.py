"""Reading a sheet at ten times the usual size, and refusing one that is past a limit."""

import csv
import io
from contextlib import suppress
from functools import partial

from runewars_core.engine.errors import Unreadable
from tests.benchmarks.measure import Row, best_of, by_turns, duration, peak_memory
from tests.tournaments.files.invented_workbooks import rewritten, workbook
from tournaments.files import read_results, read_roster
from tournaments.files.sheets import MAX_ROWS

#: Ten times the work may take this many times as long: the CPU's caches add a little.
LINEAR = 14


def roster(size):
    army = "Spearmen 2x2\nKari\nOathsworn Cavalry 2x1"
    return [["Your name", "Club", "Your list"], *([f"Ida {n}", "Owls", army] for n in range(size))]


def games(size):
    rows = ([1, f"Ida {n}", 150, f"Max {n}", 40] for n in range(size))
    return [["Round", "Player", "Score", "Opponent", "Score"], *rows]


def as_csv(rows):
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue().encode()


def as_xlsx(rows):
    return workbook({"Sheet": rows})


def refused(data):
    with suppress(Unreadable):
        read_results(data, "file")
        raise AssertionError("The file was read.")


def rows():
    for work, read, cells, save in [
        ("a CSV roster of 4,000 lists", read_roster, roster, as_csv),
        ("a workbook of 4,000 games", read_results, games, as_xlsx),
    ]:
        usual, big = (partial(read, save(cells(size)), "file") for size in (400, 4000))
        small, large = by_turns(usual, big, turns=3, runs=2)
        yield Row(
            work=f"read {work}",
            target=f"linear: at most {LINEAR} times 400",
            ours=f"{duration(large)}: time ×{large / small:.1f}",
            peer=f"400 {duration(small)}",
            met=large / small <= LINEAR,
        )
    too_many = range(3, 2 * MAX_ROWS)
    more = b"".join(b'<row r="%d"><c r="A%d"><v>1</v></c></row>' % (n, n) for n in too_many)
    for work, data in [
        ("a CSV file", as_csv(games(2 * MAX_ROWS))),
        ("a workbook", rewritten(as_xlsx(games(1)), b"</sheetData>", more + b"</sheetData>")),
    ]:
        time, memory = best_of(partial(refused, data), 2), peak_memory(partial(refused, data))
        yield Row(
            work=f"refuse {work} of twice the most rows",
            target="under 1 s and 100 MB",
            ours=f"{duration(time)}, {memory / 1e6:.0f} MB",
            peer="",
            met=time < 1 and memory < 100e6,
        )
