from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("replays", "0012_rule_packs"),
    ]

    operations = [
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[("check", "Check"), ("render", "Render"), ("coach", "Coach")], max_length=6
            ),
        ),
    ]
