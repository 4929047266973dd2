"""What staff should know of a round, or of a drop, before it happens."""

from collections import Counter, defaultdict

import msgspec
from django.db.models import Q
from django.utils.translation import gettext as _

from tournaments.models import Entrant, Event, Round, Table
from tournaments.rules import Note, NoteKind, Stage
from tournaments.selectors.entrants import labels
from tournaments.selectors.fixtures import fixtures_left
from tournaments.selectors.results import bracket_of
from tournaments.selectors.rounds import cut_has_begun, follows_the_field


def opponents_before(event: Event, round: Round) -> dict[int, dict[int, int]]:
    """By player's number, whom they have met in the earlier Swiss rounds, and last in which."""
    games = event.tables.filter(
        kind=Table.Kind.GAME, round__stage=Stage.SWISS, round__number__lt=round.number
    )
    met: dict[int, dict[int, int]] = defaultdict(dict)
    for a, b, number in games.values_list("a__number", "b__number", "round__number"):
        met[a][b] = met[b][a] = number
    return met


def byes_before(event: Event, round: Round) -> Counter[int]:
    byes = event.tables.filter(kind=Table.Kind.BYE, round__number__lt=round.number)
    return Counter(byes.values_list("a__number", flat=True))


def explanations(event: Event, round: Round) -> list[str]:
    """Why each bye, pair-down and rematch of a round is there, and who is off their fixed table."""
    names = labels(event)
    notes = [note.text(names) for note in msgspec.convert(round.notes, list[Note])]
    return [*notes, *_further_byes(event, round), *_off_fixed_tables(round)]


def cautions(event: Event, round: Round) -> list[str]:
    """The explanations that nobody should publish without seeing."""
    notes = msgspec.convert(round.notes, list[Note])
    names = labels(event)
    rematches = [note.text(names) for note in notes if note.kind is NoteKind.REMATCH]
    return [*rematches, *_further_byes(event, round), *_off_fixed_tables(round)]


def _further_byes(event: Event, round: Round) -> list[str]:
    if round.in_cut:
        return []
    had = byes_before(event, round)
    if not had:
        return []
    again = round.tables.filter(kind=Table.Kind.BYE, a__number__in=had).select_related("a")
    message = _("%(name)s has the bye again: %(count)s in all.")
    return [message % {"name": table.a, "count": had[table.a.number] + 1} for table in again]


def _off_fixed_tables(round: Round) -> list[str]:
    with_one = Entrant.objects.filter(event=round.event_id, fixed_table__isnull=False)
    if round.due_at or not with_one.exists():
        return []
    fixed = Q(a__fixed_table__isnull=False) | Q(b__fixed_table__isnull=False)
    message = _("%(name)s should always be at table %(fixed)s, but is at table %(number)s.")
    return [
        message % {"name": entrant, "fixed": entrant.fixed_table, "number": table.number}
        for table in round.tables.filter(fixed, kind=Table.Kind.GAME).select_related("a", "b")
        for entrant in table.players
        if entrant.fixed_table not in (None, table.number)
    ]


def effects_of_leaving(event: Event, round: Round | None = None) -> dict[int, str]:
    """By player's number, what their drop or disqualification would do to the others.

    `round` is the latest that the reader may know of. By default that may be a draft.
    """
    round = round or event.rounds.last()
    if round is None or event.finished_at:
        return {}
    if round.in_cut:
        return _effects_in_the_cut(event, round)
    if event.is_league:
        called_off = _("Fixtures that are still to play (%(count)s) are called off.")
        return {number: called_off % {"count": n} for number, n in fixtures_left(event).items()}
    effects: dict[int, str] = {}
    if follows_the_field(event):
        active = event.entrants.filter(status=Entrant.Status.ACTIVE)
        playing = active.values_list("number", flat=True)
        effects = dict.fromkeys(playing, _("The rounds left are planned again, and so the byes."))
    if not round.draft:
        out = round.tables.filter(kind=Table.Kind.GAME, result=None)
        for number, *players in out.values_list("number", "a__number", "b__number"):
            text = _("%(table)s will still need a result.") % {"table": Table(number=number)}
            effects |= {player: f"{text} {effects.get(player, '')}".strip() for player in players}
    return effects


def _effects_in_the_cut(event: Event, round: Round) -> dict[int, str]:
    playing = event.entrants.filter(status=Entrant.Status.ACTIVE)
    seeded = list(playing.filter(cut_seed__isnull=False).values_list("number", flat=True))
    if not cut_has_begun(round) and (round.draft or playing.count() > 2):
        if playing.count() > len(seeded):
            redrawn = _("The next player enters the cut, and the bracket is redrawn.")
        else:
            redrawn = _("The bracket is redrawn with one player fewer.")
        return dict.fromkeys(seeded, redrawn)
    bracket, names = bracket_of(event), labels(event)
    effects = {}
    for matches in bracket.rounds if bracket else ():
        for match in (match for match in matches if not match.decided):
            for player, other in ((match.a, match.b), (match.b, match.a)):
                if other is None:
                    text = _("The next opponent goes through without a game.")
                elif len(matches) == 1:
                    text = _("%(name)s wins the final without a game.") % {"name": names[other]}
                else:
                    text = _("%(name)s goes through without a game.") % {"name": names[other]}
                if player:
                    effects[int(player)] = text
    return effects
