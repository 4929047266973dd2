"""Settings change in random order. No route then shows more than all of them allow.

Ana and Ben play a recorded game. Staff start one for Eli and Fay, which nobody plays. Cy keeps
asking to record against Dee, who never agrees. What each visitor may see is worked out here, from
the choices made, and never read from the site.
"""

import re
from dataclasses import dataclass
from random import Random
from uuid import uuid4

import pytest

from replays import services as games
from replays import workers
from replays.photos.worker import develop_photo
from tests.access.site_with_secrets import DEES_UNIT, SiteWithSecrets
from tests.access.test_routes import EXPECTED
from tests.replays.photo_files import made_up
from tests.replays.stored_games import access_for, play_until_a_unit_acts
from tests.tournaments.event_day import ARMY, Day
from tournaments.permissions import actor_for
from tournaments.publishing import services as publishing

pytestmark = [pytest.mark.slow, pytest.mark.one_database]

NAME = "Zoraida Quint"
ORDER = ["private", "unlisted", "public"]
SWITCHES = ("listed", "pairings_public", "standings_public", "lists_shown", "lists_to_opponents")
VISITORS = {"opponent": "other-player", "stranger": "stranger"}
# The rest take no event, game or person: the rules, the builder and the accounts.
ABOUT_PEOPLE = r"^/$|events|games|play/<|players|seasons|profiles|field"
DOORS = [
    route
    for route, methods in EXPECTED.items()
    if "GET" in methods
    and re.search(ABOUT_PEOPLE, route)
    and not re.search("<token>|<invitation>", route)  # A seat's link is a key, not a door.
]
LISTINGS = ("/", "/games/", "/api/v1/games/")


@dataclass
class Choices:
    listed: bool = False
    pairings_public: bool = True
    standings_public: bool = True
    lists_shown: bool = False
    lists_to_opponents: bool = False
    finished: bool = False
    ended_before: bool = False
    hidden: bool = False
    delay: int = 0
    own: str = "public"
    own_delay: int = 0
    removed: bool = False

    def seen(self, *, played):
        armies = self.lists_shown or (played and self.finished)
        if self.hidden or not self.pairings_public or not armies:
            return "private"
        allowed = "public" if self.listed else "unlisted"
        return min(allowed, self.own if played else "public", key=ORDER.index)


class Hall(SiteWithSecrets):
    def _make_event(self, users):
        users["player"].display_name = NAME
        users["player"].save()
        self.day = day = Day(users["organizer"], swiss_rounds=1)
        self.event = day.event
        for name in (NAME, "Ben", "Cy", "Dee", "Eli", "Fay"):
            day.add(name, army="Darnati Warriors 2x2" if name == "Dee" else ARMY)
        publishing.claim_by_link(user=users["player"], key=uuid4(), token=day[NAME].token)
        publishing.save_profile(user=users["player"], name=NAME)
        ana = day[NAME]
        day.add("Ana")  # whom the addresses of `SiteWithSecrets` name
        day.do.drop(entrant=day["Ana"])
        round = day.do.pair_round(by_hand=True)
        for first, second in ((ana, day["Ben"]), (day["Cy"], day["Dee"]), (day["Eli"], day["Fay"])):
            day.do.seat_players(round=round, first=first, second=second)
        day.do.publish_round(round=round)
        self.invitation = day.do.invite_staff(role="judge")
        self.call = day.player("Ben").call_judge(note="Range")
        self.table = day.table("Cy")
        self.game = day.do.start_game(table=day.table("Ben"), mode="online").game
        self.unplayed = day.do.start_game(table=day.table("Eli"), mode="table").game
        play_until_a_unit_acts(self.game)
        games.hand_out_seat(seat=self.game.seat(0), key=uuid4(), user=users["player"])
        self.author = users["player"]
        day.do.post_announcement(text=f"{NAME} left a tape measure at the desk")
        day.do.give_award(title="Best painted", entrant=ana)

    def _make_game(self):
        seat = access_for(self.game, user=self.author)
        self.note = games.add_note(access=seat, key=uuid4(), sequence=1, text="Hi", public=True)
        self.render = games.request_render(access=seat, form="svg")
        workers.render_game(self.render.pk)
        self.photo = games.add_photo(access=seat, key=uuid4(), data=made_up(), round=0)
        develop_photo(self.photo.pk)
        self.report = games.start_report(access=seat)
        games.share_report(access=seat, report=self.report)
        self.open_game = self.game

    def change(self, rng, now):
        day, owner = self.day, actor_for(self.event, self.users["owner"])
        step = rng.choice(["switch"] * 5 + ["own", "own", "delay", "end", "end", "ask", "hide"])
        if now.hidden or step == "hide":
            now.hidden = not now.hidden
            day.by(owner).hide_event(hidden=now.hidden)
        elif step == "switch":
            name = rng.choice(SWITCHES)
            setattr(now, name, not getattr(now, name))
            day.do.update_event(changes={name: getattr(now, name)})
        elif step == "own":
            now.own, now.own_delay = rng.choice(ORDER), rng.choice([0, 60])
            changes = {"visibility": now.own, "spectator_delay": now.own_delay}
            games.update_game(access=access_for(self.game, user=day.user), changes=changes)
        elif step == "delay":
            now.delay = rng.choice([0, 30, 90])
            day.do.update_event(changes={"spectator_delay": now.delay})
        elif step == "end" and now.finished:
            now.finished = False
            day.do.reopen_event()
        elif step == "end":
            day.finish_round()
            day.do.finish_event(listed=False)
            now.standings_public |= not now.ended_before
            now.finished = now.ended_before = True
        elif not now.lists_shown and not now.ended_before:
            day.player("Cy").start_game(table=self.table, mode=rng.choice(["table", "online"]))

    def look(self, now, doors):
        """What is shown and must not be, and which secrets were shown at all."""
        wrong, shown = [], set()
        for visitor, role in VISITORS.items():
            to_opponent = now.lists_to_opponents and visitor == "opponent"
            for route in doors:
                address = self.address(route).replace("players/1/", "players/4/")
                response = self.ask(role, "GET", route, address)
                assert response.status_code < 500, address
                least = ORDER[1:] if route not in LISTINGS else ORDER[2:]
                allowed = {
                    DEES_UNIT: (now.lists_shown or to_opponent) and not now.hidden,
                    self.game.public_id: now.seen(played=True) in least,
                    self.unplayed.public_id: now.seen(played=False) in least,
                    NAME: not now.removed,
                }
                if re.fullmatch("/games/(mine/)?", route):  # Its search form lists every card.
                    del allowed[DEES_UNIT]
                for secret, may in allowed.items():
                    opened = response.status_code < 400 or secret not in address
                    if opened and secret in response.seen + address:
                        shown.add(secret)
                        wrong += [] if may else [f"{address} shows the {visitor} {secret}: {now}"]
        return wrong, shown


@pytest.mark.parametrize("seed", [1, 2])
def test_no_order_of_changes_shows_a_list_a_game_or_a_removed_name(
    make_user, settings, tmp_path, seed
):
    settings.MEDIA_ROOT = tmp_path
    hall, rng, now, shown = Hall(make_user), Random(seed), Choices(), set()
    hall.day.player("Cy").start_game(table=hall.table, mode="table")
    steps, doors = 48, rng.sample(DOORS, len(DOORS))
    for step in range(steps):
        hall.change(rng, now)
        if step == steps // 2:
            publishing.remove_my_name(user=hall.author, key=uuid4())
            now.removed = True
        facts = hall.ask("stranger", "GET", "/api/v1/games/<public_id>/")
        if now.seen(played=True) == "private":
            assert facts.status_code == 404, now
        else:
            in_force = [facts.json()["game"][name] for name in ("visibility", "spectator_delay")]
            assert in_force == [now.seen(played=True), max(now.delay, now.own_delay)], now
        # Every door is tried four times in a run, twice of them with the name removed.
        wrong, seen = hall.look(now, doors[step % 12 :: 12])
        assert not wrong, "\n".join(wrong)
        shown |= seen
    assert shown >= {DEES_UNIT, NAME, hall.game.public_id}, "a secret never shown proves nothing"
