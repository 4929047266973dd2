"""What the public API returns. Each shape reads a value that the pages read too."""

from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from tournaments.models import Event
from tournaments.publishing.awards import awards_of
from tournaments.publishing.models import Season
from tournaments.publishing.public_event import PublicEntrant, PublicEvent, PublicTable, state_of
from tournaments.publishing.running_scores import score_at
from tournaments.publishing.seasons import Finish
from tournaments.publishing.selectors import named_slugs
from tournaments.publishing.services import MOST_PLACES, SEASON_SETTINGS
from tournaments.rules import Standing

Shape = s.Serializer[Any]


class ListedEventSerializer(s.ModelSerializer[Event]):
    players = s.IntegerField()
    state = s.SerializerMethodField()

    class Meta:
        model = Event
        fields = ["slug", "name", "venue", "date", "simulated", "players", "state"]

    def get_state(self, event: Any) -> str:
        return state_of(event.started, event.finished_at, event.corrected_at)


class PublicPlayerSerializer(Shape):
    id = s.IntegerField()
    name = s.CharField(source="label")
    club = s.CharField()
    faction = s.CharField(allow_null=True)
    left = s.BooleanField()
    pool = s.IntegerField(help_text="1 is pool A. 0 without pools.")
    profile = s.CharField(help_text="A profile's slug, or empty.")
    army_points = s.IntegerField(allow_null=True)
    army = s.SerializerMethodField()

    def get_army(self, entrant: PublicEntrant) -> dict[str, Any] | None:
        return msgspec.to_builtins(entrant.army) if entrant.army else None


class PublicStandingSerializer(Shape):
    rank = s.IntegerField()
    player = s.IntegerField(source="player.id")
    tp = s.IntegerField()
    mov = s.IntegerField()
    sos = s.FloatField()
    wins = s.IntegerField()
    losses = s.IntegerField()
    draws = s.IntegerField()
    played = s.IntegerField(source="rounds")
    pool_rank = s.IntegerField(help_text="0 outside a league.")
    tiebreaks = s.SerializerMethodField()

    def get_tiebreaks(self, standing: Standing) -> dict[str, float]:
        return {key: float(value) for key, value in standing.values.items()}


class PublicReplaySerializer(Shape):
    id = s.CharField()
    final_hash = s.CharField(help_text="Empty until the game is over.")
    amended = s.CharField(help_text="Empty, `amended`, or `filled-in` if it was only added to.")


class RunningScoreSerializer(Shape):
    scores = s.ListField(child=s.IntegerField(), help_text="Of `a` and `b`.")
    round = s.IntegerField(help_text="The game's own round.")
    over = s.BooleanField()


class ClockSerializer(Shape):
    ends_at = s.DateTimeField(allow_null=True)
    running = s.BooleanField()
    seconds_left = s.FloatField(help_text="By the server's clock; negative after time.")


class PublicAnnouncementSerializer(Shape):
    id = s.IntegerField()
    text = s.CharField()
    created_at = s.DateTimeField()
    edited_at = s.DateTimeField(allow_null=True)


class PublicAwardSerializer(Shape):
    title = s.CharField()
    player = s.IntegerField(source="entrant.id")
    faction = s.CharField(allow_null=True, help_text="Null for one that the organizer named.")


class PublicTableSerializer(Shape):
    round = s.IntegerField()
    number = s.IntegerField(allow_null=True)
    a = s.IntegerField(source="a.id")
    b = s.IntegerField(source="b.id", allow_null=True)
    score_a = s.IntegerField(source="game.score_a", allow_null=True)
    score_b = s.IntegerField(source="game.score_b", allow_null=True)
    ending = s.CharField(source="game.ending", allow_null=True)
    winner = s.IntegerField(source="outcome.winner", allow_null=True)
    corrected = s.BooleanField()
    due_at = s.DateTimeField(allow_null=True)
    replay = PublicReplaySerializer(allow_null=True)
    extra_minutes = s.IntegerField()
    running_score = s.SerializerMethodField(help_text="After the spectators' delay.")

    @extend_schema_field(RunningScoreSerializer(allow_null=True))
    def get_running_score(self, table: PublicTable) -> Any:
        score = score_at(table, self.context["scores"])
        return RunningScoreSerializer(score).data if score else None


class PublicRoundSerializer(Shape):
    number = s.IntegerField()
    name = s.CharField()
    stage = s.CharField()
    deployment = s.CharField()
    objective = s.CharField()
    clock = ClockSerializer(allow_null=True)
    due_at = s.DateTimeField(allow_null=True)
    tables = PublicTableSerializer(many=True)


class PublicStageSerializer(Shape):
    name = s.CharField()
    first_round = s.IntegerField(allow_null=True, help_text="null: the play-off.")
    points_limit = s.IntegerField()
    list_deadline = s.DateTimeField(allow_null=True)
    deployment = s.CharField()
    objective = s.CharField()
    lists = PublicPlayerSerializer(many=True)


class PublicEventSerializer(Shape):
    slug = s.CharField()
    name = s.CharField()
    venue = s.CharField()
    date = s.DateField()
    time_zone = s.CharField(source="zone")
    simulated = s.BooleanField()
    state = s.CharField(help_text="upcoming, provisional, final or corrected.")
    finished_at = s.DateTimeField(allow_null=True)
    corrected_at = s.DateTimeField(allow_null=True)
    scoring = s.SerializerMethodField()
    description = s.CharField(source="about.description", help_text="Markdown, as the next three.")
    schedule = s.CharField(source="about.schedule")
    house_rules = s.CharField(source="about.house_rules")
    venue_details = s.CharField(source="about.venue_details")
    places_left = s.IntegerField(source="about.places_left", allow_null=True)
    sign_up_open = s.BooleanField(source="about.sign_up_open", help_text="To anyone.")
    announcements = PublicAnnouncementSerializer(many=True)
    awards = s.SerializerMethodField()
    players = PublicPlayerSerializer(many=True)
    standings = PublicStandingSerializer(many=True)
    rounds = PublicRoundSerializer(many=True)
    league = s.BooleanField()
    stages = PublicStageSerializer(many=True)

    def get_scoring(self, event: PublicEvent) -> dict[str, Any]:
        return event.scoring.as_dict()

    @extend_schema_field(PublicAwardSerializer(many=True))
    def get_awards(self, event: PublicEvent) -> Any:
        return PublicAwardSerializer(awards_of(event), many=True).data


class WorkingStepSerializer(Shape):
    round = s.IntegerField()
    opponent = s.IntegerField(source="opponent.id", allow_null=True)
    result = s.CharField()
    detail = s.CharField()
    value = s.CharField(help_text="Empty when the game does not count.")


class WorkingSerializer(Shape):
    key = s.CharField()
    name = s.CharField(source="label")
    steps = WorkingStepSerializer(many=True)
    sum = s.CharField()
    total = s.CharField()


class SeasonSerializer(s.ModelSerializer[Season]):
    place_points = s.ListField(child=s.IntegerField(), max_length=MOST_PLACES, required=False)
    events = s.SlugRelatedField(
        slug_field="slug", many=True, required=False, queryset=Event.objects.filter(hidden=False)
    )

    class Meta:
        model = Season
        fields = ["slug", *SEASON_SETTINGS, "events"]
        read_only_fields = ["slug"]

    def to_representation(self, season: Season) -> dict[str, Any]:
        settings = {name: getattr(season, name) for name in ("slug", *SEASON_SETTINGS)}
        named = self.context.get("named") or named_slugs([season])
        return {**settings, "events": named[season.pk]}


class SeasonFinishSerializer(Shape):
    event = s.CharField(source="event.slug")
    place = s.IntegerField()
    points = s.IntegerField()
    counted = s.BooleanField()

    def to_representation(self, finish: Finish) -> dict[str, Any]:
        """By hand, since a page of a long season holds thousands."""
        figures = {"place": finish.place, "points": finish.points, "counted": finish.counted}
        return {"event": finish.event.slug, **figures}


class SeasonRowSerializer(Shape):
    rank = s.IntegerField()
    player = s.CharField(source="label")
    profile = s.CharField(source="entrant.profile")
    points = s.IntegerField()
    finishes = SeasonFinishSerializer(many=True)


class RatingSerializer(Shape):
    value = s.IntegerField()
    wins = s.IntegerField()
    losses = s.IntegerField()
    draws = s.IntegerField()
    provisional = s.BooleanField()


class RatedProfileSerializer(Shape):
    slug = s.CharField(source="profile.slug")
    name = s.CharField(source="profile.name")
    rating = RatingSerializer(allow_null=True)


class WinsAndLossesSerializer(Shape):
    name = s.CharField()
    wins = s.IntegerField()
    losses = s.IntegerField()
    draws = s.IntegerField()


class AppearanceSerializer(Shape):
    event = s.CharField(source="event.slug")
    simulated = s.BooleanField(source="event.simulated")
    faction = s.CharField(source="entrant.faction", allow_null=True)
    place = s.IntegerField(allow_null=True)
    wins = s.IntegerField(source="record.wins")
    losses = s.IntegerField(source="record.losses")
    draws = s.IntegerField(source="record.draws")
    rating = s.IntegerField(allow_null=True)


class CareerReplaySerializer(Shape):
    event = s.CharField(source="event.slug")
    opponent = s.CharField(source="opponent.label")
    replay = PublicReplaySerializer(source="table.replay")


class CareerSerializer(RatedProfileSerializer):
    history = AppearanceSerializer(many=True)
    opponents = WinsAndLossesSerializer(many=True)
    factions = WinsAndLossesSerializer(many=True)
    replays = CareerReplaySerializer(many=True)


class OwnProfileSerializer(Shape):
    slug = s.CharField(read_only=True)
    name = s.CharField(max_length=80)


class NamesRemovedSerializer(Shape):
    entries = s.IntegerField()


class ShareSerializer(Shape):
    key = s.CharField()
    name = s.CharField(source="label")
    count = s.IntegerField()
    sample = s.IntegerField()
    rate = s.FloatField()
    low = s.FloatField(help_text="The bounds of Wilson's 95% interval.")
    high = s.FloatField()


class FieldFilterSerializer(Shape):
    simulated = s.BooleanField(default=False, help_text="Count simulated events instead.")
    season = s.SlugField(required=False)
    event = s.SlugField(required=False)


class FieldFiguresSerializer(Shape):
    events = s.IntegerField()
    games = s.IntegerField()
    lists = s.IntegerField()
    factions = ShareSerializer(many=True)
    win_rates = ShareSerializer(many=True)
    match_ups = ShareSerializer(many=True)
    first_player = ShareSerializer(many=True)
    deployments = ShareSerializer(many=True)
    objectives = ShareSerializer(many=True)
    units = ShareSerializer(many=True)
    upgrades = ShareSerializer(many=True)
