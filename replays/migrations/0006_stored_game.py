from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("replays", "0005_own_and_event_choices"),
        # These look the model up by its earlier name.
        ("publishing", "0004_trust_earlier_publishers"),
        ("tournaments", "0006_games_follow_the_stricter_choice"),
    ]

    # No SQL runs: SQLite would rebuild the tables that refer to this one, without their triggers.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterModelTable("Game", "replays_game"),
                migrations.RenameModel("Game", "StoredGame"),
            ]
        )
    ]
