from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("publishing", "0005_entrant")]
    operations = [
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("Pseudonym")])
    ]
