"""What the API answers to a history sheet."""

from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer
from rest_framework import serializers

from tournaments.api.sheets import ReadingSerializer
from tournaments.files import standings_rows
from tournaments.services import preview_import
from tournaments.services.history_plan import EventPlan, HistoryPlan


class HistoryEventSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField(
        source="event.slug", allow_null=True, help_text="Null in the preview of a new event."
    )
    name = serializers.CharField(source="past.name")
    date = serializers.DateField(source="past.date")
    rounds = serializers.IntegerField(source="past.rounds")
    new = serializers.BooleanField(source="is_new")
    new_games = serializers.IntegerField(source="added")
    standings = serializers.SerializerMethodField(help_text="By the sheet's games.")

    def get_standings(self, plan: EventPlan) -> list[dict[str, Any]]:
        return standings_rows(preview_import(plan.past.results))


class HistorySerializer(serializers.Serializer[Any]):
    events = HistoryEventSerializer(many=True)
    new_events = serializers.IntegerField()
    new_games = serializers.IntegerField(help_text="Casual games included.")
    new_casual_games = serializers.SerializerMethodField()
    changed_games = serializers.IntegerField(help_text="Stored with other scores, and left so.")
    dates_swapped = serializers.BooleanField(
        help_text="Some games are stored with day and month the other way round, and left so."
    )
    reading = ReadingSerializer(required=False)

    def get_new_casual_games(self, plan: HistoryPlan) -> int:
        return len(plan.casual.new)


def or_history(
    name: str, one_event: type[serializers.Serializer[Any]]
) -> PolymorphicProxySerializer:
    return PolymorphicProxySerializer(name, [one_event, HistorySerializer], None)
