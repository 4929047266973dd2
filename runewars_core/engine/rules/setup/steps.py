"""The steps of set-up, in order. In the introductory battle most have nothing to do."""

from collections.abc import Callable

from runewars_core.engine.rules.abilities.windows import window
from runewars_core.engine.rules.frames import Frame, Referee, Step
from runewars_core.engine.rules.phases.rounds import NextRound, casting
from runewars_core.engine.rules.setup import deployment, objectives, scenario, terrain

SetupStage = Callable[[Referee], list[Frame]]


def _window(name: str) -> SetupStage:
    return lambda ref: window(ref, name)


def _before_deployment(ref: Referee) -> list[Frame]:
    return [*terrain.overgrowth(ref), *window(ref, "setup.before_deployment")]


STEPS: dict[str, SetupStage] = {
    "before": _window("setup.before"),
    "figure upgrades": deployment.figure_upgrades,
    "first player": scenario.first_player,
    "cards": scenario.cards,
    "terrain": terrain.terrain,
    "objective tokens": objectives.tokens,
    "before deployment": _before_deployment,
    "deployment": deployment.armies,
    "scouts": deployment.scouts,
    "after deployment": _window("setup.after_deployment"),
    "marked units": objectives.marked_units,
    "energy": casting,
    "after": _window("setup.after"),
}
_NAMES = tuple(STEPS)


class SetupStep(Step, frozen=True):
    step: str = _NAMES[0]

    def run(self, ref: Referee) -> None:
        following = _NAMES[_NAMES.index(self.step) + 1 :]
        ref.push(SetupStep(following[0]) if following else NextRound())
        ref.push(*STEPS[self.step](ref))
