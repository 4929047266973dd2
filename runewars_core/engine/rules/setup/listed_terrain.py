"""The terrain cards that tournament lists bring, which replace the core deck (OP-45).

How the two lists' cards are combined is not known. Here they are shuffled together, and each is
played on the side that its list names, unless too few pieces of the other kind were brought.
"""

from itertools import zip_longest

from runewars_core.engine.board import Board
from runewars_core.engine.decisions import Source
from runewars_core.engine.rule_changes import RuleChange


def listed_sides(board: Board) -> list[str]:
    """One from each list in turn. Empty if the core deck is used."""
    if not board.setup.settings.tournament or board.before(RuleChange.LISTED_TERRAIN):
        return []
    pairs = zip_longest(*(army.terrain for army in board.setup.armies))
    return [side for pair in pairs for side in pair if side in board.catalogue.terrain]


def listed_decks(board: Board, needed: tuple[str, ...]) -> tuple[Source, ...]:
    """A deck for each kind of piece needed."""
    pieces, sides = board.catalogue.terrain, listed_sides(board)
    backs = {a: b for card in board.catalogue.terrain_deck for a, b in (card, card[::-1])}

    def of_kind(kind: str) -> tuple[str, ...]:
        return tuple(side for side in sides if pieces[side].kind == kind)

    def spare(kind: str) -> int:
        return len(of_kind(kind)) - needed.count(kind)

    for index, side in enumerate(sides):
        if side in backs and spare(pieces[side].kind) > 0 > spare(pieces[backs[side]].kind):
            sides[index] = backs[side]
    return tuple(
        Source("terrain", deck, min(needed.count(kind), len(deck)))
        for kind in dict.fromkeys(needed)
        if (deck := of_kind(kind))
    )
