"""Who is who across an organizer's events."""

from typing import Any

from drf_spectacular.utils import extend_schema_view
from rest_framework import generics, permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tournaments.publishing import merging
from tournaments.publishing.api.views import SEARCH, account, described


class PersonEntrySerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="pk")
    name = serializers.CharField()
    club = serializers.CharField()
    event = serializers.SerializerMethodField(help_text="Its slug. Null for casual games.")
    event_name = serializers.CharField(source="event.name")
    date = serializers.DateField(source="event.date")

    def get_event(self, entrant: Any) -> str | None:
        return None if entrant.event.casual else str(entrant.event.slug)

    def to_representation(self, entrant: merging.Listed) -> dict[str, Any]:
        """By hand, since a page of regular players holds thousands."""
        return {
            "id": entrant.pk,
            "name": entrant.name,
            "club": entrant.club,
            "event": self.get_event(entrant),
            "event_name": entrant.event.name,
            "date": entrant.event.date.isoformat(),
        }


class PersonSerializer(serializers.Serializer[Any]):
    names = serializers.ListField(child=serializers.CharField())
    entries = PersonEntrySerializer(many=True, source="entrants", help_text="The latest first.")


def _entry_ids(help_text: str) -> serializers.ListField:
    child = serializers.IntegerField(min_value=1, max_value=2**63 - 1)
    return serializers.ListField(child=child, min_length=1, max_length=5000, help_text=help_text)


class MergePeopleSerializer(serializers.Serializer[Any]):
    entries = _entry_ids("The id of an entry of each person.")


class PartPersonSerializer(serializers.Serializer[Any]):
    stays = serializers.IntegerField(help_text="The id of an entry that stays with the person.")
    leaving = _entry_ids("The ids of the entries that are someone else's.")


@extend_schema_view(get=described("The people in the events you organize", parameters=[SEARCH]))
class People(generics.ListAPIView[Any]):
    permission_classes = [permissions.IsAuthenticated]
    serializer_class = PersonSerializer
    filter_backends = ()

    def get_queryset(self) -> Any:
        search = self.request.query_params.get("search", "")
        return merging.people_named(account(self.request), search)


class MergePeople(APIView):
    permission_classes = [permissions.IsAuthenticated]

    @described("Merge people", request=MergePeopleSerializer, responses=PersonSerializer)
    def post(self, request: Request) -> Response:
        given = MergePeopleSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        entries = set(given.validated_data["entries"])
        person = merging.merge_people(user=account(request), entrant_ids=entries)
        return Response(PersonSerializer(person).data)


class PartPerson(APIView):
    permission_classes = [permissions.IsAuthenticated]

    @described("Part a person in two", request=PartPersonSerializer, responses=PersonSerializer)
    def post(self, request: Request) -> Response:
        given = PartPersonSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        user, stays = account(request), given.validated_data["stays"]
        merging.part_person(user=user, stays=stays, leaving=set(given.validated_data["leaving"]))
        return Response(PersonSerializer(merging.person_with(user, stays)).data)
