"""A game that was played outside any tournament."""

from django.db import models

from runewars_core.engine.catalogue.names import FACTIONS, faction_name
from tournaments.models.entrant import Entrant
from tournaments.models.event import Event
from tournaments.models.round import Scores


class CasualGame(Scores):
    """It counts in head-to-head records and nowhere else.

    Its players are the entrants of its organizer's one `casual` event, so that their names are
    matched, erased and counted toward a quota as any entrant's are.
    """

    event = models.ForeignKey(Event, models.CASCADE, related_name="casual_games")
    date = models.DateField()
    a = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    b = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    faction_a = models.CharField(max_length=20, blank=True)
    faction_b = models.CharField(max_length=20, blank=True)

    class Meta:
        ordering = ["date", "id"]

    def __str__(self) -> str:
        return f"{self.score_a}–{self.score_b}"

    @property
    def factions(self) -> str:
        names = {str(key): faction_name(key) for key in FACTIONS}
        known = [names.get(key, "?") for key in (self.faction_a, self.faction_b)]
        return " – ".join(known) if self.faction_a or self.faction_b else ""
