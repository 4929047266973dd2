"""The tiebreaks that an event can list after tournament points (OP-15). Higher is better.

The scoring file, the command line, the pages and the exports all read `TIEBREAKS`;
docs/maintainers/adding-a-tiebreak.md says how to add to it.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from math import floor, lcm

from runewars_core.engine.text import _, gettext_noop
from tournaments.rules.records import PlayerGame, Record, Records

Number = int | Fraction


def show_decimal(value: Number, places: int = 2) -> str:
    """Round half up, for display only (OP-19).

    >>> show_decimal(Fraction(49, 8))
    '6.13'
    """
    rounded = floor(value * 10**places + Fraction(1, 2))
    whole, part = divmod(abs(rounded), 10**places)
    return f"{'-' * (rounded < 0)}{whole}.{part:0{places}}"


@dataclass(frozen=True, slots=True)
class Term:
    """What one game gives to a tiebreak. `value` is None when the game does not count."""

    line: PlayerGame
    value: Number | None
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Calculation:
    terms: tuple[Term, ...]
    total: Number
    sum: str


@dataclass(frozen=True)
class Tiebreak:
    """A sum, or a mean, of one term for each of a player's games."""

    key: str
    names: tuple[str, str]
    about: str
    term: Callable[[PlayerGame, Record, Records], Number | None]
    mean: bool = False
    detail: Callable[[PlayerGame, Records], str] = lambda line, records: ""

    @property
    def label(self) -> str:
        return _(self.names[0])

    @property
    def short(self) -> str:
        return _(self.names[1])

    @property
    def description(self) -> str:
        return _(self.about)

    def show(self, value: Number) -> str:
        return show_decimal(value) if self.mean else str(value)

    def value(self, record: Record, records: Records) -> Number:
        terms = [t for line in record.lines if (t := self.term(line, record, records)) is not None]
        return _mean(terms) if self.mean else sum(terms)

    def working(self, record: Record, records: Records) -> Calculation:
        terms = tuple(
            Term(line, self.term(line, record, records), self.detail(line, records))
            for line in record.lines
        )
        counted = [self.show(term.value) for term in terms if term.value is not None]
        total = self.value(record, records)
        written = " + ".join(counted).replace("+ -", "- ")
        if len(counted) < 2:
            return Calculation(terms, total, self.show(total))
        if self.mean:
            written = f"({written}) ÷ {len(counted)}"
        return Calculation(terms, total, f"{written} = {self.show(total)}")


def _mean(terms: list[Number]) -> Fraction:
    # Adding fractions one at a time reduces at every step, which dominates ranking a big field.
    scale = lcm(*(term.denominator for term in terms))
    total = sum(term.numerator * (scale // term.denominator) for term in terms)
    return Fraction(total, scale * (len(terms) or 1))


def _opponent_average(line: PlayerGame, record: Record, records: Records) -> Number | None:
    return None if line.opponent is None else records[line.opponent].points_a_round


def _opponent_totals(line: PlayerGame, records: Records) -> str:
    if line.opponent is None:
        return ""
    opponent = records[line.opponent]
    return f"{opponent.tp} ÷ {len(opponent.lines)}"


def _opponent_sos(line: PlayerGame, record: Record, records: Records) -> Number | None:
    return None if line.opponent is None else SOS.value(records[line.opponent], records)


def _beat_an_equal(line: PlayerGame, record: Record, records: Records) -> Number | None:
    if line.opponent is None or records[line.opponent].tp != record.tp:
        return None
    return int(line.won)


POINTS = Tiebreak(
    "tp",
    (gettext_noop("Tournament points"), gettext_noop("TP")),
    gettext_noop("Each game's points, which depend on the winner's margin."),
    lambda line, record, records: line.points,
)
MOV = Tiebreak(
    "mov",
    (gettext_noop("Margin of victory"), gettext_noop("MoV")),
    gettext_noop("The margin of each win, up to the cap. A loss adds nothing."),
    lambda line, record, records: line.margin,
)
SOS = Tiebreak(
    "sos",
    (gettext_noop("Strength of schedule"), gettext_noop("SoS")),
    gettext_noop("The mean of each opponent's points per round. A bye is not an opponent."),
    _opponent_average,
    mean=True,
    detail=_opponent_totals,
)

TIEBREAKS: dict[str, Tiebreak] = {
    tiebreak.key: tiebreak
    for tiebreak in (
        MOV,
        SOS,
        Tiebreak(
            "esos",
            (gettext_noop("Extended strength of schedule"), gettext_noop("ESoS")),
            gettext_noop("The mean of each opponent's strength of schedule."),
            _opponent_sos,
            mean=True,
        ),
        Tiebreak(
            "wins",
            (gettext_noop("Games won"), gettext_noop("Wins")),
            gettext_noop("One for each win, byes included."),
            lambda line, record, records: int(line.won),
        ),
        Tiebreak(
            "score",
            (gettext_noop("Total score"), gettext_noop("Scored")),
            gettext_noop("The player's own score in each game."),
            lambda line, record, records: None if line.opponent is None else line.score,
        ),
        Tiebreak(
            "head-to-head",
            (gettext_noop("Head to head"), gettext_noop("H2H")),
            gettext_noop("One for each win over a player on the same tournament points."),
            _beat_an_equal,
        ),
    )
}


def _beat_an_equal_a_game(line: PlayerGame, record: Record, records: Records) -> Number | None:
    if line.opponent is None or records[line.opponent].points_a_round != record.points_a_round:
        return None
    return int(line.won)


def _per_game(total: Tiebreak, name: str, short: str) -> Tiebreak:
    about = gettext_noop("The total, divided by the games played.")
    return replace(total, key=f"{total.key}_per_game", names=(name, short), about=about, mean=True)


POINTS_PER_GAME = _per_game(POINTS, gettext_noop("Points per game"), gettext_noop("TP/G"))

#: What a league ranks by in place of a total, which would grow with the games played.
PER_GAME: dict[str, Tiebreak] = {
    "mov": _per_game(MOV, gettext_noop("Margin per game"), gettext_noop("MoV/G")),
    "wins": _per_game(TIEBREAKS["wins"], gettext_noop("Wins per game"), gettext_noop("W/G")),
    "score": _per_game(TIEBREAKS["score"], gettext_noop("Score per game"), gettext_noop("S/G")),
    "head-to-head": replace(
        TIEBREAKS["head-to-head"],
        about=gettext_noop("One for each win over a player on the same points per game."),
        term=_beat_an_equal_a_game,
    ),
}
