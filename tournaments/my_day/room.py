"""What an event's players have in common, read once, and their rows, read together."""

from collections import defaultdict
from collections.abc import Callable, Collection
from datetime import datetime
from functools import cache, cached_property
from uuid import UUID

from django.conf import settings
from django.db.models import Q, prefetch_related_objects
from django.utils import timezone, translation

from replays.models import StoredGame
from runewars_core.packs.models import pack_cards
from tournaments import selectors
from tournaments.models import Call, Entrant, Event, GameRequest, LeagueStage, Report, Round, Table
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
        self.tables_are_out = selectors.tables_out(event).exists()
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


class Rows:
    """The tables, reports, calls and requests of some players, or of all, in a few queries."""

    def __init__(self, room: Room, only: Collection[int] | None) -> None:
        event = room.event
        theirs = Q() if only is None else Q(a__in=only) | Q(b__in=only)
        found = event.tables.filter(theirs, round__in=room.rounds)
        tables = list(found.select_related("result"))
        # Entrants are read last, and are never deleted, so each table's players are among them.
        wanted = event.entrants.all()
        if only is not None:
            seated = {pk for table in tables for pk in (table.a_id, table.b_id)}
            wanted = wanted.filter(pk__in={*only, *seated})
        entrants = {entrant.pk: entrant for entrant in wanted}
        if event.is_league:
            prefetch_related_objects(list(entrants.values()), "stage_lists")
            selectors.prefetch_stages_played(event, entrants.values())
        self.players = [
            entrant
            for pk, entrant in entrants.items()
            if (only is None or pk in only) and entrant.status != Entrant.Status.REMOVED
        ]
        self.people = {pk: person(entrant) for pk, entrant in entrants.items()}

        requests = GameRequest.objects.filter(table__event=event).order_by("pk")
        self.requests = {asked.table_id: asked for asked in requests}
        game_ids = {table.game_id for table in tables}
        game_ids |= {asked.game_id for asked in self.requests.values()}
        self.games = StoredGame.objects.in_bulk(game_ids - {None})
        self.tables = defaultdict[int | None, list[Table]](list)
        for table in tables:
            Table.round.field.set_cached_value(table, room.rounds[table.round_id])
            Table.game.field.set_cached_value(table, self.games.get(table.game_id))
            for field, pk in ((Table.a.field, table.a_id), (Table.b.field, table.b_id)):
                field.set_cached_value(table, entrants[pk] if pk else None)
                self.tables[pk].append(table)

        self.reports = defaultdict[int, dict[str, Report]](dict)
        for report in Report.objects.filter(table__in=[t.pk for t in tables if t.is_out]):
            self.reports[report.table_id][report.side] = report
        # By table or, for a player who has no game, by player. The earliest is the one that counts.
        self.calls: dict[tuple[int | None, int | None], Call] = {
            (call.table_id, None if call.table_id else call.entrant_id): call
            for call in event.calls.filter(closed_at=None).reverse()
        }

    def request_at(self, table: Table) -> GameRequest | None:
        asked = self.requests.get(table.pk)
        return asked if asked and asked.stands_at(table) else None
