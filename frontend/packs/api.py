"""Rule packs in the API. A change has the sections and keys of an override file."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.packs.differences import differences
from frontend.packs.editing import editable_pack, save_change
from frontend.packs.files import pack_file
from frontend.packs.views import asked_version
from frontend.site.view_helpers import signed_in
from runewars_core.engine.cards.overrides import Document, Heading, split_heading
from runewars_core.engine.cards.pack_documents import (
    MAX_PACK_BYTES,
    changed,
    pack_catalogue,
    read_pack,
)
from runewars_core.engine.cards.pack_limits import require_bounded
from runewars_core.engine.cards.search import kind_of
from runewars_core.packs import selectors, services
from runewars_core.packs.api_fields import PackRefField
from runewars_core.packs.models import PackVersion
from runewars_core.site.refusals import Invalid
from runewars_core.site.web.absolute_urls import absolute_url
from runewars_core.site.web.rate_limits import throttle
from runewars_core.site.web.retry_keys import retry_key

TAGS = ["rule packs"]


class PackSerializer(serializers.Serializer[PackVersion]):
    slug = serializers.CharField(source="pack.slug")
    ref = serializers.CharField(help_text="Names this version to an event, a game or an army.")
    name = serializers.CharField()
    version = serializers.IntegerField(source="number")
    created_at = serializers.DateTimeField()
    url = serializers.SerializerMethodField()

    def get_url(self, version: PackVersion) -> str:
        return absolute_url(self.context["request"], version.get_absolute_url())


class PackDetailSerializer(PackSerializer):
    description = serializers.SerializerMethodField()
    changes = serializers.SerializerMethodField()

    def get_description(self, version: PackVersion) -> str:
        return split_heading(version.document)[0].description

    def get_changes(self, version: PackVersion) -> dict[str, Any]:
        return split_heading(version.document)[1]


class PackChangeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(required=False)
    description = serializers.CharField(required=False, allow_blank=True)
    changes = serializers.DictField(
        required=False, help_text="Tables merge key by key, and null takes a value out."
    )


class NewPackSerializer(PackChangeSerializer):
    file = serializers.FileField(required=False, help_text="Instead of the rest: a pack's file.")


class PackRowSerializer(serializers.Serializer[Any]):
    what = serializers.CharField()
    before = serializers.CharField(allow_blank=True)
    after = serializers.CharField()


class PackDifferenceSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    kind = serializers.CharField(allow_null=True)
    card = serializers.CharField(allow_null=True)
    new = serializers.BooleanField()
    banned = serializers.BooleanField()
    rows = PackRowSerializer(many=True)


class DefaultPackSerializer(serializers.Serializer[Any]):
    pack = PackRefField(required=True)


class _PackView(GenericAPIView[PackVersion]):
    permission_classes = [IsAuthenticatedOrReadOnly]
    serializer_class = PackSerializer
    queryset = PackVersion.objects.none()  # for the schema

    def show(self, version: PackVersion, status: int = 200) -> Response:
        return Response(
            PackDetailSerializer(version, context={"request": self.request}).data, status
        )

    def sent(self, shape: type[serializers.Serializer[Any]]) -> dict[str, Any]:
        given = shape(data=self.request.data)
        given.is_valid(raise_exception=True)
        return dict(given.validated_data)

    def new_document(self) -> Document:
        throttle(self.request, "pack")
        given = self.sent(NewPackSerializer)
        if file := given.pop("file", None):
            return read_pack(file.read(MAX_PACK_BYTES + 1), file.name)[0]
        return changed({}, _fragment(given))


def _fragment(given: dict[str, Any]) -> Document:
    changes: Document = given.pop("changes", {})
    if changes.keys() & set(Heading.__struct_fields__):
        raise Invalid(_("Give the name and the description beside the changes."), field="changes")
    require_bounded(changes)
    return given | changes


class Packs(_PackView):
    @extend_schema(
        summary="Your packs and those of trusted accounts",
        operation_id="packs_list",
        tags=TAGS,
        responses=PackSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        page = self.paginate_queryset(
            selectors.newest_versions(selectors.listed_packs(request.user))
        )
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(
        summary="Make a pack, or import one",
        tags=TAGS,
        request=NewPackSerializer,
        responses={201: PackDetailSerializer},
    )
    def post(self, request: Request) -> Response:
        user, key = signed_in(request), retry_key(request)
        pack = services.create_pack(user=user, key=key, document=self.new_document())
        return self.show(pack.newest, 201)


class PackPreview(_PackView):
    pagination_class = None

    @extend_schema(
        summary="Check a pack and list its differences, without keeping it",
        tags=TAGS,
        request=NewPackSerializer,
        responses=PackDifferenceSerializer(many=True),
    )
    def post(self, request: Request) -> Response:
        found = [
            {
                "name": title,
                "kind": card and kind_of(card),
                "card": card and card.id,
                "new": is_new,
                "banned": bool(card and card.banned),
                "rows": [{"what": r.label, "before": r.before, "after": r.after} for r in rows],
            }
            for title, rows, card, is_new in differences(pack_catalogue(self.new_document()))
        ]
        return Response(found)


class SiteDefault(_PackView):
    @extend_schema(summary="The site's default pack", tags=TAGS, responses=DefaultPackSerializer)
    def get(self, request: Request) -> Response:
        return Response(DefaultPackSerializer({"pack": selectors.default_version()}).data)

    @extend_schema(
        summary="Choose the site's default pack",
        tags=TAGS,
        request=DefaultPackSerializer,
        responses=DefaultPackSerializer,
    )
    def put(self, request: Request) -> Response:
        user = signed_in(request)
        services.require_site_owner(user)
        services.set_default(user=user, version=self.sent(DefaultPackSerializer)["pack"])
        return self.get(request)


class VersionSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(required=False, help_text="By default, the newest.")


class OnePack(_PackView):
    @extend_schema(
        summary="One pack",
        tags=TAGS,
        parameters=[VersionSerializer],
        responses=PackDetailSerializer,
    )
    def get(self, request: Request, slug: str) -> Response:
        return self.show(asked_version(request, selectors.visible_pack(slug, request.user)))

    @extend_schema(
        summary="Change a pack, which makes its next version",
        tags=TAGS,
        request=PackChangeSerializer,
        responses=PackDetailSerializer,
    )
    def patch(self, request: Request, slug: str) -> Response:
        pack = editable_pack(request, slug)
        return self.show(save_change(request, pack, _fragment(self.sent(PackChangeSerializer))))

    @extend_schema(summary="Delete a pack that nothing uses", tags=TAGS, responses={204: None})
    def delete(self, request: Request, slug: str) -> Response:
        services.delete_pack(pack=editable_pack(request, slug), user=signed_in(request))
        return Response(status=204)


class PackFile(_PackView):
    @extend_schema(
        summary="A pack as one file",
        tags=TAGS,
        parameters=[VersionSerializer],
        responses={(200, "application/toml"): OpenApiTypes.STR},
    )
    def get(self, request: Request, slug: str) -> HttpResponse:
        return pack_file(asked_version(request, selectors.visible_pack(slug, request.user)))
