from django.apps import AppConfig


class FrontendConfig(AppConfig):
    name = "frontend"

    def ready(self) -> None:
        from frontend.review import files  # noqa: F401 (registers the writers of HTML exports)
