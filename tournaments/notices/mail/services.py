"""A player asks for mail, confirms the address, and stops it. Each is safe to repeat."""

import datetime
from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from replays.models import Seat
from runewars_core.languages import LANGUAGE_CODES
from runewars_core.site.accounts.one_time_links import can_send_mail
from runewars_core.site.refusals import Conflict, Invalid, NotFound
from runewars_core.site.web.rate_limits import count_use
from tournaments.models import Entrant, new_token
from tournaments.notices.mail import news
from tournaments.notices.models import Mail, State, Subscription
from tournaments.services.transaction import validate

Player = Entrant | Seat
ASKED_AGAIN = datetime.timedelta(minutes=2)


def subscription_of(player: Player) -> Subscription | None:
    if isinstance(player, Seat):
        return Subscription.objects.filter(seat=player, seat_key=player.link_key).first()
    return Subscription.objects.filter(entrant=player).first()


def is_failing(subscription: Subscription) -> bool:
    latest = subscription.mails.exclude(state=State.SKIPPED).order_by("next_at").last()
    return latest is not None and (
        latest.state == State.FAILED or (latest.state == State.WAITING and latest.failures > 0)
    )


@transaction.atomic
def ask_for_mail(*, player: Player, changes: Mapping[str, Any]) -> Subscription:
    """Nothing but a request to confirm goes to an address until its reader has done so."""
    if not can_send_mail():
        raise Conflict(_("This site cannot send mail."))
    type(player).objects.select_for_update().get(pk=player.pk)
    subscription = subscription_of(player) or _new_subscription(player)
    address = subscription.address
    for name in ("address", "language", "time_zone", *Subscription.TOPICS):
        setattr(subscription, name, changes.get(name, getattr(subscription, name)))
    validate(subscription)
    if subscription.language not in LANGUAGE_CODES:
        raise Invalid(_("This site does not speak that language."), field="language")
    if subscription.pk and subscription.address != address:
        subscription.confirmed, subscription.token = False, new_token()
        subscription.mails.filter(kind=Mail.Kind.CONFIRM_ADDRESS).delete()
    subscription.stopped = False
    subscription.save()
    if not subscription.confirmed:
        count_use("mail-address", subscription.address.casefold())
        news.write(subscription, Mail.Kind.CONFIRM_ADDRESS, after=news.AT_ONCE, apart=ASKED_AGAIN)
    return subscription


def _new_subscription(player: Player) -> Subscription:
    new = Subscription(language=settings.LANGUAGE_CODE, time_zone=settings.TIME_ZONE)
    if isinstance(player, Seat):
        forget_address(player=player)  # An earlier holder's.
        new.seat, new.seat_key = player, player.link_key
    else:
        new.entrant, new.time_zone = player, player.event.time_zone
    return new


def forget_address(*, player: Player) -> None:
    Subscription.objects.filter(
        **{"seat" if isinstance(player, Seat) else "entrant": player}
    ).delete()


def subscription_by_token(token: str) -> Subscription:
    subscription = Subscription.objects.filter(token=token).first()
    if subscription is None:
        raise NotFound(_("This link is out of date. The mail that it was for has already stopped."))
    return subscription


def confirm_address(*, subscription: Subscription) -> None:
    """This also undoes a stop."""
    Subscription.objects.filter(pk=subscription.pk).update(confirmed=True, stopped=False)


def stop_mail(*, subscription: Subscription) -> None:
    Subscription.objects.filter(pk=subscription.pk).update(stopped=True)
