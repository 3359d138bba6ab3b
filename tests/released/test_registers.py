"""Registers of made-up players that release 1 stored open today, and give the answers that it gave."""

import csv
import io
import json
import lzma
from decimal import Decimal

import pytest

from tests.released.asking import ask, command, page, sql
from tests.released.stored import RELEASE, lay_out

MADE_ON = "2026-12-27"


def cut_to(old, new):
    """The new answer without the fields that have been added since."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(cut_to, old, new))
    return new


@pytest.mark.parametrize("federation", ["bfi", "hkcba", "nibu", "sabf"])
@pytest.mark.parametrize("way", ["migrate", "restore"])
def test_a_released_register_gives_its_old_answers(way, federation, environment):
    folder = RELEASE / federation
    if way == "migrate":
        lay_out(folder, environment)
    opening = (command, "manage", "migrate") if way == "migrate" else (command, "restore", folder / "backup.zip")
    old = json.loads(lzma.decompress((folder / "expected.json.xz").read_bytes()))
    exports = [(command, "export", "balances", "--as-of", day) for day in old["balances"]]
    pages = [(page, address) for address in (*old["api"], *old["checks"])]
    _opened, _verified, *rest = ask(environment, MADE_ON, opening, (command, "verify"), *exports, *pages)
    answers = iter(rest)
    for day, balances in old["balances"].items():
        now = {row["player_id"]: row for row in csv.DictReader(io.StringIO(next(answers)))}
        assert now.keys() == balances.keys(), day
        assert cut_to(balances, now) == balances, day
    for address, results in old["api"].items():
        assert cut_to(results, json.loads(next(answers))["results"]) == results, address
    for address, name in old["checks"].items():
        assert name in next(answers), address
    check_that_results_are_listed_and_none_is_provisional(environment)


def check_that_results_are_listed_and_none_is_provisional(environment):
    awarded = (
        "FROM awards_award a JOIN tournaments_revision r ON r.id = a.revision_id AND r.state = 'posted' "
        "JOIN registry_player p ON p.id = a.player_id AND NOT p.hidden"
    )
    busiest = f"SELECT p.number {awarded} GROUP BY p.number ORDER BY count(DISTINCT r.id) DESC, p.number LIMIT 1"
    setting = "SELECT count(*) FROM registry_register WHERE provisional_rankings"
    _, number, turned_on = ask(environment, MADE_ON, (command, "verify"), (sql, busiest), (sql, setting))
    played = f"SELECT r.event_id, a.place, sum(a.hundredths) {awarded} WHERE p.number = '{number}' GROUP BY 1, 2"
    address = f"/api/v1/players/{number}/results/?page_size=200"
    _, stored, listed = ask(environment, MADE_ON, (command, "verify"), (sql, played), (page, address))
    rows = json.loads(listed)["results"]
    shown = {f"{row['event']}|{row['place']}|{sum(map(Decimal, row['points'].values())) * 100:.0f}" for row in rows}
    assert shown == set(stored.split()) and len(rows) > 5
    assert turned_on == "0"
