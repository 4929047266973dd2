import django.db.models.deletion
import django.utils.timezone
from django.core.validators import MaxLengthValidator
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0013_leagues"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="paid",
            field=models.BooleanField(default=False, verbose_name="paid"),
        ),
        migrations.AddField(
            model_name="event",
            name="house_rules",
            field=models.TextField(
                blank=True,
                max_length=20000,
                validators=[MaxLengthValidator(20000)],
                verbose_name="rules pack",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="public_sign_up",
            field=models.BooleanField(
                default=False, verbose_name="anyone can sign up on the public page"
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="schedule",
            field=models.TextField(
                blank=True,
                max_length=4000,
                validators=[MaxLengthValidator(4000)],
                verbose_name="schedule",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="venue_details",
            field=models.TextField(
                blank=True,
                max_length=4000,
                validators=[MaxLengthValidator(4000)],
                verbose_name="getting there",
            ),
        ),
        migrations.AlterField(
            model_name="event",
            name="description",
            field=models.TextField(
                blank=True,
                max_length=4000,
                validators=[MaxLengthValidator(4000)],
                verbose_name="description",
            ),
        ),
        migrations.CreateModel(
            name="Announcement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        max_length=500,
                        validators=[MaxLengthValidator(500)],
                        verbose_name="announcement",
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("edited_at", models.DateTimeField(blank=True, null=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="announcements",
                        to="tournaments.event",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Award",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=80, verbose_name="award")),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="awards",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="awards",
                        to="tournaments.event",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
    ]
