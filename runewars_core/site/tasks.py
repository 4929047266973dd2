from celery import shared_task
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.utils import timezone, translation

from runewars_core.site.accounts.one_time_links import mail_sign_in_links
from runewars_core.site.jobs.sweeps import run_sweeps, sweep
from runewars_core.site.models import AccountLink


@shared_task(name="sweep")
def sweep_all() -> None:
    run_sweeps()


@shared_task
def send_reset_mail(address: str, language: str) -> None:
    """A task, so that the time a request takes does not tell whether the address is known."""
    with translation.override(language):
        mail_sign_in_links(address=address)


@sweep
def forget_expired() -> None:
    if cache.add("forgot-expired", True, 3600):
        Session.objects.filter(expire_date__lt=timezone.now()).delete()
        AccountLink.objects.filter(expires_at__lt=timezone.now()).delete()
