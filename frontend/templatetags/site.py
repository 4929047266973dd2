"""`{% load site %}`: what any page may need."""

from functools import cache
from uuid import uuid4

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import get_language

from frontend.site import navigation
from frontend.site.assets import catalogue_json, catalogue_version
from runewars_core.site.web import absolute_urls
from runewars_core.site.web.retry_keys import FIELD

register = template.Library()
register.simple_tag(absolute_urls.qr_svg, name="qr")


@register.simple_tag(takes_context=True)
def form_keys(context: Context) -> str:
    """The CSRF token and a retry key, for every form that writes."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="{}" value="{}">',
        context["csrf_token"],
        FIELD,
        uuid4(),
    )


@register.simple_tag(takes_context=True)
def absolute_url(context: Context, path: str) -> str:
    return absolute_urls.absolute_url(context["request"], path)


@register.simple_tag(takes_context=True)
def rendered_at(context: Context) -> str:
    request = context.get("request")
    return str(request.META.get("runewars.started_at", 0) if request else 0)


@register.simple_tag(takes_context=True)
def sections(context: Context) -> list[navigation.Section]:
    request = context.get("request")
    return navigation.sections(request.path if request else "")


@register.simple_tag
def catalogue_script() -> str:
    return _catalogue_script(get_language())


@cache
def _catalogue_script(language: str) -> str:
    if catalogue_json(language) == "{}":
        return ""
    url, version = reverse("catalogue", args=[language]), catalogue_version(language)
    return format_html('<script defer src="{}?v={}"></script>', url, version)


@register.simple_tag(takes_context=True)
def tab(context: Context, name: str, label: str, *arguments: object) -> str:
    """A link for `nav.tabs`, marked when it is the page being shown."""
    url = reverse(name, args=arguments)
    if url == context["request"].path:
        return format_html('<a href="{}" aria-current="page">{}</a>', url, label)
    return format_html('<a href="{}">{}</a>', url, label)
