import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("packs", "0001_initial"),
        ("tournaments", "0014_event_page"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="list_due",
            field=models.BooleanField(db_index=True, default=False),
        ),
        migrations.AddField(
            model_name="entrant",
            name="pack",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="packs.packversion",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="pack",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="packs.packversion",
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="pack",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="packs.packversion",
            ),
        ),
        migrations.AddField(
            model_name="stagelist",
            name="list_due",
            field=models.BooleanField(db_index=True, default=False),
        ),
        migrations.AddField(
            model_name="stagelist",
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
