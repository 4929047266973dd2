"""With RUNEWARS_PRODUCTION set, no process starts on a setting that would be unsafe."""

from collections.abc import Iterator

from django.conf import settings

from runewars_core.engine.errors import Unreadable
from runewars_core.site import environment as env

# What deploy/runewars.env.example has where a secret belongs.
PLACEHOLDER = "change-me"


def refuse_unsafe_settings() -> None:
    if settings.PRODUCTION and (problems := list(_problems())):
        raise Unreadable("\n- ".join(["These settings are unsafe in production:", *problems]))


def _problems() -> Iterator[str]:
    key = env.text("RUNEWARS_SECRET_KEY")
    if len(key) < 50 or len(set(key)) < 10:
        yield "RUNEWARS_SECRET_KEY must be 50 or more random characters, the same in every process."
    if settings.DEBUG:
        yield "RUNEWARS_DEBUG must be off."
    if not settings.SITE_URL.startswith("https://"):
        yield "RUNEWARS_URL must be the site's https:// address."
    if "*" in settings.ALLOWED_HOSTS:
        yield "RUNEWARS_HOSTS must name hosts, not *."
    if not settings.PROXY_COUNT:
        yield "RUNEWARS_PROXIES must be at least 1, for the proxy that provides TLS."
    if not settings.DATABASE_URL:
        yield "DATABASE_URL must name a PostgreSQL database."
    if not settings.REDIS_URL:
        yield "REDIS_URL must name a Redis server."
    if 0 < len(settings.METRICS_TOKEN) < 20:
        yield "RUNEWARS_METRICS_TOKEN must be 20 or more characters, or empty."
    if settings.EMAIL_HOST_PASSWORD and not (settings.EMAIL_USE_TLS or settings.EMAIL_USE_SSL):
        yield "RUNEWARS_MAIL_SECURITY=none would send the mail password in the clear."
    for name in ("RUNEWARS_SECRET_KEY", "DATABASE_URL", "REDIS_URL", "RUNEWARS_METRICS_TOKEN"):
        if PLACEHOLDER in env.text(name):
            yield f"{name} still holds the example's {PLACEHOLDER!r}."
