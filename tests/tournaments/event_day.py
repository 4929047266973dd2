"""An event day in a few words, played through the real services."""

from uuid import uuid4

from django.utils.text import slugify

from tournaments import selectors, services
from tournaments.models import Event
from tournaments.permissions import actor_for
from tournaments.rules import Ending
from tournaments.slips import Slip

# 59 + 20 points of Daqan cards; the spearmen's 9 trays are the booklet's example EX-11.
ARMY = "Spearmen 3x3\nOathsworn Cavalry 2x1"


class Day:
    """`day.do.SERVICE(...)` calls a service as the organizer, and `day.by(actor)` as another."""

    def __init__(self, user, *names, event=None, **settings):
        self.user = user
        settings = {"name": "Test Open", **settings}
        slug = slugify(settings["name"])[:60]
        slug = "" if Event.objects.filter(slug=slug).exists() else slug
        self.event = event or services.create_event(
            user=user, key=uuid4(), settings=settings, seed=1, slug=slug
        )
        self.organizer = actor_for(self.event, user)
        self.do = self.by(self.organizer)
        if names:
            applicants = [services.Applicant(name) for name in names]
            self.do.add_players(applicants=applicants, checked_in=True)

    def by(self, actor):
        return _Services(self.event, actor)

    def __getitem__(self, name):
        return selectors.roster(self.event).get(name=name)

    def player(self, name):
        return self.by(actor_for(self.event, token=self[name].token))

    def staff(self, user, role):
        self.do.invite_staff(role=role, username=user.username)
        return self.by(actor_for(self.event, user))

    def add(self, name, **details):
        return self.do.add_player(applicant=services.Applicant(name, **details))

    @property
    def round(self):
        return self.event.rounds.last()

    def start_round(self, **options):
        return self.do.publish_round(round=self.do.pair_round(**options))

    def seat(self, *tables):
        """Publish a round paired by hand: `seat("Ana Ben", "Cy")` gives Cy the bye."""
        round = self.do.pair_round(by_hand=True)
        for table in tables:
            first, *second = (self[name] for name in table.split())
            players = {"first": first, "second": second[0] if second else None}
            self.do.seat_players(round=round, **players, allow_rematches=True, confirm=True)
        return self.do.publish_round(round=round)

    def table(self, name, round=None):
        tables = selectors.tables_of(self.event, drafts=True)
        tables = tables.filter(round__number=round or self.round.number)
        return next(table for table in tables if self[name] in table.players)

    def slip(self, name, own, other, ending="played", *, wins=False, round=None):
        """A slip as `name` would say it, turned to the sides of their table."""
        side = self.table(name, round).side_of(self[name])
        scores = (own, other) if side == "a" else (other, own)
        return Slip(*scores, Ending(ending), side if wins else "")

    def score(self, name, own, other, ending="played", *, wins=False, round=None, **options):
        table = self.table(name, round)
        slip = self.slip(name, own, other, ending, wins=wins, round=round)
        return self.do.enter_result(table=table, slip=slip, version=table.version, **options)

    def report(self, name, own, other, ending="played", *, wins=False):
        slip = self.slip(name, own, other, ending, wins=wins)
        return self.player(name).report_result(table=self.table(name), slip=slip)

    def finish_round(self):
        """The player entered earlier wins, by more the earlier they were entered."""
        for table in selectors.tables_out(self.event):
            scores = [
                max(200 - 10 * entrant.number, 0) + (entrant == table.a)
                for entrant in table.players
            ]
            self.do.enter_result(table=table, slip=Slip(*scores))

    def play(self, rounds):
        for _ in range(rounds):
            self.start_round()
            self.finish_round()

    def pairings(self, round=None):
        """Like {"Ana-Ben", "Cy bye", "Fay absent"}."""
        tables = selectors.tables_of(self.event, drafts=True)
        return {
            "-".join(sorted(e.label for e in t.players)) if t.b else f"{t.a} {t.kind}"
            for t in tables.filter(round__number=round or self.round.number)
        }

    def standings(self):
        rows = selectors.standings(self.event)
        return [(row.player.name, row.tp, row.mov, float(row.sos)) for row in rows]

    def record(self, name):
        """Tournament points and margin."""
        return next(row[1:3] for row in self.standings() if row[0] == name)


class _Services:
    def __init__(self, event, actor):
        self.given = {"event": event, "actor": actor}

    def __getattr__(self, name):
        return lambda **more: getattr(services, name)(**{"key": uuid4(), **self.given, **more})


def small_event(user, rounds=2, **settings):
    """Five players. After two rounds: Ana 17, Dee 15, Cy 10, Ben 9, Eli 9."""
    day = Day(user, "Ana", "Ben", "Cy", "Dee", "Eli", **{"swiss_rounds": 3, **settings})
    if rounds >= 1:
        day.seat("Ana Ben", "Cy Dee", "Eli")
        day.score("Ana", 180, 20)
        day.score("Cy", 120, 100)
    if rounds >= 2:
        day.seat("Ana Cy", "Dee Eli", "Ben")
        day.score("Ana", 140, 100)
        day.score("Dee", 170, 15)
    return day


def field(size):
    return [f"P{number:02}" for number in range(1, size + 1)]
