import datetime

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tournaments.models.event


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("replays", "0002_append_only"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(max_length=80, unique=True)),
                ("name", models.CharField(max_length=120, verbose_name="name")),
                ("venue", models.CharField(blank=True, max_length=120, verbose_name="venue")),
                (
                    "description",
                    models.TextField(
                        blank=True, max_length=4000, verbose_name="notice for players"
                    ),
                ),
                ("date", models.DateField(default=datetime.date.today, verbose_name="date")),
                (
                    "time_zone",
                    models.CharField(
                        default="UTC",
                        max_length=64,
                        validators=[tournaments.models.event.validate_time_zone],
                        verbose_name="time zone",
                    ),
                ),
                (
                    "kind",
                    models.CharField(default="swiss", max_length=20, verbose_name="event type"),
                ),
                (
                    "swiss_rounds",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="rounds before any cut",
                    ),
                ),
                (
                    "cut_size",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(64),
                        ],
                        verbose_name="players in the cut",
                    ),
                ),
                ("scoring", models.JSONField(blank=True, default=dict)),
                (
                    "separate_clubs",
                    models.BooleanField(
                        default=False, verbose_name="keep clubmates apart in round 1"
                    ),
                ),
                ("seed", models.PositiveIntegerField(default=tournaments.models.event.new_seed)),
                (
                    "round_minutes",
                    models.PositiveSmallIntegerField(
                        default=90,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                        verbose_name="minutes in a round",
                    ),
                ),
                (
                    "elimination_minutes",
                    models.PositiveSmallIntegerField(
                        default=90,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                        verbose_name="minutes in an elimination round",
                    ),
                ),
                (
                    "final_minutes",
                    models.PositiveSmallIntegerField(
                        default=120,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                        verbose_name="minutes in the final",
                    ),
                ),
                (
                    "warning_minutes",
                    models.JSONField(blank=True, default=tournaments.models.event.default_warnings),
                ),
                (
                    "no_show_minutes",
                    models.PositiveSmallIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                        verbose_name="minutes to wait for a late player",
                    ),
                ),
                (
                    "registration_open",
                    models.BooleanField(default=True, verbose_name="players can sign up"),
                ),
                (
                    "player_cap",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(2000),
                        ],
                        verbose_name="most players",
                    ),
                ),
                (
                    "requires_check_in",
                    models.BooleanField(
                        default=False, verbose_name="pair only players who check in"
                    ),
                ),
                (
                    "points_limit",
                    models.PositiveSmallIntegerField(
                        default=200,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                        verbose_name="army points",
                    ),
                ),
                (
                    "list_deadline",
                    models.DateTimeField(blank=True, null=True, verbose_name="lists lock at"),
                ),
                ("deployments", models.JSONField(blank=True, default=list)),
                ("objectives", models.JSONField(blank=True, default=list)),
                ("token_values", models.JSONField(blank=True, default=dict)),
                (
                    "listed",
                    models.BooleanField(default=False, verbose_name="show in the list of events"),
                ),
                (
                    "pairings_public",
                    models.BooleanField(
                        default=True, verbose_name="pairings and results are public"
                    ),
                ),
                (
                    "standings_public",
                    models.BooleanField(default=True, verbose_name="standings are public"),
                ),
                (
                    "lists_shown",
                    models.BooleanField(default=False, verbose_name="army lists are shown"),
                ),
                (
                    "lists_to_opponents",
                    models.BooleanField(
                        default=False, verbose_name="players see their opponent's list"
                    ),
                ),
                (
                    "spectator_delay",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(7200),
                        ],
                        verbose_name="seconds that spectators of a game lag behind",
                    ),
                ),
                ("simulated", models.BooleanField(default=False)),
                ("hidden", models.BooleanField(default=False)),
                (
                    "signup_token",
                    models.CharField(
                        default=tournaments.models.event.new_token, max_length=32, unique=True
                    ),
                ),
                (
                    "find_token",
                    models.CharField(
                        default=tournaments.models.event.new_token, max_length=32, unique=True
                    ),
                ),
                ("autosave_folder", models.CharField(blank=True, max_length=500)),
                ("autosave_due", models.BooleanField(default=False)),
                ("autosaved_at", models.DateTimeField(blank=True, null=True)),
                ("autosave_error", models.CharField(blank=True, max_length=300)),
                ("revision", models.PositiveBigIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                ("corrected_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "ordering": ["-date", "-id"],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("name", models.CharField(blank=True, max_length=80, verbose_name="name")),
                ("namesake", models.BooleanField(default=False)),
                ("distinct", models.BooleanField(default=False)),
                ("club", models.CharField(blank=True, max_length=80, verbose_name="club")),
                ("contact", models.CharField(blank=True, max_length=200, verbose_name="contact")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("active", "Playing"),
                            ("waiting", "Waiting list"),
                            ("dropped", "Dropped"),
                            ("disqualified", "Disqualified"),
                            ("removed", "Removed"),
                        ],
                        default="active",
                        max_length=12,
                    ),
                ),
                ("checked_in", models.BooleanField(default=False, verbose_name="checked in")),
                (
                    "earned_bye",
                    models.BooleanField(default=False, verbose_name="earned first-round bye"),
                ),
                (
                    "fixed_table",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                        verbose_name="fixed table",
                    ),
                ),
                ("lot", models.PositiveIntegerField(default=tournaments.models.event.new_seed)),
                ("cut_seed", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("faction", models.CharField(blank=True, max_length=20, verbose_name="faction")),
                ("army_text", models.TextField(blank=True, verbose_name="army list")),
                ("army", models.JSONField(blank=True, null=True)),
                ("army_points", models.PositiveIntegerField(blank=True, null=True)),
                ("army_legal", models.BooleanField(blank=True, null=True)),
                (
                    "token",
                    models.CharField(
                        default=tournaments.models.event.new_token, max_length=32, unique=True
                    ),
                ),
                ("link_collected", models.BooleanField(default=False)),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="tournaments.event",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="HistoryEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("action", models.CharField(max_length=40)),
                ("role", models.CharField(max_length=10)),
                ("by", models.CharField(blank=True, max_length=200)),
                ("by_player", models.PositiveIntegerField(blank=True, null=True)),
                ("round_number", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("table_number", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("players", models.JSONField(blank=True, default=list)),
                ("reason", models.TextField(blank=True, max_length=2000)),
                ("details", models.JSONField(blank=True, default=dict)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="history",
                        to="tournaments.event",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "history entries",
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Penalty",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round_number", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("warning", "Warning"),
                            ("game-loss", "Game loss"),
                            ("disqualification", "Disqualification"),
                        ],
                        max_length=20,
                    ),
                ),
                ("reason", models.TextField(max_length=2000)),
                ("by", models.CharField(max_length=200)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="penalties",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="penalties",
                        to="tournaments.event",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "penalties",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64, unique=True)),
                ("fingerprint", models.CharField(blank=True, max_length=64)),
                ("model", models.CharField(blank=True, max_length=20)),
                ("object_id", models.BigIntegerField(null=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.event",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("score_a", models.PositiveIntegerField()),
                ("score_b", models.PositiveIntegerField()),
                ("ending", models.CharField(max_length=12)),
                ("winner", models.CharField(blank=True, max_length=1)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("version", models.PositiveIntegerField()),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("staff", "Staff"),
                            ("players", "Players"),
                            ("game", "Game"),
                            ("import", "Import"),
                        ],
                        max_length=8,
                    ),
                ),
                ("by", models.CharField(blank=True, max_length=200)),
                ("reason", models.CharField(blank=True, max_length=500)),
                (
                    "replaces",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.result",
                    ),
                ),
            ],
            options={
                "ordering": ["version"],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("stage", models.CharField(default="swiss", max_length=10)),
                ("players_left", models.PositiveSmallIntegerField(default=0)),
                ("published_at", models.DateTimeField(blank=True, null=True)),
                ("version", models.PositiveIntegerField(default=0)),
                ("stale", models.BooleanField(default=False)),
                ("seed", models.PositiveIntegerField(default=0)),
                ("notes", models.JSONField(blank=True, default=list)),
                ("deployment", models.CharField(blank=True, max_length=80)),
                ("objective", models.CharField(blank=True, max_length=80)),
                ("minutes", models.PositiveIntegerField(default=90)),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("ends_at", models.DateTimeField(blank=True, null=True)),
                ("paused_at", models.DateTimeField(blank=True, null=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="tournaments.event",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Staff",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("organizer", "Organizer"),
                            ("marshal", "Marshal"),
                            ("judge", "Judge"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=tournaments.models.event.new_token, max_length=32, unique=True
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="staff",
                        to="tournaments.event",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="staff_roles",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("game", "Game"), ("bye", "Bye"), ("absent", "Absent")],
                        default="game",
                        max_length=6,
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("extra_minutes", models.PositiveIntegerField(default=0)),
                ("version", models.PositiveIntegerField(default=0)),
                ("seat_of_a", models.PositiveSmallIntegerField(default=0)),
                ("game_proposed", models.BooleanField(default=False)),
                (
                    "a",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tables_as_a",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "b",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tables_as_b",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tables",
                        to="tournaments.event",
                    ),
                ),
                (
                    "game",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="table",
                        to="replays.game",
                    ),
                ),
                (
                    "result",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.result",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tables",
                        to="tournaments.round",
                    ),
                ),
            ],
            options={
                "ordering": ["round_id", models.OrderBy(models.F("number"), nulls_last=True), "id"],
            },
        ),
        migrations.AddField(
            model_name="result",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="results",
                to="tournaments.table",
            ),
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("score_a", models.PositiveIntegerField()),
                ("score_b", models.PositiveIntegerField()),
                ("ending", models.CharField(max_length=12)),
                ("winner", models.CharField(blank=True, max_length=1)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("side", models.CharField(max_length=4)),
                ("stand_in", models.BooleanField(default=False)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="tournaments.table",
                    ),
                ),
            ],
            options={
                "ordering": ["side"],
            },
        ),
        migrations.CreateModel(
            name="Extension",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("minutes", models.SmallIntegerField()),
                ("reason", models.TextField(blank=True, max_length=2000)),
                ("by", models.CharField(max_length=200)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="extensions",
                        to="tournaments.round",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="extensions",
                        to="tournaments.table",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Call",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=300)),
                ("appeal", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("by", models.CharField(blank=True, max_length=200)),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
                ("ruling", models.TextField(blank=True, max_length=2000)),
                (
                    "entry",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="calls",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="calls",
                        to="tournaments.event",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="calls",
                        to="tournaments.table",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("event", "number"), name="entry_number"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("event", "number"), name="round_number"),
        ),
        migrations.AddConstraint(
            model_name="staff",
            constraint=models.UniqueConstraint(fields=("event", "user"), name="one_role_each"),
        ),
        migrations.AddConstraint(
            model_name="staff",
            constraint=models.UniqueConstraint(
                condition=models.Q(("role", "organizer")), fields=("event",), name="one_organizer"
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(fields=("round", "number"), name="table_number"),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("b__isnull", False),
                        ("kind", "game"),
                        ("number__isnull", False),
                        models.Q(("a", models.F("b")), _negated=True),
                    ),
                    models.Q(
                        models.Q(("kind", "game"), _negated=True),
                        ("b__isnull", True),
                        ("number__isnull", True),
                    ),
                    _connector="OR",
                ),
                name="a_game_has_two_players",
            ),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(fields=("table", "version"), name="result_version"),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(fields=("table", "side"), name="one_report_each"),
        ),
    ]
