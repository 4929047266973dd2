"""Leaving an event and coming back (OP-29 to OP-31, OP-36, OP-37)."""

from uuid import UUID

from django.db.models import Q
from django.utils.translation import gettext as _

from runewars_core.site.refusals import Conflict, Invalid
from tournaments.models import Entrant, Event, Penalty
from tournaments.permissions import Actor, Permission, require_self_or
from tournaments.rules import Stage
from tournaments.selectors import (
    bracket_of,
    current_round,
    cut_depth,
    published_rounds,
    to_be_paired,
)
from tournaments.services import cut, pools
from tournaments.services.asking import Consequence, ask
from tournaments.services.registration import fill_free_places
from tournaments.services.roster_changes import take_in, take_out
from tournaments.services.seating import require_unfinished
from tournaments.services.transaction import record, service, validate


@service(Permission.SEE_EVENT)
def drop(*, event: Event, actor: Actor, key: UUID, entrant: Entrant) -> Entrant:
    """Results stand, and a Swiss game in progress still needs one."""
    require_self_or(event, actor, entrant, Permission.MANAGE_PLAYERS)
    require_unfinished(event)
    if entrant.status not in (Entrant.Status.ACTIVE, Entrant.Status.WAITING):
        raise Conflict(_("%(name)s has already left the event.") % {"name": entrant})
    leave(event, actor, entrant, Entrant.Status.DROPPED)
    return entrant


@service(Permission.DISQUALIFY)
def disqualify(*, event: Event, actor: Actor, key: UUID, entrant: Entrant, reason: str) -> Entrant:
    penalize(event, actor, entrant, Penalty.Kind.DISQUALIFICATION, reason)
    leave(event, actor, entrant, Entrant.Status.DISQUALIFIED, reason)
    return entrant


def penalize(event: Event, actor: Actor, entrant: Entrant, kind: str, reason: str) -> None:
    if not reason.strip():
        raise Invalid(_("Give a reason."), field="reason")
    round = current_round(event)
    penalty = Penalty(event=event, entrant=entrant, kind=kind, reason=reason, by=actor.name)
    penalty.round_number = round.number if round and not event.is_league else None
    validate(penalty)
    penalty.save()


def leave(event: Event, actor: Actor, entrant: Entrant, status: str, reason: str = "") -> None:
    if entrant.status in (Entrant.Status.DISQUALIFIED, Entrant.Status.REMOVED):
        raise Conflict(_("%(name)s has already left the event.") % {"name": entrant})
    if entrant.cut_seed and status == Entrant.Status.DROPPED:
        cut.keep_title(event, entrant)
    entrant.status = status
    entrant.save(update_fields=["status"])
    record(event, actor, str(status), players=[entrant], reason=reason)
    take_out(event, actor, entrant)
    cut.follow_roster(event, entrant)
    fill_free_places(event, actor)


@service(Permission.MANAGE_PLAYERS)
def reinstate(
    *, event: Event, actor: Actor, key: UUID, entrant: Entrant, confirm: bool = False
) -> Entrant:
    """Undo a drop or, if rounds were missed, rejoin with an unpaired loss for each.

    A disqualification can be undone as a mistake, but only until a round is missed (OP-30).
    `confirm` is needed where the return takes a walkover, or a place in the cut, from someone.
    """
    require_unfinished(event)
    if entrant.status not in (Entrant.Status.DROPPED, Entrant.Status.DISQUALIFIED):
        raise Conflict(_("%(name)s has not left the event.") % {"name": entrant})
    seats = event.tables.filter(Q(a=entrant) | Q(b=entrant))
    rounds = published_rounds(event)
    unseated = rounds.filter(stage=Stage.SWISS).exclude(pk__in=seats.values("round"))
    missed = not event.plays_in_pools and unseated.exists()
    if missed and entrant.status == Entrant.Status.DISQUALIFIED:
        raise Conflict(_("A disqualified player may not rejoin."), rule="OP-30")
    cut_rounds = rounds.filter(stage=Stage.CUT).count()
    if cut_rounds and missed:
        raise Conflict(_("The cut has begun, so nobody can join now."), rule="OP-30")
    cut.require_way_back(event, entrant)
    places, walkovers = _held_in_the_cut(event)
    entrant.status = Entrant.Status.ACTIVE
    entrant.checked_in = entrant.checked_in or rounds.exists()
    entrant.save()
    if event.is_league:
        pools.reopen_fixtures(event, entrant)
    if missed or (event.plays_in_pools and to_be_paired(event, entrant)):
        take_in(event, actor, [entrant])
    cut.follow_roster(event, entrant)
    places_now, walkovers_now = _held_in_the_cut(event)
    lost = [
        Consequence(_("%(name)s loses their place in the cut.") % {"name": other}, "OP-36")
        for other in places - places_now
    ]
    lost += [
        Consequence(_("%(name)s no longer goes through without a game.") % {"name": other}, "OP-37")
        for other in walkovers - walkovers_now
    ]
    ask(lost, confirm=confirm)
    record(event, actor, "rejoined" if missed else "drop-undone", players=[entrant])
    return entrant


def _held_in_the_cut(event: Event) -> tuple[set[Entrant], set[Entrant]]:
    """Who has a place in the published cut, and who is through without a game still to come."""
    bracket, round = bracket_of(event), current_round(event)
    if bracket is None or round is None:
        return set(), set()
    seeded = event.entrants.filter(cut_seed__isnull=False)
    ahead = (match for matches in bracket.rounds[cut_depth(round) :] for match in matches)
    through = {match.winner for match in ahead if match.walkover and match.a and match.b}
    return set(seeded), {entrant for entrant in seeded if entrant.player in through}
