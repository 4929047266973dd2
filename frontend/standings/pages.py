"""An event's public pages. The site and the static copy both draw them from here."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from frontend.standings.links import Links
from frontend.standings.table import standing_tables
from replays.selectors import RunningScore
from runewars_core.engine.cards import display_name
from runewars_core.engine.catalogue.model import Card
from runewars_core.packs.selectors import pack_cards
from runewars_core.site.refusals import NotFound
from tournaments.publishing.awards import awards_of
from tournaments.publishing.exports import data_files
from tournaments.publishing.public_event import (
    PublicAnnouncement,
    PublicEntrant,
    PublicEvent,
    PublicTable,
)
from tournaments.publishing.running_scores import RunningScores, score_at
from tournaments.publishing.tiebreak_sums import columns, separations, sums_of
from tournaments.rules import Ending, Match, Stage, round_name
from tournaments.selectors import plain_name

ABOUT = "standings/event/about.html"
IMAGE = "standings.png"
#: With fewer players than this, a search box is only in the way.
SEARCHABLE = 12


@dataclass(frozen=True)
class Page:
    title: str
    tab: str
    template: str
    context: dict[str, Any]


@dataclass(frozen=True)
class Drawn:
    title: str
    body: SafeString
    tab: str


def draw(
    event: PublicEvent,
    links: Links,
    name: str,
    number: int | None = None,
    scores: RunningScores | None = None,
) -> Drawn:
    page = PAGES[name](event, links, number)
    for shown in page.context.get("tables", ()) if scores else ():
        _add_running_score(shown, score_at(shown["table"], scores or {}))
    context = {
        "event": event,
        "links": links,
        "tabs": list(_tabs(event, links)),
        "page": page,
        "latest_news": _latest_news(event) if page.template != ABOUT else None,
        "about_url": links.page("about") if event.started else links.home,
        "searchable": len(event.entrants) >= SEARCHABLE,
        **page.context,
    }
    with timezone.override(event.zone):
        body = render_to_string("standings/event/frame.html", context)
    return Drawn(f"{page.title} · {event.name}", body, page.tab)


def every_page(event: PublicEvent) -> Iterator[tuple[str, int | None]]:
    yield "standings", None
    if _has_about_tab(event):
        yield "about", None
    yield from (("rounds", round.number) for round in event.rounds)
    yield from (("players", int(id_)) for id_ in event.entrants)
    if event.bracket:
        yield "bracket", None
    if event.shows_lists:
        yield "lists", None
    if event.standings:
        yield "share", None


def _tabs(event: PublicEvent, links: Links) -> Iterator[tuple[str, str, str]]:
    yield "standings", _("Standings") if event.started else _("About"), links.home
    if round := event.round_in_hand:
        yield (
            "rounds",
            _("Fixtures") if event.league else _("Rounds"),
            links.page("rounds", round.number),
        )
    if event.bracket:
        yield "bracket", _("Bracket"), links.page("bracket")
    if event.shows_lists:
        yield "lists", _("Lists"), links.page("lists")
    if _has_about_tab(event):
        yield "about", _("About"), links.page("about")
    if event.standings:
        yield "share", _("Share"), links.page("share")


def _has_about_tab(event: PublicEvent) -> bool:
    """Until the start, it is the first page."""
    about = event.about
    told = about.is_written or about.sign_up_open or event.announcements or event.pack_id
    return event.started and bool(told)


def _latest_news(event: PublicEvent) -> PublicAnnouncement | None:
    """What was said during the day is no news over the final standings."""
    latest = event.announcements[0] if event.announcements else None
    stale = latest and event.finished_at and latest.created_at < event.finished_at
    return None if stale else latest


def _not_public() -> NotFound:
    return NotFound(_("There is no such page, or the organizer has not made it public."))


def _by_name(event: PublicEvent, links: Links) -> list[tuple[PublicEntrant, str]]:
    entrants = sorted(event.entrants.values(), key=lambda entrant: plain_name(entrant.label))
    return [(entrant, links.page("players", entrant.id)) for entrant in entrants]


def _about(event: PublicEvent, links: Links, number: int | None) -> Page:
    about = event.about
    context = {
        "about": about,
        "sections": [
            ("schedule", _("Schedule"), about.schedule),
            ("venue", _("Getting there"), about.venue_details),
            ("house-rules", _("Rules pack"), about.house_rules),
        ],
        "roster": [] if event.started else _by_name(event, links),
        "takes_players": not event.finished_at and (about.sign_up_open or not event.started),
    }
    return Page(_("About"), "about" if event.started else "standings", ABOUT, context)


def _standings(event: PublicEvent, links: Links, number: int | None) -> Page:
    if not event.started:
        return _about(event, links, number)
    latest = event.round_in_hand
    context = {
        "columns": columns(event),
        "tables": standing_tables(event, links),
        "fixtures": sum(table.b is not None for table in event.tables),
        "decided": sum(bool(table.b and table.game) for table in event.tables),
        "awards": [(a, links.page("players", a.entrant.id)) for a in awards_of(event)],
        "latest": latest,
        "latest_url": links.page("rounds", latest.number) if latest else "",
    }
    return Page(_("Standings"), "standings", "standings/event/standings.html", context)


def _table(event: PublicEvent, links: Links, table: PublicTable) -> dict[str, Any]:
    game, outcome = table.game, table.outcome
    round = event.round_of[table.round]
    swiss = round.stage is Stage.SWISS
    beaten = event.bracket.beaten_semi_finalists if event.bracket and not swiss else ()
    where = _("Table %(number)s") % {"number": table.number} if table.number else ""
    counts = outcome and swiss and not (game and game.ending is Ending.VOID)
    scores = (game.score_a, game.score_b) if game and table.fought else (None, None)
    points = (outcome.points_a, outcome.points_b) if outcome and counts else (None, None)
    return {
        "table": table,
        "for_third": table.b is not None and {table.a.id, table.b.id} == set(beaten),
        "where": (table.a.pool_name if swiss else "") if event.league else where,
        "round": round,
        "round_url": links.page("rounds", table.round),
        "replay_url": links.replay(table),
        "sides": [
            {
                "entrant": event.fielded(table, entrant),
                "url": links.page("players", entrant.id),
                "score": score,
                "points": won,
                "won": entrant is table.winner,
            }
            for entrant, score, won in zip((table.a, table.b), scores, points, strict=True)
            if entrant
        ],
    }


def _add_running_score(shown: dict[str, Any], running: RunningScore | None) -> None:
    if running:
        shown["running"] = running
        for side, score in zip(shown["sides"], running.scores, strict=True):
            side["score"] = score


def _round(event: PublicEvent, links: Links, number: int | None) -> Page:
    round = event.round_of.get(number or 0)
    if round is None:
        raise _not_public()
    context = {
        "round": round,
        "rounds": [(other, links.page("rounds", other.number)) for other in event.rounds],
        "tables": [
            _table(event, links, table)
            for table in sorted(
                round.tables, key=lambda table: 0 if round.stage is Stage.CUT else table.a.pool
            )
        ],
    }
    return Page(round.name, "rounds", "standings/event/round.html", context)


def _player(event: PublicEvent, links: Links, number: int | None) -> Page:
    entrant = event.entrants.get(str(number))
    if entrant is None:
        raise _not_public()
    standing = event.standing_of.get(entrant.id)
    context = {
        "entrant": entrant,
        "awards": [award.title for award in awards_of(event) if award.entrant is entrant],
        "armies": [
            (stage, players[entrant.id], _units(players[entrant.id]))
            for stage, players in _players_by_stage(event)
            if entrant.id in players and players[entrant.id].army
        ],
        "place": standing
        and (standing.pool_rank if event.league and not event.bracket else standing.rank),
        "separations": separations(event, standing) if standing else [],
        "sums": sums_of(event, entrant.id),
        "tables": [_table(event, links, table) for table in event.tables_of[entrant.id]],
    }
    return Page(entrant.label, "", "standings/event/player.html", context)


def _bracket(event: PublicEvent, links: Links, number: int | None) -> Page:
    if event.bracket is None:
        raise _not_public()
    tables = {table.game: table for table in event.tables if table.game}

    def box(match: Match) -> dict[str, Any]:
        table = tables.get(match.game) if match.game else None
        scores = {}
        if table and table.fought and match.game:
            scores = {match.game.a: match.game.score_a, match.game.b: match.game.score_b}
        sides = [
            {
                "entrant": event.entrants.get(player or ""),
                "url": links.page("players", player),
                "seed": seed if event.shows_standings else None,
                "score": scores.get(player),
                "won": player is not None and player == match.winner,
            }
            for player, seed in ((match.a, match.seed_a), (match.b, match.seed_b))
        ]
        replay_url = links.replay(table) if table else ""
        empty = match.walkover and not (match.a or match.b)
        return {
            "sides": sides,
            "walkover": match.walkover,
            "empty": empty,
            "replay_url": replay_url,
        }

    context = {
        "stages": [
            (round_name(2 * len(matches)), [box(match) for match in matches])
            for matches in event.bracket.rounds
        ],
        "third_place": box(event.bracket.third_place) if event.bracket.third_place else None,
        "champion": event.entrants.get(event.champion or ""),
    }
    return Page(_("Bracket"), "bracket", "standings/event/bracket.html", context)


def _units(entrant: PublicEntrant) -> list[tuple[str, str, list[str]]]:
    """Each unit's name, size and upgrades. A card that the site no longer has keeps its id."""
    cards = pack_cards(entrant.pack_id)

    def name(id_: str, known: Mapping[str, Card]) -> str:
        return display_name(known[id_]) if id_ in known else id_

    return [
        (
            name(unit.card, cards.units),
            f"{unit.width}×{unit.ranks}",
            [name(upgrade, cards.upgrades) for upgrade in unit.upgrades],
        )
        for unit in (entrant.army.units if entrant.army else ())
    ]


def _players_by_stage(event: PublicEvent) -> list[tuple[str, Mapping[str, PublicEntrant]]]:
    return [(stage.name, stage.players) for stage in event.stages] or [("", event.entrants)]


def _lists(event: PublicEvent, links: Links, number: int | None) -> Page:
    if not event.shows_lists:
        raise _not_public()
    order = _by_name(event, links)
    if event.standings:
        order.sort(key=lambda named: event.standing_of[named[0].id].rank)
    armies = []
    for stage, players in _players_by_stage(event):
        fielded = ((players[e.id], url) for e, url in order if e.id in players)
        if lists := [(e, url, _units(e)) for e, url in fielded if e.army]:
            armies.append((stage, lists))
    return Page(_("Lists"), "lists", "standings/event/lists.html", {"armies": armies})


def _share(event: PublicEvent, links: Links, number: int | None) -> Page:
    if not event.standings:
        raise _not_public()
    about = {
        "standings.csv": _("The table of standings."),
        "results.xlsx": _("A workbook of the standings and every result."),
        "results.csv": _("Every result, one row a game."),
        "fixtures.csv": _("Every fixture, played or not, with its due date."),
        "results.json": _("Standings, players and results, for programs."),
        "awards.csv": _("The awards."),
        "scoring.toml": _("The event's scoring."),
    }
    offered = data_files(event)
    files = {name: (name, links.file(name), about[name]) for name in about if name in offered}
    context = {
        "spreadsheet": files.pop("results.xlsx", None) or files.pop("standings.csv"),
        "files": files.values(),
        "address": links.origin + links.home,
        "embed_code": _embed_code(event, links),
        "image_url": links.file(IMAGE) + (f"?v={event.stamp}" if links.live else ""),
    }
    return Page(_("Share"), "share", "standings/event/share.html", context)


def _embed_code(event: PublicEvent, links: Links) -> str:
    code = format_html(
        '<iframe src="{}" title="{}" width="100%" height="480"></iframe>',
        links.origin + links.page("embed"),
        _("Standings") + f": {event.name}",
    )
    return code + ""  # no longer marked safe: the page shows it as text


PAGES: dict[str, Callable[[PublicEvent, Links, int | None], Page]] = {
    "standings": _standings,
    "about": _about,
    "rounds": _round,
    "players": _player,
    "bracket": _bracket,
    "lists": _lists,
    "share": _share,
}
