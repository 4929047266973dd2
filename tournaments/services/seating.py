"""The steps that pairing, mending, drops and corrections share. All run under the event's lock."""

import itertools
from collections.abc import Iterable, Sequence

import msgspec
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from runewars_core.site import live
from runewars_core.site.db.long_writes import PreparedRows
from runewars_core.site.refusals import Conflict
from tournaments.models import Entrant, Event, Round, Table
from tournaments.rules import Stage, annotate
from tournaments.rules.schedule import most_byes, with_last_round_filled
from tournaments.selectors import (
    entrants_to_pair,
    follows_the_field,
    order_for_pairing,
    pairings_so_far,
    published_rounds,
    tables_out,
)


def require_unfinished(event: Event) -> None:
    if event.finished_at:
        raise Conflict(_("The event has finished. Reopen it first."))


def require_one_day(event: Event) -> None:
    if event.is_league:
        raise Conflict(_("A league has no clock, table numbers or judges to call."))


def require_all_results(event: Event) -> None:
    """A missing result stops the day here, and is never scored as 0-0 (EV-7)."""
    out = list(tables_out(event))
    if out:
        named = "; ".join(str(t) if t.is_fixture else f"{t} ({t.a} – {t.b})" for t in out[:10])
        message = ngettext(
            "%(count)s result is missing: %(tables)s.",
            "%(count)s results are missing: %(tables)s.",
            len(out),
        )
        raise Conflict(message % {"count": len(out), "tables": named + "; …" * (len(out) > 10)})


def seat_of(round: Round, entrant: Entrant) -> Table | None:
    return round.tables.filter(Q(a=entrant) | Q(b=entrant)).first()


def add_tables(
    round: Round, pairs: Sequence[tuple[Entrant, Entrant]], byes: Iterable[Entrant] = ()
) -> None:
    """Seat pairs at the lowest free numbers, but a player with a fixed table at that one."""
    taken = set(round.tables.values_list("number", flat=True))
    numbers = {}
    for index, pair in enumerate(pairs):
        for wanted in (entrant.fixed_table for entrant in pair):
            if wanted and wanted not in taken and index not in numbers:
                numbers[index] = wanted
                taken.add(wanted)
    free = (number for number in itertools.count(1) if number not in taken)
    place = {"event_id": round.event_id, "round_id": round.pk}
    games = {**place, "due_at": round.due_at}
    tables = [
        Table(**games, number=numbers.get(index) or next(free), a_id=a.pk, b_id=b.pk)
        for index, (a, b) in enumerate(pairs)
    ]
    tables += [Table(**place, kind=Table.Kind.BYE, a=entrant) for entrant in byes]
    PreparedRows(tables).insert()


def reseat(table: Table, a: Entrant, b: Entrant | None) -> None:
    """Change who sits at a table. What the earlier players reported or recorded is let go."""
    table.reports.all().delete()
    table.a, table.b = a, b
    table.game, table.game_proposed = None, False
    table.agreed_time, table.proposed_time, table.proposed_by = None, None, ""
    table.version += 1
    table.save()


def join_late(event: Event, entrants: Sequence[Entrant]) -> None:
    """Take in players who are now to be paired, with a loss for each round that they missed.

    A round robin grows so that they meet everyone, unless the others would then sit out for byes.
    """
    if entrants and follows_the_field(event):
        games, players = pairings_so_far(event), {e.player for e in entrants_to_pair(event)}
        others = players - {entrant.player for entrant in entrants}
        byes = most_byes(players, games)
        if tables_out(event).exists():  # They can still be seated in this round.
            byes = min(byes, most_byes(players, with_last_round_filled(players, games)))
        if byes > max(most_byes(others, games), 1):
            message = _(
                "It is too late to join this round robin: meeting everyone would give others a "
                "second bye. To take more players, make it a Swiss event under Settings."
            )
            raise Conflict(message, rule="OP-26")
    record_missed_rounds(event, entrants)


def record_missed_rounds(event: Event, entrants: Sequence[Entrant]) -> None:
    """Give an unpaired loss for each published Swiss round that a player had no part in (OP-31)."""
    rounds = list(published_rounds(event).filter(stage=Stage.SWISS))
    if not rounds or not entrants:
        return
    seats = event.tables.values_list("round_id", "a_id", "b_id")
    if len(entrants) == 1:
        seats = seats.filter(Q(a=entrants[0]) | Q(b=entrants[0]))
    seated = {(round_id, player) for round_id, *players in seats for player in players}
    missed = [
        Table(event=event, round=round, kind=Table.Kind.ABSENT, a=entrant)
        for round in rounds
        for entrant in entrants
        if (round.pk, entrant.pk) not in seated
    ]
    if missed:
        PreparedRows(missed).insert()
        live.publish(event.public_channel)  # also when the player was only put into a draft


def leave_draft(event: Event, entrant: Entrant) -> None:
    """Take a player out of a drafted Swiss round. Their opponent waits for a seat."""
    draft = event.rounds.filter(published_at=None, stage=Stage.SWISS).first()
    if draft and (table := seat_of(draft, entrant)):
        table.delete()
        round_changed(event, draft)


def end_calls(event: Event) -> None:
    """A call for a judge ends with its round. An appeal may concern a result, so it is heard."""
    event.calls.filter(closed_at=None, appeal=False).update(closed_at=timezone.now())


def discard_draft(event: Event) -> None:
    event.rounds.filter(published_at=None).delete()
    if not event.rounds.filter(stage=Stage.CUT).exists():
        event.entrants.filter(cut_seed__isnull=False).update(cut_seed=None)
        event.cut_lines = []
        event.save(update_fields=["cut_lines"])


def round_changed(event: Event, round: Round) -> None:
    """After an edit by hand, explain the round as it now is."""
    if not round.in_cut:
        rows = round.tables.exclude(kind=Table.Kind.ABSENT).values_list("a__number", "b__number")
        tables = [(str(a), str(b)) for a, b in rows if b]
        byes = [str(a) for a, b in rows if not b]
        seated = {*byes, *itertools.chain(*tables)}
        order, games = order_for_pairing(event, round)
        notes = annotate(
            [standing for standing in order if standing.player.id in seated],
            games,
            tables,
            byes,
            earned_byes=[player for player in earned_byes(event, round) if player in byes],
            clubs_apart=event.separate_clubs and round.number == 1,
        )
        round.notes = msgspec.to_builtins(notes)
    round.version += 1
    round.save()


def earned_byes(event: Event, round: Round) -> list[str]:
    if round.number > 1:
        return []
    return [entrant.player for entrant in event.entrants.filter(earned_bye=True)]
