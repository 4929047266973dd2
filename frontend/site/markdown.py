"""People's Markdown as HTML that is safe in a page, and fetches nothing."""

from functools import lru_cache

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

TAGS = {
    *("p", "br", "hr", "h3", "h4", "blockquote", "pre", "code", "ul", "ol", "li"),
    *("a", "em", "strong", "s", "table", "thead", "tbody", "tr", "th", "td"),
}


def _fit_headings(state: StateCore) -> None:
    """The text stands under a page's `h2`, and its own headings may start at any level."""
    headings = [token for token in state.tokens if token.type.startswith("heading_")]
    top = min((token.tag for token in headings), default="")
    for token in headings:
        token.tag = "h3" if token.tag == top else "h4"


def _link_pictures(state: StateCore) -> None:
    """A picture would tell its host who reads the page, and needs the internet."""
    for block in state.tokens:
        if block.children:
            block.children = [part for token in block.children for part in _as_link(token)]


def _as_link(token: Token) -> list[Token]:
    if token.type != "image":
        return [token]
    address = str(token.attrs["src"])
    return [
        Token("link_open", "a", 1, attrs={"href": address}),
        Token("text", "", 0, content=token.content or address),
        Token("link_close", "a", -1),
    ]


@lru_cache(maxsize=256)
def safe_html(markdown: str) -> SafeString:
    """HTML that was typed stays text, and each line break is kept."""
    # A new one each time, since its link finder keeps state and threads would share it.
    parser = MarkdownIt("js-default", {"breaks": True, "linkify": True})
    parser.core.ruler.push("fit_headings", _fit_headings)
    parser.core.ruler.push("link_pictures", _link_pictures)
    html = nh3.clean(
        parser.render(markdown),
        tags=TAGS,
        attributes={"*": set(), "a": {"href"}, "ol": {"start"}},
        url_schemes={"http", "https", "mailto", "tel"},
        link_rel="nofollow noopener noreferrer ugc",
    )
    return mark_safe(html)
