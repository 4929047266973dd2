"""Keeping the cut's tables true to its bracket (OP-35 to OP-37). All run under the event's lock."""

from django.utils import timezone
from django.utils.translation import gettext as _

from runewars_core.site.refusals import Conflict
from tournaments.models import Entrant, Event, Round, Table
from tournaments.rules import Stage, draw_bracket, seed_cut
from tournaments.selectors import (
    bracket_of,
    cut_depth,
    cut_has_begun,
    plan_of,
    results_of,
    seeds_of,
    standings_before,
    third_place_pair,
)
from tournaments.services.schedule import new_round
from tournaments.services.seating import add_tables, discard_draft


def seed(event: Event, round: Round) -> None:
    """Seed the best players still in the event, and seat the first elimination round."""
    order, _games = standings_before(event, round.number)
    size = min(plan_of(event).cut, sum(row.player.status == "active" for row in order))
    if size < 2:
        raise Conflict(_("A cut needs at least two players who are still in the event."))
    event.entrants.filter(cut_seed__isnull=False).update(cut_seed=None)
    for place, player in enumerate(seed_cut(order, size), start=1):
        event.entrants.filter(number=int(player)).update(cut_seed=place)
    event.cut_lines = []
    event.save(update_fields=["cut_lines"])
    round.stale = False
    seat(event, round)


def seat(event: Event, round: Round) -> None:
    """Make an elimination round's tables the bracket's, leaving alone those that already are."""
    players, games = results_of(event)
    # This round's byes follow from who has withdrawn, and so are worked out afresh.
    decided = [game for game in games if game.round < round.number or game.b]
    bracket = draw_bracket(players, decided, seeds_of(event), event.cut_lines)
    *earlier, matches = bracket.rounds[: cut_depth(round) + 1]
    if not all(match.decided for before in earlier for match in before):
        raise Conflict(_("The cut has gone on without that player."), rule="OP-37")
    entrants = {
        entrant.player: entrant for entrant in event.entrants.filter(cut_seed__isnull=False)
    }
    holders = {game.a for game in games if game.round == round.number and not game.b}
    wanted: list[tuple[str, ...]] = []
    for match in matches:
        if match.a and match.b and not match.walkover:
            wanted.append((match.a, match.b))
        elif match.winner:
            wanted.append((match.winner,))
        else:  # Both have left, but a walkover that one of them already held stands (OP-29).
            wanted += [(player,) for player in (match.a, match.b) if player and player in holders]
    # An imported final may have a game for third place beside it, though no setting asks for one.
    imported = not event.third_place and round.tables.count() > 1
    beside = bracket.third_place or imported or third_place_pair(event, bracket)
    if len(matches) == 1 and beside and len(bracket.beaten_semi_finalists) == 2:
        wanted.append(bracket.beaten_semi_finalists)
    for table in round.tables.select_related("a", "b"):
        seated = {entrant.player for entrant in table.players}
        if same := next((match for match in wanted if set(match) == seated), None):
            wanted.remove(same)
        elif table.result_id:
            raise _played_on(table)
        else:
            table.delete()
    add_tables(
        round,
        [(entrants[match[0]], entrants[match[1]]) for match in wanted if len(match) == 2],
        [entrants[match[0]] for match in wanted if len(match) == 1],
    )
    round.players_left = 2 * len(matches)
    round.version += 1
    round.save()


def follow_roster(event: Event, entrant: Entrant) -> None:
    """After a player leaves or comes back: redraw an unplayed cut, or else give or end a bye."""
    round = event.rounds.filter(stage=Stage.CUT).last()
    if round is None:
        return
    enough = event.entrants.filter(status=Entrant.Status.ACTIVE).count() >= 2
    concerned = entrant.cut_seed or entrant.status == Entrant.Status.ACTIVE
    if concerned and enough and not cut_has_begun(round):
        seed(event, round)
    elif entrant.cut_seed and round.draft and not cut_has_begun(round):
        discard_draft(event)
    elif entrant.cut_seed:
        seat(event, round)


def keep_title(event: Event, entrant: Entrant) -> None:
    """Before the last player left in the cut drops, publish the walkovers that made them champion.

    Otherwise nothing would show that they outlasted the others.
    """
    bracket = bracket_of(event)
    if bracket is None or bracket.champion != entrant.player:
        return
    rounds = list(event.rounds.filter(stage=Stage.CUT))
    for depth in range(len(bracket.rounds)):
        if depth == len(rounds):
            rounds.append(new_round(event, rounds[-1].number + 1, Stage.CUT))
        if rounds[depth].draft:
            rounds[depth].published_at = timezone.now()
            seat(event, rounds[depth])


def require_way_back(event: Event, entrant: Entrant) -> None:
    """A place in the cut can be taken up again only while the opponent is waiting in that round."""
    bracket, latest = bracket_of(event), event.rounds.filter(stage=Stage.CUT).last()
    if bracket is None or latest is None:
        return
    for depth, matches in enumerate(bracket.rounds[: cut_depth(latest) + 1]):
        for match in matches:
            forfeited = match.walkover and match.winner != entrant.player
            if not forfeited or entrant.player not in (match.a, match.b):
                continue
            if depth < cut_depth(latest):
                raise Conflict(_("The cut has gone on without that player."), rule="OP-37")
            holder = event.entrants.filter(number=match.winner or 0).first()
            if holder and holder.status != Entrant.Status.ACTIVE:
                message = _("%(name)s won that place and has since left. Bring them back first.")
                raise Conflict(message % {"name": holder}, rule="OP-37")


def follow_correction(event: Event, table: Table, *, new_winner: bool) -> None:
    """A drafted cut follows a correction. A published one stays, but for who advances."""
    rounds = list(event.rounds.filter(stage=Stage.CUT, number__gt=table.round.number))
    if not rounds:
        return
    if not table.round.in_cut:
        if rounds[0].draft:
            seed(event, rounds[0])
    elif new_winner:
        if len(rounds) > 1:
            raise Conflict(
                _("The cut has gone on by two rounds. Take back %(round)s to change this winner.")
                % {"round": rounds[-1]}
            )
        seat(event, rounds[0])


def _played_on(table: Table) -> Conflict:
    return Conflict(
        _("That changes who plays at %(table)s of %(round)s. Take back its result first.")
        % {"table": table, "round": table.round}
    )
