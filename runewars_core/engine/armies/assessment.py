"""An army priced and checked, with what came of reading its list: all that a player is told."""

from typing import Any

from runewars_core.engine.armies.legality import check_army, unknown_cards
from runewars_core.engine.armies.model import (
    SKIRMISH_POINTS,
    STANDARD_POINTS,
    Army,
    Problem,
    Reading,
)
from runewars_core.engine.armies.pricing import army_points, unit_points
from runewars_core.engine.catalogue.completeness import is_automatic
from runewars_core.engine.catalogue.model import Card, Catalogue
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.text import _
from runewars_core.engine.value import Value


class Assessment(Value, frozen=True):
    army: Army
    title: str
    limit: int
    points: int
    unit_points: tuple[int, ...]
    problems: tuple[Problem, ...]  # broken rules first, then warnings
    notes: tuple[Problem, ...]  # how the list was read
    manual: tuple[str, ...]  # the ids of the cards that the engine does not play

    @property
    def legal(self) -> bool:
        return not any(problem.severity == "illegal" for problem in self.problems)

    def as_json(self) -> dict[str, Any]:
        """Plain data, which `read_list` reads back."""
        units = [
            {
                "card": unit.card,
                "width": unit.width,
                "ranks": unit.ranks,
                "upgrades": list(unit.upgrades),
                "points": points,
            }
            for unit, points in zip(self.army.units, self.unit_points, strict=True)
        ]
        return {
            "title": self.title,
            "faction": self.army.faction,
            "points": self.points,
            "limit": self.limit,
            "legal": self.legal,
            "units": units,
            "terrain": list(self.army.terrain),
            "problems": [problem.text for problem in self.problems],
            "notes": [note.text for note in self.notes],
            "manual": list(self.manual),
        }


def assess(source: Army | Reading, catalogue: Catalogue, *, limit: int | None = None) -> Assessment:
    """Price and check an army at `limit` points: by default the list's own limit, or 200."""
    reading = source if isinstance(source, Reading) else Reading(source)
    army = reading.army
    limit = limit or reading.limit or STANDARD_POINTS
    found = (*check_army(army, catalogue, limit=limit), *reading.problems)
    found += _about_the_limit(reading.limit, limit)
    if unknown_cards(army, catalogue):
        raise Unreadable(found[0].text)
    cards: list[Card] = [catalogue.units[unit.card] for unit in army.units]
    cards += (catalogue.upgrades[upgrade] for unit in army.units for upgrade in unit.upgrades)
    # Identical units have identical problems, which are said once.
    said = {problem.text: problem for problem in reversed(found)}
    found = tuple(said[text] for text in dict.fromkeys(problem.text for problem in found))
    return Assessment(
        army=army,
        title=reading.title,
        limit=limit,
        points=army_points(army, catalogue),
        unit_points=tuple(unit_points(unit, catalogue) for unit in army.units),
        problems=tuple(p for kind in ("illegal", "warning") for p in found if p.severity == kind),
        notes=tuple(problem for problem in found if problem.severity == "note"),
        manual=tuple(dict.fromkeys(card.id for card in cards if not is_automatic(card))),
    )


def _about_the_limit(written: int | None, limit: int) -> tuple[Problem, ...]:
    if written and written != limit:
        message = _("The list is written for %(written)d points, but is checked against %(limit)d.")
        return (Problem("note", message % {"written": written, "limit": limit}),)
    if written == SKIRMISH_POINTS:
        message = _("The list says %(limit)d points, so it is checked as a skirmish.")
        return (Problem("note", message % {"limit": limit}),)
    return ()
