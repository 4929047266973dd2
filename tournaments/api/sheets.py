"""The importer's choices and its account of a file, for every call that takes a sheet."""

from collections.abc import Callable
from typing import Any, TypeVar

from rest_framework import serializers

from runewars_core.engine.errors import Unreadable
from runewars_core.site.refusals import Invalid
from tournaments.files import Choices, Reading
from tournaments.files.choices import ENCODINGS, pairs

T = TypeVar("T")


class SheetChoicesSerializer(serializers.Serializer[Any]):
    sheet = serializers.CharField(required=False, help_text="A workbook's sheet, or * for all.")
    encoding = serializers.ChoiceField(list(ENCODINGS), required=False)
    heading_row = serializers.IntegerField(
        min_value=0, required=False, help_text="0 if the sheet has no headings."
    )
    column = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="HEADING=FIELD. Repeatable."
    )
    answer = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="KEY=VALUE. Repeatable."
    )


class SheetColumnSerializer(serializers.Serializer[Any]):
    letter = serializers.CharField()
    heading = serializers.CharField()
    field = serializers.CharField(help_text="Empty if the column is not read.")


class SheetQuestionSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    text = serializers.CharField()
    options = serializers.DictField(child=serializers.CharField(), help_text="Labels by value.")
    default = serializers.CharField(allow_null=True)
    answer = serializers.CharField(allow_null=True)


class ReadingSerializer(serializers.Serializer[Any]):
    sheets = serializers.ListField(
        child=serializers.CharField(), source="proposal.sheets", default=list
    )
    sheet = serializers.CharField(source="proposal.sheet", default="")
    encodings = serializers.SerializerMethodField(help_text="What `encoding` can be for this file.")
    heading_row = serializers.IntegerField(source="proposal.heading_row", default=0)
    columns = SheetColumnSerializer(many=True, source="proposal.columns", default=list)
    questions = SheetQuestionSerializer(many=True)
    warnings = serializers.ListField(child=serializers.CharField())

    def get_encodings(self, reading: Reading) -> list[str]:
        return [] if reading.is_workbook else list(ENCODINGS)


def reading_from(given: dict[str, Any], file_field: str) -> Reading:
    """Takes the file and the choices out of a request's validated fields."""
    file = given.pop(file_field)
    choices = Choices(
        sheet=given.pop("sheet", ""),
        encoding=given.pop("encoding", ""),
        heading_row=given.pop("heading_row", None),
        columns=pairs(given.pop("column", ())),
        answers=pairs(given.pop("answer", ())),
    )
    return Reading(file.read(), file.name, choices)


def read_or_explain(reading: Reading, reader: Callable[[Reading], T]) -> T:
    """A refusal's details say how far reading got, and hold the questions to answer."""
    try:
        return reading.read(reader)
    except Unreadable as error:
        details = ReadingSerializer(reading).data
        raise Invalid(str(error), code="unreadable", details=details) from None
