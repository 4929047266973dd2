from django.apps import AppConfig


class FrontendConfig(AppConfig):
    name = "frontend"

    def ready(self) -> None:
        from frontend.reports import files  # noqa: F401 (registers the writers of HTML exports)
        from frontend.review import spectators  # noqa: F401 (registers their live feed)
