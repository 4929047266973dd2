from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("replays", "0004_qualified_verdicts"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="event_delay",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="event_visibility",
            field=models.CharField(
                choices=[("private", "Private"), ("unlisted", "Unlisted"), ("public", "Public")],
                default="public",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="own_delay",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="own_visibility",
            field=models.CharField(
                choices=[("private", "Private"), ("unlisted", "Unlisted"), ("public", "Public")],
                default="unlisted",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="played",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="note",
            name="signed",
            field=models.BooleanField(default=True),
        ),
    ]
