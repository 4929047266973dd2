"""The frames that carry out one action, with the modifier that goes with it (MOD-3 to MOD-5)."""

from typing import Literal

from runewars_core.engine.catalogue.model import ActionKind, Modifier
from runewars_core.engine.rules.abilities.windows import ChooseSkill, window
from runewars_core.engine.rules.combat.targets import ChooseTarget
from runewars_core.engine.rules.combat.tokens import Rally
from runewars_core.engine.rules.frames import Frame, Referee
from runewars_core.engine.rules.movement.collisions import Manoeuvre
from runewars_core.engine.rules.movement.marching import Move
from runewars_core.engine.rules.movement.reform import Reform

CURVES: dict[str, Literal["turn", "wheel"]] = {
    "turn": "turn",
    "turning_charge": "turn",
    "wheel": "wheel",
}


def action_frames(
    ref: Referee, unit_id: str, kind: ActionKind, speed: int = 0, modifier: Modifier | None = None
) -> list[Frame]:
    seat = ref.unit(unit_id).seat
    frame: Frame
    if kind == "march" or kind == "shift":
        change = modifier.speed_change if modifier else 0
        name = modifier.kind if modifier else ""
        charge = name in ("charge", "turning_charge")
        frame = Move(unit_id, Manoeuvre(kind, speed, seat, change, CURVES.get(name), charge))
    elif kind == "reform":
        frame = Reform(unit_id, seat)
    elif kind == "rally":
        frame = Rally(unit_id)
    elif kind == "skill":
        frame = ChooseSkill(unit_id)
    else:
        frame = ChooseTarget(unit_id, kind, modifier.icons if modifier else ())
    return followed_up(ref, unit_id, kind, frame)


def followed_up(ref: Referee, unit_id: str, kind: ActionKind, frame: Frame) -> list[Frame]:
    return [frame, *window(ref, "action.after", unit_id, detail=kind)]
