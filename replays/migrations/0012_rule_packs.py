import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("packs", "0001_initial"),
        ("replays", "0011_pace_and_turns"),
    ]

    operations = [
        migrations.AddField(
            model_name="storedgame",
            name="check_pack",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="packs.packversion",
            ),
        ),
        migrations.AddField(
            model_name="storedgame",
            name="pack",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="packs.packversion",
            ),
        ),
    ]
