"""Keeping a league's fixtures true to its pools, as players come and go. All run under its lock."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from runewars_core.site.refusals import Conflict, Invalid
from tournaments.models import Entrant, Event, Result, Round, Table
from tournaments.models.event import LARGEST_POOL, MOST_ROUNDS
from tournaments.permissions import Actor
from tournaments.rules import Ending, Stage, pool_name
from tournaments.rules.pools import draw_fixtures, draw_pools, fit_in, rounds_needed, smallest_pool
from tournaments.selectors import begun_fixtures, entrants_to_pair, open_fixtures, published_rounds
from tournaments.selectors.rounds import UNDER_WAY
from tournaments.services.schedule import due_after, new_round
from tournaments.services.seating import add_tables, discard_draft
from tournaments.services.transaction import record


def draft_fixtures(event: Event, *, seed: int | None = None) -> Round:
    """Draft every round before the play-off. One already drafted keeps its date and cards."""
    entrants = {entrant.player: entrant for entrant in entrants_to_pair(event)}
    if len(entrants) < 2:
        raise Conflict(_("A round needs at least two players who are here."))
    first = event.rounds.first() or new_round(event, 1)
    first.seed = first.seed if seed is None else seed
    pool_of = draw_pools({id_: e.pool for id_, e in entrants.items()}, event.pools, seed=first.seed)
    if rounds_needed(max(Counter(pool_of.values()).values()), event.meetings) > MOST_ROUNDS:
        message = _("A pool that large needs over %(most)s rounds. Use more pools, or Swiss.")
        raise Conflict(message % {"most": MOST_ROUNDS})
    for pool in set(pool_of.values()):
        members = [entrants[id_].pk for id_ in pool_of if pool_of[id_] == pool]
        event.entrants.filter(pk__in=members).update(pool=pool if event.pools > 1 else None)
    schedule = draw_fixtures(pool_of, event.meetings, seed=first.seed)
    Table.objects.filter(event=event).only("pk").delete()
    event.rounds.filter(number__gt=len(schedule)).delete()
    rounds = {round.number: round for round in event.rounds.all()} | {1: first}
    for number, tables in enumerate(schedule, start=1):
        round = rounds.get(number) or new_round(event, number)
        add_tables(round, [(entrants[a], entrants[b]) for a, b in tables])
        round.version += 1
        round.save()
    return first


def follow_draft(event: Event) -> None:
    """Before the fixtures are published, they are drawn again whenever the field changes."""
    if not event.rounds.filter(number=1, published_at=None).exists():
        return
    if entrants_to_pair(event).count() < 2:
        discard_draft(event)
    else:
        draft_fixtures(event)


def require_opponents(event: Event) -> None:
    sizes = Counter(entrants_to_pair(event).values_list("pool", flat=True))
    for pool in range(1, event.pools + 1) if event.pools > 1 else ():
        if sizes[pool] < 2:
            message = _("%(pool)s has fewer than two players. Move someone, or use fewer pools.")
            raise Conflict(message % {"pool": pool_name(pool)})


def chosen_pool(event: Event, pool: int) -> int | None:
    """The only pool of a league goes unnamed."""
    if not (event.plays_in_pools and pool <= event.pools):
        raise Invalid(_("The event has no such pool."), field="pool")
    return pool if event.pools > 1 else None


def join(event: Event, actor: Actor, entrants: Sequence[Entrant]) -> None:
    """Give players who are now in the league a fixture against everyone in their pool."""
    if not published_rounds(event).exists():
        follow_draft(event)
        return
    waiting = {entrant.pk for entrant in entrants}
    for entrant in entrants:
        others = list(entrants_to_pair(event).exclude(pk__in=waiting))
        waiting.remove(entrant.pk)
        if event.pools > 1 and not entrant.pool:
            entrant.pool = smallest_pool((other.pool or 0 for other in others), event.pools)
            entrant.save(update_fields=["pool"])
        mates = [other for other in others if event.pools == 1 or other.pool == entrant.pool]
        if len(mates) >= LARGEST_POOL:
            raise Conflict(_("A pool holds up to %(most)s players.") % {"most": LARGEST_POOL})
        pairs = _fixtures_of(event, entrant).values_list("a", "b")
        met = Counter(player for pair in pairs for player in pair)
        opponents = [mate for leg in range(event.meetings) for mate in mates if met[mate.pk] <= leg]
        if opponents:
            _make_way(event)
            _add_fixtures(event, entrant, opponents)
            record(event, actor, "fixtures-added", players=[entrant], count=len(opponents))


def _add_fixtures(event: Event, entrant: Entrant, opponents: Sequence[Entrant]) -> None:
    rounds = list(event.rounds.all())
    # A round that is half over leaves too little time to arrange a game.
    soonest = timezone.now() + timedelta(days=event.round_days / 2)
    ahead = [round for round in rounds if round.due_at and round.due_at >= soonest]
    spare = MOST_ROUNDS - len(rounds)
    if not ahead and spare < 1:
        raise Conflict(_("An event holds up to %(most)s rounds.") % {"most": MOST_ROUNDS})
    seated = defaultdict(list)
    for round_id, a, b in event.tables.values_list("round", "a__number", "b__number"):
        seated[round_id].append((str(a), str(b)))
    fixtures = [(opponent.player, entrant.player) for opponent in opponents]
    places = fit_in(fixtures, [seated[round.pk] for round in ahead], spare)
    while len(ahead) <= max(places):
        rounds.append(new_round(event, rounds[-1].number + 1))
        rounds[-1].published_at = timezone.now()
        rounds[-1].save()
        ahead.append(rounds[-1])
    for index, round in enumerate(ahead):
        here = (one for one, place in zip(opponents, places, strict=True) if place == index)
        add_tables(round, [(opponent, entrant) for opponent in here])


def call_off_fixtures(event: Event, actor: Actor, entrant: Entrant) -> None:
    """A leaver's open fixtures count for nobody. One that was begun is left for staff to decide."""
    fixtures = list(
        open_fixtures(event, entrant).filter(round__stage=Stage.SWISS).exclude(UNDER_WAY)
    )
    for table in fixtures:
        table.version += 1
        table.result = table.results.create(
            version=table.version,
            score_a=0,
            score_b=0,
            ending=Ending.VOID.value,
            source=Result.Source.LEFT,
        )
        table.save(update_fields=["result", "version"])
    if fixtures:
        record(event, actor, "fixtures-called-off", players=[entrant], count=len(fixtures))


def reopen_fixtures(event: Event, entrant: Entrant) -> None:
    """For a player who is back, with time to play those whose date has passed."""
    active = Entrant.Status.ACTIVE
    called_off = _fixtures_of(event, entrant).filter(result__source=Result.Source.LEFT)
    for table in called_off.filter(a__status=active, b__status=active):
        _make_way(event)
        table.result, table.version = None, table.version + 1
        if table.is_overdue:
            table.due_at = due_after(event)
        table.save()


def withdraw_fixtures(event: Event, entrant: Entrant) -> None:
    """For a player who was entered, or put in their pool, by mistake."""
    fixtures = _fixtures_of(event, entrant)
    decided = fixtures.filter(result__isnull=False).exclude(result__ending=Ending.VOID)
    if decided.exists() or begun_fixtures(event).filter(pk__in=fixtures).exists():
        raise Conflict(
            _("%(name)s has begun to play, so their fixtures stand.") % {"name": entrant}
        )
    if fixtures.exists() and published_rounds(event).exists():
        _make_way(event)
    fixtures.delete()
    while (last := event.rounds.last()) and last.number > 1 and not last.tables.exists():
        last.delete()


def _fixtures_of(event: Event, entrant: Entrant) -> QuerySet[Table]:
    return event.tables.filter(Q(a=entrant) | Q(b=entrant), round__stage=Stage.SWISS)


def _make_way(event: Event) -> None:
    """The play-off waits for every fixture before it."""
    if published_rounds(event).filter(stage=Stage.CUT).exists():
        raise Conflict(_("The play-off has begun, so the fixtures before it stand."), rule="OP-30")
    if event.rounds.filter(stage=Stage.CUT).exists():
        discard_draft(event)
