"""What the event API answers. A field that the caller may not see is left out."""

from typing import Any, ClassVar

from django.db.models import prefetch_related_objects
from django.utils import timezone
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from runewars_core.packs.api_fields import PackRefField
from tournaments import selectors
from tournaments.api.base import EventView
from tournaments.api.sheets import ReadingSerializer
from tournaments.models import (
    Call,
    Entrant,
    Event,
    Extension,
    HistoryEntry,
    Penalty,
    Report,
    Result,
    Round,
    Staff,
    Table,
)
from tournaments.permissions import Permission
from tournaments.rules import Status
from tournaments.services.events import SETTINGS
from tournaments.visibility import may_link_game

SCORES = ["score_a", "score_b", "ending", "winner", "created_at"]


def public_status(status: str, view: EventView) -> str:
    """A disqualification is a penalty, so all but staff see a drop."""
    hide = status == Status.DISQUALIFIED and not view.can(Permission.SEE_DESK)
    return Status.DROPPED.value if hide else str(status)


class Guarded(serializers.ModelSerializer[Any]):
    """Shows each field of `guarded` only with its permission, or to the row's own player."""

    guarded: ClassVar[dict[str, Permission]] = {}

    @property
    def view(self) -> EventView:
        view: EventView = self.context["view"]
        return view

    def may_see(self, instance: Any, name: str) -> bool:
        return self.view.can(self.guarded[name])

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        fields = super().get_fields()
        for name, field in fields.items():
            field.read_only, field.required = name not in self.guarded, False
        return fields

    def to_representation(self, instance: Any) -> dict[str, Any]:
        shown = super().to_representation(instance)
        return {
            name: value
            for name, value in shown.items()
            if name not in self.guarded or self.may_see(instance, name)
        }


class EventSummarySerializer(serializers.ModelSerializer[Event]):
    class Meta:
        model = Event
        fields = ["slug", "name", "venue", "date", "time_zone", "kind", "simulated", "finished_at"]
        read_only_fields = fields


class PlanSerializer(serializers.Serializer[Any]):
    rounds = serializers.IntegerField(help_text="Before any cut.")
    cut = serializers.IntegerField(help_text="0: no cut.")


class EventSerializer(Guarded):
    pack = PackRefField()
    plan = serializers.SerializerMethodField()
    role = serializers.SerializerMethodField()
    scoring = serializers.DictField(source="scoring_rules.as_dict")
    guarded = {
        "signup_token": Permission.SEE_DESK,
        "find_token": Permission.SEE_DESK,
        "autosave_folder": Permission.MODERATE,
    }

    class Meta:
        model = Event
        fields = [
            *("slug", *SETTINGS, "plan", "role", "simulated", "revision"),
            *("finished_at", "corrected_at", "signup_token", "find_token", "autosave_folder"),
        ]

    @extend_schema_field(PlanSerializer)
    def get_plan(self, event: Event) -> dict[str, int]:
        return vars(selectors.plan_of(event))

    def get_role(self, event: Event) -> str:
        return self.view.actor.role.value


class PlayerSerializer(Guarded):
    name = serializers.CharField(source="label")
    status = serializers.SerializerMethodField()
    key = serializers.CharField(source="token", help_text="For the `Player-Key` header.")
    guarded = {
        **dict.fromkeys(("faction", "army", "army_points"), Permission.SEE_LISTS),
        **dict.fromkeys(("army_text", "army_legal", "contact"), Permission.SEE_DESK),
        **dict.fromkeys(("checked_in", "earned_bye", "fixed_table"), Permission.SEE_DESK),
        **dict.fromkeys(("taken_at", "time_zone", "shared_contact"), Permission.SEE_DESK),
        "paid": Permission.MARK_PAID,
        "key": Permission.MANAGE_PLAYERS,
    }

    class Meta:
        model = Entrant
        fields = [
            *("number", "name", "club", "status", "faction", "army", "army_points", "army_text"),
            *("army_legal", "contact", "checked_in", "earned_bye", "fixed_table", "key"),
            *("taken_at", "paid", "pool", "time_zone", "shared_contact"),
        ]

    def to_representation(self, instance: Entrant) -> dict[str, Any]:
        return super().to_representation(selectors.priced_today(self.view.event, instance))

    def may_see(self, instance: Entrant, name: str) -> bool:
        if instance == self.view.actor.entrant and name != "paid":
            return True
        if self.guarded[name] is Permission.SEE_LISTS:
            opponent = instance == self.context.get("opponent")
            return selectors.may_see_stage_list(
                self.view.event, self.view.actor, instance, None, opponent=opponent
            )
        return super().may_see(instance, name)

    def get_status(self, entrant: Entrant) -> str:
        return public_status(entrant.status, self.view)


class PlayerKeySerializer(serializers.Serializer[Entrant]):
    number = serializers.IntegerField()
    name = serializers.CharField(source="label")
    status = serializers.CharField()
    key = serializers.CharField(source="token", help_text="For the `Player-Key` header.")


class SeatSerializer(serializers.Serializer[Entrant]):
    number = serializers.IntegerField()
    name = serializers.CharField(source="label")


class ListCheckSerializer(serializers.Serializer[Any]):
    points = serializers.IntegerField()
    limit = serializers.IntegerField()
    legal = serializers.BooleanField()
    problems = serializers.SerializerMethodField()

    def get_problems(self, assessment: Any) -> list[str]:
        return [problem.text for problem in assessment.problems]


class RoundSerializer(Guarded):
    name = serializers.CharField(source="__str__")
    seconds_left = serializers.FloatField(help_text="By the server's clock; negative after time.")
    server_time = serializers.SerializerMethodField()
    token_value = serializers.SerializerMethodField()
    guarded = {"stale": Permission.SEE_DESK, "seed": Permission.SEE_DESK}

    class Meta:
        model = Round
        fields = [
            *("number", "name", "stage", "published_at", "version", "stale", "seed"),
            *("deployment", "objective", "token_value", "minutes", "started_at", "ends_at"),
            *("paused_at", "seconds_left", "server_time", "due_at"),
        ]

    def get_server_time(self, round: Round) -> str:
        return timezone.now().isoformat()

    def get_token_value(self, round: Round) -> int | None:
        return selectors.token_value(self.view.event, round.objective, round.cards)


class ExtensionSerializer(serializers.ModelSerializer[Extension]):
    table = serializers.IntegerField(source="table.number", allow_null=True)

    class Meta:
        model = Extension
        fields = ["table", "minutes", "reason", "by", "created_at"]


class RoundNotesSerializer(serializers.Serializer[Any]):
    explanations = serializers.ListField(child=serializers.CharField())
    waiting = SeatSerializer(many=True)
    extensions = ExtensionSerializer(many=True)


class ResultSerializer(Guarded):
    guarded = dict.fromkeys(("source", "by", "reason"), Permission.SEE_DESK)

    class Meta:
        model = Result
        fields = ["version", *SCORES, "source", "by", "reason"]


class ReportSerializer(serializers.ModelSerializer[Report]):
    class Meta:
        model = Report
        fields = ["side", *SCORES, "stand_in"]


class TableSerializer(Guarded):
    round = serializers.IntegerField(source="round.number")
    a = SeatSerializer()
    b = SeatSerializer(allow_null=True)
    result = ResultSerializer(allow_null=True)
    ends_at = serializers.DateTimeField(allow_null=True)
    reports = ReportSerializer(many=True)
    disputed = serializers.SerializerMethodField()
    game = serializers.SerializerMethodField(help_text="The recorded game's id, if it may be seen.")
    overdue = serializers.BooleanField(source="is_overdue")
    guarded = dict.fromkeys(
        ("reports", "agreed_time", "proposed_time", "proposed_by"), Permission.SEE_DESK
    )

    class Meta:
        model = Table
        fields = [
            *("id", "round", "kind", "number", "a", "b", "version", "result", "reports"),
            *("disputed", "extra_minutes", "ends_at", "game", "due_at", "overdue"),
            *("agreed_time", "proposed_time", "proposed_by"),
        ]

    def to_representation(self, instance: Table) -> dict[str, Any]:
        prefetch_related_objects([instance], "reports")  # unless a list has; two fields read them
        return super().to_representation(instance)

    def may_see(self, instance: Table, name: str) -> bool:
        return bool(instance.side_of(self.view.actor.entrant)) or super().may_see(instance, name)

    def get_game(self, table: Table) -> str | None:
        game, insider = table.game, self.may_see(table, "reports")
        shown = game and may_link_game(self.view.event, game, insider=insider)
        return game.public_id if game and shown else None

    def get_disputed(self, table: Table) -> bool | None:
        return selectors.is_disputed(table) if self.may_see(table, "reports") else None


class GameSeatSerializer(serializers.Serializer[Any]):
    game = serializers.CharField(source="game.public_id")
    seat = serializers.IntegerField(source="number")
    token = serializers.CharField(help_text="For the games API's `Seat-Token` header.")


class OpponentSerializer(SeatSerializer):
    time_zone = serializers.CharField(help_text="Empty if it is the event's.")
    shared_contact = serializers.CharField()


class FixtureSerializer(serializers.Serializer[Any]):
    table = TableSerializer()
    opponent = OpponentSerializer()


class MyDaySerializer(serializers.Serializer[Any]):
    player = PlayerSerializer()
    opponent = PlayerSerializer(allow_null=True)
    fixtures = FixtureSerializer(many=True, help_text="A league's open ones, soonest due first.")
    round = RoundSerializer(allow_null=True)
    tables = TableSerializer(many=True)


class StandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    number = serializers.IntegerField(source="player.id")
    player = serializers.SerializerMethodField()
    status = serializers.SerializerMethodField()
    tp = serializers.IntegerField()
    mov = serializers.IntegerField()
    sos = serializers.FloatField()
    wins = serializers.IntegerField()
    losses = serializers.IntegerField()
    draws = serializers.IntegerField()
    played = serializers.IntegerField(source="rounds")
    tp_per_game = serializers.FloatField(source="record.points_a_round")
    pool = serializers.IntegerField(source="player.pool", help_text="0 without pools.")
    pool_rank = serializers.IntegerField(help_text="0 outside a league.")

    def get_player(self, standing: Any) -> str:
        return str(self.context["view"].labels.get(standing.player.id, standing.player.name))

    def get_status(self, standing: Any) -> str:
        return public_status(standing.player.status, self.context["view"])


class MatchSerializer(serializers.Serializer[Any]):
    a = serializers.IntegerField(allow_null=True)
    b = serializers.IntegerField(allow_null=True)
    seed_a = serializers.IntegerField(allow_null=True)
    seed_b = serializers.IntegerField(allow_null=True)
    winner = serializers.IntegerField(allow_null=True)
    walkover = serializers.BooleanField()


class BracketSerializer(serializers.Serializer[Any]):
    rounds = serializers.ListField(child=serializers.ListField(child=MatchSerializer()))
    third_place = MatchSerializer(allow_null=True)
    champion = serializers.IntegerField(allow_null=True)


class OutcomeSerializer(serializers.Serializer[Any]):
    winner = serializers.CharField(allow_null=True)
    points_a = serializers.IntegerField()
    points_b = serializers.IntegerField()
    margin_a = serializers.IntegerField()
    margin_b = serializers.IntegerField()


class MoveSerializer(serializers.Serializer[Any]):
    before = StandingSerializer()
    after = StandingSerializer()


class MovesSerializer(serializers.Serializer[Any]):
    moves = MoveSerializer(many=True)


class PreviewSerializer(serializers.Serializer[Any]):
    score_a = serializers.IntegerField(source="slip.score_a")
    score_b = serializers.IntegerField(source="slip.score_b")
    outcome = OutcomeSerializer()
    if_scored_instead = OutcomeSerializer(allow_null=True, help_text="Of a concession.")
    moves = MoveSerializer(many=True, help_text="Of a correction, for those who may make one.")


class CallSerializer(serializers.ModelSerializer[Call]):
    entry = SeatSerializer(source="entrant", allow_null=True)
    table_number = serializers.IntegerField(source="table.number", allow_null=True)

    class Meta:
        model = Call
        fields = [
            *("id", "table", "table_number", "entry", "note", "appeal", "created_at"),
            *("by", "closed_at", "ruling"),
        ]
        read_only_fields = fields


class PenaltySerializer(serializers.ModelSerializer[Penalty]):
    entry = SeatSerializer(source="entrant")

    class Meta:
        model = Penalty
        fields = ["entry", "round_number", "kind", "reason", "by", "created_at"]


class HistoryEntrySerializer(serializers.ModelSerializer[HistoryEntry]):
    class Meta:
        model = HistoryEntry
        fields = [
            *("at", "action", "role", "by", "by_player", "round_number", "table_number"),
            *("players", "reason", "details"),
        ]


class StaffSerializer(serializers.ModelSerializer[Staff]):
    username = serializers.CharField(source="user.username", allow_null=True)
    invitation = serializers.SerializerMethodField()

    class Meta:
        model = Staff
        fields = ["id", "role", "username", "invitation"]

    def get_invitation(self, staff: Staff) -> str | None:
        return None if staff.user_id else staff.token


class RosterLineSerializer(serializers.Serializer[Any]):
    row = serializers.IntegerField()
    name = serializers.CharField(source="applicant.name")
    club = serializers.CharField(source="applicant.club")
    army_points = serializers.IntegerField(source="entrant.army_points", allow_null=True)
    problem = serializers.CharField()
    warnings = serializers.ListField(child=serializers.CharField())


class RosterPreviewSerializer(serializers.Serializer[Any]):
    imported = serializers.BooleanField()
    rows = RosterLineSerializer(many=True)
    reading = ReadingSerializer()


class ImportedEventSerializer(EventSummarySerializer):
    reading = ReadingSerializer()

    class Meta(EventSummarySerializer.Meta):
        fields = [*EventSummarySerializer.Meta.fields, "reading"]


class ResultsPreviewSerializer(serializers.Serializer[Any]):
    standings = serializers.ListField(
        child=serializers.DictField(), help_text="As `runewars standings --json` gives them."
    )
    reading = ReadingSerializer()
