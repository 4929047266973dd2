"""Whatever an event names for a round is what its games play."""

from uuid import uuid4

import pytest

from replays import services as games
from replays import store
from runewars_core.engine import commands
from tests.tournaments.event_day import ARMY, Day
from tests.tournaments.services.test_games import RIVAL, as_seat, start
from tournaments import tasks


def seated(user, army=ARMY, **settings):
    day = Day(user, "Cy", "Dee", **settings)
    day.add("Ana", army=army)
    day.add("Ben", army=RIVAL)
    day.seat("Ana Ben", "Cy Dee")
    return day


@pytest.mark.rule("OP-38")
@pytest.mark.parametrize("mode", ["online", "table"])
@pytest.mark.parametrize(
    ("deployment", "objective", "scoring"),
    [
        ("The Ford", "Hold the <Hill>", "by-hand"),
        ("Maelstrom", "Volatile Runes", "by-hand"),
        ("Standoff", "Bounty", "enemy-destroyed"),
    ],
)
def test_a_game_plays_the_named_cards_at_the_named_value(
    user, mode, deployment, objective, scoring
):
    day = seated(user)
    day.do.set_scenario(round=day.round, deployment=deployment, objective=objective, token_value=7)
    board = store.load(start(day, mode)).board
    card = board.catalogue.objectives[board.objective]
    assert board.catalogue.deployments[board.deployment].name == deployment
    assert (card.name, card.scoring, card.value) == (objective, scoring, 7)


def test_tokens_scored_by_hand_reach_the_proposed_result(user):
    day = seated(user)
    day.do.set_scenario(round=day.round, deployment="", objective="The Hill", token_value=15)
    game = start(day, "table")
    two_tokens = commands.Adjust((commands.SetObjectiveTokens(0, 2),))
    games.submit(access=as_seat(game, 0), key=uuid4(), commands=[two_tokens, commands.Concede()])
    tasks.propose_what_was_missed()
    report = day.table("Ana").reports.get()
    assert (report.score_a, report.stand_in) == (30, False)


@pytest.mark.parametrize(("named", "played"), [("Standoff", "standoff"), ("", "skirmish")])
def test_a_small_event_keeps_its_deployment_on_the_small_mat(user, named, played):
    day = seated(user, army=RIVAL, points_limit=100)
    day.do.set_scenario(round=day.round, deployment=named, objective="Bounty")
    settings = store.load(start(day)).board.setup.settings
    assert (settings.kind, settings.deployment) == ("skirmish", played)
