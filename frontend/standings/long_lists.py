"""Long lists that share a page, each turned a part at a time by a parameter of its own."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest


class LongList(NamedTuple):
    """For `standings/list_pages.html`. The links are empty where there is no such page."""

    page: "Page[Any]"
    previous: str
    next: str


def long_list(
    request: HttpRequest, name: str, items: "Sequence[Any] | QuerySet[Any]", size: int
) -> LongList:
    """`name` is the parameter, and the id of the element that its links lead back to."""
    page = Paginator(items, size, orphans=size // 5).get_page(request.GET.get(name))

    def link(number: int) -> str:
        query = request.GET.copy()
        query[name] = str(number)
        return f"?{query.urlencode()}#{name}" if number in page.paginator.page_range else ""

    return LongList(page, link(page.number - 1), link(page.number + 1))
