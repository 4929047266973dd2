"""A table game's record as a list of parts to mend, round by round."""

from itertools import groupby
from typing import NamedTuple

from replays import store
from replays.access import Access
from replays.selectors.watching import visible_length
from runewars_core.engine import commands as cmd
from runewars_core.engine.history import log
from runewars_core.engine.history.parts import Part, parts_of
from runewars_core.engine.present.amendment_notices import checkpoint_name, part_name, told
from runewars_core.engine.present.narration import Line
from runewars_core.engine.rulebook.names import order_name, unit_name
from runewars_core.engine.rules.phases.rounds import waiting_units
from runewars_core.engine.setup import ROUNDS


class PartRow(NamedTuple):
    part: Part
    name: str
    order: str
    seat: int | None
    lines: list[Line]
    conflict: bool
    has_room_before: bool  # for an activation that was skipped


class RoundRows(NamedTuple):
    number: int
    rows: list[PartRow]
    missing_checkpoint: str  # its name, if the round has none and can be given one


class History(NamedTuple):
    rounds: list[RoundRows]
    ending: PartRow | None


def history_of(access: Access) -> History:
    entries = store.load(access.game).entries[: visible_length(access)]
    boards = list(log.boards(entries))

    def row(part: Part) -> PartRow:
        board, command = boards[part.first - 2], part.entries[0].command
        unit = board.units.get(part.unit)
        order = command.order if isinstance(command, cmd.Reveal | cmd.KeepOutcome) else None
        between = board.phase == "activation" and entries[part.after - 1].at_rest
        return PartRow(
            part,
            unit_name(board, unit.id) if unit else part_name(board, part),
            order_name(order) if order else "",
            unit.seat if unit else None,
            told(part.entries, boards, access.game.names),
            isinstance(command, cmd.KeepOutcome),
            between and bool(waiting_units(board)),
        )

    rows = [row(part) for part in parts_of(entries)]
    ending = rows.pop() if rows and rows[-1].part.kind == "ending" else None
    recorded = {number: list(some) for number, some in groupby(rows, lambda row: row.part.round)}
    last = min(boards[-1].round, ROUNDS)
    over = last if boards[-1].result else last - 1
    rounds = []
    for number in range(last + 1):
        some = recorded.get(number, [])
        lacking = number <= over and all(row.part.kind != "checkpoint" for row in some)
        if some or lacking:
            rounds.append(RoundRows(number, some, checkpoint_name(number) if lacking else ""))
    return History(rounds, ending)
