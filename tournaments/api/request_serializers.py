"""What the event API reads. Each body's fields are the arguments of the service it goes to."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from replays.access import game_by_id
from runewars_core.packs.api_fields import PackRefField
from runewars_core.site.web.rate_limits import throttle
from tournaments import selectors
from tournaments.api.sheets import SheetChoicesSerializer
from tournaments.models import Entrant, Event, LeagueStage, Penalty
from tournaments.models.event import MOST_POOLS
from tournaments.rules import Ending
from tournaments.rules.event_types import EVENT_TYPES
from tournaments.services import Applicant
from tournaments.services.events import SETTINGS
from tournaments.slips import ENDINGS, HIGHEST_SCORE, Slip

Body = serializers.Serializer[Any]


def whole(most: int = 2**31 - 1, least: int = 0, **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=least, max_value=most, **options)


def optional_text(most: int) -> serializers.CharField:
    return serializers.CharField(max_length=most, required=False, allow_blank=True)


def flag(help_text: str = "") -> serializers.BooleanField:
    return serializers.BooleanField(default=False, help_text=help_text or None)


@extend_schema_field(int)
class PlayerField(serializers.Field[Entrant, int, int, Any]):
    """A player's number in the event."""

    def to_internal_value(self, data: int) -> Entrant:
        number = whole().run_validation(data)
        entrant = selectors.roster(self.context["view"].event).filter(number=number).first()
        if entrant is None:
            raise serializers.ValidationError(_("No player has that number."))
        return entrant


@extend_schema_field(int)
class StageField(serializers.Field[LeagueStage, int, int, Any]):
    """A stage's id."""

    def to_internal_value(self, data: int) -> LeagueStage:
        stages = {stage.pk: stage for stage in selectors.stages_of(self.context["view"].event)}
        if (stage := stages.get(whole().run_validation(data))) is None:
            raise serializers.ValidationError(_("The event has no such stage."))
        return stage


class EventSettingsSerializer(serializers.ModelSerializer[Event]):
    pack = PackRefField()
    kind = serializers.ChoiceField(list(EVENT_TYPES), required=False)
    scoring = serializers.DictField(required=False, help_text="The keys of a scoring file.")
    warning_minutes = serializers.ListField(child=whole(1440, 1), required=False)
    deployments = serializers.ListField(child=serializers.CharField(), required=False)
    objectives = serializers.ListField(child=serializers.CharField(), required=False)
    token_values = serializers.DictField(child=whole(1000), required=False)

    class Meta:
        model = Event
        fields = SETTINGS


class ResultsFileSerializer(SheetChoicesSerializer):
    name = serializers.CharField(
        max_length=120, required=False, help_text="Needed unless the file is a history sheet."
    )
    date = serializers.DateField(required=False)
    results = serializers.FileField(help_text="CSV, xlsx or JSON.")
    scoring = serializers.FileField(required=False, help_text="TOML.")
    in_progress = flag("Go on pairing from the file's last round.")
    preview = flag("Only say what would be imported.")


class FileSerializer(Body):
    file = serializers.FileField()


class RosterFileSerializer(FileSerializer, SheetChoicesSerializer):
    preview = flag("Only say what would be imported.")
    checked_in = flag()


class FinishSerializer(Body):
    listed = serializers.BooleanField(
        default=None,
        allow_null=True,
        help_text="By default it is listed, unless it has been unlisted or has ended before.",
    )


class HideSerializer(Body):
    hidden = serializers.BooleanField()


class AutosaveSerializer(Body):
    folder = serializers.CharField(max_length=500, allow_blank=True)


class InviteSerializer(Body):
    role = serializers.ChoiceField(["marshal", "judge"])
    username = optional_text(150)


class NameRequestSerializer(Body):
    code = serializers.CharField(max_length=4, help_text="As the player's phone shows it.")
    accept = serializers.BooleanField()


class LinkTokenSerializer(Body):
    token = serializers.CharField(max_length=64)


class PlayerDetailsSerializer(Body):
    name = serializers.CharField(max_length=80)
    club = optional_text(80)
    contact = optional_text(200)
    faction = optional_text(20)
    earned_bye = serializers.BooleanField(required=False)
    fixed_table = whole(9999, 1, required=False, allow_null=True)
    pool = whole(MOST_POOLS, 1, required=False, allow_null=True, help_text="1 is pool A.")
    time_zone = optional_text(64)


class ApplicantSerializer(PlayerDetailsSerializer):
    army = serializers.CharField(required=False, allow_blank=True, trim_whitespace=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        token = {"token": attrs.pop("token")} if "token" in attrs else {}
        return {"applicant": Applicant(**attrs), **token}


class SignUpSerializer(ApplicantSerializer):
    shared_contact = optional_text(200)
    token = serializers.CharField(
        max_length=64,
        required=False,
        help_text="The end of the sign-up link. Not needed where `public_sign_up` is on.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        throttle(
            self.context["view"].request, "event-sign-up" if "token" in attrs else "public-sign-up"
        )
        return super().validate(attrs)


class HandInListSerializer(Body):
    army = serializers.CharField(allow_blank=True, trim_whitespace=False)
    stage = StageField(required=False, help_text="In a league. By default, the opening stage.")


class CheckInSerializer(Body):
    present = serializers.BooleanField(default=True)


class PaidSerializer(Body):
    paid = serializers.BooleanField(default=True)


class ReasonSerializer(Body):
    reason = serializers.CharField(max_length=2000)


class RematchesSerializer(Body):
    allow_rematches = flag()


class ConfirmSerializer(Body):
    confirm = flag("Go ahead with what an `unconfirmed` refusal described.")


class PairSerializer(RematchesSerializer):
    number = whole(required=False, help_text="The round you expect to pair.")
    by_hand = flag("Leave every player to be seated.")
    extra = flag("Add a Swiss round to those announced.")


class PairAgainSerializer(RematchesSerializer):
    bye = PlayerField(required=False)


class PublishRoundSerializer(Body):
    version = whole(required=False)


class ScenarioSerializer(Body):
    deployment = serializers.CharField(max_length=80, allow_blank=True)
    objective = serializers.CharField(max_length=80, allow_blank=True)
    token_value = whole(1000, required=False)


class SwapSerializer(RematchesSerializer, ConfirmSerializer):
    first = PlayerField()
    second = PlayerField()


class SeatPlayersSerializer(RematchesSerializer, ConfirmSerializer):
    first = PlayerField()
    second = PlayerField(required=False, help_text="Without one, `first` gets a bye.")


class SeatWaitingSerializer(RematchesSerializer, ConfirmSerializer):
    numbers = serializers.ListField(child=whole(), required=False)


class UnseatSerializer(ConfirmSerializer):
    entry = PlayerField(source="entrant")
    drop = flag()


class MoveTableSerializer(Body):
    number = whole(9999, 1)


class MinutesSerializer(Body):
    minutes = whole(600, -600)
    reason = optional_text(2000)


class UnitLeftSerializer(Body):
    trays = whole(100)
    discarded = serializers.ListField(child=serializers.CharField(), required=False)


class TallySerializer(Body):
    units = serializers.ListField(child=UnitLeftSerializer(), help_text="In the list's order.")
    tokens = whole(99, default=0)


class SlipSerializer(Body):
    """Give each side's score, or its tally to have the score worked out."""

    score_a = whole(HIGHEST_SCORE, required=False)
    score_b = whole(HIGHEST_SCORE, required=False)
    tally_a = TallySerializer(required=False)
    tally_b = TallySerializer(required=False)
    ending = serializers.ChoiceField([ending.value for ending in ENDINGS], default="played")
    winner = serializers.ChoiceField(["a", "b"], default="", allow_blank=True)
    kept = whole(HIGHEST_SCORE, default=0, help_text="The objective points of who conceded.")
    version = whole(required=False, help_text="The table's. Needed to replace a result.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        view = self.context["view"]
        typed = {name: attrs.pop(name, None) for name in ("score_a", "score_b", "winner", "kept")}
        slip = Slip(ending=Ending(attrs.pop("ending")), **typed)
        tallies = {
            side: selectors.ArmyLeft(
                [selectors.UnitLeft(**u) for u in tally["units"]], tally["tokens"]
            )
            for side in "ab"
            if (tally := attrs.pop(f"tally_{side}", None))
        }
        if tallies:
            slip = selectors.with_tallies(view.event, view.actor, view.row("table"), slip, tallies)
        return {**attrs, "slip": slip}


class EnterResultSerializer(SlipSerializer):
    reason = optional_text(500)
    drop_absent = flag()


class AcceptSerializer(Body):
    side = serializers.ChoiceField(["a", "b", "game"])
    seen = serializers.DateTimeField(required=False, help_text="Refuse a report newer than this.")


class StartGameSerializer(Body):
    mode = serializers.ChoiceField(["online", "table"])


class GameOptions(Body):
    seat_of_a = whole(1, default=0)
    accept = flag("Also confirm the game's result.")


class AttachGameSerializer(GameOptions):
    game = serializers.CharField(max_length=40, help_text="The game's id.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {**attrs, "game": game_by_id(attrs["game"])}


class OfferGameSerializer(Body):
    game = serializers.CharField(max_length=40, required=False, help_text="The game's id.")
    seat_of_a = whole(1, default=0)
    seat_token = serializers.CharField(
        max_length=200, required=False, help_text="Its maker's, unless an account made the game."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {
            "game": game_by_id(attrs["game"]) if "game" in attrs else None,
            "seat_of_a": attrs["seat_of_a"],
            "seat_tokens": [attrs["seat_token"]] if "seat_token" in attrs else [],
        }


class AgreeToGameSerializer(Body):
    request = serializers.IntegerField(
        min_value=1, required=False, help_text="Refused if another request has replaced this one."
    )


class UploadGameSerializer(GameOptions, FileSerializer):
    pass


class TableNumbersSerializer(Body):
    numbers = serializers.ListField(child=whole(9999), max_length=1000, help_text="Of tables.")


class ReverseSerializer(TableNumbersSerializer):
    reason = serializers.CharField(max_length=500)


class UndoResultSerializer(Body):
    version = whole()
    clear = flag("Leave the table with no result.")


class CallJudgeSerializer(Body):
    note = optional_text(300)
    appeal = flag()
    table_id = whole(required=False, help_text="The table at which the call was made.")


class RulingSerializer(Body):
    ruling = serializers.CharField(max_length=2000)
    minutes = whole(600, default=0)
    penalty = serializers.ChoiceField(Penalty.Kind.values, required=False)
    offender = PlayerField(required=False)


class TableFilterSerializer(Body):
    round = whole(required=False)
    player = whole(required=False)
    out = flag("Only those still without a result.")


class PlayerFilterSerializer(Body):
    name = optional_text(80)


class CallFilterSerializer(Body):
    open = flag()
