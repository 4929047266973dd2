"""The awards that an organizer names. Those for each faction follow from the standings."""

from uuid import UUID

from django.utils.translation import gettext as _

from runewars_core.site.refusals import Conflict, TooLarge
from tournaments.models import Award, Entrant, Event
from tournaments.models.event_page import MOST_AWARDS
from tournaments.permissions import Actor, Permission
from tournaments.selectors import can_be_awarded
from tournaments.services.transaction import record, service, validate


@service(Permission.CONFIGURE)
def give_award(*, event: Event, actor: Actor, key: UUID, title: str, entrant: Entrant) -> Award:
    """It is public once the event has finished. Several players can share a title."""
    award = Award(event=event, title=" ".join(title.split()), entrant=entrant)
    validate(award)
    if not can_be_awarded(event).filter(pk=entrant.pk).exists():
        raise Conflict(_("%(name)s has not played in this event.") % {"name": entrant})
    if earlier := event.awards.filter(title=award.title, entrant=entrant).first():
        return earlier
    if event.awards.count() >= MOST_AWARDS:
        raise TooLarge(_("An event holds up to %(most)s awards.") % {"most": MOST_AWARDS})
    award.save()
    record(event, actor, "award-given", players=[entrant])
    return award


@service(Permission.CONFIGURE)
def withdraw_award(*, event: Event, actor: Actor, key: UUID, award: Award) -> None:
    record(event, actor, "award-withdrawn", players=[award.entrant])
    Award.objects.filter(pk=award.pk).delete()
