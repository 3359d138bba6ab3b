"""Adds `ScoreCheck`, with a row for each event that release 1 read or scored."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def list_events(apps: Any, schema_editor: Any) -> None:
    schema_editor.execute(
        "INSERT INTO awards_scorecheck (event_id, verdict, players, outcome) "
        "SELECT id, '', 0, '' FROM tournaments_event ORDER BY id"
    )


class Migration(migrations.Migration):
    dependencies = [
        ("awards", "0012_changes_of_title"),
        ("tournaments", "0006_paid_as_listed"),
    ]

    operations = [
        migrations.CreateModel(
            name="ScoreCheck",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "verdict",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("agrees", "Its points are right"),
                            ("scoring", "Scored differently today"),
                            ("reading", "Its file is read differently today"),
                            ("doubt", "Would be questioned today"),
                        ],
                        max_length=10,
                    ),
                ),
                ("players", models.PositiveIntegerField(default=0)),
                (
                    "outcome",
                    models.CharField(
                        blank=True, choices=[("corrected", "Corrected"), ("left", "Left as it was")], max_length=10
                    ),
                ),
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="score_check", to="tournaments.event"
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.revision",
                    ),
                ),
            ],
        ),
        migrations.RunPython(list_events, migrations.RunPython.noop),
    ]
