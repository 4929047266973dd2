"""What was listed before accounts could be trusted stays listed.

The exception is a site whose owner had opened sign-up to anyone, where an account proves nothing.
"""

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Q


def trust_publishers(apps: Apps, editor: object) -> None:
    if apps.get_model("site", "Policy").objects.filter(sign_up="open").exists():
        return
    organizers = apps.get_model("tournaments", "Staff").objects.filter(
        role="organizer", event__listed=True, event__hidden=False
    )
    games = apps.get_model("replays", "Game").objects.filter(  # type: ignore[misc]
        visibility="public", hidden=False, event_label=""
    )
    apps.get_model("site", "User").objects.filter(
        Q(pk__in=organizers.values("user"))
        | Q(pk__in=games.values("owner"))
        | Q(pk__in=apps.get_model("publishing", "Season").objects.values("owner")),
        is_active=True,
    ).update(trusted=True)


class Migration(migrations.Migration):
    dependencies = [
        ("publishing", "0003_hidden_seasons_and_profiles"),
        ("replays", "0002_append_only"),
        ("site", "0003_trusted_accounts"),
        ("tournaments", "0002_append_only"),
    ]

    operations = [migrations.RunPython(trust_publishers, migrations.RunPython.noop)]
