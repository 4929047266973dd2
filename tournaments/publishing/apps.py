from django.apps import AppConfig


class PublishingConfig(AppConfig):
    name = "tournaments.publishing"
