"""A game's battle reports. Their files are made by the front end, which has the templates."""

from datetime import datetime
from typing import Annotated

from django.db import transaction
from django.http import HttpResponse
from msgspec import UNSET, Meta, Struct, UnsetType
from rest_framework.request import Request

from replays import selectors, services
from replays.access import Access
from replays.api.base import GameApi, answer, operation
from replays.api.structs import RequestBody
from replays.models import BattleReport
from runewars_core.engine.present.battle_report.writing import SECTIONS
from runewars_core.site.web.rate_limits import throttle

Replaces = Annotated[
    str, Meta(description="What you last saw there. If it has changed since, you get a 409.")
]


class SectionFacts(Struct):
    name: str
    text: str
    diagram: bool
    photos: list[int]
    notes: list[int]


class ReportFacts(Struct):
    id: int
    url: str
    author: str
    mine: bool
    title: str
    shared: bool
    hidden: bool
    created_at: datetime
    sections: list[SectionFacts]


class Reports(Struct):
    reports: list[ReportFacts]


class ReportChanges(RequestBody):
    title: str | UnsetType = UNSET
    replaces: Replaces | UnsetType = UNSET
    shared: bool | UnsetType = UNSET
    hidden: bool | UnsetType = UNSET


class SectionChanges(RequestBody):
    text: str | UnsetType = UNSET
    replaces: Replaces | UnsetType = UNSET
    diagram: bool | UnsetType = UNSET
    photos: list[int] | UnsetType = UNSET
    notes: list[int] | UnsetType = UNSET


def report_facts(access: Access, report: BattleReport) -> ReportFacts:
    photos, notes = selectors.picked_photos(access, report), selectors.picked_notes(access, report)
    sections = [
        SectionFacts(
            section.name,
            section.text,
            section.diagram,
            [photo.pk for photo in photos.get(section.name, ())],
            [note.pk for note in notes.get(section.name, ())],
        )
        for section in sorted(report.sections.all(), key=lambda one: SECTIONS.index(one.name))
    ]
    return ReportFacts(
        id=report.pk,
        url=report.get_absolute_url(),
        author=report.author_name,
        mine=selectors.wrote(access, report),
        title=report.title,
        shared=report.shared,
        hidden=report.hidden,
        created_at=report.created_at,
        sections=sections,
    )


class ReportsApi(GameApi):
    @operation("reports", "The shared battle reports, and your own", Reports)
    def get(self, request: Request, public_id: str) -> HttpResponse:
        access = self.access(public_id)
        reports = selectors.battle_reports_of(access)
        return answer(Reports([report_facts(access, report) for report in reports]))

    @operation("start_report", "Start your battle report from a draft", ReportFacts, status=201)
    def post(self, request: Request, public_id: str) -> HttpResponse:
        throttle(request, "battle-report")
        access = self.access(public_id)
        return answer(report_facts(access, services.start_report(access=access)), 201)


class OneReportApi(GameApi):
    @operation("report", "A battle report", ReportFacts)
    def get(self, request: Request, public_id: str, report_id: int) -> HttpResponse:
        access = self.access(public_id)
        return answer(report_facts(access, selectors.battle_report_of(access, report_id)))

    @operation("change_report", "Retitle, share or hide a report", ReportFacts, ReportChanges)
    def patch(self, request: Request, public_id: str, report_id: int) -> HttpResponse:
        throttle(request, "battle-report")
        access, changes = self.access(public_id), self.body(ReportChanges).changes()
        report = selectors.battle_report_of(access, report_id)
        with transaction.atomic():
            if "title" in changes:
                title, replaces = changes["title"], changes.get("replaces")
                services.retitle_report(
                    access=access, report=report, title=title, replaces=replaces
                )
            if "shared" in changes:
                services.share_report(access=access, report=report, shared=changes["shared"])
            if "hidden" in changes:
                services.hide_report(access=access, report=report, hidden=changes["hidden"])
        return answer(report_facts(access, report))

    @operation("delete_report", "Delete a battle report", None, status=204)
    def delete(self, request: Request, public_id: str, report_id: int) -> HttpResponse:
        access = self.access(public_id)
        if report := selectors.battle_reports_of(access).filter(pk=report_id).first():
            services.delete_report(access=access, report=report)  # Otherwise this is a retry.
        return HttpResponse(status=204)


class ReportSectionApi(GameApi):
    @operation("change_report_section", "Write a section", None, SectionChanges, status=204)
    def patch(self, request: Request, public_id: str, report_id: int, name: str) -> HttpResponse:
        throttle(request, "battle-report")
        access, changes = self.access(public_id), self.body(SectionChanges).changes()
        report = selectors.battle_report_of(access, report_id)
        services.change_section(access=access, report=report, name=name, **changes)
        return HttpResponse(status=204)
