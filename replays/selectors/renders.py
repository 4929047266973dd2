from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from replays.access import Access
from replays.models import Job
from replays.rendering import ANIMATIONS, FORMS, STILLS, Form, Render
from replays.selectors.watching import visible_length
from runewars_core.engine.present.drawing.pictures import WIDEST, WIDEST_MOVIE, checked_size
from runewars_core.site.refusals import Invalid, NotFound


def renders_of(access: Access) -> QuerySet[Job]:
    """Newest first, without any that a judge or a player made ahead of the spectators' delay."""
    jobs = access.game.jobs.filter(kind=Job.Kind.RENDER, options__end__lte=visible_length(access))
    return jobs.order_by("-created_at", "-pk")


def render_of(access: Access, content_key: str) -> Job:
    job = renders_of(access).filter(content_key=content_key).first()
    if job is None:
        raise NotFound(_("This file is not ready, or has been cleared away. Ask for it again."))
    return job


def render_for(
    access: Access,
    form: Form,
    *,
    at: int | None = None,
    start: int | None = None,
    end: int | None = None,
    width: int | None = None,
    flipped: bool = False,
) -> Render:
    """What the visitor asks for, without the options that its form ignores."""
    length, usual = visible_length(access), FORMS[form].width
    last = at if form in STILLS else end if form in ANIMATIONS else None
    last = length if last is None else max(1, last)
    first = max(1, start or 1) if form in ANIMATIONS else 1
    if last > length:
        message = _("There is no entry %(at)d: the game has %(length)d.")
        field = "at" if form in STILLS else "end"
        raise Invalid(message % {"at": last, "length": length}, field=field)
    if usual and width:
        checked_size(width, WIDEST_MOVIE if form in ANIMATIONS else WIDEST)
    if first > last:
        raise Invalid(_("The start must come before the end."), field="start")
    return Render(
        form,
        (translation.get_language() or "en")[:2],
        last,
        first,
        width=usual and (width or usual),
        flipped=flipped and bool(usual),
        all_orders=access.game.finished and form in ("html", "report"),
    )
