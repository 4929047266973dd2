"""Making an event of an event file: all of it, or none. Every link is new."""

from typing import Any, TypeVar
from uuid import UUID

import msgspec
from django.db import transaction
from django.db.models import Model
from django.utils.translation import gettext as _

from runewars_core.engine.errors import Refused
from runewars_core.engine.value import plain_json
from runewars_core.site.models import User
from runewars_core.site.refusals import Invalid
from tournaments import selectors
from tournaments.eventfile.erased_names import keep_names_erased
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
from tournaments.services.events import apply_settings, found, founded_with
from tournaments.services.import_results import save_tables
from tournaments.services.lists import untitle_stage_lists
from tournaments.services.registration import mark_namesakes
from tournaments.services.transaction import announce, record, validate
from tournaments.services.typed_names import erase_from_page, erase_from_typed_text
from tournaments.slips import outcome

Row = TypeVar("Row", bound=Model)


@transaction.atomic
def restore_event(*, user: User, key: UUID, saved: SavedEvent) -> Event:
    """`user` becomes the organizer. An event that is already here is left as it is."""
    if earlier := founded_with(user, key):
        return earlier
    try:
        packs = restore_packs(user, saved)
        for problem in problems(saved, packs):
            raise Invalid(problem)
        event = _restore(user, key, saved, packs)
        # What every page needs must work now, while the restore can still be refused.
        selectors.standings(event)
        selectors.progress_of(event)
        for round in event.rounds.all():
            selectors.explanations(event, round)
        restore_photos(event, saved)
    except (Invalid, Refused) as error:
        raise damaged(_("The event file"), error.message) from None
    except (LookupError, ValueError, OverflowError) as error:  # an unreadable game is one
        raise damaged(_("The event file"), str(error)) from None
    record(event, Actor(Role.ORGANIZER, user), "event-restored", saved=saved.saved_at.isoformat())
    announce(event)
    return event


def _row(model: type[Row], part: Part, **others: Any) -> Row:
    plain = {field.name for field in model._meta.fields if not field.is_relation} - set(others)
    values = {name: getattr(part, name) for name in part.__struct_fields__ if name in plain}
    row = model(**values, **others)
    validate(row)
    return row


def _restore(user: User, key: UUID, saved: SavedEvent, packs: Packs) -> Event:
    event = Event(slug=saved.slug, seed=saved.seed, simulated=saved.simulated)
    event.finished_at, event.corrected_at = saved.finished_at, saved.corrected_at
    event.imported_as, event.cut_lines = saved.imported_as, saved.cut_lines
    apply_settings(event, msgspec.structs.asdict(saved.settings))
    event.pack = packs[saved.pack]
    found(event, user, key)
    if event.imported_as and event.slug != saved.slug:  # A copy is no part of the history.
        event.imported_as = ""
        event.save(update_fields=["imported_as"])
    entrants: dict[int | None, Entrant] = {
        player.number: _row(
            Entrant, player, event=event, army=plain_json(player.army), pack=packs[player.pack]
        )
        for player in saved.players
    }
    erased_names = keep_names_erased(saved, entrants.values())
    Entrant.objects.bulk_create(entrants.values(), batch_size=200)
    restore_keys(saved, entrants)
    mark_namesakes(event)
    for part in saved.stages:
        stage = _row(LeagueStage, part, event=event)
        stage.save()
        StageList.objects.bulk_create(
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
    for entrant in entrants.values():
        if entrant.erased and saved.stages:
            untitle_stage_lists(event, entrant)
    for round in saved.rounds:
        _restore_round(event, user, entrants, round, packs)
    for call in saved.calls:
        _row(Call, call, event=event, entrant=entrants.get(call.entrant)).save()
    for penalty in saved.penalties:
        _row(Penalty, penalty, event=event, entrant=entrants[penalty.entrant]).save()
    Announcement.objects.bulk_create(
        _row(Announcement, part, event=event) for part in saved.announcements
    )
    Award.objects.bulk_create(
        _row(Award, part, event=event, entrant=entrants[part.entrant]) for part in saved.awards
    )
    history = [_row(HistoryEntry, action, event=event) for action in saved.history]
    HistoryEntry.objects.bulk_create(history, batch_size=200)
    erase_from_typed_text(event, erased_names)
    erase_from_page(event, erased_names)
    return event


def _restore_round(
    event: Event, user: User, entrants: dict[int | None, Entrant], saved: SavedRound, packs: Packs
) -> None:
    round = _row(Round, saved, event=event, notes=plain_json(saved.notes), pack=packs[saved.pack])
    round.save()
    for extension in saved.extensions:
        _row(Extension, extension, round=round).save()
    pairs = [
        (
            _row(Table, part, event=event, round=round, a=entrants[part.a], b=entrants.get(part.b)),
            part,
        )
        for part in saved.tables
    ]
    current = [
        _row(Result, result, table=table)
        for table, part in pairs
        for result in part.results
        if result.version == part.result
    ]
    save_tables([table for table, _part in pairs], current)
    for table, part in pairs:
        _restore_details(event, entrants, table, part)
        if part.game is not None:
            restore_game(event, user, table, part, packs[part.game_pack])


def _restore_details(
    event: Event, entrants: dict[int | None, Entrant], table: Table, saved: SavedTable
) -> None:
    """What few tables have: earlier versions of the result, reports, extensions and calls."""
    results: dict[int | None, Result] = {saved.result: table.result} if table.result else {}
    for part in saved.results:
        if part.version not in results:
            results[part.version] = _row(Result, part, table=table)
            results[part.version].save()
    for part in saved.results:
        if part.replaces is not None:
            results[part.version].replaces = results[part.replaces]
            results[part.version].save()
    Report.objects.bulk_create(_row(Report, part, table=table) for part in saved.reports)
    for result in results.values():
        outcome(result.slip, event.scoring_rules)  # refuses one that contradicts itself
    for extension in saved.extensions:
        _row(Extension, extension, round=table.round, table=table).save()
    for call in saved.calls:
        _row(Call, call, event=event, table=table, entrant=entrants.get(call.entrant)).save()
