"""`{% load kept_rows %}`: a long list in which only the rows that changed are drawn again."""

from django import template
from django.template.base import FilterExpression, Parser, Token, token_kwargs
from django.utils.safestring import SafeString
from django.utils.timezone import get_current_timezone_name
from django.utils.translation import get_language

from tournaments.cache import StampedCache
from tournaments.models.event import MOST_PLAYERS

register = template.Library()


@register.tag
def each_row(parser: Parser, token: Token) -> template.Node:
    """`{% each_row rows name=value … %}` draws what is inside for each `row`.

    The inside sees only `row` and the named values, so it cannot show anything that is not
    compared. They must all be hashable, and never change.
    """
    _name, rows, *named = token.split_contents()
    inside = parser.parse(["endeach_row"])
    parser.delete_first_token()
    return _EachRow(parser.compile_filter(rows), token_kwargs(named, parser), inside)


class _EachRow(template.Node):
    def __init__(
        self, rows: FilterExpression, named: dict[str, FilterExpression], inside: template.NodeList
    ) -> None:
        self.rows, self.named, self.nodelist = rows, named, inside
        self.kept = StampedCache[str](2 * MOST_PLAYERS)

    def render(self, context: template.Context) -> SafeString:
        values = {name: value.resolve(context) for name, value in self.named.items()}
        common = get_language(), get_current_timezone_name(), *values.values()
        alone, drawn = context.new(values), []
        for row in self.rows.resolve(context):
            html = self.kept.get((row, common), None)
            if html is None:
                with alone.push(row=row):
                    html = self.kept.set((row, common), None, self.nodelist.render(alone))
            drawn.append(html)
        return SafeString("".join(drawn))
