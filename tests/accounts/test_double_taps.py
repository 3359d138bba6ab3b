"""A double tap where it is hardest: on a form that spends a code and signs in."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.http import HttpResponse
from django.test import Client

from portal import double_taps
from registry.accounts import codes
from registry.models.jobs import Job
from tests.desk.acting import FormValues, file_of
from tests.made_up import PASSWORD, make_player
from tests.needs import skip_without
from tests.servers import Process, free_port, redis_down


@pytest.fixture(params=["memory", "redis", "redis down"])
def response_cache(request, settings, tmp_path):
    if request.param == "memory":
        yield
        return
    if request.param == "redis down":
        with redis_down(settings, tmp_path):
            yield
        return
    skip_without(shutil.which("redis-server"), "redis-server")
    port = free_port()
    with Process(["redis-server", "--port", port, "--bind", "127.0.0.1", "--save", "", "--dir", tmp_path], port):
        cache = settings.REDIS_CACHE | {"LOCATION": f"redis://127.0.0.1:{port}/0"}
        settings.CACHES = settings.CACHES | {double_taps.CACHE: cache}
        yield


@pytest.fixture
def tapped_once(secretariat, response_cache):
    """The browser, its cookies from before the tap, and what it sent."""
    browser = Client(enforce_csrf_checks=True)
    path = f"/accounts/code/?code={codes.paper_code(secretariat, make_player())}"
    form = FormValues(browser.get(path)).values | {"password": PASSWORD, "again": PASSWORD}
    cookie = browser.cookies["csrftoken"].value
    browser.post(path, form)
    return browser, cookie, path, form


@pytest.mark.parametrize("first_answer_arrived", [True, False])
def test_a_password_saved_twice_signs_in(tapped_once, first_answer_arrived):
    browser, cookie, path, form = tapped_once
    if not first_answer_arrived:
        browser.cookies.clear()
        browser.cookies["csrftoken"] = cookie
    page = browser.post(path, form, follow=True)
    assert page.request["PATH_INFO"] == "/home/"
    assert "Your account is ready" in page.text


def test_another_browser_is_not_given_the_session(tapped_once):
    _browser, _cookie, path, form = tapped_once
    other = Client(enforce_csrf_checks=True)
    other.get("/accounts/login/")
    assert other.post(path, form).status_code == 403
    assert "sessionid" not in other.cookies


def test_the_second_tap_waits_for_the_first(rf, monkeypatch, response_cache):
    started, finish, runs = threading.Event(), threading.Event(), []

    def view(request):
        runs.append(request.FILES["file"].read())
        started.set()
        finish.wait(10)
        return HttpResponse(str(len(runs)))

    def tap(content="one"):
        request = rf.post("/made-up/", {"csrfmiddlewaretoken": "slow", "file": file_of(content)})
        return double_taps.DoubleTapMiddleware(view)(request)

    with ThreadPoolExecutor() as pool:
        first = pool.submit(tap)
        started.wait(10)
        with monkeypatch.context() as patch:
            patch.setattr(double_taps, "LONGEST_WAIT", 0)
            assert "still working" in tap().text
        monkeypatch.setattr(double_taps.time, "sleep", lambda _seconds: finish.set())
        assert tap().text == first.result().text == "1"
    assert (tap("another file").text, runs) == ("2", [b"one", b"another file"])


@pytest.mark.parametrize("is_member", [True, False])
def test_the_fourth_request_for_a_link_says_that_none_is_sent(client, register, is_member):
    who = make_player(email="made-up@example.org").number if is_member else "nobody"
    pages = [client.post("/accounts/recover/", {"who": who}, follow=True).text for _request in range(4)]
    assert ["on its way" in page for page in pages] == [True, True, True, False]
    assert "no further link has been sent" in pages[-1]
    assert Job.objects.filter(name="mail-code").count() == 3 * is_member
