"""A round's tables as plain values, for pages that list them all again after every result."""

from typing import Any, NamedTuple, TypeVar

from django.db.models import Model

from tournaments.models import Entrant, Event, Result, Round, Table
from tournaments.models.entrant import label_of

Row = TypeVar("Row", bound=Model)


class SeatedPlayer(NamedTuple):
    id: int
    number: int
    name: str
    namesake: bool
    status: str
    cut_seed: int | None
    earned_bye: bool

    @property
    def label(self) -> str:
        return label_of(self.number, self.name, self.namesake)


class Scored(NamedTuple):
    id: int
    score_a: int
    score_b: int
    ending: str
    winner: str
    replaces_id: int | None


class Seating(NamedTuple):
    id: int
    kind: str
    number: int | None
    version: int
    extra_minutes: int
    game_id: int | None
    a: SeatedPlayer
    b: SeatedPlayer | None
    result: Scored | None
    round: tuple[int, str]  # its number and stage

    def as_table(self) -> Table:
        """For its words alone. It has only these fields, so it must not be saved."""
        a, b, result = (one and one._asdict() for one in (self.a, self.b, self.result))
        table = _with_only(Table, self._asdict())
        table.round = _with_only(Round, {"number": self.round[0], "stage": self.round[1]})
        table.a = _with_only(Entrant, a)
        table.b = _with_only(Entrant, b) if b else None
        table.result = _with_only(Result, result) if result else None
        return table


def _with_only(model: type[Row], values: Any) -> Row:
    """The other fields are None. Their defaults would draw tokens and lots for nothing."""
    return model(*(values.get(field.attname) for field in model._meta.concrete_fields))


def seatings_of(event: Event, round: Round) -> list[Seating]:
    own = Seating._fields[:-4]
    scored = (f"result__{name}" for name in Scored._fields)
    tables = list(round.tables.values_list("a", "b", *own, *scored))
    # Entrants are read last, and are never deleted, so each table's players are among them.
    rows = event.entrants.order_by().values_list(*SeatedPlayer._fields)
    players = {row[0]: SeatedPlayer._make(row) for row in rows}
    seatings, of_round = [], (round.number, round.stage)
    for a, b, *columns in tables:
        table, result = columns[: len(own)], columns[len(own) :]
        scores = Scored._make(result) if result[0] else None
        seatings.append(Seating._make((*table, players[a], players.get(b), scores, of_round)))
    return seatings
