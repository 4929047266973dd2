"""Rounds, their tables, and what is reported and confirmed at a table."""

import datetime
from uuid import UUID

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext

from runewars_core.engine.cards import Catalogue
from runewars_core.packs.models import PackVersion, pack_cards
from tournaments.models.entrant import Entrant
from tournaments.models.event import Event
from tournaments.rules import Ending, Stage, TableResult, round_name
from tournaments.slips import Side, Slip


class Round(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    stage = models.CharField(max_length=10, default=Stage.SWISS.value)
    players_left = models.PositiveSmallIntegerField(default=0)  # in the cut; it names the round
    published_at = models.DateTimeField(null=True, blank=True)  # None: a draft
    version = models.PositiveIntegerField(default=0)
    stale = models.BooleanField(default=False)  # a result changed after this draft was paired
    seed = models.PositiveIntegerField(default=0)
    notes = models.JSONField(default=list, blank=True)  # why each pair-down and bye
    deployment = models.CharField(max_length=80, blank=True)
    objective = models.CharField(max_length=80, blank=True)
    # The event's, but a round that is over, or on the clock, keeps the one that it had.
    pack = models.ForeignKey(PackVersion, models.PROTECT, null=True, blank=True, related_name="+")
    due_at = models.DateTimeField(null=True, blank=True)  # in a league, which has no clock

    # The clock is these timestamps and nothing else, so it survives a restart.
    minutes = models.PositiveIntegerField(default=90)
    started_at = models.DateTimeField(null=True, blank=True)
    ends_at = models.DateTimeField(null=True, blank=True)
    paused_at = models.DateTimeField(null=True, blank=True)
    # Seconds by which the computer's clock was put forward under it, until staff answer for them.
    clock_jump = models.BigIntegerField(default=0)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="round_number")]

    def __str__(self) -> str:
        if self.in_cut and self.players_left:
            return round_name(self.players_left)
        return gettext("Round %(number)s") % {"number": self.number}

    @property
    def cards(self) -> Catalogue:
        return pack_cards(self.pack_id)

    @property
    def draft(self) -> bool:
        return self.published_at is None

    @property
    def in_cut(self) -> bool:
        return self.stage == Stage.CUT

    @property
    def clock_jump_minutes(self) -> int:
        return round(abs(self.clock_jump) / 60)

    def seconds_left(self, extra_minutes: int = 0) -> float:
        """Negative once time is up."""
        if self.ends_at is None:
            return (self.minutes + extra_minutes) * 60
        now = self.paused_at or timezone.now()
        return (self.ends_at - now).total_seconds() + extra_minutes * 60


class Table(models.Model):
    """Two players' game, or one player's bye or unpaired loss (which have no table number).

    A league's game is a fixture: it has a due date, and its number is never shown.
    """

    class Kind(models.TextChoices):
        GAME = "game"
        BYE = "bye"
        ABSENT = "absent"

    event = models.ForeignKey(Event, models.CASCADE, related_name="tables")
    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    kind = models.CharField(max_length=6, choices=Kind, default=Kind.GAME)
    number = models.PositiveSmallIntegerField(null=True, blank=True)
    a = models.ForeignKey(Entrant, models.CASCADE, related_name="tables_as_a")
    b = models.ForeignKey(
        Entrant, models.CASCADE, null=True, blank=True, related_name="tables_as_b"
    )
    extra_minutes = models.PositiveIntegerField(default=0)
    result = models.OneToOneField(
        "Result", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    version = models.PositiveIntegerField(default=0)  # raised by a result or a change of players
    # The event's, after the latest write that changed nothing but this table.
    revision = models.PositiveBigIntegerField(default=0)

    due_at = models.DateTimeField(null=True, blank=True)
    agreed_time = models.DateTimeField(null=True, blank=True)
    proposed_time = models.DateTimeField(null=True, blank=True)  # awaits the other side's answer
    proposed_by = models.CharField(max_length=1, blank=True, choices=[("a", "a"), ("b", "b")])

    game = models.OneToOneField(
        "replays.StoredGame", models.SET_NULL, null=True, blank=True, related_name="table"
    )
    seat_of_a = models.PositiveSmallIntegerField(default=0)  # in `game`
    game_proposed = models.BooleanField(default=False)

    class Meta:
        ordering = ["round_id", models.F("number").asc(nulls_last=True), "id"]
        constraints = [
            models.UniqueConstraint(fields=["round", "number"], name="table_number"),
            models.CheckConstraint(
                name="a_game_has_two_players",
                condition=(
                    models.Q(kind="game", b__isnull=False, number__isnull=False)
                    & ~models.Q(a=models.F("b"))
                )
                | (~models.Q(kind="game") & models.Q(b__isnull=True, number__isnull=True)),
            ),
        ]

    def __str__(self) -> str:
        if self.is_fixture:
            return f"{self.a} – {self.b}"
        if self.is_game:
            return gettext("Table %(number)s") % {"number": self.number}
        return Ending(self.kind).label

    @property
    def is_game(self) -> bool:
        return self.kind == self.Kind.GAME

    @property
    def is_out(self) -> bool:
        """Whether its result is still awaited."""
        return self.is_game and self.result_id is None

    @property
    def pack_id(self) -> UUID | None:
        """Its round's rule pack. A game of the event's own keeps the one that it began under."""
        own_game = self.game if self.game and self.game.event_label else None
        return own_game.check_pack_id if own_game else self.round.pack_id

    @property
    def cards(self) -> Catalogue:
        return pack_cards(self.pack_id)

    @property
    def is_fixture(self) -> bool:
        return self.due_at is not None

    @property
    def proposer(self) -> Entrant | None:
        return self.player_on(self.proposed_by)

    @property
    def is_called_off(self) -> bool:
        return self.result is not None and self.result.ending == Ending.VOID

    @property
    def can_be_reopened(self) -> bool:
        """Whether a new due date would open it again: it was called off, or it lapsed."""
        lapsed = self.result is not None and self.result.source == Result.Source.OVERDUE
        return lapsed or self.is_called_off

    @property
    def is_overdue(self) -> bool:
        return self.is_out and self.due_at is not None and self.due_at < timezone.now()

    @property
    def players(self) -> list[Entrant]:
        return [self.a, self.b] if self.b else [self.a]

    @property
    def ends_at(self) -> datetime.datetime | None:
        ends_at = self.round.ends_at
        return ends_at and ends_at + datetime.timedelta(minutes=self.extra_minutes)

    @property
    def game_request(self) -> "GameRequest | None":
        asked = None if self.game_id else GameRequest.objects.filter(table=self).first()
        return asked if asked and asked.stands_at(self) else None

    @property
    def was_played(self) -> bool:
        """Whether it has a result, and that of a game that took place."""
        unplayed = (Ending.NO_SHOW, Ending.BYE, Ending.ABSENT, Ending.VOID)
        return self.is_game and self.result is not None and self.result.ending not in unplayed

    @property
    def game_is_left_open(self) -> bool:
        """Whether its result is confirmed, while the event's record of the real table goes on."""
        game = self.game if self.was_played else None
        return bool(
            game and game.event_label and game.at_table and not (game.finished or game.uploaded)
        )

    def side_of(self, entrant: Entrant | None) -> Side:
        if entrant is None:
            return ""
        return "a" if entrant.pk == self.a_id else "b" if entrant.pk == self.b_id else ""

    def opponent_of(self, entrant: Entrant) -> Entrant:
        assert self.b
        return self.b if entrant.pk == self.a_id else self.a

    def seat_of(self, entrant: Entrant) -> int:
        """A player's seat in the recorded game."""
        return self.seat_of_a if entrant.pk == self.a_id else 1 - self.seat_of_a

    def player_on(self, side: str) -> Entrant | None:
        return {"a": self.a, "b": self.b}.get(side)

    def as_game(self, slip: Slip) -> TableResult:
        """This table with a result, for the scoring and ranking modules."""
        winner = self.player_on(slip.winner)
        return TableResult(
            round=self.round.number,
            a=self.a.player,
            b=self.b.player if self.b else None,
            score_a=slip.score_a or 0,
            score_b=slip.score_b or 0,
            ending=slip.ending,
            winner=winner.player if winner else None,
            stage=Stage(self.round.stage),
            table=self.number or 0,
        )


class GameRequest(models.Model):
    """A player's wish to start the table's game, or to add one once the result is in."""

    LATE = "late"

    table = models.OneToOneField(Table, models.CASCADE, related_name="+")
    asker = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    opponent = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    mode = models.CharField(max_length=6)  # a game's, or `LATE`
    game = models.ForeignKey(
        "replays.StoredGame", models.CASCADE, null=True, blank=True, related_name="+"
    )
    seat_of_a = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.mode} at {self.table_id}"

    @property
    def is_late(self) -> bool:
        return self.mode == self.LATE

    def stands_at(self, table: Table) -> bool:
        """It lapses if either player is moved, or if the result comes in or is taken back."""
        seated = {self.asker_id, self.opponent_id} == {table.a_id, table.b_id}
        in_time = table.was_played if self.is_late else table.is_out
        return seated and in_time and not table.game_id


class Scores(models.Model):
    """A settled slip: final scores, and the winner always named unless there was none."""

    score_a = models.PositiveIntegerField()
    score_b = models.PositiveIntegerField()
    ending = models.CharField(max_length=12)
    winner = models.CharField(max_length=1, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @property
    def slip(self) -> Slip:
        winner: Side = "a" if self.winner == "a" else "b" if self.winner == "b" else ""
        return Slip(self.score_a, self.score_b, Ending(self.ending), winner)

    @property
    def ending_label(self) -> str:
        return Ending(self.ending).label


class Result(Scores):
    """One version of a table's result. `Table.result` is the version that counts."""

    class Source(models.TextChoices):
        STAFF = "staff"
        PLAYERS = "players"
        GAME = "game"
        IMPORT = "import"
        OVERDUE = "overdue"  # by the league's rule
        LEFT = "left"  # called off, as one of its players left the league

    table = models.ForeignKey(Table, models.CASCADE, related_name="results")
    version = models.PositiveIntegerField()
    replaces = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    source = models.CharField(max_length=8, choices=Source)
    by = models.CharField(max_length=200, blank=True)  # the leader
    reason = models.CharField(max_length=500, blank=True)

    class Meta:
        ordering = ["version"]
        constraints = [models.UniqueConstraint(fields=["table", "version"], name="result_version")]

    def __str__(self) -> str:
        return f"{self.score_a}–{self.score_b}"


class Report(Scores):
    """What one player, or the recorded game, says the result is. It counts for nothing alone."""

    GAME = "game"

    table = models.ForeignKey(Table, models.CASCADE, related_name="reports")
    side = models.CharField(max_length=4)  # "a", "b" or GAME
    stand_in = models.BooleanField(default=False)  # rests on a value the organizer did not choose

    class Meta:
        ordering = ["side"]
        constraints = [models.UniqueConstraint(fields=["table", "side"], name="one_report_each")]

    def __str__(self) -> str:
        return f"{self.score_a}–{self.score_b}"

    @property
    def decisive(self) -> bool:
        """Whether it can be agreed to as it stands. A recorded game may end level (OP-12)."""
        return not self.stand_in and (bool(self.winner) or self.side != self.GAME)
