"""Rule packs inside an event file: each version that anything in the event is played under."""

from django.utils.translation import gettext as _

from runewars_core.engine.cards.pack_documents import read_pack
from runewars_core.packs import services
from runewars_core.packs.models import PackVersion
from runewars_core.packs.selectors import listed_packs
from runewars_core.site.models import User
from runewars_core.site.refusals import Invalid
from tournaments.eventfile.format import SavedEvent
from tournaments.models import Entrant, Event, Round, StageList
from tournaments.services.staged_events import staged_packs

MOST_VERSIONS = 200  # each is checked whole as it is restored

Packs = dict[str | None, PackVersion | None]


def saved_packs(event: Event) -> dict[str, str]:
    used = {event.pack_id}
    for rows in (
        Round.objects.filter(event=event),
        Entrant.objects.filter(event=event),
        StageList.objects.filter(stage__event=event),
    ):
        used.update(rows.exclude(pack=None).order_by().values_list("pack", flat=True).distinct())
    own_games = event.tables.exclude(game=None).exclude(game__event_label="")
    used.update(own_games.values_list("game__check_pack", flat=True))
    versions = PackVersion.objects.filter(pk__in=list(filter(None, used))).select_related("pack")
    return {version.ref: version.text for version in versions}


def restore_packs(event: Event, user: User, saved: SavedEvent) -> Packs:
    """Each is as untrusted as any imported pack. One that the user is offered here is reused."""
    if len(saved.packs) > MOST_VERSIONS:
        raise Invalid(_("It holds more than %(most)s rule packs.") % {"most": MOST_VERSIONS})
    packs: Packs = {None: None}
    offered = PackVersion.objects.filter(pack__in=listed_packs(user) | staged_packs(event))
    for ref, text in saved.packs.items():
        document, _cards = read_pack(text.encode(), _("A rule pack"))
        packs[ref] = offered.filter(text=text).first() or services.stage_pack(
            user=user, document=document, slug=f"{event.slug}-{len(packs)}"
        )
    return packs
