from django.apps import AppConfig
from django.utils import translation

from runewars_core.engine.text import use_translations
from runewars_core.site.jobs import celery  # noqa: F401  (makes it the app of shared tasks)
from runewars_core.site.production import refuse_unsafe_settings


class SiteConfig(AppConfig):
    name = "runewars_core.site"

    def ready(self) -> None:
        refuse_unsafe_settings()
        use_translations(translation)
