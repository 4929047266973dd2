"""Whether the parts of an event file fit together. It may have been edited, or damaged."""

from collections.abc import Hashable, Iterable, Iterator
from typing import get_args

from django.utils.translation import gettext as _

from runewars_core.engine.cards import catalogue
from runewars_core.engine.catalogue.model import Faction
from tournaments.eventfile.format import SavedEvent, SavedList, SavedPlayer, SavedRound, SavedTable
from tournaments.eventfile.packs import Packs
from tournaments.models.event import MOST_PLAYERS
from tournaments.rules.played_cut import DEEPEST


def problems(saved: SavedEvent, packs: Packs) -> Iterator[str]:
    lists: list[SavedPlayer | SavedList] = [
        *saved.players,
        *(one for stage in saved.stages for one in stage.lists),
    ]
    under = {saved.pack, *(one.pack for one in lists), *(r.pack for r in saved.rounds)}
    under |= {table.game_pack for round in saved.rounds for table in round.tables}
    if not under <= packs.keys():
        yield _("It names a rule pack that it does not hold.")
    known = {player.number for player in saved.players}
    if len(known) != len(saved.players):
        yield _("Two players have the same number.")
    if sum(player.status != "removed" for player in saved.players) > 2 * MOST_PLAYERS:
        yield _("An event holds up to %(most)s players.") % {"most": MOST_PLAYERS}
    for player in lists:
        cards = pack.cards if (pack := packs.get(player.pack)) else catalogue()
        if player.faction not in ("", *get_args(Faction)):
            yield _("There is no such faction.")
        for unit in player.army.units if player.army else ():
            unknown = [unit.card] * (unit.card not in cards.units)
            unknown += [upgrade for upgrade in unit.upgrades if upgrade not in cards.upgrades]
            if unknown or not (0 < unit.width <= 99 and 0 < unit.ranks <= 99):
                message = _("A list holds a card or a size that this site lacks: %(card)s.")
                yield message % {"card": (unknown or [unit.card])[0]}

    numbers = [round.number for round in saved.rounds]
    stages = [round.stage == "cut" for round in saved.rounds]
    drafts = [round for round in saved.rounds[:-1] if round.published_at is None]
    league = saved.settings.kind == "league"
    in_pools = league and saved.settings.league_format != "swiss"
    if in_pools and len(drafts) == len(saved.rounds) - 1 and not any(stages):
        drafts = [] if saved.rounds[-1].published_at is None else drafts  # all are drafted at once
    yield from _league_problems(saved, known)
    if numbers != sorted(set(numbers)) or stages != sorted(stages) or drafts:
        yield _("The rounds are out of order.")
    seeds = {player.number: player.cut_seed for player in saved.players if player.cut_seed}
    if any(stages) and (len(seeds) < 2 or _repeats(seeds.values())):
        yield _("The cut's seeds are missing or repeated.")
    if saved.cut_lines and not _is_a_bracket(saved.cut_lines, len(seeds)):
        yield _("The cut's seeds are missing or repeated.")

    seated = {player for round in saved.rounds for player in _players(round)}
    tables = [table for round in saved.rounds for table in round.tables]
    calls = [*saved.calls, *(call for table in tables for call in table.calls)]
    named = {penalty.entrant for penalty in saved.penalties} | {call.entrant for call in calls}
    named |= {award.entrant for award in saved.awards}
    off_roster = {p.number for p in saved.players if p.status in ("waiting", "removed")}
    if named - known - {None} or seated - (known - off_roster) or seeds.keys() & off_roster:
        yield _("It names a player who is not in the event.")
    for round in saved.rounds:
        noted = {player for note in round.notes for player in note.players}
        sound = (
            # Someone who joined a pool late may have two fixtures in a round.
            (not _repeats(_players(round)) or (league and round.stage != "cut"))
            and all(table.a != table.b for table in round.tables)
            and league == (round.due_at is not None)
            and all((t.due_at is not None) == (league and t.kind == "game") for t in round.tables)
            and not _repeats(table.number for table in round.tables if table.number is not None)
            and all(_is_sound(table) for table in round.tables)
            and (round.stage != "cut" or seeds.keys() >= set(_players(round)))
            and noted <= {str(number) for number in known}
        )
        if not sound:
            yield _("The tables of round %(number)s do not fit together.") % {
                "number": round.number
            }


def _league_problems(saved: SavedEvent, known: set[int]) -> Iterator[str]:
    if _repeats(stage.first_round for stage in saved.stages):
        yield _("Another stage starts there.")
    for stage in saved.stages:
        players = [one.entrant for one in stage.lists]
        if _repeats(players) or not known.issuperset(players):
            yield _("It names a player who is not in the event.")
    if any((player.pool or 0) > saved.settings.pools for player in saved.players):
        yield _("The event has no such pool.")


def _is_a_bracket(lines: list[int], seeds: int) -> bool:
    halves_evenly = len(lines) in {2**depth for depth in range(1, DEEPEST + 1)}
    return halves_evenly and sorted(filter(None, lines)) == list(range(1, seeds + 1))


def _players(round: SavedRound) -> list[int]:
    return [player for table in round.tables for player in (table.a, table.b) if player is not None]


def _repeats(values: Iterable[Hashable]) -> bool:
    listed = list(values)
    return len(listed) != len(set(listed))


def _is_sound(table: SavedTable) -> bool:
    if table.kind != "game":
        return table.b is None and table.number is None and not (table.results or table.reports)
    versions = [result.version for result in table.results]
    cited = {table.result, *(result.replaces for result in table.results)} - {None}
    return (
        table.b is not None
        and table.number is not None
        and not _repeats(versions)
        and not _repeats(report.side for report in table.reports)
        and cited <= set(versions)
        and max(versions, default=0) <= table.version
    )
