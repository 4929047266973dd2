"""The Django project: settings, URLs, ASGI, Celery, accounts and live updates."""
