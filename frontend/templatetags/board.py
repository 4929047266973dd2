"""`{% load board %}`: what a page needs before it can show a board."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from runewars_core.engine.present.drawing import vector

register = template.Library()


@register.simple_tag
def board_head() -> str:
    return format_html('<link rel="stylesheet" href="{}">', static("board/all.css"))


@register.simple_tag
def board_icons() -> str:
    return mark_safe(vector.sheet())


@register.simple_tag
def board_icon(name: str) -> str:
    """One of the sheet's icons, among words."""
    markup = '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><use href="#icon-{}"/></svg>'
    return format_html(markup, name)
