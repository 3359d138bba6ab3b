"""`masterpoints close-year`, on imported figures."""

import csv

import pytest


@pytest.mark.long
def test_from_import_to_export(masterpoints, initialised, tmp_path):
    def rows(*words):
        done = masterpoints(*words)
        assert done.returncode == 0, done.stderr
        return list(csv.DictReader(done.stdout.splitlines()))

    players, history = tmp_path / "players.csv", tmp_path / "history.csv"
    players.write_text("ID,Name\n1,Made-up One\n2,Made-up Two\n")
    history.write_text(
        "ID,Date,Type,Points,Kind\n1,2023-12-31,federation,1600,opening\n"
        "2,2023-05-01,federation,1600,award\n2,2024-12-31,federation,1550,opening\n"  # has had 2024's deduction
    )
    initialised("bfi")
    rows("import", "players", players)
    rows("import", "history", history)
    assert [(row["player_id"], row["deducted"]) for row in rows("close-year", 2024, "--dry-run")] == [("1", "50.00")]
    assert "is committed" in masterpoints("close-year", 2024).stderr
    refused = masterpoints("close-year", 2023)
    assert (refused.returncode, "out of order" in refused.stderr) == (1, True)
    assert [row["federation"] for row in rows("export", "balances")] == ["1550.00", "1550.00"]
