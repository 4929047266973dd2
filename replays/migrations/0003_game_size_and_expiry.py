from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models.functions import Coalesce, Length


def measure_games(apps: Apps, editor: object) -> None:
    lines = apps.get_model("replays", "LogEntry").objects.filter(game=models.OuterRef("pk"))
    size = lines.values("game").annotate(size=models.Sum(Length("line"))).values("size")
    games = apps.get_model("replays", "Game").objects  # type: ignore[misc]
    games.update(size=Coalesce(models.Subquery(size), 0))


class Migration(migrations.Migration):
    dependencies = [
        ("replays", "0002_append_only"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="expires",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="size",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.RunPython(measure_games, migrations.RunPython.noop),
    ]
