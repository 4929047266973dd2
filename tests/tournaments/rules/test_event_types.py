from uuid import uuid4

import pytest
from django.urls import reverse

from tests.manual_pages import examples, run_example_test
from tests.tournaments.event_day import Day
from tests.tournaments.rules.invented_events import FIVE, TWO_ROUNDS
from tournaments import eventfile, selectors
from tournaments.rules import event_types, rank
from tournaments.rules.event_types import EVENT_TYPES, EventType, PairingField, Plan

NAMES = [player.name for player in FIVE]


class Knockout(EventType):
    key = "knockout"
    has_cut = True

    def suggest(self, players):
        return Plan(rounds=0, cut=players)


@pytest.fixture
def more_types(monkeypatch):
    """The manual's ladder, and the single elimination that it mentions."""
    names = dict(vars(event_types))
    exec(examples("adding-an-event-type", "python")[0], names)
    for each in (names["Ladder"](), Knockout()):
        monkeypatch.setitem(EVENT_TYPES, each.key, each)


def test_the_manuals_test_passes(more_types):
    run_example_test(examples("adding-an-event-type", "python")[1], globals())


@pytest.mark.parametrize("key", [*EVENT_TYPES, "ladder"])
@pytest.mark.parametrize(
    "given",
    [
        {"number": 1, "games": []},
        {"number": 1, "games": [], "earned_byes": ["Cy", "Dee"]},
        {"number": 3, "games": TWO_ROUNDS, "bye": "Ana", "allow_rematches": True},
    ],
)
def test_every_type_seats_everyone_once_and_keeps_given_byes(more_types, key, given):
    field = PairingField(standings=rank(FIVE, given["games"]), seed=1, **given)
    for pair in (EVENT_TYPES[key].pair, EVENT_TYPES[key].pair_leftovers):
        pairing = pair(field)
        seated = [*pairing.byes, *(player for table in pairing.tables for player in table)]
        assert sorted(seated) == NAMES
        assert set(field.given_byes) <= set(pairing.byes)
        assert pair(field) == pairing


@pytest.mark.parametrize("key", [*EVENT_TYPES, "ladder", "knockout"])
def test_every_type_is_offered_plays_to_the_finish_and_moves_laptop(more_types, client, user, key):
    client.force_login(user)
    assert f'value="{key}"' in client.get(reverse("events:new")).text
    day = Day(user, *NAMES, kind=key)
    while selectors.progress_of(day.event).next_stage:
        day.play(1)
        day.event.refresh_from_db()
        day.do.update_event(changes={"venue": f"Hall {day.round.number}"})
    day.do.finish_event()
    # The player entered first wins every game.
    assert day.standings()[0][0] == "Ana"
    saved = eventfile.read(eventfile.write(day.event), "day.json")
    moved = eventfile.restore_event(user=user, key=uuid4(), saved=saved)
    assert (moved.kind, Day(user, event=moved).standings()) == (key, day.standings())


def test_a_types_settings_are_only_where_an_event_starts(more_types, user):
    event = Day(user, kind="ladder", round_minutes=60).event
    assert (event.points_limit, event.round_minutes) == (100, 60)
