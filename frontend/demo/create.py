"""Making the demo. Each event is one transaction, so it is there whole or not at all.

Bots think for too long to do it inside a transaction, and a round's pairings need the round
before. So an event is run as far as its first unplayed games, rolled back, and run again.
"""

from collections.abc import Mapping
from datetime import timedelta
from uuid import NAMESPACE_URL, UUID, uuid4, uuid5

from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify

from frontend.demo import battles
from frontend.demo.battles import DemoGame
from frontend.demo.league import make_league
from frontend.demo.photographed import make_photographed_game
from frontend.demo.plans import PLANS, DemoEvent
from frontend.site import home
from replays import services as games
from replays.models import StoredGame, Visibility
from runewars_core.engine.armies import write_text
from runewars_core.engine.armies.model import SKIRMISH_POINTS
from runewars_core.engine.cards import catalogue, missing_in_play
from runewars_core.engine.setup import Settings
from runewars_core.site import live
from runewars_core.site.models import User
from tournaments import selectors, services
from tournaments.models import Event, Table
from tournaments.permissions import actor_for
from tournaments.publishing.services import save_season
from tournaments.services.events import founded_with

NOTICE = "A simulated event. Its players are invented, and bots played every game."
SCHEDULE = "- **9:30** Doors open\n- **10:00** Round 1\n- **13:00** Lunch\n- **17:00** Awards"
HOUSE_RULES = """\
These are invented, to show what an organizer can write here.

1. Unpainted figures are welcome.
2. Bring two copies of your list.
3. When time is called, finish the game round."""


class Unplayed(Exception):
    def __init__(self, matches: list[DemoGame]) -> None:
        self.matches = matches


def make_demo(owner: User, plans: tuple[DemoEvent, ...] = PLANS) -> None:
    """Make whatever of the demo is missing, with `owner` as its organizer."""
    if not StoredGame.objects.filter(owner=owner, simulated=True).exists():
        data = battles.introductory_battle(_hours_ago(3))
        _store(owner, _key("introductory"), data)
    make_photographed_game(owner, _key("photographed"))
    events = [_event(owner, plan) for plan in plans]
    events.append(make_league(owner, _key("league")))
    settings = {"name": "Demo season (simulated)"}
    save_season(user=owner, key=_key("season"), settings=settings, events=events)


def _key(name: str) -> UUID:
    return uuid5(NAMESPACE_URL, f"runewars demo {name}")


def _hours_ago(hours: int) -> int:
    return int((timezone.now() - timedelta(hours=hours)).timestamp() * 1000)


def _store(owner: User, key: UUID, data: bytes) -> StoredGame:
    return games.store_game(
        data=data, name="demo", key=key, user=owner, visibility=Visibility.PUBLIC, restored=True
    )


def _event(owner: User, plan: DemoEvent) -> Event:
    played: dict[DemoGame, bytes] = {}
    while True:
        try:
            with transaction.atomic():
                return founded_with(owner, _key(plan.name)) or _run(owner, plan, played)
        except Unplayed as unplayed:
            for match in unplayed.matches:
                played[match] = battles.play(match, _hours_ago(24 * plan.days_ago + 2))


def _run(owner: User, plan: DemoEvent, played: Mapping[DemoGame, bytes]) -> Event:
    event = services.create_event(
        user=owner,
        key=_key(plan.name),
        settings=_settings(plan) | {"pack": None},
        simulated=True,
        seed=1,
        slug=slugify(plan.name),
    )
    actor, cards = actor_for(event, owner), catalogue()
    applicants = [
        services.Applicant(
            entrant.name,
            entrant.club,
            army=write_text(battles.army_of(entrant, plan.points), cards),
        )
        for entrant in plan.entrants
    ]
    services.add_players(
        event=event, actor=actor, key=uuid4(), applicants=applicants, checked_in=True
    )
    while selectors.progress_of(event).next_stage:
        draft = services.pair_round(event=event, actor=actor, key=uuid4())
        round = services.publish_round(event=event, actor=actor, key=uuid4(), round=draft)
        services.start_clock(event=event, actor=actor, key=uuid4(), round=round)
        tables = [t for t in selectors.tables_of(event, round=round) if t.is_game]
        matches = [_match(plan, table) for table in tables]
        if round.number == plan.stops_in_round:  # one result in, one game live, the rest out
            matches = [matches[0], matches[1]._replace(whole=False)]
        if missing := [match for match in matches if match not in played]:
            raise Unplayed(missing)
        for table, match in zip(tables, matches, strict=False):
            game = _store(owner, uuid4(), played[match])
            services.attach_game(
                event=event, actor=actor, key=uuid4(), table=table, game=game, accept=True
            )
        if round.number == plan.stops_in_round:
            text = f"Round {round.number} is under way. Report your result from your phone."
            services.post_announcement(event=event, actor=actor, key=uuid4(), text=text)
            break
    else:
        painter = selectors.roster(event).last()
        assert painter
        services.give_award(
            event=event, actor=actor, key=uuid4(), title="Best painted army", entrant=painter
        )
        services.finish_event(event=event, actor=actor, key=uuid4())
    live.publish(home.CHANNEL)
    return event


def _settings(plan: DemoEvent) -> dict[str, object]:
    cards = catalogue()
    deployments = [
        card.name
        for card in cards.deployments.values()
        if not missing_in_play(card) and (card.id == "skirmish") == (plan.points <= SKIRMISH_POINTS)
    ]
    return {
        "name": plan.name,
        "description": NOTICE,
        "schedule": SCHEDULE,
        "house_rules": HOUSE_RULES,
        "date": timezone.localdate() - timedelta(days=plan.days_ago),
        "kind": "swiss-cut" if plan.cut_size else "swiss",
        "swiss_rounds": plan.swiss_rounds,
        "cut_size": plan.cut_size,
        "points_limit": plan.points,
        "deployments": deployments,
        "objectives": [
            card.name for card in cards.objectives.values() if not missing_in_play(card)
        ],
        "listed": True,
        "lists_shown": True,
    }


def _match(plan: DemoEvent, table: Table) -> DemoGame:
    by_name = {entrant.name: entrant for entrant in plan.entrants}
    first, second = (by_name[one.name] for one in table.players)
    deployment = selectors.deployment_card(table.round.deployment, table.round.cards)
    objective = selectors.objective_card(table.round.objective, table.round.cards)
    settings = Settings(
        "skirmish" if plan.points <= SKIRMISH_POINTS else "standard",
        advanced=True,
        tournament=True,
        deployment=deployment.id if deployment else "",
        objective=objective.id if objective else "",
    )
    return DemoGame(first, second, plan.points, table.round.number, settings)
