"""An Indian register scores an old event under the 2002 plan, and closes that year's current and Rating Points."""

import datetime

import pytest

from registry.jobs import run_due
from tests.desk.acting import Visitor, points_of, sheet_of
from tests.made_up import grant, make_officer, make_players, region

DAY = datetime.date(2019, 3, 9)


@pytest.mark.long
def test_a_year_under_the_2002_plan(secretariat, client):
    winner, *_others = players = make_players(40)
    grant(winner, DAY.replace(year=2018), local="198")
    director, office = Visitor(make_officer("director", director_class="National")), Visitor(secretariat)

    def see_through(sheet, **details):
        revision = director.send(sheet, **details)
        director.press(revision, "submit")
        if revision.waiting_for != "secretariat":
            office.press(revision, "forward", **{"from": revision.waiting_for})
        office.press(revision, "approve")
        run_due()

    see_through(sheet_of(players), date=DAY, scale="state-championship", host=f"region:{region().pk}")
    assert (points_of(winner, "federation"), points_of(winner, "local")) == (60, 198_00 + 240)
    see_through(sheet_of(players[:4]), date=DAY.replace(month=5), scale="rating-open-pairs", host="federation")
    assert points_of(winner, "rating") == 80_00

    for closing, grade in (("current-points", "current rank"), ("rating-points", "rating grade")):
        office.post(f"/year-ends/2019/{closing}/prepare/")
        run_due()
        preview = office.get(f"/year-ends/2019/{closing}/")
        assert f"Changes of {grade}" in preview.text
        office.post(preview.request["PATH_INFO"], {"confirm": preview.context["token"]})
        run_due()
    page = client.get(f"/players/{winner.number}/").text
    for words in ("BFI 2002", "Club Master", "191.20", "Master is kept until 31 March 2020", "Grade E needs 100"):
        assert words in page
