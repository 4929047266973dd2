from collections.abc import Callable
from typing import Any, TypeVar, cast

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django_filters import rest_framework as filters
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import generics, permissions
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.views import APIView

from replays.access import user_of
from runewars_core.site.models import User
from runewars_core.site.refusals import NotFound
from runewars_core.site.web.retry_keys import retry_key
from tournaments.models import Event
from tournaments.publishing import selectors, services
from tournaments.publishing.api import serializers
from tournaments.publishing.careers import career_of, ladder
from tournaments.publishing.exports import data_file
from tournaments.publishing.field_statistics import field_of
from tournaments.publishing.models import Profile, Season
from tournaments.publishing.running_scores import running_scores
from tournaments.publishing.seasons import season_table
from tournaments.publishing.tiebreak_sums import sums_of

View = TypeVar("View", bound=Callable[..., Any])

SEARCH = OpenApiParameter("search", str, description="Text to look for in the name.")


def described(summary: str, **details: Any) -> Callable[[View], View]:
    return extend_schema(summary=summary, tags=["publishing"], **details)


def account(request: Request) -> User:
    return cast("User", request.user)


class ListedEventFilter(filters.FilterSet):  # type: ignore[misc]
    since = filters.DateFilter("date", "gte")
    until = filters.DateFilter("date", "lte")
    final = filters.BooleanFilter("finished_at", "isnull", exclude=True)
    season = filters.CharFilter("seasons__slug")

    class Meta:
        model = Event
        fields = ["simulated"]


@extend_schema_view(get=described("The listed events", parameters=[SEARCH]))
class ListedEvents(generics.ListAPIView[Event]):
    serializer_class = serializers.ListedEventSerializer
    filterset_class = ListedEventFilter

    def get_queryset(self) -> QuerySet[Event]:
        return selectors.listed_events(self.request.query_params.get("search", ""))


class OnePublicEvent(APIView):
    @described("All that is public of an event", responses=serializers.PublicEventSerializer)
    def get(self, request: Request, slug: str) -> Response:
        event = selectors.public_event(slug)
        context = {"scores": running_scores(event.tables)}
        return Response(serializers.PublicEventSerializer(event, context=context).data)


class TiebreakSums(APIView):
    @described(
        "A player's figures, game by game", responses=serializers.WorkingSerializer(many=True)
    )
    def get(self, request: Request, slug: str, number: int) -> Response:
        sums = sums_of(selectors.public_event(slug), str(number))
        if not sums:
            raise NotFound(_("There is no such page, or the organizer has not made it public."))
        return Response(serializers.WorkingSerializer(sums, many=True).data)


class DataFile(APIView):
    @described(
        "results.csv, results.xlsx, results.json, standings.csv, awards.csv or scoring.toml",
        responses={(200, "*/*"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, slug: str, name: str) -> HttpResponse:
        return HttpResponse(*data_file(selectors.public_event(slug), name))

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)  # the name decides


class SeasonView(generics.GenericAPIView[Season]):
    permission_classes = [permissions.IsAuthenticatedOrReadOnly]
    serializer_class = serializers.SeasonSerializer
    queryset = selectors.served_seasons()
    lookup_field = "slug"

    def perform_create(self, serializer: BaseSerializer[Season]) -> None:
        saved = services.save_season(
            user=account(self.request),
            key=retry_key(self.request),
            season=serializer.instance,
            settings=serializer.validated_data,
            events=serializer.validated_data.get("events"),
        )
        serializer.instance = self.get_queryset().get(pk=saved.pk)


@extend_schema_view(get=described("Seasons"), post=described("Start a season"))
class Seasons(SeasonView, generics.ListCreateAPIView[Season]):
    def get_queryset(self) -> Any:
        listed = selectors.listed_seasons(user_of(self.request))
        return super().get_queryset().filter(pk__in=listed)

    def get_serializer(self, *args: Any, **kwargs: Any) -> BaseSerializer[Season]:
        if kwargs.get("many"):  # One query serves the whole page.
            kwargs["context"] = {"named": selectors.named_slugs(args[0])}
        return super().get_serializer(*args, **kwargs)


@extend_schema_view(
    get=described("A season"), patch=described("Change it"), delete=described("Delete it")
)
class OneSeason(SeasonView, generics.RetrieveUpdateDestroyAPIView[Season]):
    http_method_names = ["get", "head", "options", "patch", "delete"]

    def update(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        serializer = self.get_serializer(self.get_object(), data=request.data, partial=True)
        serializer.is_valid(raise_exception=True)
        self.perform_create(serializer)
        return Response(serializer.data)

    def perform_destroy(self, instance: Season) -> None:
        services.delete_season(user=account(self.request), season=instance)


class Rows(generics.ListAPIView[Any]):
    """Pages of a list that is worked out, not queried."""

    filter_backends = ()


@extend_schema_view(get=described("A season's table"))
class SeasonTable(Rows):
    serializer_class = serializers.SeasonRowSerializer
    queryset = Season.objects.none()

    def get_queryset(self) -> Any:
        season = selectors.season_by_slug(self.kwargs["slug"])
        return season_table(season, selectors.season_events(season))


@extend_schema_view(get=described("Profiles, by rating", parameters=[SEARCH]))
class Profiles(Rows):
    serializer_class = serializers.RatedProfileSerializer
    queryset = Profile.objects.none()

    def get_queryset(self) -> Any:
        return ladder(self.request.query_params.get("search", ""))


class OneProfile(APIView):
    @described("A player's history, opponents and replays", responses=serializers.CareerSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(
            serializers.CareerSerializer(career_of(selectors.profile_by_slug(slug))).data
        )


class OwnProfile(APIView):
    permission_classes = [permissions.IsAuthenticated]
    serializer_class = serializers.OwnProfileSerializer

    @described("Your profile")
    def get(self, request: Request) -> Response:
        return Response(
            self.serializer_class(
                generics.get_object_or_404(Profile.objects.all(), user=request.user)
            ).data
        )

    @described("Make or rename your profile")
    def put(self, request: Request) -> Response:
        body = self.serializer_class(data=request.data)
        body.is_valid(raise_exception=True)
        profile = services.save_profile(user=account(request), name=body.validated_data["name"])
        return Response(self.serializer_class(profile).data)

    @described("Take your profile down")
    def delete(self, request: Request) -> Response:
        services.delete_profile(user=account(request))
        return Response(status=204)


class RemoveName(APIView):
    permission_classes = [permissions.IsAuthenticated]

    @described(
        "Remove your name everywhere", request=None, responses=serializers.NamesRemovedSerializer
    )
    def post(self, request: Request) -> Response:
        entrants = services.remove_my_name(user=account(request), key=retry_key(request))
        return Response({"entries": entrants})


class FieldFigures(APIView):
    @described(
        "What is played and what wins",
        parameters=[serializers.FieldFilterSerializer],
        responses=serializers.FieldFiguresSerializer,
    )
    def get(self, request: Request) -> Response:
        wanted = serializers.FieldFilterSerializer(data=request.query_params)
        wanted.is_valid(raise_exception=True)
        field = field_of(selectors.field_events(**wanted.validated_data))
        return Response(serializers.FieldFiguresSerializer(field).data)
