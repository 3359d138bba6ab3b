"""A writer that must wait is told so, keeps what they typed, and never takes the readers' threads."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest
from django.db import OperationalError, connection
from django.http import HttpResponse
from django.test import Client

from awards.ledger.locking import consistent_read, locked_register
from awards.models.ledger import Line
from portal import busy
from portal.threads import FOR_WRITERS, PLACES
from registry.accounts import tokens
from registry.federation import create_register
from registry.locking import lock_row
from registry.models.register import Register
from tests.desk.acting import FormValues, file_of
from tests.made_up import make_club, make_officer, make_players, post
from tournaments.models.events import Event, Revision

TYPED = 'Two "tables" & <b>a half</b>\r\nwere left out'


@contextmanager
def held_by_another(transaction):
    held, let_go = threading.Event(), threading.Event()

    def hold():
        with transaction():
            held.set()
            let_go.wait(60)
        connection.close()

    with ThreadPoolExecutor(1) as pool:
        pool.submit(hold)
        assert held.wait(60)
        try:
            yield let_go
        finally:
            let_go.set()


@contextmanager
def long_work():
    with locked_register() as register:
        lock_row(register)
        list(Revision.objects.select_for_update())
        yield


def test_a_locked_register(transactional_db, monkeypatch, rf):
    """Several scenes share one test, since each transactional test costs a flush."""
    monkeypatch.setattr(busy, "LOCK_SECONDS", 0.05)
    create_register("bfi")
    office, browser = make_officer("secretariat"), Client(enforce_csrf_checks=True)
    browser.force_login(office)
    event = Event.objects.get(code=post(make_players(20)))
    path, lines = f"/corrections/events/{event.pk}/void/", Line.objects.count()
    form = FormValues(browser.get(path)).values | {"reason": TYPED}
    token = tokens.issue(office, "made up")

    with held_by_another(long_work):
        page = browser.post(path, form)
        assert (page.status_code, page["Retry-After"]) == (503, "30")
        assert "Nothing was saved" in page.text
        assert FormValues(page).values["reason"] == [TYPED]
        assert [browser.get(path).status_code for path in ("/", "/log/", "/healthz")] == [200] * 3
        answer = Client().post(
            f"/api/v1/results/{event.revisions.get().pk}/approve/",
            {},
            content_type="application/json",
            headers={"Authorization": f"Bearer {token}"},
        )
        assert (answer.status_code, answer["Retry-After"]) == (503, "30")
        assert [finding["code"] for finding in answer.json()["findings"]] == ["busy"]
    assert Line.objects.count() == lines
    assert "Read this, then confirm it" in browser.post(path, FormValues(page).values).text

    # Having saved one thing, a request waits for the next, and is not left half done.
    def saves_twice(_request):
        make_club()
        with held_by_another(long_work) as let_go:
            threading.Timer(0.3, let_go.set).start()
            Register.objects.update(name="Renamed")
        return HttpResponse()

    assert busy.BusyMiddleware(saves_twice)(rf.post("/")).status_code == 200
    assert Register.current().name == "Renamed"

    def clears_nothing_first(_request):
        Register.objects.filter(pk=0).update(name="")
        with held_by_another(long_work), suppress(OperationalError):
            Register.objects.update(name="Not saved")
        return HttpResponse(status=500)

    assert "Nothing was saved" in busy.BusyMiddleware(clears_nothing_first)(rf.post("/")).text

    with held_by_another(consistent_read):
        assert browser.post(path, form | {"reason": "While verify reads"}).status_code == 200


def test_writers_beyond_their_places_are_turned_away_and_readers_are_not(rf, monkeypatch):
    assert FOR_WRITERS < PLACES
    monkeypatch.setattr(busy, "PLACE_SECONDS", 0.05)
    monkeypatch.setattr(busy.Writes, "limit", lambda _writes: None)
    monkeypatch.setattr(busy, "_site", lambda _request: {})
    inside, let_go = threading.Semaphore(0), threading.Event()

    def view(request):
        if request.method == "POST":
            inside.release()
            let_go.wait(60)
        return HttpResponse()

    site = busy.BusyMiddleware(view)
    with ThreadPoolExecutor(FOR_WRITERS) as pool:
        waiting = [pool.submit(site, rf.post("/")) for _ in range(FOR_WRITERS)]
        assert all(inside.acquire(timeout=60) for _ in waiting)
        statuses = [site(rf.post("/")).status_code, site(rf.get("/")).status_code]
        let_go.set()
    assert statuses == [503, 200]
    monkeypatch.setattr(busy, "PLACE_SECONDS", 60)
    with ThreadPoolExecutor(20) as pool:
        assert {answer.status_code for answer in pool.map(site, [rf.post("/") for _ in range(20)])} == {200}


def test_the_page_asks_again_for_passwords_and_files_and_vouches_for_no_other_site(register, rf):
    sent = {"csrfmiddlewaretoken": "theirs", "ticks": ["1", "2"], "password": "a secret", "file": file_of("x", "a.csv")}
    page = busy.unavailable(rf.post("/", sent), busy.Trouble.BUSY)
    assert FormValues(page).values == {"csrfmiddlewaretoken": ["theirs"], "ticks": ["1", "2"], "password": [""]}
    assert "Choose a.csv again" in page.text
    assert "<form" not in busy.unavailable(rf.post("/", {"ticks": "1"}), busy.Trouble.BUSY).text


@pytest.mark.parametrize("has_saved", [True, False])
def test_a_request_that_saved_something_is_not_told_that_nothing_was(register, rf, has_saved):
    page = busy.unavailable(rf.post("/"), busy.Trouble.DISK_FULL, has_saved)
    assert ("Nothing was saved" in page.text, "may have been saved" in page.text) == (not has_saved, has_saved)
