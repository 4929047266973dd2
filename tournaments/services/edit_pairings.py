"""Editing a draft by hand, and mending the published round without touching its other tables."""

import dataclasses
from collections.abc import Collection, Sequence
from uuid import UUID

from django.utils.translation import gettext as _

from runewars_core.site.refusals import Conflict, Invalid
from tournaments.models import Entrant, Event, Round, Table
from tournaments.permissions import Actor, Permission
from tournaments.rules.event_types import EVENT_TYPES
from tournaments.rules.schedule import most_byes
from tournaments.selectors import (
    byes_before,
    entrants_to_pair,
    follows_the_field,
    labels,
    opponents_before,
    pairings_so_far,
    to_be_paired,
    waiting_for_a_seat,
)
from tournaments.services.asking import Consequence, ask
from tournaments.services.attendance import leave
from tournaments.services.rounds import field_for
from tournaments.services.seating import (
    add_tables,
    earned_byes,
    record_missed_rounds,
    require_one_day,
    require_unfinished,
    reseat,
    round_changed,
    seat_of,
)
from tournaments.services.transaction import record, service, validate

Seating = set[frozenset[int]]  # the players' numbers at each game and bye


@service(Permission.PAIR, changes_one_round=True)
def swap_players(
    *,
    event: Event,
    actor: Actor,
    key: UUID,
    round: Round,
    first: Entrant,
    second: Entrant,
    allow_rematches: bool = False,
    confirm: bool = False,
) -> Round:
    """Each takes the other's table, bye or lack of one.

    A rematch needs `allow_rematches`. A second bye, or any in a published round, needs `confirm`.
    """
    _require_mendable(event, round)
    one, other = _free_seat(round, first), _free_seat(round, second)
    if one == other:
        raise Invalid(_("Choose two players who are at different tables."))
    _require_playing(event, first, second)
    before = _seating(round)
    for table, leaving, coming in ((one, first, second), (other, second, first)):
        if table:
            players = [coming if entrant == leaving else entrant for entrant in table.players]
            reseat(table, players[0], players[1] if table.is_game else None)
    ask(_consequences(event, round, before), allow_rematches=allow_rematches, confirm=confirm)
    return _mended(event, actor, round, "players-swapped", [first, second])


@service(Permission.PAIR)
def move_table(*, event: Event, actor: Actor, key: UUID, table: Table, number: int) -> Table:
    """Give a game another table number. A game that has that number takes this one's."""
    require_one_day(event)
    if not table.is_game or not 1 <= number <= 9999:
        raise Invalid(_("A game's table number is from 1 to 9999."), field="number")
    was = table.number
    other = table.round.tables.filter(number=number).exclude(pk=table.pk).first()
    if other:
        Table.objects.filter(pk=other.pk).update(number=0)
    table.number = number
    validate(table)
    table.save()
    if other:
        Table.objects.filter(pk=other.pk).update(number=was)
    round_changed(event, table.round)
    record(event, actor, "table-moved", table=table, was=was)
    return table


@service(Permission.PAIR)
def seat_players(
    *,
    event: Event,
    actor: Actor,
    key: UUID,
    round: Round,
    first: Entrant,
    second: Entrant | None = None,
    allow_rematches: bool = False,
    confirm: bool = False,
) -> Round:
    """Make a table of two players who have no game, withdrawing any bye; or give one a bye.

    A rematch needs `allow_rematches`. A second bye, or a change to a round that has all its
    results, needs `confirm`.
    """
    _require_mendable(event, round)
    players = [first, second] if second else [first]
    if first == second:
        raise Invalid(_("Choose two different players."))
    _require_playing(event, *players)
    before, over = _seating(round), _is_over(round)
    for entrant in players:
        if table := seat_of(round, entrant):
            if table.is_game:
                message = _("%(name)s is at %(table)s. Swap them, or take them off it first.")
                raise Conflict(message % {"name": entrant, "table": table})
            table.delete()
    add_tables(round, [(first, second)] if second else [], [] if second else [first])
    found = _consequences(event, round, before, meant=[first.number], over=over)
    ask(found, allow_rematches=allow_rematches, confirm=confirm)
    return _mended(event, actor, round, "players-seated" if second else "bye-given", players)


@service(Permission.PAIR)
def seat_waiting(
    *,
    event: Event,
    actor: Actor,
    key: UUID,
    round: Round,
    numbers: Sequence[int] | None = None,
    allow_rematches: bool = False,
    confirm: bool = False,
) -> Round:
    """Pair those without a seat, or some of them, with each other and the byes (EV-9).

    A second bye needs `confirm`. So does any bye in a published round, but for the odd one among
    several who walk in during round 1, and any change to a round that has all its results.
    """
    _require_mendable(event, round)
    waiting = waiting_for_a_seat(event, round)
    pool = {
        entrant.player: entrant
        for entrant in waiting
        if numbers is None or entrant.number in numbers
    }
    earned = earned_byes(event, round)
    byes = round.tables.filter(kind=Table.Kind.BYE).values("a")
    holders = [e for e in entrants_to_pair(event).filter(pk__in=byes) if e.player not in earned]
    if not pool and len(holders) < 2:
        raise Conflict(_("Nobody is waiting for a seat."))
    pool |= {entrant.player: entrant for entrant in holders}
    before, over = _seating(round), _is_over(round)
    round.tables.filter(a__in=pool.values()).delete()
    if len(pool) == 1:
        add_tables(round, [], pool.values())
    else:
        field = dataclasses.replace(
            field_for(event, round, pool),
            allow_rematches=allow_rematches,
            earned_byes=[player for player in earned if player in pool],
        )
        pairing = EVENT_TYPES[event.kind].pair_leftovers(field)
        pairs = [(pool[a], pool[b]) for a, b in pairing.tables]
        add_tables(round, pairs, [pool[player] for player in pairing.byes])
    walk_ins = [entrant.number for entrant in pool.values() if round.number == 1 and len(pool) > 1]
    found = _consequences(event, round, before, meant=walk_ins, over=over)
    ask(found, allow_rematches=allow_rematches, confirm=confirm)
    return _mended(event, actor, round, "players-seated", list(pool.values()))


@service(Permission.PAIR)
def unseat(
    *,
    event: Event,
    actor: Actor,
    key: UUID,
    round: Round,
    entrant: Entrant,
    drop: bool = False,
    confirm: bool = False,
) -> Round:
    """Take a player off their table or bye, as for someone who never came.

    In a published round their opponent holds a bye until seated again, and they take an unpaired
    loss unless they are dropped. If that is the opponent's second bye, it needs `confirm`.
    """
    _require_mendable(event, round)
    table = _free_seat(round, entrant)
    if table is None:
        raise Conflict(_("%(name)s has no seat in this round.") % {"name": entrant})
    opponents = [other for other in table.players if other != entrant]
    before = _seating(round)
    table.delete()
    if not round.draft:
        add_tables(round, [], [other for other in opponents if to_be_paired(event, other)])
    found = _consequences(event, round, before, meant=[other.number for other in opponents])
    ask(found, confirm=confirm)
    if drop and entrant.status == Entrant.Status.ACTIVE:
        leave(event, actor, entrant, Entrant.Status.DROPPED)
    return _mended(event, actor, round, "player-unseated", [entrant])


def _seating(round: Round) -> Seating:
    seats = round.tables.exclude(kind=Table.Kind.ABSENT).values_list("a__number", "b__number")
    return {frozenset(number for number in pair if number) for pair in seats}


def _is_over(round: Round) -> bool:
    games = round.tables.filter(kind=Table.Kind.GAME)
    return games.exists() and not games.filter(result=None).exists()


def _consequences(
    event: Event, round: Round, before: Seating, *, meant: Collection[int] = (), over: bool = False
) -> list[Consequence]:
    """The rematches and byes that an edit has made. A first bye for one of `meant` is no news."""
    met, had, names = opponents_before(event, round), byes_before(event, round), labels(event)
    found = []
    made = sorted(sorted(seat) for seat in _seating(round) - before)
    if over and made:
        message = _("%(round)s has all its results, and this changes its standings.")
        found.append(Consequence(message % {"round": round}, "OP-30"))
    for a, *others in made:
        name = names[str(a)]
        if others and (number := met[a].get(others[0])):
            message = _("%(a)s and %(b)s met in round %(number)s, so this is a rematch.")
            text = message % {"a": name, "b": names[str(others[0])], "number": number}
            found.append(Consequence(text, "OP-25", "allow_rematches"))
        elif not others and (had[a] or over or not (round.draft or a in meant)):
            if had[a]:
                message = _("%(name)s has had a bye, and gets another, worth %(points)s TP.")
            else:
                message = _("%(name)s gets a bye, worth %(points)s TP, without playing.")
            points = event.scoring_rules.bye.points
            found.append(Consequence(message % {"name": name, "points": points}, "OP-26"))
    if made and round.draft and _lengthens_round_robin(event, round):
        text = _("This leads to second byes in later rounds, which Pair again would avoid.")
        found.append(Consequence(text, "OP-26"))
    return found


def _lengthens_round_robin(event: Event, draft: Round) -> bool:
    if not follows_the_field(event) or waiting_for_a_seat(event, draft):
        return False
    players = [entrant.player for entrant in entrants_to_pair(event)]
    needed = most_byes(players, pairings_so_far(event))
    return most_byes(players, pairings_so_far(event, drafts=True)) > max(needed, 1)


def _require_mendable(event: Event, round: Round) -> None:
    require_unfinished(event)
    if round.in_cut:
        raise Conflict(_("The bracket decides who meets in the cut."), rule="OP-35")
    if event.plays_in_pools:
        raise Conflict(_("Everyone in a pool meets, so its fixtures are not paired by hand."))
    if event.rounds.filter(number__gt=round.number).exists():
        raise Conflict(_("A later round is paired, so this one's tables stand."))


def _require_playing(event: Event, *entrants: Entrant) -> None:
    for entrant in entrants:
        if not to_be_paired(event, entrant):
            raise Conflict(_("%(name)s has left or has not checked in.") % {"name": entrant})


def _free_seat(round: Round, entrant: Entrant) -> Table | None:
    table = seat_of(round, entrant)
    if table and table.result_id:
        raise Conflict(_("%(table)s has a result. Take that back first.") % {"table": table})
    return table


def _mended(event: Event, actor: Actor, round: Round, action: str, players: list[Entrant]) -> Round:
    record_missed_rounds(event, [entrant for entrant in players if to_be_paired(event, entrant)])
    round_changed(event, round)
    record(event, actor, action, round=round, players=players)
    return round
