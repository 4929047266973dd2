"""A league's stages: rounds with a points limit, a list deadline and a scenario of their own."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from runewars_core.site.refusals import Conflict, Invalid
from tournaments.models import Event, LeagueStage, Round
from tournaments.permissions import Actor, Permission
from tournaments.selectors import begun_fixtures, own_lists, stage_among, stages_of
from tournaments.services.asking import Consequence, ask
from tournaments.services.list_checks import follow_limit
from tournaments.services.schedule import CARDS, take_scenario
from tournaments.services.seating import require_unfinished
from tournaments.services.transaction import record, service, validate

STAGE_SETTINGS = ("first_round", "name", "points_limit", "list_deadline", "deployment", "objective")


@service(Permission.CONFIGURE)
def save_stage(
    *,
    event: Event,
    actor: Actor,
    key: UUID,
    changes: Mapping[str, Any],
    stage: LeagueStage | None = None,
) -> LeagueStage:
    """Add a stage, or change one. With no `first_round` it is the play-off's."""
    require_unfinished(event)
    if not event.is_league:
        raise Conflict(_("Only a league has stages."))
    if stage is None:
        stage = LeagueStage(event=event, points_limit=event.points_limit)
        stage.list_deadline = event.list_deadline if changes.get("first_round") == 1 else None
    was_opening, cards = stage.is_opening, [getattr(stage, card) for card in CARDS]
    limit = stage.points_limit
    for name, value in changes.items():
        if name not in STAGE_SETTINGS:
            raise Invalid(_("There is no setting called %(name)s.") % {"name": name})
        setattr(stage, name, " ".join(value.split()) if isinstance(value, str) else value)
    validate(stage)
    if event.stages.filter(first_round=stage.first_round).exclude(pk=stage.pk).exists():
        raise Invalid(_("Another stage starts there."), field="first_round")
    if stage.pk and stage.is_opening != was_opening:
        message = _("A stage cannot move to or from round 1. Add another instead.")
        raise Invalid(message, field="first_round")
    new_cards = cards != [getattr(stage, card) for card in CARDS]
    with _rounds_following(event, also=stage if new_cards else None):
        stage.save()
    if stage.is_opening:
        if event.points_limit != stage.points_limit:
            follow_limit(event)
        event.points_limit, event.list_deadline = stage.points_limit, stage.list_deadline
        event.save(update_fields=["points_limit", "list_deadline"])
    elif stage.points_limit != limit:
        follow_limit(event, stage)
    record(event, actor, "stage-saved", first_round=stage.first_round, points=stage.points_limit)
    return stage


@service(Permission.CONFIGURE)
def remove_stage(
    *, event: Event, actor: Actor, key: UUID, stage: LeagueStage, confirm: bool = False
) -> None:
    """Its rounds join the stage before. Losing the lists handed in for it needs `confirm`."""
    require_unfinished(event)
    lists = stage.lists.count()
    record(event, actor, "stage-removed", first_round=stage.first_round)
    with _rounds_following(event):
        LeagueStage.objects.filter(pk=stage.pk).delete()
    lost = _("The lists handed in for this stage (%(count)s) will be deleted.") % {"count": lists}
    ask([Consequence(lost, "OP-44")] if lists else [], confirm=confirm)


@contextmanager
def _rounds_following(event: Event, also: LeagueStage | None = None) -> Iterator[None]:
    """Around a change of stages: a round that has been played in keeps its lists and its cards."""
    before = _stage_of_each_round(event)
    yield
    played = set(begun_fixtures(event).values_list("round", flat=True))
    for round, stage in _stage_of_each_round(event).items():
        if round.pk in played:
            if own_lists(stage) != own_lists(before[round]):
                message = _("A game of %(round)s has been played, so that round keeps its stage.")
                raise Conflict(message % {"round": round})
        elif stage != before[round] or (stage and stage == also):
            take_scenario(round, stage)
            round.save(update_fields=list(CARDS))


def _stage_of_each_round(event: Event) -> dict[Round, LeagueStage | None]:
    stages = stages_of(event)
    return {round: stage_among(stages, round) for round in event.rounds.all()}
