"""Tables and standings as lines of plain text, for posts and for "Copy for chat"."""

import datetime
import re
from collections.abc import Iterable, Mapping, Sequence

from django.utils.translation import gettext as _

from tournaments.models import Table
from tournaments.notices.deadlines import in_words
from tournaments.publishing.public_event import PublicEvent, PublicTable
from tournaments.publishing.tiebreak_sums import local_decimals
from tournaments.rules import Ending, Scoring, Stage, Standing, TableResult
from tournaments.slips import Slip

ZERO_WIDTH_SPACE = "\u200b"
_MENTION = re.compile(r"(?<![^\W_])@|@(?=everyone|here)")


def versus(a: object, b: object) -> str:
    return _("%(a)s v %(b)s") % {"a": a, "b": b}


def game_line(a: str, b: str | None, game: TableResult | None, winner: str | None) -> str:
    """`winner` is a name. It is given where the scores do not tell."""
    if game is None:
        return versus(a, b)
    if b is None:
        return f"{a}: {game.ending.label}"
    if game.ending is Ending.VOID:
        return _("%(game)s: called off") % {"game": versus(a, b)}
    if game.ending is Ending.ABSENT:
        return _("%(game)s: not played, and lost by both") % {"game": versus(a, b)}
    if game.ending is Ending.NO_SHOW:
        return _("%(game)s: not played, and awarded to %(name)s") % {
            "game": versus(a, b),
            "name": winner,
        }
    line = f"{a} {game.score_a}–{game.score_b} {b}"
    if winner and game.ending is Ending.CONCESSION:
        return _("%(game)s (%(name)s won by concession)") % {"game": line, "name": winner}
    if winner and (game.score_a == game.score_b or (game.score_a > game.score_b) != (winner == a)):
        return _("%(game)s (%(name)s won)") % {"game": line, "name": winner}
    return line


def result_line(event: PublicEvent, table: PublicTable) -> str:
    """The game for third place shares the final's round, and so says what it is."""
    a, b, winner = table.a, table.b, table.winner
    line = game_line(a.label, b.label if b else None, table.game, winner.label if winner else None)
    bracket = event.bracket if event.round_of[table.round].stage is Stage.CUT else None
    if b and bracket and {a.id, b.id} == set(bracket.beaten_semi_finalists):
        return _("Third place") + f": {line}"
    return line


def numbered(number: int | None, line: str) -> str:
    return _("Table %(number)s") % {"number": number} + f": {line}" if number else line


def table_line(event: PublicEvent, table: PublicTable) -> str:
    line = result_line(event, table)
    return line if table.due_at else numbered(table.number, line)


def slip_line(table: Table, slip: Slip) -> str:
    winner = table.player_on(slip.winner)
    return game_line(
        str(table.a), str(table.b), table.as_game(slip), winner.label if winner else None
    )


def stored_table_line(table: Table) -> str:
    """For the desk, which also shows what is not public."""
    if table.b is None:
        return f"{table.a}: {table}"
    line = slip_line(table, table.result.slip) if table.result else versus(table.a, table.b)
    return line if table.is_fixture else numbered(table.number, line)


def due_line(due_at: datetime.datetime) -> str:
    return _("Due %(when)s") % {"when": in_words(due_at)}


def round_lines(due_at: datetime.datetime | None, scenario: str) -> list[str]:
    """What is said of a round before its games."""
    due = [due_line(due_at)] if due_at else []
    return [*due, _("Scenario") + f": {scenario}"] if scenario else due


def table_key(round_number: int, *players: object) -> str:
    """Names a game whichever table it is moved to, and whoever is listed first."""
    return " ".join([str(round_number), *sorted(map(str, players))])


def stored_table_key(table: Table) -> str:
    return table_key(table.round.number, *(entrant.number for entrant in table.players))


def standing_lines(
    standings: Iterable[Standing],
    names: Mapping[str, str],
    scoring: Scoring,
    *,
    in_pool: bool = False,
) -> list[str]:
    """With the figure that ranks first, which in a league is a mean."""
    first = scoring.figures[0]
    return [
        f"{row.pool_rank if in_pool else row.rank}. {names[row.player.id]} · "
        f"{local_decimals(first.show(row.figure(first)))} {first.short} "
        f"({row.win_loss})"
        for row in standings
    ]


def names_in(event: PublicEvent) -> dict[str, str]:
    return {id_: entrant.label for id_, entrant in event.entrants.items()}


def one_line(text: str) -> str:
    return " ".join(text.split())


def without_mentions(text: str) -> str:
    """Telegram and a pasted message have no switch for mentions. An email address is left whole."""
    return _MENTION.sub(f"@{ZERO_WIDTH_SPACE}", text)


def to_paste(heading: str, lines: Sequence[str]) -> str:
    """A code block, inside which Discord, Slack, Telegram and WhatsApp all leave markup alone."""
    text = without_mentions("\n".join(map(one_line, (heading, *lines))))
    return "```\n" + text.replace("`", f"`{ZERO_WIDTH_SPACE}") + "\n```"
