"""One player's Swiss rounds, added up. Tiebreaks read these and nothing else."""

from collections.abc import Mapping
from fractions import Fraction

import msgspec

from tournaments.rules.games import Ending, TableResult


class PlayerGame(msgspec.Struct, frozen=True, gc=False):
    """A game from one player's side. `opponent` is None unless two armies met (OP-17)."""

    game: TableResult
    opponent: str | None
    score: int
    opponent_score: int
    won: bool
    points: int
    margin: int


class Record(msgspec.Struct):
    lines: list[PlayerGame] = []
    opponents: list[str] = []
    tp: int = 0
    mov: int = 0
    wins: int = 0
    draws: int = 0
    called_off: int = 0  # of its fixtures against players who have not left

    def add(self, line: PlayerGame) -> None:
        self.lines.append(line)
        self.tp += line.points
        self.mov += line.margin
        self.wins += line.won
        self.draws += line.game.ending is Ending.DRAW
        if line.opponent is not None:
            self.opponents.append(line.opponent)

    @property
    def points_a_round(self) -> Fraction:
        """Byes and unpaired losses count as rounds played (OP-17, OP-19)."""
        return Fraction(self.tp, len(self.lines) or 1)


Records = Mapping[str, Record]


def show_record(wins: int, losses: int, draws: int) -> str:
    """Wins and losses, and then draws if there are any."""
    return f"{wins}–{losses}–{draws}" if draws else f"{wins}–{losses}"
