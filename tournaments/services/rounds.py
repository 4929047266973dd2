"""Drafting a round, publishing it, and taking it back."""

import dataclasses
from random import Random
from uuid import UUID

import msgspec
from django.utils import timezone
from django.utils.translation import gettext as _

from runewars_core.site.refusals import Conflict, Invalid
from tournaments.models import Entrant, Event, Round, Table
from tournaments.models.event import MOST_ROUNDS
from tournaments.permissions import Actor, Permission, require
from tournaments.rules import Stage
from tournaments.rules.event_types import EVENT_TYPES, PairingField
from tournaments.selectors import (
    current_round,
    cut_depth,
    cut_has_begun,
    entrants_to_pair,
    order_for_pairing,
    plan_of,
    progress_of,
    waiting_for_a_seat,
)
from tournaments.selectors.rounds import UNDER_WAY
from tournaments.services import cut, pools
from tournaments.services.autosave import ask_for_autosave
from tournaments.services.schedule import new_round, schedule_drafts
from tournaments.services.seating import (
    add_tables,
    discard_draft,
    earned_byes,
    end_calls,
    record_missed_rounds,
    require_all_results,
    require_unfinished,
)
from tournaments.services.transaction import record, service, validate


@service(Permission.PAIR, changes_one_round=True)
def pair_round(
    *,
    event: Event,
    actor: Actor,
    key: UUID,
    number: int | None = None,
    allow_rematches: bool = False,
    by_hand: bool = False,
    extra: bool = False,
) -> Round:
    """Draft the next round. `number` is the round that the caller expects that to be.

    `extra` adds a Swiss round to those announced. `by_hand` leaves every player to be seated.
    A league in pools drafts all its rounds before the play-off, and answers with the first.
    """
    require_unfinished(event)
    progress = progress_of(event)
    if progress.draft or number not in (None, progress.next_number):
        raise Conflict(_("That round has already been paired."))
    stage = progress.next_stage
    if event.plays_in_pools and (extra or by_hand):
        raise Conflict(_("Everyone in a pool meets, so its fixtures are not paired by hand."))
    if not (event.is_league and (extra or stage is Stage.SWISS)):
        require_all_results(event)
    if extra and not (progress.current and progress.current.in_cut):
        stage = Stage.SWISS
        if progress.next_number > MOST_ROUNDS:
            raise Invalid(_("An event holds up to %(most)s rounds.") % {"most": MOST_ROUNDS})
    if stage is None:
        raise Conflict(_("Every round has been played. Finish the event, or add a round."))
    round = new_round(event, progress.next_number, stage)
    if stage is Stage.CUT:
        (cut.seat if cut_depth(round) else cut.seed)(event, round)
    elif event.plays_in_pools:
        round = pools.draft_fixtures(event)
    elif not by_hand:
        _pair(event, round, allow_rematches=allow_rematches)
    round.minutes = minutes_for(event, round)
    round.save()
    record(event, actor, "round-paired", round=round, seed=round.seed, rematches=allow_rematches)
    return round


def minutes_for(event: Event, round: Round) -> int:
    if not round.in_cut:
        return event.round_minutes
    return event.final_minutes if round.players_left == 2 else event.elimination_minutes


def field_for(event: Event, round: Round, entrants: dict[str, Entrant]) -> PairingField:
    order, games = order_for_pairing(event, round)
    return PairingField(
        number=round.number,
        standings=[standing for standing in order if standing.player.id in entrants],
        games=games,
        seed=round.seed,
        clubs_apart=event.separate_clubs and round.number == 1,
    )


def _pair(event: Event, round: Round, *, allow_rematches: bool, bye: Entrant | None = None) -> None:
    entrants = {entrant.player: entrant for entrant in entrants_to_pair(event)}
    if len(entrants) < 2:
        raise Conflict(_("A round needs at least two players who are here."))
    earned = [player for player in earned_byes(event, round) if player in entrants]
    if bye and (bye.player not in entrants or bye.player in earned):
        raise Invalid(_("%(name)s cannot be given this bye.") % {"name": bye}, field="bye")
    if bye and (len(entrants) - len(earned)) % 2 == 0:
        raise Invalid(_("The field is even, so there is no bye to give."), field="bye")
    field = dataclasses.replace(
        field_for(event, round, entrants),
        allow_rematches=allow_rematches,
        earned_byes=earned,
        bye=bye.player if bye else None,
    )
    pairing = EVENT_TYPES[event.kind].pair(field)
    round.tables.all().delete()
    add_tables(
        round,
        [(entrants[a], entrants[b]) for a, b in pairing.tables],
        [entrants[player] for player in pairing.byes],
    )
    round.notes = msgspec.to_builtins(pairing.notes)
    round.stale = False
    round.version += 1
    round.save()


@service(Permission.PAIR, changes_one_round=True)
def pair_again(
    *,
    event: Event,
    actor: Actor,
    key: UUID,
    round: Round,
    bye: Entrant | None = None,
    allow_rematches: bool = False,
) -> Round:
    """Redo a draft, perhaps with a chosen bye (EV-5), or redraw a cut that has no result yet."""
    require_unfinished(event)
    if round.in_cut:
        played = cut_depth(round) or round.tables.filter(result__isnull=False).exists()
        if played or (event.is_league and cut_has_begun(round)):
            raise Conflict(_("An elimination game has been played, so the bracket stands."))
        cut.seed(event, round)
    elif round.draft and event.plays_in_pools:
        event.entrants.update(pool=None)
        round = pools.draft_fixtures(event, seed=Random(round.seed + round.version).getrandbits(31))
    elif round.draft:
        round.seed = Random(round.seed).getrandbits(31)
        _pair(event, round, allow_rematches=allow_rematches, bye=bye)
    else:
        raise Conflict(_("The round is published. Mend single tables, or take the round back."))
    record(event, actor, "round-paired", round=round, seed=round.seed, rematches=allow_rematches)
    return round


@service(Permission.PAIR)
def publish_round(
    *, event: Event, actor: Actor, key: UUID, round: Round, version: int | None = None
) -> Round:
    """Show a draft to the players; the clock does not start (EV-21).

    `version` is that of the draft which the caller looked at. It is needed once a result has
    changed beneath the draft. A league in pools opens all its rounds before the play-off at once.
    """
    if not round.draft:
        raise Conflict(_("That round is already published."))
    if version != round.version and (version is not None or round.stale):
        raise Conflict(_("The draft or a result behind it has changed. Look at it again first."))
    if round.in_cut or not event.is_league:
        require_all_results(event)
    if event.rounds.filter(published_at=None, due_at__lt=timezone.now()).exists():
        schedule_drafts(event)  # The draft has lain for so long that it would open overdue.
        round.refresh_from_db()
    if waiting := waiting_for_a_seat(event, round):
        names = ", ".join(entrant.label for entrant in waiting[:10]) + ", …" * (len(waiting) > 10)
        raise Conflict(_("Not everyone has a table or a bye: %(names)s.") % {"names": names})
    if event.plays_in_pools and not round.in_cut:
        pools.require_opponents(event)
        event.rounds.update(published_at=timezone.now(), stale=False, pack=event.pack)
        round = event.rounds.get(number=1)
    elif not round.in_cut:
        if not round.tables.exists():
            raise Conflict(_("A round needs at least two players who are here."))
        if round.number > 1 and not round.tables.filter(kind=Table.Kind.GAME).exists():
            raise Conflict(_("Nobody has a game in this round. Pair it again, or discard it."))
        record_missed_rounds(event, list(entrants_to_pair(event)))
    round.published_at, round.stale, round.pack = timezone.now(), False, event.pack
    round.minutes = minutes_for(event, round)
    round.save()
    announced = {}
    if round.number == 1:
        announced = _announce_plan(event)
        event.registration_open = False
        event.save()
    else:
        end_calls(event)
    record(event, actor, "round-published", round=round, announced=announced)
    ask_for_autosave(event)
    return round


def _announce_plan(event: Event) -> dict[str, int]:
    """Fix what had followed the turnout (OP-21), and say which settings those were."""
    if not EVENT_TYPES[event.kind].announces_rounds:
        return {}
    plan = plan_of(event)
    values = {"swiss_rounds": plan.rounds, "cut_size": plan.cut}
    announced = {name: n for name, n in values.items() if n and getattr(event, name) is None}
    for name, value in announced.items():
        setattr(event, name, value)
    return announced


def _withdraw_plan(event: Event) -> None:
    """With round 1 taken back, what the organizer did not choose follows the turnout again."""
    published = event.history.filter(action="round-published", round_number=1).first()
    announced = published.details.get("announced", {}) if published else {}
    for name in ("swiss_rounds", "cut_size"):
        if getattr(event, name) == announced.get(name):
            setattr(event, name, None)
    event.save()


@service(Permission.PAIR)
def take_back_round(*, event: Event, actor: Actor, key: UUID, round: Round) -> None:
    """Discard a draft, or make a draft again of the latest round while it has no result."""
    require_unfinished(event)
    if round.draft:
        record(event, actor, "draft-discarded", round=round)
        discard_draft(event)
        return
    if event.is_league and _in_play(event, round):
        raise Conflict(_("A fixture has been begun or decided, so these fixtures stand."))
    if event.plays_in_pools and not round.in_cut:
        _take_back_fixtures(event, actor)
        return
    if round != current_round(event) or round.tables.filter(result__isnull=False).exists():
        raise Conflict(_("Only the latest round can be taken back, and only with no result in."))
    gone = round.tables.filter(kind=Table.Kind.BYE).exclude(a__status=Entrant.Status.ACTIVE).first()
    if round.in_cut and gone:
        message = _("%(name)s won that place and has since left. Bring them back first.")
        raise Conflict(message % {"name": gone.a}, rule="OP-37")
    discard_draft(event)
    end_calls(event)
    if round.number == 1:
        _withdraw_plan(event)
    playing = set(entrants_to_pair(event))
    for table in round.tables.select_related("a", "b"):
        left = not round.in_cut and not playing.issuperset(table.players)
        if left or table.kind == Table.Kind.ABSENT:
            table.delete()
        else:
            table.reports.all().delete()
    round.tables.update(extra_minutes=0)
    round.extensions.all().delete()
    round.published_at = round.started_at = round.ends_at = round.paused_at = None
    round.version += 1
    round.save()
    record(event, actor, "round-taken-back", round=round)


def _in_play(event: Event, round: Round) -> bool:
    tables = event.tables if event.plays_in_pools and not round.in_cut else round.tables
    return tables.filter(UNDER_WAY).exists()


def _take_back_fixtures(event: Event, actor: Actor) -> None:
    record(event, actor, "round-taken-back", round=event.rounds.first())
    event.rounds.filter(stage=Stage.CUT).delete()
    event.entrants.update(cut_seed=None)
    event.rounds.update(published_at=None)
    pools.follow_draft(event)


@service(Permission.PAIR)
def set_scenario(
    *,
    event: Event,
    actor: Actor,
    key: UUID,
    round: Round,
    deployment: str,
    objective: str,
    token_value: int | None = None,
) -> Round:
    """Choose the round's cards freely (OP-39). Only the organizer says what a token is worth."""
    round.deployment, round.objective = " ".join(deployment.split()), " ".join(objective.split())
    validate(round)
    round.save()
    if token_value is not None and token_value != event.token_values.get(round.objective):
        require(event, actor, Permission.CONFIGURE)
        if not 0 <= token_value <= 1000:
            raise Invalid(_("A token is worth from 0 to 1000 points."), field="token_value")
        event.token_values[round.objective] = token_value
        event.save()
    record(
        event,
        actor,
        "scenario-set",
        round=round,
        deployment=round.deployment,
        objective=round.objective,
        token_value=token_value,
    )
    return round
