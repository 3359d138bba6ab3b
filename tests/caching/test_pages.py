"""Which pages are kept, who gets them, and what a browser is told."""

import datetime
import logging
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.cache import caches
from django.db import connection
from django.http import HttpResponse, StreamingHttpResponse
from django.middleware.csrf import get_token
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.vary import vary_on_headers

from portal import page_cache, urls
from portal import settings as product
from registry.accounts import tokens
from registry.models.jobs import Job
from registry.models.notices import NewsItem
from registry.models.register import Register
from tests.caching.test_version import another_connection
from tests.made_up import grant, make_member, make_player, make_players
from tests.needs import skip_without
from tests.servers import Process, free_port, installed, redis_down, wait_until

pytestmark = pytest.mark.usefixtures("register", "pages")


def visit(address, client=None, **options):
    """The response, which says whether it came `from_cache`."""
    with CaptureQueriesContext(connection) as queries:
        response = (client or Client()).get(address, **options)
    response.from_cache = len(queries) == 1 and "register_version" in queries[0]["sql"]
    return response


@pytest.mark.parametrize("address", ["/", "/log/", "/players/?q=made", "/rules/", "/api/v1/log/"])
def test_a_second_visitor_gets_the_same_page_for_one_query(address):
    grant(make_player(), local=5)
    first, second = visit(address), visit(address)
    assert (first.from_cache, second.from_cache) == (False, True)
    assert (second.status_code, second.content, dict(second.headers)) == (200, first.content, dict(first.headers))
    assert second["Cache-Control"] == "no-cache"
    assert {"Cookie", "Authorization"} <= set(second["Vary"].split(", "))


def test_a_browser_is_told_that_its_copy_holds_until_that_page_changes():
    player = make_player()
    have = {"If-None-Match": visit("/log/")["ETag"]}
    same = visit("/log/", headers=have)
    assert (same.status_code, same.content, same.from_cache) == (304, b"", True)
    NewsItem.objects.create(title="Made up", text="Not on the log", date=datetime.date(2024, 1, 1))
    assert visit("/log/", headers=have).status_code == 304
    grant(player, local=5)
    assert player.name in visit("/log/", headers=have).text


def test_a_member_neither_gets_the_public_page_nor_leaves_their_own(client):
    player = make_player(hidden=True)
    client.force_login(make_member(player))
    have = {"If-None-Match": visit("/")["ETag"]}
    own = visit("/", client, headers=have)
    assert "My desk" in own.text
    assert (own["Cache-Control"], own.get("ETag")) == ("private, no-store", None)
    assert "My desk" not in visit("/").text
    assert visit(player.get_absolute_url(), client).status_code == 200
    assert visit(player.get_absolute_url()).status_code == 404


def test_a_token_neither_gets_the_public_answer_nor_leaves_its_own(secretariat):
    bearer = {"Authorization": f"Bearer {tokens.issue(secretariat, 'Made up')}"}
    assert visit("/api/v1/reports/", headers=bearer).status_code == 200
    assert visit("/api/v1/reports/").status_code == 401
    visit("/api/v1/log/")
    assert visit("/api/v1/log/", headers={"Authorization": "Bearer revoked"}).status_code == 401


def test_a_message_goes_only_to_whoever_it_is_for(client):
    client.force_login(make_member())
    visit("/")
    client.post("/accounts/logout/")
    del client.cookies["sessionid"]  # as a browser does
    assert "signed out" in visit("/", client).text
    assert "signed out" not in visit("/").text


@pytest.mark.parametrize(("cookie", "is_shared"), [("csrftoken", True), ("any-other", False)])
def test_only_the_csrf_cookie_leaves_a_visitor_anonymous(client, cookie, is_shared):
    visit("/")
    client.cookies[cookie] = "x" * 32
    assert visit("/", client).from_cache == is_shared


def _in_session(request):
    request.session["seen"] = True
    return HttpResponse()


def _news_count(request):
    page = HttpResponse(str(NewsItem.objects.count()))
    MEANWHILE.pop()() if MEANWHILE else None
    return page


MEANWHILE = []
NOT_KEPT = {
    "csrf": lambda request: HttpResponse(get_token(request)),
    "session": _in_session,
    "job": lambda request: HttpResponse(str(Job.objects.count())),
    "never": never_cache(lambda request: HttpResponse()),
    "varies": vary_on_headers("User-Agent")(lambda request: HttpResponse()),
    "busy": lambda request: HttpResponse(status=503),
    "streamed": lambda request: StreamingHttpResponse([b""]),
    "large": lambda request: HttpResponse(random.Random(1).randbytes(page_cache.LARGEST_KEPT)),
}
urlpatterns = [
    *(path(f"made-up/{name}/", view) for name, view in NOT_KEPT.items()),
    path("made-up/news/", _news_count),
    *urls.urlpatterns,
]


@pytest.mark.urls(__name__)
@pytest.mark.parametrize("name", NOT_KEPT)
def test_a_page_that_could_differ_for_the_next_visitor_is_not_kept(name):
    assert visit(f"/made-up/{name}/").status_code != 404
    assert not visit(f"/made-up/{name}/").from_cache


@pytest.mark.urls(__name__)
@pytest.mark.django_db(transaction=True)
def test_a_page_drawn_while_a_write_commits_is_not_served_after_it():
    with another_connection() as elsewhere:
        MEANWHILE.append(lambda: elsewhere(lambda: NewsItem.objects.create(date=datetime.date(2024, 1, 1))))
        assert [visit("/made-up/news/").text for _ in range(2)] == ["0", "1"]
    assert visit("/made-up/news/").from_cache


def test_visitors_who_want_the_same_page_at_once_share_one_drawing(monkeypatch, rf):
    turns, drawings = [], []

    def draw(request):
        drawings.append(request)
        wait_until(lambda: len(turns) == 4, "the others to take their turns", seconds=20, every=0.01)
        return HttpResponse("Drawn")

    class Turns(dict):
        def setdefault(self, *entry):
            turns.append(first := super().setdefault(*entry))
            return first

    monkeypatch.setattr(page_cache, "register_version", lambda: "one")
    monkeypatch.setattr(page_cache, "LONGEST_WAIT", 20)
    middleware = page_cache.PageCacheMiddleware(draw)
    middleware.being_drawn = Turns()
    with ThreadPoolExecutor(4) as pool:
        assert [page.text for page in pool.map(middleware, [rf.get("/") for _ in range(4)])] == ["Drawn"] * 4
    assert (len(drawings), middleware.being_drawn) == (1, {})


def test_the_api_answers_each_accept_header_and_host_in_its_own_way():
    make_players(2)
    address = "/api/v1/players/?page_size=1"
    assert "//testserver/" in visit(address).json()["next"]
    assert "//localhost/" in visit(address, headers={"Host": "localhost"}).json()["next"]
    assert visit(address, headers={"Accept": "text/csv"}).status_code == 406
    assert visit(address, headers={"Host": "example.org"}).status_code == 400


def test_an_upgrade_draws_pages_again(monkeypatch):
    visit("/")
    monkeypatch.setattr("registry.version.release", lambda: "a later one")
    assert not visit("/").from_cache


def test_any_number_of_addresses_and_versions_take_a_fixed_room(settings, pages):
    settings.PAGES_KEPT = 4
    for number in range(30):
        Register.objects.update(grace_days=number // 10)
        for _ in range(2):
            assert f'value="made{number}"' in visit(f"/players/?q=made{number}").text
    assert len(pages._cache) == 4


def test_a_limit_counts_only_the_pages_that_are_drawn(settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"summed_log": "2/m/ip"}
    answers = [visit(f"/log/?since=2024-03-{day:02}").status_code for day in (2, 2, 2, 3, 4, 2)]
    assert answers == [200, 200, 200, 200, 429, 200]
    assert visit("/log/?since=2024-03-04", REMOTE_ADDR="127.0.0.2").status_code == 200


def test_a_kept_page_is_logged_under_its_route(caplog):
    with caplog.at_level(logging.INFO, "portal.operations.logs"):
        assert [visit("/log/").from_cache for _ in range(2)] == [False, True]
    assert [record.route for record in caplog.records] == ["log/", "log/"]


def _keep_in_redis(settings, url):
    settings.CACHES = settings.CACHES | {"pages": product.REDIS_CACHE | {"LOCATION": url}}


def test_pages_are_served_and_fresh_while_redis_is_down(settings, tmp_path):
    with redis_down(settings, tmp_path) as url:
        _keep_in_redis(settings, url)
        player = make_player()
        assert [visit("/log/").from_cache for _ in range(2)] == [False, True]
        grant(player, local=5)
        assert player.name in visit("/log/").text


def test_pages_in_redis_expire(settings, tmp_path):
    skip_without(installed(), "PostgreSQL's and Redis's server programs")
    port = free_port()
    with Process(["redis-server", "--port", port, "--bind", "127.0.0.1", "--save", "", "--dir", tmp_path], port):
        _keep_in_redis(settings, f"redis://127.0.0.1:{port}/0")
        assert [visit("/log/").from_cache for _ in range(2)] == [False, True]
        redis = caches["pages"]._cache.get_client()
        assert [0 < redis.ttl(key) <= page_cache.KEPT_SECONDS for key in redis.scan_iter()] == [True]
