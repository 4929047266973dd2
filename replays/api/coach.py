"""The coach: a game's review, and the caller's habits."""

from functools import partial
from typing import cast

from django.http import HttpRequest, HttpResponse
from msgspec import Struct
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request

from replays import selectors, services
from replays.access import Access
from replays.api import structs
from replays.api.base import GameApi, answer, operation
from runewars_core.engine.coach.findings import EntryChance, Luck, RoundChance, UnitReturn
from runewars_core.engine.coach.habits import Habits
from runewars_core.engine.coach.wording import Advice, WastedOrder, advice, wasted_order
from runewars_core.site.web.rate_limits import throttle


class Coaching(Struct):
    """`job` is null until someone asks. What follows `course` is empty until it is `done`."""

    withheld: str
    job: structs.JobStatus | None
    progress: int
    failure: str
    outdated: bool
    chances: tuple[RoundChance, ...]
    course: tuple[EntryChance, ...]
    mistakes: list[Advice] = []
    judged: tuple[int, int] = (0, 0)
    luck: Luck | None = None
    wasted: list[WastedOrder] = []
    units: tuple[UnitReturn, ...] = ()


class OwnHabits(Struct):
    habits: Habits
    games: list[str]
    unreviewed: list[str]


def coaching_of(access: Access, coached: selectors.Coached) -> Coaching:
    chances, job, review, outdated, withheld = coached
    status = cast("structs.JobStatus", job.status) if job else None
    progress, failure = (job.progress, job.reason) if job else (0, "")
    facts = Coaching(withheld, status, progress, failure, outdated, chances.rounds, chances.course)
    if review:
        board = selectors.view_of(access, 1).board
        facts.mistakes = [advice(board, mistake) for mistake in review.mistakes]
        facts.wasted = [wasted_order(board, waste) for waste in review.wasted]
        facts.judged, facts.luck, facts.units = review.judged, review.luck, review.units
    return facts


def read_coach(request: HttpRequest, access: Access) -> selectors.Coached:
    return selectors.coached(access, partial(throttle, request, "chances"))


def ask_coach(request: HttpRequest, access: Access) -> None:
    services.ask_coach(access=access, before_queueing=partial(throttle, request, "coach"))


class CoachApi(GameApi):
    @operation("coach", "The chance to win, and the coach's review if it is made", Coaching)
    def get(self, request: Request, public_id: str) -> HttpResponse:
        access = self.access(public_id)
        return answer(coaching_of(access, read_coach(request, access)))

    @operation("ask_coach", "Ask for the coach's review; again, to retry", Coaching, status=202)
    def post(self, request: Request, public_id: str) -> HttpResponse:
        access = self.access(public_id)
        ask_coach(request, access)
        return answer(coaching_of(access, read_coach(request, access)), 202)


class HabitsApi(GameApi):
    permission_classes = [IsAuthenticated]

    @operation("habits", "What recurs in the caller's last games", OwnHabits)
    def get(self, request: Request) -> HttpResponse:
        last = selectors.last_games(request)
        unreviewed = [game.public_id for game in (*last.pending, *last.unreviewed)]
        return answer(OwnHabits(last.habits, list(last.games), unreviewed))
