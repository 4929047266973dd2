"""An event as everyone may see it.

Pages, exports, the image, the static site, seasons, ratings and the field all start from this
one value, so they agree. It is an allow-list: it has no place for a draft, a contact, a private
link, a report or a penalty, and it is built without what the organizer has not made public.
"""

import datetime
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal
from uuid import UUID
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from runewars_core.engine.armies import Army
from runewars_core.engine.cards import faction_name
from runewars_core.engine.catalogue.model import Faction
from tournaments.models import LeagueStage, Round
from tournaments.models.entrant import label_of
from tournaments.rules import (
    FOUGHT,
    Bracket,
    Ending,
    GamePoints,
    Scoring,
    Stage,
    Standing,
    Status,
    TableResult,
    pool_name,
)
from tournaments.rules.records import Records
from tournaments.selectors import plain_name, scenario_of

State = Literal["upcoming", "provisional", "final", "corrected"]


@dataclass(frozen=True, slots=True)
class PublicEntrant:
    id: str
    name: str  # empty once removed
    namesake: bool
    club: str
    left: bool
    faction: Faction | None
    army: Army | None
    army_points: int | None
    person: str  # the same for all the entrants of one account; never shown
    profile: str
    pack_id: UUID | None = None  # that its list is priced by
    pool: int = 0

    @property
    def label(self) -> str:
        return label_of(self.id, self.name, self.namesake)

    @property
    def pool_name(self) -> str:
        return pool_name(self.pool)

    @property
    def faction_name(self) -> str:
        return faction_name(self.faction) if self.faction else ""


@dataclass(frozen=True, slots=True)
class Replay:
    """`final_hash` ends the game's chain of entries, and is empty until the game is over."""

    id: str
    final_hash: str
    simulated: bool
    amended: str
    seat_of_a: int = 0


@dataclass(frozen=True, slots=True)
class PublicTable:
    round: int
    number: int | None
    a: PublicEntrant
    b: PublicEntrant | None
    game: TableResult | None  # None while the result is awaited
    outcome: GamePoints | None
    corrected: bool
    replay: Replay | None
    extra_minutes: int = 0
    due_at: datetime.datetime | None = None  # a fixture's, which shows no number

    @property
    def fought(self) -> bool:
        return self.game is not None and self.game.ending in FOUGHT

    @property
    def drawn(self) -> bool:
        return self.game is not None and self.game.ending is Ending.DRAW

    @property
    def winner(self) -> PublicEntrant | None:
        if self.outcome is None or self.outcome.winner is None:
            return None
        return self.a if self.outcome.winner == self.a.id else self.b


@dataclass(frozen=True, slots=True)
class Clock:
    minutes: int
    ends_at: datetime.datetime | None  # None until it is started
    paused_at: datetime.datetime | None
    warning_minutes: tuple[int, ...]

    @property
    def running(self) -> bool:
        return bool(self.ends_at and not self.paused_at)

    def seconds_left(self, extra_minutes: int = 0) -> float:
        round = Round(minutes=self.minutes, ends_at=self.ends_at, paused_at=self.paused_at)
        return round.seconds_left(extra_minutes)


@dataclass(frozen=True, slots=True)
class About:
    """What someone wants to know before the day. The texts are Markdown."""

    description: str
    schedule: str
    house_rules: str
    venue_details: str
    points_limit: int
    list_deadline: datetime.datetime | None
    places: int | None  # None: no cap
    places_left: int | None
    sign_up_open: bool

    @property
    def is_written(self) -> bool:
        return bool(self.description or self.schedule or self.house_rules or self.venue_details)


@dataclass(frozen=True, slots=True)
class PublicAnnouncement:
    id: int
    text: str
    created_at: datetime.datetime
    edited_at: datetime.datetime | None


@dataclass(frozen=True)
class PublicStage:
    """`players` are by id, each with the faction and list that they have played in this stage."""

    first_round: int | None  # None: the play-off
    own_name: str
    points_limit: int
    list_deadline: datetime.datetime | None
    deployment: str
    objective: str
    players: Mapping[str, PublicEntrant]
    pack_id: UUID | None = None

    @property
    def name(self) -> str:
        return str(LeagueStage(name=self.own_name, first_round=self.first_round))

    @property
    def scenario(self) -> str:
        round = Round(deployment=self.deployment, objective=self.objective, pack_id=self.pack_id)
        return scenario_of(round)

    @property
    def lists(self) -> list[PublicEntrant]:
        return [entrant for entrant in self.players.values() if entrant.army]


@dataclass(frozen=True)
class PublicRound:
    number: int
    stage: Stage
    players_left: int
    deployment: str
    objective: str
    tables: tuple[PublicTable, ...]
    clock: Clock | None = None  # only while its games are played against one
    pack_id: UUID | None = None
    due_at: datetime.datetime | None = None
    league_stage: PublicStage | None = None

    @property
    def name(self) -> str:
        return str(Round(number=self.number, stage=self.stage, players_left=self.players_left))

    @property
    def scenario(self) -> str:
        round = Round(deployment=self.deployment, objective=self.objective, pack_id=self.pack_id)
        return scenario_of(round)

    @property
    def tables_out(self) -> int:
        return sum(table.game is None for table in self.tables)


@dataclass(frozen=True)
class PublicEvent:
    """`standings`, `rounds` and armies are empty unless the matching `shows_…` is true."""

    stamp: str  # differs after any write to the event
    slug: str
    name: str
    venue: str
    date: datetime.date
    zone: ZoneInfo
    channel: str
    simulated: bool
    pack_id: UUID | None
    started: bool
    finished_at: datetime.datetime | None
    corrected_at: datetime.datetime | None
    scoring: Scoring
    shows_standings: bool
    shows_rounds: bool
    shows_lists: bool
    entrants: Mapping[str, PublicEntrant]
    standings: tuple[Standing, ...]
    rounds: tuple[PublicRound, ...]
    bracket: Bracket | None
    about: About
    announcements: tuple[PublicAnnouncement, ...]  # newest first
    named_awards: tuple[tuple[str, str], ...]  # a title and a player, once the event is over
    scores_channel: str
    casual: bool = False  # only the holder of an organizer's casual games and their players
    league: bool = False
    stages: tuple[PublicStage, ...] = ()  # from the opening one, if there are others

    @property
    def state(self) -> State:
        return state_of(self.started, self.finished_at, self.corrected_at)

    @property
    def state_label(self) -> str:
        return state_label(self.state)

    @cached_property
    def champion(self) -> str | None:
        """Who won the cut or, without one, who leads the final standings."""
        winner = self.bracket.champion if self.bracket else None
        if not self.standings:
            return winner
        leader = self.standings[0].player.id
        return leader if self.finished_at or leader == winner else None

    @property
    def players(self) -> list[PublicEntrant]:
        return list(self.entrants.values())

    @cached_property
    def records(self) -> Records:
        return {standing.player.id: standing.record for standing in self.standings}

    @cached_property
    def standing_of(self) -> Mapping[str, Standing]:
        return {standing.player.id: standing for standing in self.standings}

    @cached_property
    def tables(self) -> tuple[PublicTable, ...]:
        return tuple(table for round in self.rounds for table in round.tables)

    @cached_property
    def tables_of(self) -> Mapping[str, list[PublicTable]]:
        tables: dict[str, list[PublicTable]] = {id_: [] for id_ in self.entrants}
        for table in self.tables:
            for entrant in filter(None, (table.a, table.b)):
                tables[entrant.id].append(table)
        return tables

    @cached_property
    def round_of(self) -> Mapping[int, PublicRound]:
        return {round.number: round for round in self.rounds}

    @cached_property
    def pools(self) -> list[tuple[str, list[Standing]]]:
        """Each pool's name and standings. Without pools there is one, which has no name."""
        numbers = sorted({standing.player.pool for standing in self.standings})
        if numbers in ([], [0]):
            return [("", list(self.standings))] if numbers else []
        rows = sorted(self.standings, key=lambda standing: standing.pool_rank)
        return [(pool_name(n), [row for row in rows if row.player.pool == n]) for n in numbers]

    @property
    def round_in_hand(self) -> PublicRound | None:
        """The latest or, in a league, the first that has games to play."""
        unfinished = (round for round in self.rounds if self.league and round.tables_out)
        return next(unfinished, self.rounds[-1] if self.rounds else None)

    def fielded(self, table: PublicTable, entrant: PublicEntrant) -> PublicEntrant:
        """A table's player, with the faction and list of its stage."""
        stage = self.round_of[table.round].league_stage
        if stage is None:
            return entrant
        return stage.players.get(entrant.id) or replace(
            entrant, faction=None, army=None, army_points=None
        )

    @property
    def has_draws(self) -> bool:
        return any(standing.draws for standing in self.standings)

    def counts(self, table: PublicTable) -> bool:
        """Whether a game belongs in figures: fought, and by people unless all are simulated."""
        by_bots = table.replay is not None and table.replay.simulated
        return table.fought and (self.simulated or not by_bots)

    @cached_property
    def decided(self) -> list[tuple[str, str, bool]]:
        """Each game that counts: the ids of its winner and its loser, and whether they drew."""
        return [
            (table.b.id, table.a.id, False)
            if table.winner is table.b
            else (table.a.id, table.b.id, table.drawn)
            for table in filter(self.counts, self.tables)
            if table.b
        ]

    @cached_property
    def wins_losses_draws(self) -> Mapping[str, list[int]]:
        """In the games that count, for each entrant who has one."""
        found: dict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
        for winner, loser, drawn in self.decided:
            found[winner][2 if drawn else 0] += 1
            found[loser][2 if drawn else 1] += 1
        return dict(found)

    @cached_property
    def claims(self) -> Mapping[str, str]:
        """The `person` of each entrant that an account holds."""
        return {id_: entrant.person for id_, entrant in self.entrants.items() if entrant.person}

    @cached_property
    def plain_names(self) -> Mapping[str, tuple[str, str]]:
        """The name and the club of each entrant that is not erased, as they are matched."""
        named = (entrant for entrant in self.entrants.values() if entrant.name)
        return {one.id: (plain_name(one.name), plain_name(one.club)) for one in named}


def placed_on_merit(standing: Standing) -> bool:
    """A disqualified player is listed last as one who left early. Why is not public."""
    return standing.player.status is not Status.DISQUALIFIED


def state_of(
    started: bool, finished_at: datetime.datetime | None, corrected_at: datetime.datetime | None
) -> State:
    if finished_at:
        return "corrected" if corrected_at and corrected_at > finished_at else "final"
    return "provisional" if started else "upcoming"


def state_label(state: State) -> str:
    return {
        "upcoming": _("Not started"),
        "provisional": _("Provisional"),
        "final": _("Final standings"),
        "corrected": _("Final, since corrected"),
    }[state]
