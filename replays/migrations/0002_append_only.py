from django.db import migrations

from runewars_core.site.triggers import append_only


class Migration(migrations.Migration):
    dependencies = [("replays", "0001_initial")]
    operations = [append_only("replays_logentry")]
