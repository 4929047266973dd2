"""A rule pack as a field of the API."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from runewars_core.packs.models import PackVersion
from runewars_core.packs.selectors import NO_PACK, chosen_version


@extend_schema_field(OpenApiTypes.STR)
class PackRefField(serializers.Field[PackVersion | None, Any, str, Any]):
    def __init__(self, *, required: bool = False) -> None:
        help_text = "A rule pack's `ref`, or its `slug` for the newest version. Null: no pack."
        super().__init__(required=required, allow_null=True, help_text=help_text)

    def to_internal_value(self, data: Any) -> PackVersion | None:
        return chosen_version(str(data) or NO_PACK)

    def to_representation(self, value: PackVersion | None) -> str:
        return value.ref if value else NO_PACK
