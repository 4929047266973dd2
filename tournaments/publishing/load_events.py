"""Building `PublicEvent`s, any number of them in a fixed number of queries."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import msgspec
from django.db.models import QuerySet

from runewars_core.engine.armies import Army, army_points
from runewars_core.engine.armies.legality import unknown_cards
from runewars_core.packs.selectors import pack_cards
from runewars_core.site.db.grouping import grouped
from tournaments.cache import StampedCache
from tournaments.models import Announcement, Award, Entrant, Event, LeagueStage, Round, Table
from tournaments.models.event import stamp_of
from tournaments.publishing.public_event import (
    About,
    Clock,
    PublicAnnouncement,
    PublicEntrant,
    PublicEvent,
    PublicRound,
    PublicStage,
    PublicTable,
    Replay,
)
from tournaments.publishing.recordings import replays_at
from tournaments.rules import (
    FOUGHT,
    Ending,
    Player,
    Scoring,
    Stage,
    Status,
    TableResult,
    draw_bracket,
    rank,
    score_game,
)
from tournaments.selectors import own_lists, pool_of, stage_among, to_be_paired
from tournaments.visibility import lists_are_public

KEPT_EVENTS = 2000
_events = StampedCache[PublicEvent](KEPT_EVENTS)
_building = threading.Lock()


def public_events(events: Iterable[Event]) -> list[PublicEvent]:
    """The public side of each event, in the order given. Check `hidden` first."""
    wanted = list(events)
    found = _current(wanted)
    if len(found) < len(wanted):
        # After a result, every open page asks at once. One builds, and the rest wait for it.
        with _building:
            found = _current(wanted)
            for pk, built in _build([e for e in wanted if e.pk not in found]).items():
                found[pk] = _events.set(pk, built.stamp, built)
    return [found[event.pk] for event in wanted]


def public_events_in(events: QuerySet[Event]) -> list[PublicEvent]:
    """The same for a query, of which only the events that have changed are read whole."""
    stamps = events.values_list("pk", "created_at", "revision")
    found = {row[0]: _events.get(row[0], stamp_of(*row)) for row in stamps}
    if changed := [pk for pk, kept in found.items() if kept is None]:
        rows = list(events.filter(pk__in=changed))
        found |= zip((row.pk for row in rows), public_events(rows), strict=True)
    return [event for event in found.values() if event is not None]


def _current(events: Sequence[Event]) -> dict[int, PublicEvent]:
    return {event.pk: kept for event in events if (kept := _events.get(event.pk, event.stamp))}


def _build(events: Sequence[Event]) -> dict[int, PublicEvent]:
    if not events:
        return {}
    # Plain rows, for speed. Entrants are read last, so that every table's players are among them.
    published = Round.objects.filter(event__in=events, published_at__isnull=False)
    rounds = grouped(published, "event_id")
    tables = Table.objects.filter(round__in=published).values_list(
        *("id", "round_id", "number", "kind", "a_id", "b_id", "due_at", "result__replaces"),
        *("result__score_a", "result__score_b", "result__ending", "result__winner"),
        "extra_minutes",
        named=True,
    )
    tables_by_round = grouped(tables, "round_id")
    replays = replays_at(events)
    announcements = grouped(Announcement.objects.filter(event__in=events), "event_id")
    awards = grouped(Award.objects.filter(event__in=events), "event_id")
    entrant_rows = Entrant.objects.filter(event__in=events).values_list(
        *("id", "event_id", "number", "name", "namesake", "club", "status", "checked_in"),
        *("lot", "cut_seed", "pool", "faction", "army", "army_points", "pack_id"),
        *("user_id", "user__is_active", "user__profile__slug", "user__profile__hidden"),
        named=True,
    )
    by_event = grouped(entrant_rows, "event_id")
    leagues = [event for event in events if event.is_league]
    stages = grouped(
        LeagueStage.objects.filter(event__in=leagues).prefetch_related("lists"), "event_id"
    )
    return {
        event.pk: _event(
            event,
            by_event[event.pk],
            rounds[event.pk],
            tables_by_round,
            replays,
            announcements[event.pk],
            awards[event.pk],
            stages[event.pk],
        )
        for event in events
    }


def _event(
    event: Event,
    entrant_rows: list[Any],
    rounds: list[Round],
    tables: dict[int, list[Any]],
    replays: dict[int, Replay],
    announcements: list[Announcement],
    awards: list[Award],
    stages: list[LeagueStage],
) -> PublicEvent:
    about = _about(event, sum(row.status == Entrant.Status.ACTIVE for row in entrant_rows))
    seated = {pk for round in rounds for t in tables[round.pk] for pk in (t.a_id, t.b_id)}
    entrant_rows = [row for row in entrant_rows if row.id in seated or to_be_paired(event, row)]
    entrants = {row.id: _entrant(event, row, started=bool(rounds)) for row in entrant_rows}
    scoring = event.scoring_rules
    staged = _stages(event, stages, rounds, tables, entrants)
    shown = tuple(
        PublicRound(
            round.number,
            Stage(round.stage),
            round.players_left,
            round.deployment,
            round.objective,
            tuple(_table(round, t, entrants, scoring, replays.get(t.id)) for t in tables[round.pk]),
            clock=_clock(event, round, tables[round.pk]) if round is rounds[-1] else None,
            pack_id=round.pack_id,
            due_at=round.due_at,
            league_stage=staged.get(own_lists(stage_among(stages, round))),
        )
        for round in rounds
    )
    games = [table.game for round in shown for table in round.tables if table.game]
    players = [
        Player(str(e.number), e.name, e.lot, e.club, Status(e.status), pool_of(event, e))
        for e in entrant_rows
    ]
    seeds = []
    if any(round.in_cut for round in rounds):
        seeded = sorted((row.cut_seed, row.number) for row in entrant_rows if row.cut_seed)
        seeds = [str(number) for _seed, number in seeded]
    ranked = event.standings_public and bool(rounds)
    named = event.standings_public or event.pairings_public or event.lists_shown
    return PublicEvent(
        stamp=event.stamp,
        slug=event.slug,
        name=event.name,
        venue=event.venue,
        date=event.date,
        zone=event.zone,
        channel=event.public_channel,
        simulated=event.simulated,
        pack_id=event.pack_id,
        casual=event.casual,
        league=event.is_league,
        stages=tuple(staged.values()),
        started=bool(rounds),
        finished_at=event.finished_at,
        corrected_at=event.corrected_at,
        about=about,
        announcements=tuple(
            PublicAnnouncement(row.pk, row.text, row.created_at, row.edited_at)
            for row in announcements
        ),
        named_awards=tuple(
            (award.title, entrants[award.entrant_id].id)
            for award in awards
            if event.finished_at and named and award.entrant_id in entrants
        ),
        scores_channel=event.scores_channel,
        scoring=scoring,
        shows_standings=event.standings_public,
        shows_rounds=event.pairings_public,
        shows_lists=lists_are_public(event),
        entrants={entrant.id: entrant for entrant in entrants.values()} if named else {},
        standings=tuple(rank(players, games, scoring, cut=seeds)) if ranked else (),
        rounds=shown if event.pairings_public else (),
        bracket=draw_bracket(players, games, seeds, event.cut_lines)
        if seeds and event.pairings_public
        else None,
    )


def _about(event: Event, playing: int) -> About:
    cap = event.player_cap
    return About(
        description=event.description,
        schedule=event.schedule,
        house_rules=event.house_rules,
        venue_details=event.venue_details,
        points_limit=event.points_limit,
        list_deadline=event.list_deadline,
        places=cap,
        places_left=max(cap - playing, 0) if cap else None,
        sign_up_open=event.open_to_all,
    )


def _clock(event: Event, round: Round, tables: list[Any]) -> Clock | None:
    all_in = all(row.b_id is None or row.result__ending for row in tables)
    if event.is_league or event.finished_at or all_in:
        return None
    return Clock(round.minutes, round.ends_at, round.paused_at, tuple(event.warning_minutes))


def _entrant(event: Event, row: Any, *, started: bool) -> PublicEntrant:
    shown = lists_are_public(event)
    army = msgspec.convert(row.army, Army) if shown and row.army else None
    return PublicEntrant(
        id=str(row.number),
        name=row.name,
        namesake=row.namesake,
        club=row.club,
        left=row.status != Entrant.Status.ACTIVE,
        # A faction is part of the list until the armies are on the table.
        faction=row.faction if row.faction and (started or shown) else None,
        army=army,
        army_points=_total(event, army, row) if army else None,
        pack_id=row.pack_id,
        person=str(row.user_id or ""),
        profile=(row.name and _profile_slug(row)) or "",
        pool=pool_of(event, row) if started else 0,
    )


def _stages(
    event: Event,
    stages: list[LeagueStage],
    rounds: list[Round],
    tables: dict[int, list[Any]],
    entrants: dict[int, PublicEntrant],
) -> dict[LeagueStage | None, PublicStage]:
    """By `own_lists`. A list for a later stage is secret until it has been played."""
    if not stages:
        return {}
    played = {
        (stage_among(stages, round), player)
        for round in rounds
        for table in tables[round.pk]
        if table.result__ending in FOUGHT
        for player in (table.a_id, table.b_id)
    }
    named = event.standings_public or event.pairings_public or event.lists_shown
    opening = LeagueStage(
        first_round=1, points_limit=event.points_limit, list_deadline=event.list_deadline
    )
    found = {}
    for stage in stages if stages[0].is_opening else [opening, *stages]:
        players = (
            list(entrants.values())
            if stage.is_opening
            else [
                _with_list(event, entrants[row.entrant_id], row)
                for row in stage.lists.all()
                if (stage, row.entrant_id) in played
            ]
        )
        found[own_lists(stage)] = PublicStage(
            stage.first_round,
            stage.name,
            stage.points_limit,
            stage.list_deadline,
            stage.deployment,
            stage.objective,
            {player.id: player for player in players} if named else {},
            event.pack_id,
        )
    return found


def _with_list(event: Event, entrant: PublicEntrant, row: Any) -> PublicEntrant:
    army = msgspec.convert(row.army, Army) if row.army and lists_are_public(event) else None
    points = _total(event, army, row) if army else None
    return replace(
        entrant, faction=row.faction or None, army=army, army_points=points, pack_id=row.pack_id
    )


def _total(event: Event, army: Army, row: Any) -> int | None:
    """By today's costs, until the event has finished."""
    cards = pack_cards(row.pack_id)
    stored: int | None = row.army_points
    return stored if event.finished_at or unknown_cards(army, cards) else army_points(army, cards)


def _table(
    round: Round,
    row: Any,
    entrants: dict[int, PublicEntrant],
    scoring: Scoring,
    replay: Replay | None,
) -> PublicTable:
    a, b = entrants[row.a_id], entrants.get(row.b_id)
    game = None
    if b is None:
        game = TableResult(round.number, a.id, ending=Ending(row.kind), stage=Stage(round.stage))
    elif row.result__ending:
        game = TableResult(
            round=round.number,
            a=a.id,
            b=b.id,
            score_a=row.result__score_a,
            score_b=row.result__score_b,
            ending=Ending(row.result__ending),
            winner={"a": a.id, "b": b.id}.get(row.result__winner),
            stage=Stage(round.stage),
            table=row.number,
        )
    outcome = score_game(game, scoring) if game else None
    corrected = row.result__replaces is not None
    return PublicTable(
        round.number,
        row.number,
        a,
        b,
        game,
        outcome,
        corrected,
        replay,
        extra_minutes=row.extra_minutes,
        due_at=row.due_at,
    )


def _profile_slug(row: Any) -> str | None:
    served = row.user__is_active and not row.user__profile__hidden
    return row.user__profile__slug if served else None
