"""One settings module: a laptop by default, a server by environment (see docs/hosting.md)."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.conf.locale import LANG_INFO

from runewars_core.languages import LANGUAGE_CODES, LOCALE_DIR
from runewars_core.site import environment as env

FRONTEND_DIR = Path(__file__).resolve().parents[2] / "frontend"
DATA_DIR = env.data_folder()
DATA_DIR.mkdir(parents=True, exist_ok=True, mode=0o700)

PRODUCTION = env.flag("RUNEWARS_PRODUCTION")
DEBUG = env.flag("RUNEWARS_DEBUG")
SECRET_KEY = env.text("RUNEWARS_SECRET_KEY") or env.stored_secret_key(DATA_DIR)
REDIS_URL = env.text("REDIS_URL")
# The address that links and QR codes carry; empty means the one the request came to.
SITE_URL = env.origin("RUNEWARS_URL")
# Set by `serve --lan`: where phones reach a laptop whose own browser says "localhost".
LAN_URL = ""
# Set by `serve`. With `--host`, the laptop's own browser comes from this address.
LISTENING_ADDRESS = "127.0.0.1"
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.words("RUNEWARS_HOSTS")]
if SITE_URL:
    ALLOWED_HOSTS.append(urlsplit(SITE_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
# Where each event's file is written after a round's results.
AUTOSAVE_DIR = Path(env.text("RUNEWARS_AUTOSAVE")) if env.text("RUNEWARS_AUTOSAVE") else None
PROXY_COUNT = env.number("RUNEWARS_PROXIES", 1 if PRODUCTION else 0)
WEB_THREADS = env.number("RUNEWARS_THREADS", 8)

INSTALLED_APPS = [
    "frontend",
    "tournaments",
    "tournaments.notices",
    "tournaments.publishing",
    "replays",
    "runewars_core.packs",
    "runewars_core.site",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_filters",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "runewars_core.site.monitoring.middleware.MonitoringMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "runewars_core.site.web.static_files.StaticFilesMiddleware",
    "runewars_core.site.web.compression.CompressionMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "runewars_core.site.web.middleware.RefusalMiddleware",
    "runewars_core.site.web.costs.CostMiddleware",
]
ROOT_URLCONF = "frontend.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

FORM_RENDERER = "frontend.site.form_renderer.FormRenderer"

# Safety

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:", "blob:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
# Private links are addresses, so no other site may be told where a visitor came from.
SECURE_REFERRER_POLICY = "same-origin"
# Browsers complain of this header over plain HTTP.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if PRODUCTION else None
if PROXY_COUNT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
if PRODUCTION:
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
CSRF_FAILURE_VIEW = "frontend.site.errors.csrf_failure"
MAX_UPLOAD_BYTES = 64 * 2**20
# The largest event with a long game at every table is about 20 GB. Only accounts may send so much.
MAX_EVENT_FILE_BYTES = 32 * 2**30
EVENT_FILE_PATHS = ("/organize/restore/", "/api/v1/events/restore/")
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
# For each account, or each address: room for a venue of 200 players behind one router.
WRITES_PER_MINUTE = env.number("RUNEWARS_WRITES_PER_MINUTE", 6000)
# What all visitors whom the owner does not trust may store between them.
QUOTA_BYTES = env.number("RUNEWARS_QUOTA_MB", 2000) * 10**6

# Data

DATABASE_URL = env.text("DATABASE_URL")
DATABASES: dict[str, Any] = {
    "default": env.database(DATABASE_URL)
    if DATABASE_URL
    else {
        "ENGINE": "runewars_core.site.db.sqlite",
        "NAME": DATA_DIR / "runewars.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that starts to write fails at once if another is writing.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            # Without `fullfsync`, macOS leaves a commit in the drive's own cache.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    "default": {"BACKEND": "runewars_core.site.redis_client.ForgivingCache", "LOCATION": REDIS_URL}
    if REDIS_URL
    else {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 1000},
    }
}
MEDIA_ROOT = Path(env.text("RUNEWARS_FILES") or DATA_DIR / "files")
STORAGES = {
    "default": env.json_object("RUNEWARS_STORAGE")
    or {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "runewars_core.site.web.static_files.VersionedStorage"},
}

STATIC_URL = "/static/"

# People

AUTH_USER_MODEL = "site.User"
LOGIN_URL = "accounts:sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 90 * 24 * 3600
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword")
]

EMAIL_HOST = env.text("RUNEWARS_MAIL_HOST")
EMAIL_PORT = env.number("RUNEWARS_MAIL_PORT", 587)
EMAIL_HOST_USER = env.text("RUNEWARS_MAIL_USER")
EMAIL_HOST_PASSWORD = env.text("RUNEWARS_MAIL_PASSWORD")
_mail_security = env.choice("RUNEWARS_MAIL_SECURITY", ("starttls", "tls", "none"), "starttls")
EMAIL_USE_TLS, EMAIL_USE_SSL = _mail_security == "starttls", _mail_security == "tls"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.text("RUNEWARS_MAIL_FROM", f"runewars@{urlsplit(SITE_URL).hostname}")
# Where events may post, besides the chat services' own hosts.
CHAT_HOSTS = env.origins("RUNEWARS_CHAT_HOSTS")

LANGUAGE_CODE = "en"
LANGUAGES = [(code, LANG_INFO[code]["name"]) for code in LANGUAGE_CODES]
LOCALE_PATHS = [LOCALE_DIR]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
FORMAT_MODULE_PATH = "frontend.site.formats"
TIME_ZONE = "UTC"

# Monitoring

METRICS_TOKEN = env.text("RUNEWARS_METRICS_TOKEN")
_log_format = env.choice("RUNEWARS_LOG", ("json", "plain"), "json" if PRODUCTION else "plain")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {"()": "runewars_core.site.monitoring.logs.JsonFormatter"},
        "plain": {"()": "runewars_core.site.monitoring.logs.PlainFormatter"},
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": _log_format}},
    "root": {"handlers": ["stderr"], "level": "INFO" if _log_format == "json" else "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # Its lines hold each task's result, and ours do not.
        "celery.app.trace": {"level": "WARNING"},
        "celery.worker.strategy": {"level": "WARNING"},
        "celery.beat": {"level": "WARNING"},
        # Its lines hold each address that it calls, and a chat's is a secret.
        "httpx": {"level": "WARNING"},
    },
}

# API

REST_FRAMEWORK = {
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": [
        "runewars_core.site.api.parsers.BoundedJSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "runewars_core.site.api.authentication.PersonalTokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PAGINATION_CLASS": "runewars_core.site.api.pagination.Pages",
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "EXCEPTION_HANDLER": "runewars_core.site.api.errors.handle_exception",
    "URL_FORMAT_OVERRIDE": None,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS: dict[str, Any] = {
    "TITLE": "Runewars API",
    "DESCRIPTION": "Events, games and standings. Make a personal token on your account page.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [
        "replays.api.schema.add_shapes",
        "runewars_core.site.api.schema.add_conventions",
    ],
}

# Workers

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_TASK_DEFAULT_QUEUE = "check"
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {
    queue: {"exchange": queue, "routing_key": queue} for queue in ("check", "render", "send")
}
CELERY_TASK_ROUTES = {
    "*render*": {"queue": "render"},
    "replays.coach_game": {"queue": "render"},
    "tournaments.notices.*": {"queue": "send"},
}
CELERY_TASK_IGNORE_RESULT = True
# A job is a row, and a sweep queues it again, so a request never waits long for the broker.
CELERY_TASK_PUBLISH_RETRY_POLICY = {"max_retries": 1, "interval_start": 0, "interval_step": 0}
# Nor does Redis track acknowledgements: a worker whose one fails in an outage takes no more tasks.
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"max_retries": 0, "socket_connect_timeout": 1, "socket_timeout": 2, "ack_emulation": False}
    if REDIS_URL
    else {"polling_interval": 0.1}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
SWEEP_SECONDS = env.number("RUNEWARS_SWEEP_SECONDS", 15)
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "sweep", "schedule": SWEEP_SECONDS, "options": {"expires": SWEEP_SECONDS}}
}
