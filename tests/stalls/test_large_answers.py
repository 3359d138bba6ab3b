"""Large downloads, reports and previews are made by jobs, and are the same as when they are made at once."""

import datetime
import io
import threading
import zipfile

import pytest
from django.http import HttpResponse
from django.test import Client
from django.utils import timezone

from office import prepared_files
from office.models.reports import IssuedReport
from office.privacy.erasure import erase
from portal.pages import downloads
from portal.pages.background import answers, storage
from portal.pages.reports import making
from registry import jobs
from registry.accounts import tokens
from registry.models.audit import AuditEntry
from registry.models.jobs import Job
from registry.models.players import Player
from registry.models.register import Register
from tests.desk.acting import FormValues
from tests.made_up import make_member, make_officer, make_players, post, region

pytestmark = pytest.mark.long

LOG, BROWSER = "/log/?format=csv", {"Sec-Fetch-Mode": "navigate"}
REPORT = "/reports/promotions/?place=all&starts=2025-01-01&ends=2025-12-31"


@pytest.fixture
def players(register, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"
    post(players := make_players(20))
    return players


@pytest.fixture
def grow(players, monkeypatch):
    """Makes the register count as large."""

    def grow():
        monkeypatch.setattr(downloads, "MOST_ROWS_AT_ONCE", dict.fromkeys(downloads.MEDIA_TYPES, 0))
        monkeypatch.setattr(making, "MOST_PLAYERS_AT_ONCE", 0)
        monkeypatch.setattr(answers, "LINES_OF_A_LARGE_LEDGER", 0)

    return grow


def made():
    return Job.objects.filter(name__startswith="prepare")


def browser_of(user=None):
    browser = Client(headers=BROWSER, enforce_csrf_checks=True)
    if user:
        browser.force_login(user)
    return browser


def finish(browser, started):
    """Follow a redirect to the page of progress, run the job, and return what that page then gives."""
    assert browser.get(started.url).status_code == 202
    jobs.run(made().latest("pk").pk)
    return browser.get(started.url)


def test_a_program_gets_the_same_file_from_one_request_and_it_is_made_once_for_a_version(client, grow, players):
    small = client.get(LOG)
    assert not made().exists()
    grow()
    for large in (client.get(LOG), client.get(f"{LOG}&page=2"), browser_of().get(LOG)):
        assert (large.status_code, large.getvalue()) == (200, small.content)
        assert all(large[name] == small[name] for name in ("Content-Type", "Content-Disposition"))
    assert made().count() == 1
    Player.objects.filter(pk=players[0].pk).update(hidden=True)
    assert players[0].number.encode() in small.content
    assert players[0].number.encode() not in client.get(LOG).getvalue()


def test_sixteen_browsers_share_one_job_and_get_its_file_although_the_register_moves_on(client, grow):
    small = client.get(LOG).content
    grow()
    browser = browser_of()
    started = [browser.get(LOG) for _ in range(16)]
    assert (len({each.url for each in started}), made().count()) == (1, 1)
    assert {browser.get(started[0].url).status_code for _ in range(25)} == {202}  # waiting is not rate-limited
    make_players(1)
    ready = finish(browser, started[0])
    assert "Your file is ready" in ready.text
    assert browser.get(ready["Refresh"].removeprefix("0; url=")).getvalue() == small


def test_the_page_shows_how_far_the_job_is(grow, monkeypatch):
    grow()
    browser, pages, to_csv = browser_of(), [], downloads.to_csv
    waiting = browser.get(LOG).url
    monkeypatch.setattr(jobs, "is_stranded", lambda _job: False)
    monkeypatch.setattr(downloads, "to_csv", lambda report: (to_csv(report), pages.append(browser.get(waiting)))[0])
    jobs.run_due(jobs.Lane.DOWNLOADS)
    assert f'max="{browser.get("/log/").context["page"].paginator.count}"' in pages[0].text


def test_the_queue_and_the_waiting_programs_are_capped(client, grow, monkeypatch):
    grow()
    ready = client.get(LOG).getvalue()
    monkeypatch.setattr(answers, "_waiting_places", threading.Semaphore(0))
    assert client.get(LOG).getvalue() == ready
    turned_away = client.get(f"{LOG}&n=0")
    assert (turned_away.status_code, turned_away["Retry-After"]) == (503, "30")
    statuses = [browser_of().get(f"{LOG}&n={n}").status_code for n in range(answers.MOST_QUEUED + 1)]
    assert statuses == [302] * answers.MOST_QUEUED + [503]
    assert not jobs.due(jobs.Lane.MAIN).filter(name__startswith="prepare").exists()


def test_a_private_statement_goes_to_nobody_else(grow, players):
    grow()
    path, owner = f"/statements/{players[0].pk}/?format=csv", browser_of(make_member(players[0]))
    started = owner.get(path)
    finish(owner, started)
    assert browser_of().get(f"{started.url}&fetch=1").url == path
    assert browser_of().get(path).url != started.url


def test_a_report_is_the_same_on_the_page_in_a_file_and_in_the_api(client, grow, secretariat):
    client.force_login(secretariat)
    token = {"Authorization": f"Bearer {tokens.issue(secretariat, 'made up')}"}

    def every_report():
        for kind in client.get("/api/v1/reports/", headers=token).json()["results"]:
            if place := next(iter(kind["places"]), None):
                path = f"/reports/{kind['key']}/?place={place}&starts=2025-01-01&ends=2025-12-31"
                table = client.get(path).context["table"]
                yield [list(row) for row in table.rows], list(table.total)
                yield client.get(f"{path}&format=csv").getvalue()
                yield client.get(f"/api/v1{path}", headers=token).json()

    small = list(every_report())
    grow()
    assert list(every_report()) == small
    assert made().count() > 4


def test_a_report_says_when_the_register_has_moved_on_and_checks_who_reads_it(grow, secretariat):
    grow()
    browser = browser_of(secretariat)
    started = browser.get(REPORT)
    assert "has changed since" not in finish(browser, started).text
    outsider = browser_of(make_officer("region", region=region()))
    assert outsider.get(started.url).status_code == 403
    assert "has changed since" in browser.get(started.url).text


def test_a_large_report_is_issued_once_by_a_job(client, grow, secretariat):
    grow()
    client.force_login(secretariat)
    path = "/reports/wbf/?ends=2025-12-31"
    waiting, job = client.post(path).url, Job.objects.get(name="issue-report")
    assert not IssuedReport.objects.exists()
    for _as_if_its_worker_died in range(2):
        Job.objects.filter(pk=job.pk).update(state="running")
        jobs.run(job.pk)
    assert client.get(waiting).url == IssuedReport.objects.get().get_absolute_url()
    again = client.post(path, {"reason": "Made up"}).url
    jobs.run_due(jobs.Lane.PREVIEWS)
    assert "Nothing in this report has changed" in client.get(again).text
    assert "once its period has ended" in client.post("/reports/wbf/?ends=2099-12-31", follow=True).text


def test_a_ticket_does_not_outlast_a_hiding(grow, players):
    grow()
    browser = browser_of()
    link = finish(browser, browser.get(LOG))["Refresh"].removeprefix("0; url=")
    assert players[0].number.encode() in browser.get(link).getvalue()
    Player.objects.filter(pk=players[0].pk).update(hidden=True)
    assert browser.get(link).url == LOG


@pytest.mark.parametrize("mishap", ["erasure", "full queue"])
def test_a_waiting_program_gets_its_file_after_a_mishap(client, grow, monkeypatch, mishap):
    small = client.get(LOG).content
    grow()

    def erase_while_another_asks():
        prepared_files.remove_all()
        made().delete()

    first = erase_while_another_asks if mishap == "erasure" else lambda: monkeypatch.setattr(answers, "MOST_QUEUED", 1)
    meanwhile = iter([first, lambda: jobs.run_due(jobs.Lane.DOWNLOADS)])
    monkeypatch.setattr(answers, "MOST_QUEUED", int(mishap == "erasure"))
    monkeypatch.setattr(answers, "has_workers", lambda: True)
    monkeypatch.setattr(answers.places, "wait_aside", lambda *_until: next(meanwhile)())
    assert client.get(LOG).getvalue() == small


def test_a_long_preview_is_confirmed_from_the_page_that_a_job_made(grow, secretariat):
    grow()
    browser, path = browser_of(secretariat), "/corrections/rules/bfi-2020/first-day/"
    form = FormValues(browser.get(path)).values | {"starts": "2020-02-03", "reason": "Made-up minute"}
    started = browser.post(path, form)
    assert browser_of(make_officer("secretariat")).get(started.url).url == path
    preview = HttpResponse(finish(browser, started).getvalue())
    assert "Nothing has changed yet" in preview.text
    token = preview.text.split('name="confirm" value="')[1].split('"')[0]
    confirmed = finish(
        browser, browser.post(started.url, FormValues(preview).values | {"confirm": token, "reason": form["reason"]})
    )
    assert confirmed["Location"].startswith("/jobs/")
    jobs.run_due()
    assert Register.current().starts["bfi-2020"] == datetime.date(2020, 2, 3)


def test_each_export_is_made_and_recorded_afresh(client, grow, secretariat):
    grow()
    client.force_login(secretariat)
    for _time in range(2):
        assert "members.csv" in zipfile.ZipFile(io.BytesIO(client.post("/moving-in/export/").getvalue())).namelist()
    assert AuditEntry.objects.filter(action="Exported the whole register").count() == 2


def test_a_file_being_written_during_an_erasure_is_not_kept(grow, monkeypatch):
    grow()
    browser, to_csv = browser_of(), downloads.to_csv
    started = browser.get(LOG)
    with monkeypatch.context() as patch:
        patch.setattr(downloads, "to_csv", lambda report: (to_csv(report), prepared_files.remove_all())[0])
        assert finish(browser, started).url == LOG
    assert not prepared_files.folder().exists()
    assert "Your file is ready" in finish(browser, browser.get(LOG)).text


def test_old_files_are_tidied_away(client, grow, monkeypatch):
    def kept():
        storage.tidy()
        return made().count(), len(list(prepared_files.folder().iterdir()))

    grow()
    client.get(LOG).getvalue()
    made().update(finished_at=timezone.now() - 2 * storage.TICKET_LIFE)
    assert kept() == (1, 1)
    make_players(1)
    assert kept() == (0, 0)
    client.get(LOG).getvalue(), client.get(f"{LOG}&n=1").getvalue()
    monkeypatch.setattr(storage, "MOST_BYTES", 1)
    assert kept() == (1, 1)


def test_robots_are_kept_off_downloads_and_sums(client, register):
    answer = client.get("/robots.txt")
    assert answer["Content-Type"] == "text/plain"
    assert "Disallow: /*?" in answer.text.splitlines()


def test_an_erasure_removes_every_prepared_file(client, grow, players, secretariat, django_capture_on_commit_callbacks):
    grow()
    assert players[0].name.encode() in client.get(LOG).getvalue()
    with django_capture_on_commit_callbacks(execute=True):
        erase(secretariat, players[0], "At their request")
    assert not prepared_files.folder().exists()
