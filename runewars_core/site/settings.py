"""One settings module: a laptop by default, a server by environment (see docs/hosting.md)."""

from pathlib import Path
from typing import Any

import dj_database_url

from runewars_core.site import environment as env

FRONTEND_DIR = Path(__file__).resolve().parents[2] / "frontend"
DATA_DIR = env.data_folder()
DATA_DIR.mkdir(parents=True, exist_ok=True, mode=0o700)

PRODUCTION = env.flag("RUNEWARS_PRODUCTION")
DEBUG = env.flag("RUNEWARS_DEBUG")
SECRET_KEY = env.text("RUNEWARS_SECRET_KEY") or env.stored_secret_key(DATA_DIR)
REDIS_URL = env.text("REDIS_URL")
# The address that links and QR codes carry; empty means the one the request came to.
SITE_URL = env.text("RUNEWARS_URL").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.words("RUNEWARS_HOSTS")]
# Where each event's file is written after a round's results.
AUTOSAVE_DIR = Path(env.text("RUNEWARS_AUTOSAVE")) if env.text("RUNEWARS_AUTOSAVE") else None

INSTALLED_APPS = [
    "frontend",
    "tournaments",
    "replays",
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
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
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

# Data

DATABASE_URL = env.text("DATABASE_URL")
DATABASES: dict[str, Any] = {
    "default": dj_database_url.parse(DATABASE_URL, conn_max_age=600, conn_health_checks=True)
    if DATABASE_URL
    else {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "runewars.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that starts to write fails at once if another is writing.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
MEDIA_ROOT = DATA_DIR / "files"

STATIC_URL = "/static/"
# Served straight from the package, so that there is no step between installing and running.
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = DEBUG

# People

AUTH_USER_MODEL = "site.User"
LOGIN_URL = "accounts:sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
LOCALE_PATHS = sorted(path for path in FRONTEND_DIR.glob("locale/*") if path.is_dir())
TIME_ZONE = "UTC"

# API

REST_FRAMEWORK = {
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}

# Workers

CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_TASK_DEFAULT_QUEUE = "check"
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {
    queue: {"exchange": queue, "routing_key": queue} for queue in ("check", "render")
}
CELERY_TASK_IGNORE_RESULT = True
