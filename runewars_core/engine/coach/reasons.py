"""Why one order is better than another: what happens often with one, and seldom with the other."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import atan2, degrees, dist

from runewars_core.engine.analysis.foresight import Foresight
from runewars_core.engine.board import Board
from runewars_core.engine.coach.findings import Fault, Gain, Prospect
from runewars_core.engine.coach.next_round import shortfall, stakes_after
from runewars_core.engine.geometry import Pose
from runewars_core.engine.rules import space
from runewars_core.engine.unit import Order, Unit

MORE_OFTEN = 0.3  # of the samples
MORE_WOUNDS = 0.5
NEARER = 40  # millimetres
TURNED = 45  # degrees
_ATTACKS = ("melee", "ranged")


class Outcomes:
    """What becomes of one unit, over the samples of a round."""

    def __init__(self, board: Board, unit: Unit, samples: Sequence[Foresight]) -> None:
        self.board, self.unit, self.count = board, unit, len(samples)
        self._kinds, self._pairs = Counter[str](), Counter[tuple[str, str]]()
        for sample in samples:
            facts = dict.fromkeys(_facts(board, unit, sample))
            self._pairs.update(list(facts))
            self._kinds.update({kind for kind, _other in facts})
        attacks = [h for sample in samples for h in sample.happenings if h.kind in _ATTACKS]
        self.dealt = sum(h.wounds for h in attacks if h.unit == unit.id) / self.count
        self.taken = sum(h.wounds for h in attacks if h.other == unit.id) / self.count
        self.target, self.threat = (
            self.other(kind) if self.share(kind) >= MORE_OFTEN else ""
            for kind in ("attack", "attacked")
        )
        self.dialled_attack = _action(board, unit, samples[0]) in _ATTACKS
        self.stakes = stakes_after(board, unit, samples)
        self.typical = self._typical(samples)
        self.pose = self.typical.get(unit.id)

    def _typical(self, samples: Sequence[Foresight]) -> dict[str, Pose]:
        """Everyone's poses in the most middling sample, of those in which it meets its target."""
        key = self.unit.id
        flanking = ("flank-charge", self.target) if self.target else ("flank-charged", self.threat)
        met = ("attack", self.target) if self.target else ("attacked", self.threat)
        if self._pairs[flanking] >= MORE_OFTEN * self.count:  # The reason will speak of that.
            met = flanking
        alive = [sample for sample in samples if key in sample.poses]
        alike = [sample for sample in alive if met in _facts(self.board, self.unit, sample)]
        ends = [sample.poses for sample in alike or alive]
        return min(ends, key=lambda end: _apart(end[key], [e[key] for e in ends]), default={})

    def share(self, kind: str) -> float:
        return self._kinds[kind] / self.count

    def other(self, kind: str) -> str:
        """The unit that such a fact is most often about."""
        return next((key for (one, key), _count in self._pairs.most_common() if one == kind), "")

    def prospect(self, order: Order) -> Prospect:
        dealt, taken = round(self.dealt, 1), round(self.taken, 1)
        enemies = {k: self.typical[k] for k in (self.target, self.threat) if k in self.typical}
        return Prospect(order, dealt, taken, self.pose, self.target, self.threat, enemies)

    def bearing(self, enemy: Unit) -> tuple[float, float]:
        """From where it ends: the distance to an enemy as it stands, and the turn to face it."""
        body = space.trays_at(self.board, self.unit, self.pose)
        (x, y), (to_x, to_y) = body.centre, space.body(self.board, enemy).centre
        turn = degrees(atan2(to_y - y, to_x - x)) - body.pose.facing
        return dist((x, y), (to_x, to_y)), abs((turn + 180) % 360 - 180)


def _apart(pose: Pose, others: Sequence[Pose]) -> float:
    return sum(dist((pose.x, pose.y), (other.x, other.y)) for other in others)


def _facts(board: Board, unit: Unit, sample: Foresight) -> Iterator[tuple[str, str]]:
    """Each kind of thing that happens to the unit or by it, and the other unit concerned."""
    struck_by: set[str] = set()
    for happening in sample.happenings:
        kind: str = happening.kind
        actor, other = happening.unit, happening.other
        aside = happening.edge not in ("", "front") and board.setup.advanced
        if actor == unit.id:
            if kind == "idle" and _action(board, unit, sample) not in _ATTACKS:
                kind = "pinned"
            yield "kills" if kind == "destroyed" else kind, other if other in board.units else ""
            if kind in _ATTACKS:
                yield "attack", other
            if kind in ("charge", "melee") and aside:
                yield "flank-charge" if kind == "charge" else "flank-attack", other
            if kind == "melee" and other in struck_by:
                yield "struck-first", other
            elif kind == "melee":
                yield "strike-first", other
        elif other == unit.id:
            if kind in _ATTACKS:
                yield "attacked", actor
            if kind == "charge":
                yield "flank-charged" if aside else "charged", actor
            elif kind == "melee":
                struck_by.add(actor)
                if aside:
                    yield "flanked", actor
            elif kind == "destroyed":
                yield kind, actor
            elif kind in ("ranged", "ally"):
                yield "shot" if kind == "ranged" else "blocks-ally", actor


def _action(board: Board, unit: Unit, sample: Foresight) -> str:
    return (board.card(unit).actions or ())[sample.orders[unit.id].action].kind


def _oftener(first: Outcomes, second: Outcomes, kind: str) -> bool:
    return first.share(kind) - second.share(kind) >= MORE_OFTEN


def fault_of(played: Outcomes, better: Outcomes) -> tuple[Fault, str]:
    """The most telling thing that is wrong with the order played."""
    blunders: tuple[Fault, ...] = (
        "flank-charged", "flanked", "missed-charge", "collision", "ally", "idle", "pinned",
    )  # fmt: skip
    for kind in blunders:
        if _oftener(played, better, kind):
            return kind, played.other(kind)
    # An attack that comes too late was not passed up.
    if played.dialled_attack and played.threat and _oftener(better, played, "strike-first"):
        return "struck-first", played.threat
    passed_up: dict[str, Fault] = {
        "flank-charge": "no-flank-charge",
        "charge": "no-charge",
        "attack": "no-attack",
    }
    for deed, fault in passed_up.items():
        if _oftener(better, played, deed):
            return fault, better.other(deed)
    lesser: tuple[Fault, ...] = (
        "destroyed", "blocks-ally", "charged", "struck-first", "disengage", "shot", "terrain",
    )  # fmt: skip
    for kind in lesser:
        if _oftener(played, better, kind):
            return kind, played.other(kind)
    if _oftener(better, played, "token"):
        return "objective", ""
    harder, safer = better.dealt - played.dealt, played.taken - better.taken
    if max(harder, safer) >= MORE_WOUNDS:
        return "weak-attack" if harder >= safer else "losses", ""
    fault, other = shortfall(played.stakes, better.stakes) or ("position", "")
    if fault == "no-opening":
        enemy = played.board.units[other]
        (far, turned), (near, facing) = played.bearing(enemy), better.bearing(enemy)
        if turned - facing >= TURNED:
            return "turned-away", other
        if far - near >= NEARER:
            return "far", other
    return fault, other


def gain_of(played: Outcomes, better: Outcomes) -> tuple[Gain, str]:
    """The most telling thing that the better order does."""
    deeds: tuple[Gain, ...] = (
"flank-charge", "flank-attack", "charge", "kills", "melee", "ranged", "strike-first",
    )  # fmt: skip
    for kind in deeds:
        if _oftener(better, played, kind):
            return kind, better.other(kind)
    if _oftener(better, played, "token"):
        return "objective", ""
    harder, safer = better.dealt - played.dealt, played.taken - better.taken
    if max(harder, safer) >= MORE_WOUNDS:
        return ("harder", "") if harder >= safer else ("safer", played.other("attacked"))
    fault, other = shortfall(played.stakes, better.stakes) or ("position", "")
    later: dict[Fault, Gain] = {
        "no-opening": "opening",
        "exposed": "out-of-reach",
        "flank-exposed": "out-of-reach",
        "token-race": "nearer-token",
    }
    return (later[fault], other) if fault in later else ("position", "")
