import io
from datetime import date

import openpyxl
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from office.models.reports import IssuedReport
from office.reports.issuing import as_issued, issue_due_reports
from office.reports.periods import recent_periods
from office.reports.permissions import kinds_for
from office.reports.storage import erase_from_reports
from registry.exports.csv import to_csv
from registry.models.notices import Notice
from registry.models.places import Region
from tests.made_up import grant, make_club, make_member, make_officer, make_player, make_players, post, region
from tournaments.models.events import Event

PERIOD = "starts=2025-01-01&ends=2025-06-30"


def half_yearly():
    return f"/reports/half-yearly/?place=region-{region().pk}&{PERIOD}"


@pytest.mark.parametrize(
    "keys",
    [
        pytest.param(["promotions"], marks=pytest.mark.federation("hkcba")),
        pytest.param(["club-list", "promotions"], marks=pytest.mark.federation("nibu")),
    ],
)
def test_a_federation_is_offered_its_own_reports(office, register, secretariat, keys):
    assert [kind.key for kind in kinds_for(secretariat, register)] == keys
    assert [office.get(f"/reports/{key}/").status_code for key in [*keys, "wbf"]] == [*[200] * len(keys), 404]


@pytest.mark.long
def test_every_report_has_a_constant_query_count_and_the_widest_downloads(office, register, secretariat):
    def queries():
        club = make_club()
        players = make_players(20, club=club, joined=date(2025, 1, 1))
        grant(players[0], local="200")
        make_officer("director", club=club)
        Event.objects.filter(code=post(players)).update(club=club, region=club.region)
        counts = []
        for url in urls:
            with CaptureQueriesContext(connection) as seen:
                assert office.get(url).status_code == 200
            counts.append(len(seen))
        return counts

    places = {"half-yearly": f"region-{region().pk}", "zonal-copy": f"zone-{region().zone_id}"}
    urls = [f"/reports/{k.key}/?{PERIOD}&place={places.get(k.key, 'all')}" for k in kinds_for(secretariat, register)]
    assert len(urls) == 8
    assert queries() == queries()
    (widest,) = (url for url in urls if "zonal" in url)
    files = [office.get(f"{widest}&format={extension}").content for extension in ("csv", "xlsx", "pdf")]
    assert [file[:2] for file in files] == [b"\xef\xbb", b"PK", b"%P"]


def test_a_secretary_reads_their_own_region_alone(office):
    player = make_player()
    office.post(half_yearly())
    issued = IssuedReport.objects.get().get_absolute_url()
    other = Region.objects.exclude(zone=region().zone).first()
    for reader, statuses in [
        (make_member(player), [403, 403]),
        (make_officer("director"), [403, 403]),
        (make_officer("club", club=make_club()), [403, 404]),
        (make_officer("region", region=other), [403, 404]),
        (make_officer("zone", zone=other.zone), [403, 404]),
        (make_officer("zone", zone=region().zone), [200, 200]),
        (make_officer("region", region=region()), [200, 200]),
    ]:
        office.force_login(reader)
        assert [office.get(url).status_code for url in (half_yearly(), issued)] == statuses
    assert office.get("/reports/wbf/").status_code == 403
    assert office.post(half_yearly(), {"reason": "Mine"}).status_code == 403
    book = openpyxl.load_workbook(io.BytesIO(office.get("/reports/half-yearly/?format=xlsx").content))
    assert book["Members"]["B5"].value == player.name


@pytest.mark.parametrize(
    ("query", "message"),
    [("starts=soon", "valid date"), ("starts=0001-01-01", "Check the year"), ("ends=2000-01-01", "cannot end before")],
)
def test_bad_dates_are_explained(office, query, message):
    assert message in office.get(f"/reports/half-yearly/?{query}&format=csv").content.decode()


def test_the_secretariat_picks_a_state_and_reads_its_figures_in_lakhs(office):
    grant(make_player(), local="123456.50")
    assert f'href="?place=region-{region().pk}"' in office.get("/reports/half-yearly/").text
    assert "1,23,456.50" in office.get(half_yearly()).text
    assert b"123456.50" in office.get(f"{half_yearly()}&format=csv").content


def test_an_issued_report_stays_as_it_was_beside_its_amendment(office):
    player, secretary = make_player(joined=date(2025, 2, 3)), make_officer("region", region=region())
    grant(player, local="10.50")
    live = office.get(f"{half_yearly()}&format=csv").content
    first = office.post(half_yearly()).url
    original = office.get(f"{first}?format=csv").content
    assert original.splitlines()[2:] == live.splitlines()[2:]
    assert "Nothing in this report has changed" in office.post(half_yearly(), {"reason": "Again"}).content.decode()
    grant(player, local="1")
    assert "Give a reason" in office.post(half_yearly()).content.decode()
    second = office.post(half_yearly(), {"reason": "A late result"}).url
    assert office.get(f"{first}?format=csv").content == original
    assert b"11.50" in office.get(f"{second}?format=csv").content
    assert "an amended report" in office.get(first).content.decode()
    assert list(Notice.objects.filter(user=secretary).values_list("path", flat=True)) == [second, first]


def test_erasure_takes_personal_details_from_kept_reports_and_leaves_the_figures(office):
    erased = make_player(name="Made-up Namesake", born=date(1950, 3, 4), joined=date(2025, 2, 3))
    make_player(name="Made-up Namesake")
    grant(erased, local="123.45")
    office.post(half_yearly())
    office.post("/reports/wbf/?ends=2025-12-31")
    erase_from_reports(erased)
    wbf, half = (to_csv(as_issued(issued)).decode() for issued in IssuedReport.objects.all())
    assert [text.count("Namesake") for text in (wbf, half)] == [1, 1]
    assert "1950" not in wbf
    assert f"{erased.number},(erased),0.00,0.00,0.00,0.00,0.00,123.45" in half


def test_half_yearly_reports_go_out_once_a_fortnight_after_the_period(register, days_pass):
    secretary, today = make_officer("region", region=region()), register.today()
    grant(make_player(), local="1")
    _starts, ends = recent_periods(today, 6, 1)[0]
    issued = [issue_due_reports(register)]
    for days in (14, 15, 16):
        days_pass((ends - today).days + days)
        issued.append(issue_due_reports(register))
    assert issued == [0, 0, 1, 0]
    assert Notice.objects.get(user=secretary).path == IssuedReport.objects.get(ends=ends).get_absolute_url()


def test_a_year_can_end_on_any_day():
    assert recent_periods(date(2025, 5, 23), 12, 1, (5, 23)) == [(date(2024, 5, 24), date(2025, 5, 23))]
    assert recent_periods(date(2025, 1, 1), 3, 2)[1] == (date(2024, 10, 1), date(2024, 12, 31))
