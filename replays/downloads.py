"""Files as HTTP answers, for the pages and the API alike."""

from django.core.files.storage import default_storage
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from replays import selectors
from replays.access import Access
from replays.models import Job, StoredGame
from replays.rendering import FORMS
from runewars_core.site.refusals import NotFound
from runewars_core.site.web.byte_ranges import ranged

# Who may see a game can change, so no shared cache may keep its files.
CACHE_CONTROL = "private, no-cache"


def _stem(game: StoredGame) -> str:
    return slugify(game.display_title)[:60] or game.public_id


def game_file(access: Access) -> HttpResponse:
    disposition = content_disposition_header(True, f"{_stem(access.game)}.jsonl")
    headers = {"Content-Disposition": disposition, "Cache-Control": CACHE_CONTROL}
    return HttpResponse(selectors.export_of(access), "application/jsonl", headers=headers)


def rendered_file(request: HttpRequest, job: Job, *, inline: bool = False) -> HttpResponseBase:
    if job.status != Job.Status.DONE or not default_storage.exists(job.file):
        raise NotFound(_("This file is not ready, or has been cleared away. Ask for it again."))
    form = FORMS[job.options["form"]]
    return ranged(
        request,
        default_storage.open(job.file),
        f"{job.content_key}-{job.size}",
        content_type=form.content_type,
        # The site's content security policy would stop a standalone page's own script and styles.
        as_attachment=not inline or form.content_type.startswith("text/html"),
        filename=f"{_stem(job.game)}{form.suffix}",
        headers={"Cache-Control": CACHE_CONTROL},
    )
