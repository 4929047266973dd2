from django.db import migrations

from runewars_core.site.triggers import SetTriggers, append_only

HISTORY = "tournaments_historyentry"


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0007_entrant")]
    operations = [
        SetTriggers(append_only(HISTORY, redactable=True).code, append_only(HISTORY).code)
    ]
