"""What an event's players have in common, read once, and their rows, read together."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from datetime import datetime
from functools import cache, cached_property
from uuid import UUID

from django.conf import settings
from django.db.models import prefetch_related_objects
from django.utils import timezone, translation

from replays.models import StoredGame
from runewars_core.packs.models import pack_cards
from runewars_core.site.db.rows import rows_where
from tournaments import selectors
from tournaments.models import (
    Call,
    Entrant,
    Event,
    GameRequest,
    LeagueStage,
    Report,
    Result,
    Round,
    Table,
)
from tournaments.my_day.shown import About, News, Person, Scenario, Words
from tournaments.permissions import Actor, Permission, allows
from tournaments.rules.event_types import Plan


def in_each_language(text: Callable[[], object]) -> Words:
    texts = []
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            texts.append((code, str(text())))
    return Words(tuple(texts))


def person(entrant: Entrant) -> Person:
    return Person(entrant.pk, entrant.number, entrant.name, entrant.namesake)


class Room:
    """Only published rounds are read, so no draft can reach a page."""

    def __init__(self, event: Event) -> None:
        self.event, self.scoring = event, event.scoring_rules
        if event.is_league:
            prefetch_related_objects([event], "stages")
        self.rounds = {round.pk: round for round in selectors.published_rounds(event)}
        self.round = next(reversed(self.rounds.values()), None)
        self.names = {pk: in_each_language(round.__str__) for pk, round in self.rounds.items()}
        self.news = tuple(
            News(news.text, news.created_at, bool(news.edited_at))
            for news in event.announcements.all()
        )
        more = event.schedule or event.house_rules or event.venue_details
        self.about = About(event.description, bool(more))
        self.tables_are_out = selectors.has_tables_out(event)
        self.token_value = cache(self._token_value)

    def _token_value(self, objective: str, pack_id: UUID | None) -> int | None:
        return selectors.token_value(self.event, objective, pack_cards(pack_id))

    def scenario(self, round: Round) -> Scenario | None:
        if not (round.deployment or round.objective):
            return None
        token = self.token_value(round.objective, round.pack_id)
        return Scenario(round.deployment, round.objective, round.pack_id, token)

    @cached_property
    def plan(self) -> Plan:
        return selectors.plan_of(self.event)

    @cached_property
    def stage_names(self) -> dict[LeagueStage | None, Words]:
        return {
            stage: in_each_language((stage or LeagueStage(first_round=1)).__str__)
            for stage in selectors.list_stages(self.event)
        }

    @cached_property
    def pace(self) -> Words:
        return in_each_language(self.event.get_pace_display)

    @cached_property
    def waiting_list(self) -> list[int]:
        waiting = self.event.entrants.filter(status=Entrant.Status.WAITING)
        return list(waiting.values_list("pk", flat=True))

    @cached_property
    def ranks(self) -> dict[str, tuple[int, int]]:
        """In mid-round a rank says little, and would change with every other table's result."""
        settled = self.round and (self.event.is_league or not self.tables_are_out)
        shown = settled and allows(self.event, Actor(), Permission.SEE_STANDINGS)
        return selectors.ranks_of(self.event) if shown else {}

    @cached_property
    def may_play_again(self) -> Callable[[Entrant], bool]:
        return selectors.who_may_play_again(self.event)

    @cached_property
    def beaten_semi_finalists(self) -> tuple[str, ...]:
        bracket = selectors.bracket_of(self.event) if self.round and self.round.in_cut else None
        return bracket.beaten_semi_finalists if bracket else ()

    @cached_property
    def effects_of_leaving(self) -> dict[int, Words]:
        if not (self.round and (self.event.is_league or self.round.in_cut)):
            return {}
        texts = defaultdict(list)
        for code, _name in settings.LANGUAGES:
            with translation.override(code):
                for number, text in selectors.effects_of_leaving(self.event, self.round).items():
                    texts[number].append((code, text))
        return {number: Words(tuple(each)) for number, each in texts.items()}

    def next_deadline(self) -> datetime | None:
        """When a page next changes with no write: a list locks, or a fixture is overdue."""
        event, now = self.event, timezone.now()
        moments = [event.list_deadline, *(one.list_deadline for one in selectors.stages_of(event))]
        if event.is_league:
            to_come = selectors.open_fixtures(event).filter(due_at__gte=now)
            moments.append(to_come.values_list("due_at", flat=True).first())
        return min((moment for moment in moments if moment and moment >= now), default=None)


def _listed(ids: Iterable[int]) -> str:
    """For SQL's `IN`, which takes no empty list."""
    return "({})".format(", ".join(f"{pk:d}" for pk in ids) or "NULL")


def _tables(room: Room, only: Collection[int] | None) -> list[Table]:
    wanted = f"round_id IN {_listed(room.rounds)}"
    if only is not None:
        wanted += f" AND (a_id IN {_listed(only)} OR b_id IN {_listed(only)})"
    tables = rows_where(Table, f"{wanted} ORDER BY round_id, number NULLS LAST, id", [])
    decided = _listed(table.result_id for table in tables if table.result_id)
    results = {result.pk: result for result in rows_where(Result, f"id IN {decided}", [])}
    # A result goes only with its table, which may have been removed since it was read.
    tables = [table for table in tables if not table.result_id or table.result_id in results]
    for table in tables:
        Table.result.field.set_cached_value(
            table, results[table.result_id] if table.result_id else None
        )
    return tables


class Rows:
    """The tables, reports, calls and requests of some players, or of all, in a few queries.

    They are read after every report, which with querysets takes 7 ms.
    """

    def __init__(self, room: Room, only: Collection[int] | None) -> None:
        event = room.event
        tables = _tables(room, only)
        # Entrants are read last, and are never deleted, so each table's players are among them.
        wanted = "event_id = %s"
        if only is not None:
            seated = {pk for table in tables for pk in (table.a_id, table.b_id) if pk}
            wanted += f" AND id IN {_listed({*only, *seated})}"
        entrants = {e.pk: e for e in rows_where(Entrant, f"{wanted} ORDER BY number", [event.pk])}
        for entrant in entrants.values():
            Entrant.event.field.set_cached_value(entrant, event)
        if event.is_league:
            prefetch_related_objects(list(entrants.values()), "stage_lists")
            selectors.prefetch_stages_played(event, entrants.values())
        self.players = [
            entrant
            for pk, entrant in entrants.items()
            if (only is None or pk in only) and entrant.status != Entrant.Status.REMOVED
        ]
        self.people = {pk: person(entrant) for pk, entrant in entrants.items()}

        at_these = f"table_id IN {_listed(table.pk for table in tables)}"
        requests = rows_where(GameRequest, at_these, [])
        self.requests = {asked.table_id: asked for asked in requests}
        game_ids = {table.game_id for table in tables}
        game_ids |= {asked.game_id for asked in self.requests.values()}
        game_ids.discard(None)
        self.games = StoredGame.objects.in_bulk(game_ids) if game_ids else {}
        self.tables = defaultdict[int | None, list[Table]](list)
        for table in tables:
            Table.event.field.set_cached_value(table, event)
            Table.round.field.set_cached_value(table, room.rounds[table.round_id])
            Table.game.field.set_cached_value(table, self.games.get(table.game_id))
            for field, pk in ((Table.a.field, table.a_id), (Table.b.field, table.b_id)):
                field.set_cached_value(table, entrants[pk] if pk else None)
                self.tables[pk].append(table)

        self.reports = defaultdict[int, dict[str, Report]](dict)
        out = _listed(table.pk for table in tables if table.is_out)
        for report in rows_where(Report, f"table_id IN {out}", []):
            self.reports[report.table_id][report.side] = report
        # By table or, for a player who has no game, by player. The earliest is the one that counts.
        self.calls: dict[tuple[int | None, int | None], Call] = {
            (call.table_id, None if call.table_id else call.entrant_id): call
            for call in rows_where(
                Call, "event_id = %s AND closed_at IS NULL ORDER BY id DESC", [event.pk]
            )
        }

    def request_at(self, table: Table) -> GameRequest | None:
        asked = self.requests.get(table.pk)
        return asked if asked and asked.stands_at(table) else None
