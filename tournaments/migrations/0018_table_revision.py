from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0017_staged_deletion"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="table_writes",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="table",
            name="revision",
            field=models.PositiveBigIntegerField(default=0),
        ),
    ]
