"""A site with something secret in every corner, and a visitor in each role.

Its event has made nothing public. Round 1 has its results and round 2 is a draft. Ana is the
`player` whom the addresses name; her table's private game is still being played.
The `rival` organizes another event.
"""

import copy
import re
from uuid import uuid4

from django.db import transaction
from django.test import Client

from replays import services as games
from replays import workers
from replays.photos.worker import develop_photo
from runewars_core.engine import commands
from runewars_core.packs import services as packs
from runewars_core.site.accounts import one_time_links
from tests.replays.photo_files import made_up
from tests.replays.stored_games import access_for, new_game, send
from tests.tournaments.event_day import ARMY, Day
from tournaments.notices.calendars import feed_token
from tournaments.notices.mail.services import stop_mail
from tournaments.notices.models import Chat, Subscription
from tournaments.publishing import services as publishing

ACCOUNTS = ("stranger", "player", "judge", "marshal", "organizer", "rival", "owner")
ROLES = ("anonymous", "other-player", "seat0", "seat1", *ACCOUNTS)
DEES_UNIT = "arnati"  # of its name, and of its id
CHAT = "http://127.0.0.1:9/secret-hook"
SLIP = {"score_a": 100, "score_b": 50}


class SiteWithSecrets:
    def __init__(self, make_user):
        users = {
            role: make_user(role, is_superuser=role == "owner", email=f"{role}@secret.test")
            for role in ACCOUNTS
        }
        self._make_event(users)
        self._make_game()
        self._make_notices()
        self.users, self.client = users, Client(raise_request_exception=False)
        self.rivals_event = Day(users["rival"], "Zed", "Yan", name="Rival Open").event
        self.profile = publishing.save_profile(user=users["organizer"], name="Olga")
        self.season = publishing.save_season(
            user=users["organizer"], key=uuid4(), settings={"name": "League"}, events=[self.event]
        )
        self.pack = packs.create_pack(
            user=users["organizer"], key=uuid4(), document={"name": "House"}
        )
        self.account_link = one_time_links.sign_in_link(user=users["stranger"]).split("/")[-2]
        self.keys = {"player": self.day["Ana"].token, "other-player": self.day["Cy"].token}
        self.cookies = {role: self._arrive(role) for role in ROLES}

    def _make_event(self, users):
        closed = {"pairings_public": False, "standings_public": False, "registration_open": True}
        self.day = day = Day(users["organizer"], name="Guarded Open", swiss_rounds=3, **closed)
        self.event = day.event
        day.add("Ana", army=ARMY)
        day.add("Ben", army="Reanimates 3x2")
        day.add("Cy")
        day.add("Dee", army="Darnati Warriors 2x2", contact="dee@contact.test")
        day.add("Eli")
        for role in ("judge", "marshal"):
            day.staff(users[role], role)
        self.invitation = day.do.invite_staff(role="judge")
        day.seat("Ana Ben", "Cy Dee", "Eli")
        self.table = day.do.start_game(table=day.table("Ana"), mode="online")
        self.call = day.player("Ana").call_judge(note="A question of range")
        day.do.give_ruling(
            table=day.table("Dee"), ruling="Loaded dice", penalty="warning", offender=day["Dee"]
        )
        day.finish_round()
        day.do.set_scenario(round=day.do.pair_round(), deployment="Drafted ground", objective="")

    def _make_game(self):
        self.game = game = self.table.game
        seat = access_for(game, 0)
        self.note = games.add_note(access=seat, key=uuid4(), sequence=1, text="Hello", public=True)
        games.add_note(access=seat, key=uuid4(), sequence=1, text="My cunning plan")
        self.report = games.start_report(access=seat)
        games.share_report(access=seat, report=self.report)
        other = access_for(game, 1)
        games.retitle_report(
            access=other, report=games.start_report(access=other), title="Unshared"
        )
        self.render = games.request_render(access=seat, form="svg")
        workers.render_game(self.render.pk)
        self.photo = games.add_photo(access=seat, key=uuid4(), data=made_up(), round=0)
        develop_photo(self.photo.pk)
        corners = [(0, 1, 0, 0), (1, 1, 900, 0), (1, 0, 900, 900), (0, 0, 0, 900)]
        games.mark_photo(access=seat, photo=self.photo, marks=corners)
        self.open_game = new_game(players=(games.SeatHolder(mine=True), games.SeatHolder()))
        self.hidden_game = new_game(visibility="public", title="Hidden battle")
        send(self.hidden_game, 0, commands.Concede())
        type(game).objects.filter(pk=self.hidden_game.pk).update(hidden=True)

    def _make_notices(self):
        self.announcement = self.day.do.post_announcement(text="Lunch is at one")
        self.award = self.day.do.give_award(title="Surprise prize", entrant=self.day["Cy"])
        self.stage = self.event.stages.create(first_round=2, points_limit=150)
        # On loopback, and on no allowed host, so that nothing is ever called.
        Chat.objects.create(event=self.event, service="slack", address=CHAT, language="en")
        self.subscription = Subscription.objects.create(
            entrant=self.day["Ana"], address="ana@mail.test", language="en", time_zone="UTC"
        )
        stop_mail(subscription=self.subscription)  # Or its stop page would post itself.

    def _arrive(self, role):
        client = Client()
        if role in ACCOUNTS:
            client.force_login(self.users[role])
        if role in self.keys:
            client.get(f"/p/{self.keys[role]}/")
        if role.startswith("seat"):
            client.get(self.game.seat(int(role[-1])).private_path)
        return client.cookies

    def secrets(self):
        """Each secret's text, and the audience that may be shown it."""
        return {
            "dee@contact.test": "leaders",
            "ana@mail.test": "nobody",
            "rival@secret.test": "rival+owner",
            DEES_UNIT: "leaders",
            "Loaded dice": "leaders",
            "A question of range": "player+leaders",
            "Drafted ground": "leaders",
            "Surprise prize": "leaders",
            "My cunning plan": "seat0",
            f"/photos/{self.photo.pk}/thumbnail/": "seat0",
            "Unshared": "seat1",
            "Hidden battle": "owner",
            self.day["Dee"].token: "marshals",
            self.event.find_token: "leaders",
            self.event.signup_token: "leaders",
            self.invitation.token: "organizer+owner",
            self.game.seat(0).token: "seat0+player",
            self.game.seat(1).token: "seat1",
        }

    def address(self, route):
        game = self.open_game if re.search("<invitation>|claims/", route) else self.game
        after = {  # what a parameter means can depend on the word before it
            "seasons": self.season.slug,
            "packs": self.pack.slug,
            "profiles": self.profile.slug,
            "p": self.day["Ben"].token,
            "find": self.event.find_token,
            "seat": self.game.seat(0).token,
            "mail": self.subscription.token,
            "calendar": feed_token(self.day["Ben"]),
            "tables": self.table.pk,
            "calls": self.call.pk,
            "announcements": self.announcement.pk,
            "stages": self.stage.pk,
            "awards": self.award.pk,
            "content": "games",
            "cards": "unit",
            "deployments": "standoff",
            "objectives": "bounty",
            "picture": "board.svg",
            "files": "results.csv",
            "sections": "introduction",
        }
        named = {
            "slug": self.profile.slug if route == "/players/<slug>/" else self.event.slug,
            "token": self.invitation.token if "/staff/" in route else self.event.signup_token,
            "id": self.invitation.pk,
            "public_id": game.public_id,
            "invitation": self.open_game.seat(1).invitation,
            "render_id": self.render.content_key,
            "photo_id": self.photo.pk,
            "note_id": self.note.pk,
            "report_id": self.report.pk,
            "item_id": self.game.pk,
            "entrant_id": self.day["Ben"].pk,
            "user_id": self.users["stranger"].pk,
            "secret": self.account_link,
            "draft_id": uuid4(),
            "language": "es",
            "card_id": "spearmen",
            "form": "txt",
            "sheet": "names",
            "section": "event",
            "seat": 0,
            **dict.fromkeys(("number", "sequence", "token_id", "link_id"), 1),
        }
        return re.sub(
            r"(?:(?<=/)([a-z]+)/)?<(\w+)>",
            lambda m: f"{m[1] + '/' if m[1] else ''}{after.get(m[1]) or named[m[2]]}",
            route,
        )

    def body(self, route):
        """Sound input, wherever it is read before the guard is asked."""
        bodies = {
            "sign-up/": {"name": "Fay", "token": self.event.signup_token},
            "staff/accept/": {"token": self.invitation.token},
            "collect-link/": {"token": self.event.find_token},
            "claims/": {"invitation": self.open_game.seat(1).invitation},
            "<number>/list/": {"army": ARMY},
            "game/start/": {"mode": "online"},
            **{
                f"time/{verb}/": {"time": "2030-01-01T20:00"}
                for verb in ("propose", "agree", "cancel")
            },
            "report/": SLIP,
            "<id>/preview/": SLIP,
            "photos/order/": {"photos": []},
            "muted/": {"topic": "activate"},
            "seats/<seat>/": {"name": "Renamed"},
            "notes/": {"sequence": 1, "text": "Well played"},
            "<report_id>/": {"title": "Changed"},
            "<note_id>/": {"text": "Changed"},
        }
        return next((body for end, body in bodies.items() if route.endswith(end)), {})

    def ask(self, role, method, route, address=None):
        """The response, with whatever the request wrote taken back."""
        self.client.cookies = copy.deepcopy(self.cookies[role])
        address, options = address or self.address(route), {}
        if route.startswith("/api/"):
            options["headers"] = {"Player-Key": self.keys.get(role, "")}
            if method != "GET":
                options |= {"data": self.body(route), "content_type": "application/json"}
        with transaction.atomic():
            response = getattr(self.client, method.lower())(address, **options)
            response.seen = response.getvalue().decode(errors="replace") + str(response.headers)
            transaction.set_rollback(True)
        return response
