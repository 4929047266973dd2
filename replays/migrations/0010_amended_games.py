from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("replays", "0009_battle_reports"),
    ]

    operations = [
        migrations.AddField(
            model_name="storedgame",
            name="amended",
            field=models.CharField(
                blank=True,
                choices=[("amended", "Amended"), ("filled-in", "Filled in afterwards")],
                max_length=9,
            ),
        ),
    ]
