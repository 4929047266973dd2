from typing import Any

from django.conf import settings
from django.db import migrations, models


def _rename_in_receipts(old: str, new: str) -> Any:
    def update(apps: Any, _editor: object) -> None:
        apps.get_model("tournaments", "Receipt").objects.filter(model=old).update(model=new)

    return update


class Migration(migrations.Migration):
    dependencies = [
        ("publishing", "0004_trust_earlier_publishers"),  # These know the model by its old name.
        ("tournaments", "0006_games_follow_the_stricter_choice"),
    ]

    operations = [
        migrations.RenameModel("Entry", "Entrant"),
        migrations.AlterModelOptions("entrant", {"ordering": ["number"]}),
        migrations.AlterField(
            "entrant",
            "event",
            models.ForeignKey("tournaments.event", models.CASCADE, related_name="entrants"),
        ),
        migrations.AlterField(
            "entrant",
            "user",
            models.ForeignKey(
                settings.AUTH_USER_MODEL,
                models.SET_NULL,
                null=True,
                blank=True,
                related_name="entrants",
            ),
        ),
        migrations.AlterField(
            "entrant",
            "seats",
            models.ManyToManyField("replays.seat", related_name="entrants", blank=True),
        ),
        migrations.RenameField("call", "entry", "entrant"),
        migrations.RenameField("penalty", "entry", "entrant"),
        migrations.RunPython(
            _rename_in_receipts("Entry", "Entrant"), _rename_in_receipts("Entrant", "Entry")
        ),
    ]
