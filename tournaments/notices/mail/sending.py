"""The worker's side of mail: one at a time, and with no transaction open meanwhile."""

import logging
import smtplib
from email.utils import make_msgid
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from tournaments.notices.lines import one_line
from tournaments.notices.mail.wording import Letter, word
from tournaments.notices.models import Mail, State, Subscription
from tournaments.notices.retries import CLAIM, MOST_FAILURES, back_off

logger = logging.getLogger(__name__)


def due() -> QuerySet[Mail]:
    return Mail.objects.filter(state=State.WAITING, next_at__lte=timezone.now()).order_by("next_at")


def send_next() -> bool:
    """Deal with the mail that has been due longest. Says whether to go on to another."""
    mail = due().select_related("subscription").first()
    if mail is None:
        return False
    row, claim = Mail.objects.filter(pk=mail.pk), timezone.now() + CLAIM
    if not row.filter(state=State.WAITING, next_at=mail.next_at).update(next_at=claim):
        return True
    claimed = row.filter(next_at=claim)  # Unless newer news has made it wait again.
    try:
        state = _send(mail)
    except smtplib.SMTPRecipientsRefused as refusal:
        for_good = all(code >= 500 for code, _reason in refusal.recipients.values())
        state = State.FAILED if for_good else State.WAITING
    except OSError as error:  # Its text may hold the player's address.
        logger.warning("A mail could not be sent: %s", type(error).__name__)
        state = State.WAITING
    except Exception:
        logger.exception("A mail could not be worded")
        state = State.FAILED
    if state == State.SENT:
        row.update(sent_at=timezone.now())
    if state != State.WAITING:
        claimed.update(state=state)
        return True
    failures = mail.failures + 1
    claimed.update(
        state=State.WAITING if failures < MOST_FAILURES else State.FAILED,
        failures=failures,
        next_at=timezone.now() + back_off(failures),
    )
    return False


def _send(mail: Mail) -> State:
    subscription = mail.subscription
    with translation.override(subscription.language), timezone.override(zone_of(subscription)):
        letter = word(mail)
        if letter is None:
            return State.SKIPPED
        _email(subscription, letter).send()
    return State.SENT


def zone_of(subscription: Subscription) -> ZoneInfo:
    """A league's player chooses theirs on their own page."""
    entrant = subscription.entrant
    return ZoneInfo((entrant and entrant.time_zone) or subscription.time_zone)


def _email(subscription: Subscription, letter: Letter) -> EmailMessage:
    stop = settings.SITE_URL + reverse("notices:stop-mail", args=[subscription.token])
    footer = _("Stop these mails with one click:")
    return EmailMessage(
        subject=one_line(letter.subject),
        body=f"{letter.text}\n\n{settings.SITE_URL}{letter.path}\n\n-- \n{footer}\n{stop}\n",
        to=[subscription.address],
        headers={
            "List-Unsubscribe": f"<{stop}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",  # RFC 8058
            "Auto-Submitted": "auto-generated",
            "Message-ID": make_msgid(domain=urlsplit(settings.SITE_URL).hostname),
        },
    )
