from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("publishing", "0002_pseudonym_keys"),
    ]

    operations = [
        migrations.AddField(
            model_name="profile",
            name="hidden",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="season",
            name="hidden",
            field=models.BooleanField(default=False),
        ),
    ]
