"""Reading pages as a visitor would."""

from html.parser import HTMLParser


class Document(HTMLParser):
    def __init__(self, content):
        super().__init__()
        self.tags, self.links, self.rows, self.text = [], [], [], ""
        self._in_standings = self._aside = False
        self.feed(content.decode())

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.append((tag, attributes))
        self.links += [attributes[name] for name in ("href", "src") if name in attributes]
        self._in_standings |= attributes.get("id") == "standings"
        self._aside |= tag in ("span", "small")
        if self._in_standings and tag == "tr":
            self.rows.append([])
        elif self._in_standings and tag in ("td", "th"):
            self.rows[-1].append("")
            self._aside = False

    def handle_endtag(self, tag):
        self._in_standings &= tag != "table"

    def handle_data(self, data):
        self.text += data
        if self._in_standings and self.rows and self.rows[-1] and not self._aside:
            self.rows[-1][-1] += data

    @property
    def standings(self):
        """Rank, name, wins and losses, then each figure."""
        return [[cell.strip() for cell in row] for row in self.rows[1:]]


def visit(client, day, path="", **options):
    response = client.get(f"/events/{day.event.slug}/{path}", **options)
    assert response.status_code == 200
    return Document(response.content)
