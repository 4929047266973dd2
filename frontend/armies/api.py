"""The cards, and checking a list. Both are open to anyone, and neither stores anything."""

from typing import Any

import msgspec
from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from frontend.armies.card_display import description
from frontend.armies.links import Build, pack_of_list
from frontend.armies.pack_choice import asked_pack, named_pack
from runewars_core.engine.armies import MAX_BYTES, assess, read_list
from runewars_core.engine.cards.search import KINDS, card_summary, cards_of, find_cards
from runewars_core.engine.catalogue.names import FACTIONS, SLOTS
from runewars_core.site.refusals import Invalid
from runewars_core.site.web.absolute_urls import absolute_url
from runewars_core.site.web.rate_limits import take_turn, throttle


def _texts(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text)


class UnderPackSerializer(serializers.Serializer[Any]):
    pack = serializers.CharField(
        required=False,
        allow_blank=True,
        help_text="A rule pack's `ref` or `slug`, or `none`. By default, the site's default.",
    )


class CardFilterSerializer(UnderPackSerializer):
    search = serializers.CharField(required=False, allow_blank=True, max_length=100)
    kind = serializers.ChoiceField(list(KINDS), required=False)
    faction = serializers.ChoiceField(list(FACTIONS), required=False)
    slot = serializers.ChoiceField(list(SLOTS), required=False)
    support = serializers.ChoiceField(["automatic", "manual"], required=False)


class CardSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    kind = serializers.CharField()
    name = serializers.CharField()
    faction = serializers.CharField(allow_null=True)
    costs = serializers.ListField(child=serializers.IntegerField())
    slots = _texts("An upgrade's slots.")
    support = serializers.CharField(help_text="`automatic` or `manual`.")
    banned = serializers.BooleanField(help_text="By the rule pack.")
    missing = _texts("The facts about the card that are unknown.")
    sure = serializers.DictField(
        child=serializers.CharField(), help_text="How sure each unconfirmed part is."
    )


class CardDetailSerializer(CardSerializer):
    description = _texts("What the card does, in our own words.")
    values = serializers.DictField(help_text="The card's data, with the override file's keys.")


class ArmyListSerializer(UnderPackSerializer):
    text = serializers.CharField(required=False, trim_whitespace=False)
    file = serializers.FileField(required=False, help_text="Instead of `text`, as a form upload.")
    points = serializers.IntegerField(required=False, min_value=1, max_value=9999)


class CheckedUnitSerializer(serializers.Serializer[Any]):
    card = serializers.CharField()
    width = serializers.IntegerField()
    ranks = serializers.IntegerField()
    upgrades = _texts("Card ids.")
    points = serializers.IntegerField()


class CheckedArmySerializer(serializers.Serializer[Any]):
    title = serializers.CharField(allow_blank=True)
    faction = serializers.CharField()
    points = serializers.IntegerField()
    limit = serializers.IntegerField()
    legal = serializers.BooleanField()
    units = CheckedUnitSerializer(many=True)
    terrain = _texts("Card ids.")
    problems = _texts("Broken rules, then warnings.")
    notes = _texts("How the list was read: corrected names, and headings.")
    manual = _texts("The ids of the cards that the engine does not play.")
    url = serializers.CharField(help_text="The army in the builder.")


class Cards(APIView):
    @extend_schema(
        summary="Every card, and how far the engine plays it",
        operation_id="cards_list",
        tags=["armies"],
        parameters=[CardFilterSerializer],
        responses=CardSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        filters = CardFilterSerializer(data=request.query_params)
        filters.is_valid(raise_exception=True)
        cards = named_pack(filters.validated_data.pop("pack", "")).cards
        return Response(list(map(card_summary, find_cards(cards, **filters.validated_data))))


class CardDetail(APIView):
    @extend_schema(
        summary="One card",
        tags=["armies"],
        parameters=[UnderPackSerializer],
        responses=CardDetailSerializer,
    )
    def get(self, request: Request, kind: str, card_id: str) -> Response:
        cards = asked_pack(request).cards
        card = cards_of(cards, kind).get(card_id)
        if card is None:
            raise Http404
        details = {"description": description(card, cards), "values": msgspec.to_builtins(card)}
        return Response(card_summary(card) | details)


class CheckArmy(APIView):
    @extend_schema(
        summary="Read, price and check an army list",
        tags=["armies"],
        request=ArmyListSerializer,
        responses=CheckedArmySerializer,
    )
    def post(self, request: Request) -> Response:
        throttle(request, "army-list")
        take_turn(request)
        sent = ArmyListSerializer(data=request.data)
        sent.is_valid(raise_exception=True)
        text, file = sent.validated_data.get("text"), sent.validated_data.get("file")
        if not (text or file):
            raise Invalid(_("Paste a list or choose a file."), field="text")
        data, name = (file.read(MAX_BYTES + 1), file.name) if file else (text, "")
        ref = sent.validated_data.get("pack")
        pack = named_pack(ref) if ref else pack_of_list(text or "", asked_pack(request))
        reading = read_list(data, pack.cards, name=name)
        result = assess(reading, pack.cards, limit=sent.validated_data.get("points"))
        url = absolute_url(request, Build(result.army, result.title, result.limit, pack).url())
        return Response(result.as_json() | {"url": url})
