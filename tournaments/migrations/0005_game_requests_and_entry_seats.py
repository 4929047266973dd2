import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("replays", "0005_own_and_event_choices"),
        ("tournaments", "0004_saved_revision_and_clock_jump"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="seats",
            field=models.ManyToManyField(blank=True, related_name="entries", to="replays.seat"),
        ),
        migrations.CreateModel(
            name="GameRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("mode", models.CharField(max_length=6)),
                (
                    "asker",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.table",
                    ),
                ),
            ],
        ),
    ]
