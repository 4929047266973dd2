from django.db import migrations

from runewars_core.site.triggers import CREATE_PERMIT


class Migration(migrations.Migration):
    dependencies = [("site", "0001_initial")]
    operations = [migrations.RunSQL(CREATE_PERMIT, migrations.RunSQL.noop)]
