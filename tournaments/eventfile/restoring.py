"""Making an event of an event file: all of it, or none. Every link is new."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar
from uuid import UUID

import msgspec
from django.db import transaction
from django.db.models import Model
from django.utils.translation import gettext as _

from replays.models import StoredGame
from runewars_core.engine.errors import Refused
from runewars_core.engine.value import plain_json
from runewars_core.packs.services import release_packs
from runewars_core.site.accounts.quotas import require_room
from runewars_core.site.db.long_writes import insert_in_batches
from runewars_core.site.models import User
from runewars_core.site.refusals import Conflict, Invalid
from tournaments import selectors
from tournaments.eventfile.erased_names import erased_here, keep_names_erased
from tournaments.eventfile.format import Part, SavedEvent, SavedRound, SavedTable, damaged
from tournaments.eventfile.games import restore_game
from tournaments.eventfile.packs import Packs, restore_packs
from tournaments.eventfile.photos import restore_photos
from tournaments.eventfile.pseudonyms import restore_keys
from tournaments.eventfile.validation import problems
from tournaments.models import (
    Announcement,
    Award,
    Call,
    Entrant,
    Event,
    Extension,
    HistoryEntry,
    LeagueStage,
    Penalty,
    Report,
    Result,
    Round,
    StageList,
    Table,
)
from tournaments.permissions import Actor, Role
from tournaments.quotas import EVENT_BYTES
from tournaments.services.events import apply_settings, founded_with, release_event
from tournaments.services.game_sync import follow_settings
from tournaments.services.lists import untitle_stage_lists
from tournaments.services.registration import mark_namesakes
from tournaments.services.staged_events import Staging, staged_packs, staging
from tournaments.services.transaction import announce, record, validate
from tournaments.services.typed_names import erase_from_page, erase_from_typed_text
from tournaments.slips import outcome

Row = TypeVar("Row", bound=Model)
Entrants = dict[int | None, Entrant]  # by number


def restore_event(*, user: User, key: UUID, saved: SavedEvent) -> Event:
    """`user` becomes the organizer. An event that is already here is left as it is."""
    with transaction.atomic():
        if earlier := founded_with(user, key):
            return earlier
    require_room(user, EVENT_BYTES)
    erased = erased_here(saved)
    with staging() as staged:
        with _as_damage():
            event = _stage(staged, user, saved, erased)
        actor = Actor(Role.ORGANIZER, user)
        record(event, actor, "event-restored", saved=saved.saved_at.isoformat())
        announce(event)
        with transaction.atomic(), _as_damage():
            if earlier := founded_with(user, key):  # sent twice at once
                return earlier
            if not erased_here(saved).keys() <= erased.keys():
                raise Conflict(
                    _("Your events changed during the import, and nothing was saved. Try again.")
                )
            release_packs(user=user, packs=staged_packs(event))
            StoredGame.objects.filter(table__event=event).update(hidden=False)
            listed = event.listed
            release_event(staged, event, user, key, saved.slug)
            if listed and not event.listed:  # Its address was taken meanwhile.
                follow_settings(event)
            if event.imported_as and event.slug != saved.slug:  # A copy is no part of the history.
                event.imported_as = ""
                event.save(update_fields=["imported_as"])
    event.refresh_from_db()  # Its pack has a new address.
    return event


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except (Invalid, Refused) as error:
        raise damaged(_("The event file"), error.message) from None
    except (LookupError, ValueError, OverflowError) as error:  # an unreadable game is one
        raise damaged(_("The event file"), str(error)) from None


def _row(model: type[Row], part: Part, **others: Any) -> Row:
    plain = {field.name for field in model._meta.fields if not field.is_relation} - set(others)
    values = {name: getattr(part, name) for name in part.__struct_fields__ if name in plain}
    row = model(**values, **others)
    validate(row)
    return row


def _stage(staged: Staging, user: User, saved: SavedEvent, erased: dict[int, str]) -> Event:
    event = Event(seed=saved.seed, simulated=saved.simulated)
    event.finished_at, event.corrected_at = saved.finished_at, saved.corrected_at
    event.imported_as, event.cut_lines = saved.imported_as, saved.cut_lines
    apply_settings(event, msgspec.structs.asdict(saved.settings))
    # A copy is unlisted, and its games must know that as they are stored.
    event.listed &= not Event.objects.filter(slug=saved.slug).exists()
    staged.add(event)
    packs = restore_packs(event, user, saved)
    for problem in problems(saved, packs):
        raise Invalid(problem)
    event.pack = packs[saved.pack]
    event.save(update_fields=["pack"])
    entrants = _restore_players(event, saved, packs, erased)
    for round in saved.rounds:
        _restore_round(staged, event, user, entrants, round, packs)
    _insert(
        *(
            _row(Call, part, event=event, entrant=entrants.get(part.entrant))
            for part in saved.calls
        ),
        *(_row(Penalty, p, event=event, entrant=entrants[p.entrant]) for p in saved.penalties),
        *(_row(Announcement, part, event=event) for part in saved.announcements),
        *(_row(Award, part, event=event, entrant=entrants[part.entrant]) for part in saved.awards),
        *(_row(HistoryEntry, action, event=event) for action in saved.history),
    )
    erased_names = [player.name for player in saved.players if player.number in erased]
    erase_from_typed_text(event, erased_names)
    erase_from_page(event, erased_names)
    # What every page needs must work now, while the restore can still be refused.
    selectors.standings(event)
    selectors.progress_of(event)
    for stored in event.rounds.all():
        selectors.explanations(event, stored)
    restore_photos(staged, event, saved)
    return event


def _insert(*rows: Model) -> None:
    insert_in_batches([row] for row in rows)


def _restore_players(
    event: Event, saved: SavedEvent, packs: Packs, erased: dict[int, str]
) -> Entrants:
    entrants: Entrants = {
        player.number: _row(
            Entrant, player, event=event, army=plain_json(player.army), pack=packs[player.pack]
        )
        for player in saved.players
    }
    keep_names_erased(erased, entrants.values())
    _insert(*entrants.values())
    restore_keys(saved, entrants)
    mark_namesakes(event)
    for part in saved.stages:
        stage = _row(LeagueStage, part, event=event)
        lists = (
            _row(
                StageList,
                one,
                stage=stage,
                entrant=entrants[one.entrant],
                army=plain_json(one.army),
                pack=packs[one.pack],
            )
            for one in part.lists
        )
        _insert(stage, *lists)
    for entrant in entrants.values():
        if entrant.erased and saved.stages:
            untitle_stage_lists(event, entrant)
    return entrants


def _restore_round(
    staged: Staging, event: Event, user: User, entrants: Entrants, saved: SavedRound, packs: Packs
) -> None:
    staged.keep_alive()
    round = _row(Round, saved, event=event, notes=plain_json(saved.notes), pack=packs[saved.pack])
    _insert(round, *(_row(Extension, extension, round=round) for extension in saved.extensions))
    pairs = [
        (
            _row(Table, part, event=event, round=round, a=entrants[part.a], b=entrants.get(part.b)),
            part,
        )
        for part in saved.tables
    ]
    insert_in_batches(
        group for table, part in pairs for group in _rows_at(event, entrants, table, part)
    )
    for table, part in pairs:
        if part.game is not None:
            staged.keep_alive()
            restore_game(event, user, table, part, packs[part.game_pack])


def _rows_at(
    event: Event, entrants: Entrants, table: Table, saved: SavedTable
) -> Iterator[list[Model]]:
    """The table and its results, which point at each other, and then whatever hangs from it."""
    results: dict[int | None, Result] = {
        part.version: _row(Result, part, table=table) for part in saved.results
    }
    for part in saved.results:
        outcome(results[part.version].slip, event.scoring_rules)  # refuses a contradiction
        if part.replaces is not None:
            results[part.version].replaces = results[part.replaces]
    table.result = results.get(saved.result)
    yield [table, *results.values()]
    for report in saved.reports:
        yield [_row(Report, report, table=table)]
    for extension in saved.extensions:
        yield [_row(Extension, extension, round=table.round, table=table)]
    for call in saved.calls:
        yield [_row(Call, call, event=event, table=table, entrant=entrants.get(call.entrant))]
