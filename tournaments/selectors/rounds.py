"""Rounds and tables, and how far the event has come."""

from dataclasses import dataclass
from datetime import timedelta
from random import Random

from django.db.models import BigIntegerField, Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from replays.models import Seat
from runewars_core.site.db.rows import row_where, values_of
from runewars_core.site.refusals import NotFound
from tournaments.models import Entrant, Event, Round, Table
from tournaments.rules import Bracket, Ending, Stage, TableResult, seed_cut
from tournaments.rules.event_types import EVENT_TYPES, LARGEST_ROUND_ROBIN, Plan
from tournaments.rules.pools import rounds_needed
from tournaments.rules.schedule import rounds_left
from tournaments.selectors.entrants import entrants_to_pair, priced_today
from tournaments.selectors.results import bracket_of, seeds_of, standings_before
from tournaments.selectors.stages import in_stage, stage_of

JUST_NOW = timedelta(minutes=3)
#: The tables at which a game has been begun, reported or decided.
UNDER_WAY = Q(game__isnull=False) | Q(reports__isnull=False) | Q(result__isnull=False)
_PUBLISHED = """round_id IN
    (SELECT id FROM tournaments_round WHERE event_id = %s AND published_at IS NOT NULL)"""


@dataclass(frozen=True)
class Progress:
    """`next_stage` is that of the round to pair after `current`, or None when none is planned."""

    plan: Plan
    current: Round | None  # the latest published
    draft: Round | None
    tables_out: int
    next_stage: Stage | None

    @property
    def next_number(self) -> int:
        return self.current.number + 1 if self.current else 1


def published_rounds(event: Event) -> QuerySet[Round]:
    return event.rounds.filter(published_at__isnull=False)


def current_round(event: Event) -> Round | None:
    return published_rounds(event).last()


def tables_of(
    event: Event, round: Round | None = None, *, drafts: bool = False, lists: bool = True
) -> QuerySet[Table]:
    """Tables with their players and results, in order. A draft's are left out unless asked for."""
    tables = event.tables.select_related("round", "a", "b", "result", "game")
    if not lists:
        tables = tables.defer("a__army", "a__army_text", "b__army", "b__army_text")
    if not drafts:
        tables = tables.filter(round__published_at__isnull=False)
    return tables.filter(round=round) if round else tables


def seating_of(event: Event, round: Round) -> list[Table]:
    """A whole round's tables, for pages that list them: several times quicker than `tables_of`.

    Their players have only what such a list shows.
    """
    tables = list(round.tables.select_related("result"))
    # Entrants are read last, and are never deleted, so each table's players are among them.
    shown = ("event", "number", "name", "namesake", "status", "cut_seed", "earned_bye")
    entrants = {entrant.pk: entrant for entrant in event.entrants.only(*shown)}
    for table in tables:
        Table.a.field.set_cached_value(table, entrants[table.a_id])
        Table.b.field.set_cached_value(table, entrants[table.b_id] if table.b_id else None)
    return tables


def just_seated(event: Event, round: Round) -> list[Table]:
    """Where the latest late arrivals were put, for as long as they may be asking."""
    since = timezone.now() - JUST_NOW
    seatings = event.history.filter(action="players-seated", round_number=round.number)
    action = seatings.filter(at__gt=since).first()
    if action is None or round.draft:
        return []
    tables = tables_of(event, round, lists=False).filter(result=None)
    return list(tables.filter(Q(a__number__in=action.players) | Q(b__number__in=action.players)))


def tables_played_by(event: Event, entrant: Entrant) -> QuerySet[Table]:
    return tables_of(event).filter(Q(a=entrant) | Q(b=entrant))


def tables_out(event: Event) -> QuerySet[Table]:
    return tables_of(event).filter(kind=Table.Kind.GAME, result=None)


def has_tables_out(event: Event) -> bool:
    """Asked after every result."""
    query = f"""SELECT 1 FROM tournaments_table
        WHERE {_PUBLISHED} AND kind = 'game' AND result_id IS NULL LIMIT 1"""
    return bool(values_of(query, [event.pk]))


def published_table(event: Event, table_id: int) -> Table | None:
    """With no related row. Asked for every report."""
    if table_id > BigIntegerField.MAX_BIGINT:
        return None
    return row_where(Table, f"{_PUBLISHED} AND id = %s", [event.pk, table_id])


def rests_on(event: Event, table: Table) -> bool:
    """Whether a round has been paired that needs this table to have a result."""
    later = event.rounds.filter(number__gt=table.round.number)
    return (later.filter(stage=Stage.CUT) if event.is_league else later).exists()


def plan_of(event: Event) -> Plan:
    """The organizer's rounds and cut, with the suggestion for the turnout where they gave none.

    A round added past the plan is part of it for only as long as that round exists.
    """
    suggested = _suggestion(event)
    rounds = event.swiss_rounds or suggested.rounds
    if event.plays_in_pools:
        largest = -(-entrants_to_pair(event).count() // event.pools)
        drawn = event.rounds.filter(stage=Stage.SWISS).count()
        rounds = drawn or rounds_needed(largest, event.meetings)
    elif follows_the_field(event):
        played = published_rounds(event).filter(stage=Stage.SWISS).count()
        players = [entrant.player for entrant in entrants_to_pair(event).only("event", "number")]
        rounds = played + len(rounds_left(players, pairings_so_far(event)))
    cut = (event.cut_size or suggested.cut) if EVENT_TYPES[event.kind].has_cut else 0
    return Plan(max(rounds, event.rounds.filter(stage=Stage.SWISS).count()), cut)


def _suggestion(event: Event) -> Plan:
    seats = (
        event.tables.filter(round__number=1, round__published_at__isnull=False)
        .exclude(kind=Table.Kind.ABSENT)
        .aggregate(seats=Count("a") + Count("b"))["seats"]
    )
    return EVENT_TYPES[event.kind].suggest(seats or entrants_to_pair(event).count())


def follows_the_field(event: Event) -> bool:
    """Whether this is a round robin under way, which the organizer has not cut short or doubled."""
    return (
        EVENT_TYPES[event.kind].all_meet
        and published_rounds(event).exists()
        and entrants_to_pair(event).count() <= LARGEST_ROUND_ROBIN
        and event.swiss_rounds in (None, _suggestion(event).rounds)
    )


def pairings_so_far(event: Event, *, drafts: bool = False) -> list[TableResult]:
    """Who has met whom or had a bye before the cut, games in progress too. They have no scores."""
    tables = tables_of(event, drafts=drafts).filter(round__stage=Stage.SWISS)
    tables = tables.exclude(kind=Table.Kind.ABSENT)
    return [
        TableResult(round, str(a), str(b)) if b else TableResult(round, str(a), ending=Ending.BYE)
        for round, a, b in tables.values_list("round__number", "a__number", "b__number")
    ]


def progress_of(event: Event) -> Progress:
    rounds = list(event.rounds.all())
    current = next((round for round in reversed(rounds) if not round.draft), None)
    plan = plan_of(event)
    stage: Stage | None
    if current and current.in_cut:
        bracket = bracket_of(event)
        stage = Stage.CUT if bracket and len(bracket.rounds) > cut_depth(current) + 1 else None
        if bracket and not (bracket.next_round or third_place_pair(event, bracket)):
            stage = None
    elif (current.number if current else 0) < plan.rounds:
        stage = Stage.SWISS
    else:
        stage = Stage.CUT if plan.cut else None
    draft = next((round for round in rounds if round.draft), None)
    return Progress(plan, current, draft, tables_out(event).count(), stage)


def third_place_pair(event: Event, bracket: Bracket) -> tuple[str, ...]:
    """The beaten semi-finalists, if the event has a game for third place and both have stayed."""
    pair = bracket.beaten_semi_finalists
    stayed = event.entrants.filter(number__in=pair, status=Entrant.Status.ACTIVE)
    return pair if event.third_place and stayed.count() == 2 else ()


def cut_depth(round: Round) -> int:
    """How many elimination rounds come before this one."""
    earlier = Round.objects.filter(event=round.event_id, number__lt=round.number)
    return earlier.filter(stage=Stage.CUT).count()


def cut_has_begun(round: Round) -> bool:
    """Whether it is too late, by this elimination round, to replace a qualifier (OP-36)."""
    # A league has no clock to say that a game is under way.
    begun = UNDER_WAY if round.due_at else Q(result__isnull=False)
    return bool(round.started_at or cut_depth(round) or round.tables.filter(begun).exists())


def cut_is_outdated(event: Event, round: Round) -> bool:
    """Whether a correction or a drop has changed the seeds of a cut that can still be redrawn."""
    if not round.in_cut or cut_depth(round) or round.tables.filter(result__isnull=False).exists():
        return False
    if event.cut_lines:
        return False
    seeds = seeds_of(event)
    order, _games = standings_before(event, round.number)
    enough = sum(row.player.status == "active" for row in order) >= 2
    return enough and list(seed_cut(order, len(seeds))) != seeds


def walkovers(event: Event, round: Round) -> list[Entrant]:
    """Those who have left the cut, and so have let an opponent through this round (OP-37)."""
    if not round.in_cut:
        return []
    bracket = bracket_of(event)
    matches = bracket.rounds[cut_depth(round)] if bracket else ()
    left = [p for m in matches if m.walkover for p in (m.a, m.b) if p and p != m.winner]
    return list(event.entrants.filter(number__in=left))


def waiting_for_a_seat(event: Event, round: Round) -> list[Entrant]:
    """Players who could play in a Swiss round and have neither a table nor a bye in it."""
    if round.in_cut or event.plays_in_pools:
        return []
    placed = round.tables.exclude(kind=Table.Kind.ABSENT)
    seated = Q(pk__in=placed.values("a")) | Q(pk__in=placed.exclude(b=None).values("b"))
    return list(entrants_to_pair(event).exclude(seated))


def first_player(table: Table) -> Entrant | None:
    """The cheaper army's player, by lot when the totals are equal (OP-41). None without lists."""
    if table.b is None:
        return None
    stage = stage_of(table.event, table.round)
    a, b = (priced_today(*in_stage(table.event, one, stage)) for one in table.players)
    if a.army_points is None or b.army_points is None:
        return None
    if a.army_points == b.army_points:
        return Random(f"{table.round.seed} {a.number} {b.number}").choice([a, b])
    return a if a.army_points < b.army_points else b


def seat_in_game(table: Table, entrant: Entrant | None) -> Seat:
    """A player's seat in their table's game. A merely linked game has none to give."""
    if entrant is None or not table.side_of(entrant) or not (table.game and table.game.event_label):
        raise NotFound(_("You have no recorded game at that table."))
    return table.game.seat(table.seat_of(entrant))
