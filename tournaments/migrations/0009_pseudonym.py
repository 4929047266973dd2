"""The model moves here from `publishing`. Its table stays as it is."""

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("publishing", "0006_move_pseudonym"), ("tournaments", "0008_erasable_reasons")]

    pseudonym = migrations.CreateModel(
        "Pseudonym",
        [
            (
                "id",
                models.BigAutoField(
                    auto_created=True, primary_key=True, verbose_name="ID", serialize=False
                ),
            ),
            (
                "entrant",
                models.OneToOneField(
                    "tournaments.entrant", models.CASCADE, related_name="pseudonym"
                ),
            ),
            ("key", models.UUIDField(null=True, blank=True)),
            (
                "account",
                models.ForeignKey(
                    settings.AUTH_USER_MODEL,
                    models.SET_NULL,
                    null=True,
                    blank=True,
                    related_name="+",
                ),
            ),
            ("name_key", models.UUIDField(null=True, blank=True)),
            ("club_key", models.UUIDField(null=True, blank=True)),
        ],
        options={"db_table": "publishing_pseudonym"},
    )
    operations = [migrations.SeparateDatabaseAndState(state_operations=[pseudonym])]
