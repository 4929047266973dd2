"""A player's own standing answers."""

from django.http import HttpResponse
from msgspec import UNSET, Struct, UnsetType
from rest_framework.request import Request

from replays import selectors, services
from replays.access import Access
from replays.api.base import SEAT, GameApi, answer, operation
from replays.api.playing import ViewQuery
from replays.api.structs import RequestBody
from replays.selectors.standing_answers import AnswerGiven
from runewars_core.engine.standing import Defaults, Plans
from runewars_core.engine.standing.model import Deployment


class StandingChanges(RequestBody):
    """Each part that is given replaces what was left before."""

    defaults: Defaults | UnsetType = UNSET
    plans: Plans | UnsetType = UNSET
    deployment: Deployment | UnsetType = UNSET


class StandingFacts(Struct):
    """`abilities` are the topics that `defaults.cards` may name, each with what it does."""

    defaults: Defaults
    plans: Plans
    deployment: Deployment
    abilities: dict[str, str]
    answered: list[AnswerGiven]


def _facts(access: Access) -> HttpResponse:
    standing, abilities = (
        selectors.own_seat(access).standing_answers,
        selectors.own_abilities(access),
    )
    return answer(
        StandingFacts(
            selectors.own_defaults(access),
            standing.plans,
            standing.deployment,
            {topic: ability.words for topic, ability in abilities.items()},
            selectors.answers_given(access),
        )
    )


class StandingAnswersApi(GameApi):
    @operation("standing", "Your standing answers, and those given", StandingFacts, query=(SEAT,))
    def get(self, request: Request, public_id: str) -> HttpResponse:
        return _facts(self.access(public_id, self.query(ViewQuery).seat))

    @operation("leave", "Leave standing answers", StandingFacts, StandingChanges, query=(SEAT,))
    def patch(self, request: Request, public_id: str) -> HttpResponse:
        access = self.access(public_id, self.query(ViewQuery).seat)
        services.leave_answers(access=access, **self.body(StandingChanges).changes())
        return _facts(access)
