"""Game files that were edited and given sound hashes again, their cards' values included."""

import gzip
import json
from functools import cache
from random import Random

import msgspec
import pytest
from django.db import transaction

from frontend.reports.files import report_html
from replays import checking
from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine import gamefile, view
from runewars_core.engine.board import Attack, Marker, Result
from runewars_core.engine.bots import play_on
from runewars_core.engine.geometry import Pose, Template
from runewars_core.engine.history import log
from runewars_core.engine.present.amendment_notices import amendment_notices
from runewars_core.engine.present.drawing import pictures
from runewars_core.engine.present.film import film_of
from runewars_core.engine.present.recording import Recording
from runewars_core.engine.rules.score import totals
from runewars_core.engine.tabletop import mending
from runewars_core.engine.verify import verify_file
from tests.engine.game_builders import rechained
from tests.engine.tabletop.test_mending import part, skirmish
from tests.fixtures.prerequisites import ROOT
from tests.fuzz.damage import invented, mutate, scramble, values_by_field
from tests.fuzz.fuzz_loop import SECONDS, assert_pages_open, fuzz
from tests.replays.stored_games import uploaded
from tests.soak.checked_games import opening

EVENT = msgspec.inspect.type_info(log.AnyEvent)
SOURCES = ["introductory", "standard", *(range(4) if SECONDS else ())]


def amended_skirmish():
    """A removal that leaves a conflict, a checkpoint that is then undone, and a new result."""
    game = mending.amend(skirmish(), 0, mending.Remove(part(skirmish(), "adjustment").first))
    checkpoint = len(game.entries) + 1
    for edit in (
        mending.SetCheckpoint(1, (cmd.SetFigures("b1", 12),)),
        mending.UndoAmendment(checkpoint),
        mending.CorrectResult(Result(1, (3, 7), "time")),
    ):
        game = mending.amend(game, 1, edit, time=0)
    return game


@cache
def source(name):
    """A sample's lines or, for other cards, those of a game by bots; and its fields' values."""
    if name == "amended":
        lines = [log.encode_entry(entry) for entry in amended_skirmish().entries]
    elif isinstance(name, str):
        packed = (ROOT / f"tests/samples/{name}.jsonl.gz").read_bytes()
        lines = gzip.decompress(packed).splitlines()[1:]
    else:
        start = opening(name * 29, "pack" if name % 2 else "full")
        for game in play_on(start, ("tactical", "tactical"), Random(name)):
            if len(game.entries) > 200:
                break
        lines = [log.encode_entry(entry) for entry in game.entries]
    return lines, values_by_field([json.loads(line) for line in lines])


def damaged_game(rng):
    """The file, and the first entry that differs. It ends soon after: more is only slower."""
    lines, known = source(rng.choice(SOURCES))
    at = int(len(lines) * rng.random() ** 2)
    entries = [json.loads(line) for line in lines[: at + rng.randint(1, 12)]]
    way = rng.random()
    if way < 0.35:
        at = 0
        setup = entries[0]["events"][0]
        for _ in range(rng.choice([1, 1, 2])):
            mutate(rng, setup, known)
    elif way < 0.65:
        mutate(rng, entries[at] if rng.random() < 0.3 else entries[at]["events"], known)
    elif way < 0.95:
        del entries[at + 2 :]
        events = entries[at]["events"]
        event = invented(rng, EVENT, known) if way < 0.85 else rng.choice(known["events[]"])
        events.insert(rng.randint(0, len(events)), event)
    data = hashed_again(entries)
    return (data, at) if way < 0.95 else (scramble(rng, data), 0)


def damaged_amendment(rng):
    """As `damaged_game`, but whole, and damaged in an amendment: most often in what opens it."""
    lines, known = source("amended")
    entries = [json.loads(line) for line in lines]
    opens = [n for n, line in enumerate(lines) if b'"command":"amend"' in line]
    at = rng.choice(opens) if rng.random() < 0.7 else rng.randrange(opens[0], len(lines))
    entry = entries[at]
    if at in opens and rng.random() < 0.3:  # The two must agree, or it is no amendment.
        entry["command"]["to"] = entry["events"][0]["to"] = rng.randint(0, at + 1)
    else:
        mutate(rng, entry["command"] if rng.random() < 0.7 else entry, known)
    return hashed_again(entries[: rng.choice([None, None, at + 1, at + 2])]), at


def hashed_again(entries):
    previous = ""
    for entry in entries:
        entry["hash"] = previous = log.hash_of(msgspec.json.encode(entry), previous)
    return gamefile.write_lines(map(msgspec.json.encode, entries))


@pytest.mark.slow
@pytest.mark.parametrize(("damaged", "count"), [(damaged_game, 60), (damaged_amendment, 20)])
def test_a_game_file_is_read_checked_told_and_drawn(damaged, count):
    def attempt(rng):
        data, at = damaged(rng)
        file = gamefile.read_game(data)
        if len(file.lines) <= at:
            assert file.damage.message
            return "refused"
        if at == 0 or damaged is damaged_amendment or rng.random() < 0.25:
            verify_file(file)
        totals(file.game.board)
        view.exportable(file.game)
        amendment_notices(file.game.entries, ("Ana", "Ben"))
        recording = Recording(view.seen_entries(file.game.entries, None, all_orders=True))
        msgspec.json.encode(film_of(recording, since=max(at, len(file.lines) - 30)))
        pictures.svg(recording)
        if rng.random() < 0.15:
            pictures.png(recording, width=320)
            report_html(recording)
        return None

    fuzz(attempt, count)


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        ([ev.AttackEnded()], "no attack is under way"),
        ([ev.MarkerPlaced(Marker("m", 9, (1.0, 1.0)))], "no such seat"),
        ([ev.UnitMoved("a1", Pose(1, 1, 0), "march", Template("wheel", 1))], "has no side"),
        ([ev.ZonesAssigned(9, ((), ()))], "no such seat"),
        ([ev.MoraleTested("", 1, "MOR-1")], "no such unit"),
        ([ev.AttackDeclared(Attack("a1", "z9", "melee", 1, ())), ev.AttackEnded()], "no such unit"),
    ],
)
def test_an_event_that_could_not_be_shown_ends_the_file(events, cause):
    first, second = map(log.decode_entry, source("introductory")[0][:2])
    forged = rechained([first, msgspec.structs.replace(second, events=tuple(events))])
    damage = gamefile.read_game(gamefile.write_game(forged)).damage
    assert damage.entry == 2
    assert cause in damage.message


@pytest.mark.slow
def test_an_uploaded_game_has_pages(client, user):
    def attempt(rng):
        data, at = rng.choice([damaged_game, damaged_game, damaged_amendment])(rng)
        if len(gamefile.read_game(data).lines) <= at:
            return "refused"
        with transaction.atomic():
            game = uploaded(user, data, visibility="public")
            game.jobs.filter(kind="check").update(status="done", report=checking.check(game))
            pages = ("", "check/", "exports/", "download/", "branch/", "sight/?unit=a1")
            addresses = [f"/games/{game.public_id}/{page}" for page in pages]
            calls = ("", "view/", "check/", "amendments/")
            addresses += [f"/api/v1/games/{game.public_id}/{call}" for call in calls]
            assert_pages_open(client, [*addresses, f"/play/{game.public_id}/screen/", "/games/"])
            transaction.set_rollback(True)
        return None

    fuzz(attempt, 20)


@pytest.mark.parametrize(
    "junk", [b'"\xff"', b"1e999", b"[" * 5000 + b"]" * 5000], ids=["text", "number", "nesting"]
)
def test_damage_in_the_unread_stack_ends_the_file_at_its_entry(junk):
    lines = source("introductory")[0][:40]
    at = next(n for n, line in enumerate(lines) if n and b'"stack":[' in line)
    lines[at] = lines[at].replace(b'"stack":[', b'"stack":[' + junk + b",")
    report = verify_file(gamefile.read_game(gamefile.write_lines(lines)))
    assert (report.status, report.findings[0].entry) == ("failed", at + 1)
