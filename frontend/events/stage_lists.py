"""A player's list for each stage, as their own page and the desk show them."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from runewars_core.engine.armies import Assessment
from tournaments import selectors
from tournaments.models import Entrant, Event, LeagueStage


@dataclass(frozen=True)
class ListForStage:
    stage: LeagueStage | None  # None before the first, and outside a league
    points_limit: int
    deadline: datetime | None
    text: str
    pack_id: UUID | None
    assessment: Assessment | None
    may_change: bool

    @property
    def name(self) -> str:
        return str(self.stage or LeagueStage(first_round=1))

    @property
    def suffix(self) -> str:
        """Tells its elements' ids from the other stages'."""
        return f"-{self.stage.pk}" if self.stage else ""


def lists_of(event: Event, entrant: Entrant) -> list[ListForStage]:
    lists = []
    for stage in selectors.list_stages(event):
        staged, holder = selectors.in_stage(event, entrant, stage)
        lists.append(
            ListForStage(
                stage,
                staged.points_limit,
                staged.list_deadline,
                holder.army_text,
                holder.pack_id,
                selectors.assessment_of(staged, holder),
                selectors.may_change_list(event, entrant, stage),
            )
        )
    return lists
