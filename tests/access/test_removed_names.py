"""A removed name is gone from all that the site serves."""

from uuid import uuid4

import pytest
from django.db import IntegrityError, transaction
from django.test import Client

from replays import selectors, workers
from replays import services as games
from replays.access import site_access
from replays.models import StoredGame
from replays.services import SeatHolder
from runewars_core.engine import commands
from tests.replays.stored_games import access_for, new_game, send
from tests.tournaments.event_day import ARMY, Day
from tournaments import eventfile
from tournaments.models import Entrant
from tournaments.publishing import services as publishing

NAME = "Zoraida Quint"


@pytest.fixture
def zoraida(make_user, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return make_user("zq", display_name=NAME)


@pytest.fixture
def day(owner, zoraida):
    day = Day(owner, lists_shown=True, listed=True)
    for name in (NAME, "Ben"):
        day.add(name, army=ARMY)
    publishing.claim_by_link(user=zoraida, key=uuid4(), token=day[NAME].token)
    day.start_round()
    return day


def write_note(game, user, text="Well played"):
    access = access_for(game, user=user)
    games.add_note(access=access, key=uuid4(), sequence=1, text=text, public=True)


def upload(game, user, **details):
    data = selectors.export_of(site_access(StoredGame.objects.get(pk=game.pk)))
    return games.store_game(
        data=data, name="game", key=uuid4(), user=user, visibility="public", **details
    )


def export(game):
    job = games.request_render(access=access_for(game), form="html")
    workers.render_game(job.pk)
    return f"/api/v1/games/{game.public_id}/renders/{job.content_key}/file/"


def naming(*doors):
    """The doors, of these and of every game's, that give the name."""
    each = ("/games/{}/", "/api/v1/games/{}/", "/api/v1/games/{}/notes/", "/api/v1/games/{}/file/")
    doors += tuple(
        door.format(game.public_id) for game in StoredGame.objects.all() for door in each
    )
    doors += ("/", "/games/", "/api/v1/games/?player=quint")
    return {door for door in doors if b"zoraida" in Client().get(door).getvalue().lower()}


@pytest.mark.slow
def test_it_leaves_notes_uploads_search_and_exports(zoraida, owner):
    others = new_game(owner, visibility="public")
    write_note(others, zoraida)
    elsewhere = new_game(players=(SeatHolder("zoraída", mine=True), SeatHolder("Ben", seated=True)))
    send(elsewhere, 0, commands.Concede())
    uploaded = upload(elsewhere, zoraida, title="Zoraida's first win")
    games.purge_game(access=site_access(elsewhere))
    played = new_game(
        zoraida, (SeatHolder(NAME, mine=True), SeatHolder("Zoraida Quint Jr", seated=True))
    )
    games.rename_seat(access=site_access(played), seat=1, name="Quint")
    write_note(played, owner, f"A fine charge by {NAME}.")
    upload(played, owner)
    exports = (export(others), export(uploaded), export(played))
    assert naming(*exports) >= set(exports)

    publishing.remove_my_name(user=zoraida, key=uuid4())
    assert naming(*exports, export(others), export(uploaded), export(played)) == set()
    names = [StoredGame.objects.get(pk=game.pk).names for game in (uploaded, played)]
    assert names == [("Player 1", "Ben"), ("Player 1", "Quint")]
    assert played.notes.get().text == "A fine charge by […]."


@pytest.mark.parametrize("way", ["everywhere", "by the owner", "one entry"])
def test_it_leaves_an_events_games_and_their_notes(day, zoraida, owner, way):
    game = day.do.start_game(table=day.table("Ben"), mode="online").game
    write_note(game, zoraida)
    day.do.detach_game(table=day.table("Ben"))
    linked = new_game(players=(SeatHolder("Zoraida", mine=True), SeatHolder("Ben", seated=True)))
    day.staff(type(owner).objects.create(username="jo"), "judge").attach_game(
        table=day.table("Ben"), game=linked
    )
    assert len(naming()) > 5
    if way == "everywhere":
        publishing.remove_my_name(user=zoraida, key=uuid4())
    elif way == "by the owner":
        publishing.remove_names(owner=owner, key=uuid4(), entrant_ids=[day[NAME].pk])
    else:
        day.do.erase_name(entrant=day[NAME])
    assert naming() == set()


def test_it_leaves_copies_of_the_event_and_no_restore_brings_it_back(day, zoraida, owner):
    day.do.start_game(table=day.table("Ben"), mode="table")
    saved = eventfile.read(eventfile.write(day.event), "day")
    eventfile.restore_event(user=owner, key=uuid4(), saved=saved)
    publishing.remove_my_name(user=zoraida, key=uuid4())
    eventfile.restore_event(user=owner, key=uuid4(), saved=saved)
    assert sorted(Entrant.objects.values_list("name", flat=True)) == [""] * 3 + ["Ben"] * 3
    assert naming() == set()


@pytest.mark.slow
def test_it_leaves_all_that_was_typed_at_the_event(day, zoraida, owner, client):
    table = day.table("Ben")
    day.player("Ben").call_judge(note="zoraida is slow")
    ruling = f"{NAME} moved twice, says Ben."
    day.do.give_ruling(table=table, ruling=ruling, minutes=5, penalty="warning", offender=day[NAME])
    day.score("Ben", 100, 140)
    day.score("Ben", 140, 100, reason="Zoraida had it backwards")
    day.do.disqualify(entrant=day[NAME], reason="ZORAIDA left")
    saved = eventfile.read(eventfile.write(day.event), "day")
    client.force_login(owner)

    def telling(event):
        table = event.tables.get()
        pages = ("desk/", "desk/judges/", "desk/history/", "desk/players/1/", f"tables/{table.pk}/")
        calls = ("calls/", "penalties/", "history/", f"tables/{table.pk}/versions/", "file/")
        doors = [f"/events/{event.slug}/{page}" for page in pages]
        doors += [f"/api/v1/events/{event.slug}/{call}" for call in calls]
        return [door for door in doors if b"zoraida" in client.get(door).getvalue().lower()]

    assert len(telling(day.event)) == 10
    publishing.remove_my_name(user=zoraida, key=uuid4())
    assert telling(day.event) == []
    assert day.event.calls.get().ruling == "[…] moved twice, says Ben."
    assert telling(eventfile.restore_event(user=owner, key=uuid4(), saved=saved)) == []
    with pytest.raises(IntegrityError), transaction.atomic():
        day.event.history.update(reason="")


@pytest.mark.parametrize(
    ("name", "typed", "left"),
    [
        ("Ana Ruíz", "ana, RUIZ and Ana  Ruiz's banana", "[…], […] and […]'s banana"),
        ("Ana Ruiz", "Ana Soto called about Ana", "Ana Soto called about […]"),
        ("Ana", "Ana Soto called about Ana", "Ana Soto called about […]"),
        ("Ana Soto", "Ana Soto, the first or the second", "[…], the first or the second"),
        ("Jo A. de la Vega", "Aviso a Vega, de la mesa 2", "Aviso a […], de la mesa 2"),
        ("José (Pepe)", "Jose\u0301, or Pepe", "[…], or […]"),
        ("田中", "田中さんに警告", "[…]さんに警告"),
        ("Jo", "x" * 1997 + " Jo", "x" * 1997 + " […"),
    ],
    ids=range(8),
)
def test_which_words_of_a_ruling_go(owner, name, typed, left):
    day = Day(owner, name, "Ana Soto")
    day.start_round()
    day.do.give_ruling(table=day.event.tables.get(), ruling=typed)
    day.do.erase_name(entrant=day.event.entrants.get(number=1))
    assert day.event.calls.get().ruling == left
