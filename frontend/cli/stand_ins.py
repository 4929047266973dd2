"""What a game's positions and scores rest on that is not the published game."""

from runewars_core.engine.board import Board
from runewars_core.engine.cards import full_name, stand_ins
from runewars_core.engine.catalogue.model import Card
from runewars_core.engine.catalogue.names import doubted_sizes


def stand_in_notes(board: Board) -> list[str]:
    cards = board.catalogue
    used: list[Card | None] = [
        cards.deployments.get(board.deployment),
        cards.objectives.get(board.objective),
        *(cards.terrain[piece.card] for piece in board.terrain.values()),
        *cards.units.values(),
        *cards.upgrades.values(),
    ]
    notes = [
        f"Stand-in: {full_name(card)} ({', '.join(stand_ins(card)).lower()})."
        for card in used
        if card and stand_ins(card)
    ]
    if "assumed" in doubted_sizes(cards.measures):
        notes.append("Stand-in: template and ruler sizes.")
    return list(dict.fromkeys(notes))
