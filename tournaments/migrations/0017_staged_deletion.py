from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0016_staged_events"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="staged_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="deleted",
            field=models.BooleanField(default=False),
        ),
    ]
