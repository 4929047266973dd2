import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("replays", "0008_photo_marks"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="BattleReport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("title", models.CharField(blank=True, max_length=120)),
                ("shared", models.BooleanField(default=False)),
                ("hidden", models.BooleanField(default=False)),
                ("signed", models.BooleanField(default=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="battle_reports",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="replays.storedgame",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="ReportSection",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=12)),
                ("text", models.TextField(blank=True, max_length=5000)),
                ("diagram", models.BooleanField(default=False)),
                (
                    "photos",
                    models.ManyToManyField(
                        blank=True, related_name="report_sections", to="replays.photo"
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sections",
                        to="replays.battlereport",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="NotePick",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("own", models.BooleanField()),
                (
                    "note",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="picks",
                        to="replays.note",
                    ),
                ),
                (
                    "section",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="note_picks",
                        to="replays.reportsection",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="battlereport",
            constraint=models.UniqueConstraint(
                fields=("game", "author"), name="one_report_an_account"
            ),
        ),
        migrations.AddConstraint(
            model_name="battlereport",
            constraint=models.UniqueConstraint(fields=("game", "seat"), name="one_report_a_seat"),
        ),
        migrations.AddConstraint(
            model_name="reportsection",
            constraint=models.UniqueConstraint(
                fields=("report", "name"), name="one_section_a_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="notepick",
            constraint=models.UniqueConstraint(fields=("section", "note"), name="one_pick_a_note"),
        ),
    ]
