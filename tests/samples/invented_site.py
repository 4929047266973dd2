"""The invented site that a set of samples is taken from, made through the product's services."""

import gzip
import json
from random import Random
from uuid import uuid4

from replays import services as games
from replays import workers
from replays.access import access_to
from runewars_core.engine.armies import random_army
from runewars_core.engine.bots import play_game
from runewars_core.engine.cards import catalogue
from runewars_core.engine.gamefile import Header, write_game
from runewars_core.engine.history import log
from runewars_core.engine.setup import Settings
from runewars_core.engine.standing import Defaults
from runewars_core.site.accounts.people import sign_up
from runewars_core.site.accounts.tokens import create_token
from runewars_core.site.db.backup import write_backup
from tests.replays.stored_games import access_for, load_game, new_game, orders, send
from tests.samples import signatures
from tests.samples.board_digest import digest
from tests.samples.schemas import current_schema
from tests.tournaments.event_day import ARMY, Day
from tests.tournaments.full_league import full_league
from tournaments import eventfile
from tournaments.publishing.exports import FORMS, data_file
from tournaments.publishing.selectors import public_event
from tournaments.publishing.services import save_season

NAMES = ("Ana", "Ben", "Cy", "Dée", "Eli")
# Worked out from the rules for the day below. Each set keeps its own copy, so the day may change.
KNOWN = {
    "account": "kari",
    "event": "Sample Open (invented)",
    "standings": [  # name, TP, MoV, SoS
        ["Ana", 17, 200, 4.75],
        ["Dée", 15, 155, 4.75],
        ["Cy", 10, 20, 8],
        ["Ben", 9, 70, 8.5],
        ["Eli", 9, 70, 7.5],
    ],
    "lists": {"Ana": [ARMY, 79], "Ben": ["Spearmen 3x3", 59]},
    "correction": [[100, 120, ""], [120, 100, "Entered backwards"]],
    "note": "The flank was open here. ¡Ojo!",
    "season": [["Ana", 11], ["Dée", 9], ["Cy", 7], ["Ben", 6], ["Eli", 5]],
    "standing_answers": {"dice": True, "surges": "spend"},
    "league": {
        "name": "Sample League (invented)",
        "standings": [["Cy", 1, 10, 160], ["Ana", 1, 7, 40], ["Ben", 2, 5, 0]],  # played, TP, MoV
        "stages": [[3, 150]],  # first round, points limit
        "list_points": 31,
        "pack": ["House rules", 1],  # its name, and what Shield Wall costs
        "photos": [[0, 120], [1, 801]],  # round, width
        "amendments": 1,
        "figures": 12,  # of Ben's unit, as amended
    },
    "report": ["Winter at the Keep", "Nobody expected the flank. ¡Ojo!"],
}


def sample_files(scratch):
    """Every file of a set, by name. The database must be empty."""
    user = sign_up(
        username=KNOWN["account"], display_name="Kari", email="", password="", invitation=None
    )
    battle = _battle()
    game_file = write_game(battle.entries, Header(players=NAMES[3:], simulated=True))
    day = _day(user, game_file)
    season = save_season(user=user, key=uuid4(), settings={"name": "Sample"}, events=[day.event])
    unfinished = new_game(user)
    send(unfinished, 1, orders(unfinished, 1))
    answers = Defaults(**KNOWN["standing_answers"])
    games.leave_answers(access=access_for(unfinished, 0), defaults=answers)
    _coach(day.table("Dée").game, user)
    league = _league(user)
    amended = load_game(league.game)
    known = {
        **KNOWN,
        "game": [len(battle.entries), battle.board.result.scores],
        "addresses": {
            "token": create_token(user=user, name="Sample", key=uuid4()),
            "private_link": f"/p/{day['Ana'].token}/",
            "event": day.event.slug,
            "season": season.slug,
            "league": league.event.slug,
            "unfinished_game": unfinished.public_id,
        },
    }
    write_backup(scratch / "site.zip", lambda *_: None)
    published = public_event(day.event.slug)
    return {
        "known.json": _json(known),
        "game.jsonl.gz": _packed(game_file),
        "game.boards": _boards(battle),
        "amended.jsonl.gz": _packed(write_game(amended.entries, Header(players=NAMES[:2]))),
        "amended.boards": _boards(amended),
        "league.runewars.json.gz": _packed(eventfile.write(league.event, photos=True)),
        "pack.toml": league.event.pack.text.encode(),
        "event.runewars.json.gz": _packed(eventfile.write(day.event)),
        **{f"results.{form}": data_file(published, f"results.{form}")[0] for form in FORMS},
        "site.zip": (scratch / "site.zip").read_bytes(),
        "api.json.gz": _packed(_json(current_schema())),
        "commands.json.gz": _packed(_json(signatures.of_commands())),
        "python.json.gz": _packed(_json(signatures.of_python(signatures.public_names()))),
    }


def _battle():
    rng = Random("sample")
    armies = tuple(random_army(rng, catalogue(), 200, side) for side in ("latari", "uthuk"))
    settings = Settings("standard", advanced=True, tournament=True)
    return play_game("sample", settings=settings, armies=armies, start=1_700_000_000_000)


def _day(user, game_file):
    day = Day(user, name=KNOWN["event"], swiss_rounds=2, lists_shown=True)
    for name in NAMES:
        day.add(name, army=KNOWN["lists"].get(name, [""])[0])
    day.seat("Ana Ben", "Cy Dée", "Eli")
    day.score("Ana", 180, 20)
    for cy, dee, reason in KNOWN["correction"]:
        day.score("Cy", cy, dee, reason=reason)
    day.seat("Ana Cy", "Dée Eli", "Ben")
    day.score("Ana", 140, 100)
    day.score("Dée", 170, 15)
    game = day.do.upload_game(table=day.table("Dée"), data=game_file, name="game.jsonl").game
    access = access_to(game, user)
    games.add_note(access=access, key=uuid4(), sequence=40, text=KNOWN["note"], public=True)
    day.do.finish_event()
    return day


def _league(user):
    """Its game, which is under a pack and amended, is over and has a shared battle report."""
    league = full_league(user, name=KNOWN["league"]["name"])
    access, (title, text) = access_for(league.game, 0, user), KNOWN["report"]
    report = games.start_report(access=access)
    games.retitle_report(access=access, report=report, title=title)
    games.change_section(access=access, report=report, name="introduction", text=text)
    games.share_report(access=access, report=report)
    return league


def _coach(game, user):
    job = games.ask_coach(access=access_for(game, user=user), before_queueing=lambda: None)
    workers.coach_game(job.pk)
    job.refresh_from_db()
    assert job.status == "done", job.reason


def _boards(game):
    return "".join(f"{digest(board)}\n" for board in log.boards(game.entries)).encode()


def _json(value):
    return json.dumps(value, indent=1, ensure_ascii=False).encode() + b"\n"


def _packed(content):
    return gzip.compress(content, mtime=0)
