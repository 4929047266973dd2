from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("publishing", "0004_trust_earlier_publishers"),
        ("tournaments", "0007_entrant"),
    ]
    operations = [migrations.RenameField("pseudonym", "entry", "entrant")]
