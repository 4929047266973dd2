from django.db import migrations

from runewars_core.site.triggers import append_only


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]
    operations = [append_only("tournaments_historyentry")]
