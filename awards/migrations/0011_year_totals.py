"""Adds `YearTotal`, and fills it from the ledger. It imports no code that may change."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models


YEAR = {"postgresql": "CAST(date_part('year', date) AS integer)", "sqlite": "CAST(substr(date, 1, 4) AS integer)"}
FILL = """
    INSERT INTO awards_yeartotal (player_id, point_type, year, is_last, held, deducted, earned, earned_in_year)
    WITH RECURSIVE sums AS (
        SELECT player_id, point_type, {year} AS year, SUM(hundredths) AS net,
               SUM(CASE WHEN kind = 'deduction' THEN -hundredths ELSE 0 END) AS cut,
               SUM(CASE WHEN kind IN ('award', 'adjustment') THEN hundredths ELSE 0 END) AS won
        FROM awards_line WHERE player_id BETWEEN %s AND %s GROUP BY 1, 2, 3
    ), totals AS (
        SELECT player_id, point_type, year, LEAD(year) OVER so_far AS next_year, SUM(net) OVER so_far AS held,
               SUM(cut) OVER so_far AS deducted, SUM(won) OVER so_far AS earned, won
        FROM sums WINDOW so_far AS (PARTITION BY player_id, point_type ORDER BY year)
    ), every_year AS (
        SELECT * FROM totals
        UNION ALL
        SELECT player_id, point_type, year + 1, next_year, held, deducted, earned, 0
        FROM every_year WHERE year + 1 < next_year
    )
    SELECT player_id, point_type, year, next_year IS NULL, held, deducted, earned, won FROM every_year ORDER BY 3, 1
"""
PLAYERS_AT_ONCE = 2_000


def fill(apps: Any, schema_editor: Any) -> None:
    connection = schema_editor.connection
    players = apps.get_model("registry.Player").objects.using(connection.alias)
    keys = list(players.order_by("pk").values_list("pk", flat=True))
    with connection.cursor() as cursor:
        for start in range(0, len(keys), PLAYERS_AT_ONCE):
            batch = keys[start : start + PLAYERS_AT_ONCE]
            cursor.execute(FILL.format(year=YEAR[connection.vendor]), [batch[0], batch[-1]])


class Migration(migrations.Migration):
    dependencies = [
        ("awards", "0010_interim_placings"),
        ("registry", "0009_clubs_and_merged_places"),
    ]

    operations = [
        migrations.CreateModel(
            name="YearTotal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("point_type", models.CharField(max_length=20)),
                ("year", models.SmallIntegerField()),
                ("is_last", models.BooleanField()),
                ("held", models.BigIntegerField()),
                ("deducted", models.BigIntegerField()),
                ("earned", models.BigIntegerField()),
                ("earned_in_year", models.BigIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="registry.player",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["year"], name="totals_by_year"),
                    models.Index(condition=models.Q(("is_last", True)), fields=["year"], name="last_totals_by_year"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("player", "year", "point_type"), name="one_total_a_year")
                ],
            },
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
