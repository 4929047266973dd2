"""What a column can hold, and what people call it."""

from runewars_core.engine.text import _, gettext_noop

GAME_LABELS = {
    "round": gettext_noop("Round"),
    "player_a": gettext_noop("Player A"),
    "score_a": gettext_noop("Player A's score"),
    "player_b": gettext_noop("Player B"),
    "score_b": gettext_noop("Player B's score"),
    "players": gettext_noop("Both players, as in Ana vs Ben"),
    "scores": gettext_noop("Both scores, as in 120-80"),
    "game": gettext_noop("Opponent and both scores, as in Ben 120-80"),
    "winner": gettext_noop("Winner"),
    "loser": gettext_noop("Loser"),
    "winner_score": gettext_noop("Winner's score"),
    "loser_score": gettext_noop("Loser's score"),
    "outcome": gettext_noop("Player A's win or loss"),
    "ending": gettext_noop("How the game ended"),
    "stage": gettext_noop("Swiss or cut"),
    "table": gettext_noop("Table"),
    "date": gettext_noop("Date"),
    "day": gettext_noop("Day of the month"),
    "month": gettext_noop("Month"),
    "year": gettext_noop("Year"),
    "event": gettext_noop("Event"),
    "faction_a": gettext_noop("Player A's faction"),
    "faction_b": gettext_noop("Player B's faction"),
    "club_a": gettext_noop("Player A's club"),
    "club_b": gettext_noop("Player B's club"),
    "pool_a": gettext_noop("Player A's pool"),
    "pool_b": gettext_noop("Player B's pool"),
    "id_a": gettext_noop("Player A's id"),
    "id_b": gettext_noop("Player B's id"),
    "lot_a": gettext_noop("Player A's lot"),
    "lot_b": gettext_noop("Player B's lot"),
    "status_a": gettext_noop("Player A's status"),
    "status_b": gettext_noop("Player B's status"),
    "scoring": gettext_noop("Scoring"),
    "cut_size": gettext_noop("Players in the cut"),
}
ROSTER_LABELS = {
    "name": gettext_noop("Name"),
    "first_name": gettext_noop("First name"),
    "middle_name": gettext_noop("Middle name"),
    "last_name": gettext_noop("Surname"),
    "second_surname": gettext_noop("Second surname"),
    "club": gettext_noop("Club"),
    "email": gettext_noop("Email"),
    "faction": gettext_noop("Faction"),
    "earned_bye": gettext_noop("Earned bye"),
    "fixed_table": gettext_noop("Fixed table"),
    "army_list": gettext_noop("Army list"),
}


def field_name(field: str) -> str:
    """For a message. A field's id is English, so any other language gets its label."""
    label = GAME_LABELS.get(field) or ROSTER_LABELS.get(field)
    return f"«{_(label)}»" if label and _(label) != label else field
