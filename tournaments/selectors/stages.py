"""A league's stages, and each player's list for one."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy

from django.db.models import Q, QuerySet
from django.utils import timezone

from runewars_core.engine.armies import Army
from tournaments.models import Entrant, Event, LeagueStage, Round, StageList, Table
from tournaments.permissions import Actor
from tournaments.rules import FOUGHT
from tournaments.selectors.entrants import army_of, may_hand_in_list
from tournaments.visibility import may_see_list


def stages_of(event: Event) -> list[LeagueStage]:
    return list(event.stages.all()) if event.is_league else []


def list_stages(event: Event) -> list[LeagueStage | None]:
    """Each stage that takes a list. None stands for the rounds before the first."""
    stages = stages_of(event)
    return [*stages] if stages and stages[0].is_opening else [None, *stages]


def stage_among(stages: Sequence[LeagueStage], round: Round) -> LeagueStage | None:
    """A play-off with no stage of its own goes on as the last round before it."""
    for stage in reversed(stages):
        if round.in_cut if stage.first_round is None else stage.first_round <= round.number:
            return stage
    return None


def stage_of(event: Event, round: Round) -> LeagueStage | None:
    return stage_among(stages_of(event), round)


def own_lists(stage: LeagueStage | None) -> LeagueStage | None:
    """The stage, unless its lists are those that the entrants signed up with."""
    return None if stage is None or stage.is_opening else stage


def in_stage(event: Event, entrant: Entrant, stage: LeagueStage | None) -> tuple[Event, Entrant]:
    """Copies that have the stage's limit, deadline and list, for all that reads or prices a list.

    Never save them.
    """
    if stage is None or stage.is_opening:
        return event, entrant
    event, entrant = copy(event), copy(entrant)
    event.points_limit, event.list_deadline = stage.points_limit, stage.list_deadline
    handed_in = next((one for one in entrant.stage_lists.all() if one.stage_id == stage.pk), None)
    for name in StageList.FIELDS:
        setattr(entrant, name, getattr(handed_in or StageList(), name))
    return event, entrant


def begun_fixtures(event: Event) -> QuerySet[Table]:
    """Those at which two armies have met, or are meeting."""
    reported = Q(result=None, reports__ending__in=FOUGHT)
    return event.tables.filter(Q(result__ending__in=FOUGHT) | Q(game__isnull=False) | reported)


def stages_played_in(event: Event, entrant: Entrant) -> set[LeagueStage | None]:
    """None stands for the opening stage."""
    if entrant.stages_played is not None:
        return entrant.stages_played
    fixtures = begun_fixtures(event).filter(Q(a=entrant) | Q(b=entrant))
    stages, rounds = stages_of(event), event.rounds.filter(pk__in=fixtures.values("round"))
    return {own_lists(stage_among(stages, round)) for round in rounds}


def prefetch_stages_played(event: Event, entrants: Iterable[Entrant]) -> None:
    """Let `stages_played_in` answer for all of these with no further query."""
    stages = stages_of(event)
    stage_in = {round.pk: own_lists(stage_among(stages, round)) for round in event.rounds.all()}
    played = defaultdict(set)
    for round_id, *players in begun_fixtures(event).order_by().values_list("round", "a", "b"):
        for pk in players:
            played[pk].add(stage_in.get(round_id))
    for entrant in entrants:
        entrant.stages_played = played[entrant.pk]


def may_change_list(event: Event, entrant: Entrant, stage: LeagueStage | None = None) -> bool:
    """A league's list locks at its stage's deadline, or sooner with its player's first game."""
    if not event.is_league:
        return may_hand_in_list(event, entrant)
    staged, holder = in_stage(event, entrant, stage)
    if event.finished_at or (staged.list_deadline and timezone.now() >= staged.list_deadline):
        return False
    return not (holder.army and own_lists(stage) in stages_played_in(event, entrant))


def may_see_stage_list(
    event: Event, actor: Actor, entrant: Entrant, stage: LeagueStage | None, *, opponent: bool
) -> bool:
    """Everyone in a pool is an opponent from the first day, while lists can still be changed.

    So an opponent waits until neither can change theirs, and the public until a list is played.
    """
    if not event.is_league or actor.is_leader or actor.entrant == entrant:
        return may_see_list(event, actor, entrant, opponent=opponent)
    if may_see_list(event, actor, entrant) and (
        own_lists(stage) is None or stage in stages_played_in(event, entrant)
    ):
        return True
    if not (opponent and actor.entrant and may_see_list(event, actor, entrant, opponent=True)):
        return False
    return not any(may_change_list(event, one, stage) for one in (entrant, actor.entrant))


def list_at(table: Table, entrant: Entrant) -> Entrant:
    """The player, with the list that they bring to a table and the cards that it is priced by."""
    return in_stage(table.event, entrant, stage_of(table.event, table.round))[1]


def army_at(table: Table, entrant: Entrant) -> Army | None:
    return army_of(list_at(table, entrant))


def may_see_army_at(event: Event, actor: Actor, table: Table, entrant: Entrant) -> bool:
    opponent = bool(table.side_of(actor.entrant))
    stage = stage_of(event, table.round)
    return may_see_stage_list(event, actor, entrant, stage, opponent=opponent)


def points_limit_of(event: Event, round: Round) -> int:
    stage = stage_of(event, round)
    return stage.points_limit if stage else event.points_limit
