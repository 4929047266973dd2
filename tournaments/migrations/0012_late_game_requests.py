import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("replays", "0010_amended_games"),
        ("tournaments", "0011_history"),
    ]

    operations = [
        migrations.AddField(
            model_name="gamerequest",
            name="game",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="replays.storedgame",
            ),
        ),
        migrations.AddField(
            model_name="gamerequest",
            name="seat_of_a",
            field=models.PositiveSmallIntegerField(default=0),
        ),
    ]
