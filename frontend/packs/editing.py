"""What the pages that change a pack share."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.forms import BaseForm
from django.http import HttpRequest
from django.utils.text import capfirst

from frontend.site.view_helpers import signed_in
from runewars_core.engine.cards.overrides import Document
from runewars_core.engine.errors import Mistakes
from runewars_core.packs import selectors, services
from runewars_core.packs.models import Pack, PackVersion
from runewars_core.site.refusals import refusals_on
from runewars_core.site.web.rate_limits import throttle
from runewars_core.site.web.retry_keys import retry_key


def editable_pack(request: HttpRequest, slug: str) -> Pack:
    pack = selectors.visible_pack(slug, request.user)
    services.require_editor(pack, signed_in(request))
    return pack


def save_change(
    request: HttpRequest, pack: Pack, change: Document, supplied_by: str = ""
) -> PackVersion:
    throttle(request, "pack")
    user, key = signed_in(request), retry_key(request)
    return services.change_pack(
        pack=pack, user=user, change=change, key=key, supplied_by=supplied_by
    )


@contextmanager
def mistakes_on(form: BaseForm, fields: Mapping[str, str]) -> Iterator[None]:
    """Put each mistake on the form's field for it. `fields` is by the start of a mistake's key."""
    with refusals_on(form):
        try:
            yield
        except Mistakes as error:
            for key, cause in error.causes.items():
                starts = [start for start in fields if _is_under(key, start)]
                if starts:
                    form.add_error(fields[max(starts, key=len)], capfirst(cause))
                else:
                    form.add_error(None, f"{key}: {cause}")


def _is_under(key: str, start: str) -> bool:
    return key == start or key.startswith((f"{start}.", f"{start}["))
