from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("site", "0002_purge_permit"),
    ]

    operations = [
        migrations.AddField(
            model_name="accountlink",
            name="resets_password",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="accountlink",
            name="trusted",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="user",
            name="trusted",
            field=models.BooleanField(default=False),
        ),
    ]
