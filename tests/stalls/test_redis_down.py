"""Without Redis the site goes on, and its limits hold."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.cache.backends.redis import RedisCacheClient
from rest_framework.throttling import AnonRateThrottle

from portal import redis_cache
from tests.made_up import PASSWORD, make_member, make_player
from tests.needs import skip_without
from tests.servers import Process, free_port, redis_down, wait_until


@pytest.fixture
def down(register, settings, tmp_path):
    with redis_down(settings, tmp_path) as url:
        yield url


def test_members_sign_in_and_guessers_are_locked_out(down, client):
    make_member(make_player(number="4512"))
    assert client.post("/accounts/login/", {"login": "4512", "password": PASSWORD}).status_code == 302
    client.logout()
    for _guess in range(5):
        client.post("/accounts/login/", {"login": "4512", "password": "wrong"})
    assert "too many tries" in client.post("/accounts/login/", {"login": "4512", "password": PASSWORD}).text


def test_joining_works_within_its_limit(down, client):
    assert [client.post("/join/details/", {}).status_code for _ in range(21)] == [200] * 20 + [429]


def test_the_api_works_within_its_limit_and_redis_is_asked_once(down, client, monkeypatch):
    asked, get_client = [], RedisCacheClient.get_client
    monkeypatch.setattr(RedisCacheClient, "get_client", lambda *a, **k: asked.append(1) or get_client(*a, **k))
    monkeypatch.setattr(AnonRateThrottle, "rate", "3/minute", raising=False)
    assert [client.get("/api/v1/players/", {"n": n}).status_code for n in range(4)] == [200, 200, 200, 429]
    assert len(asked) == 1


def test_readyz_still_says_so(down, client, settings):
    settings.REDIS_URL = down
    answer = client.get("/readyz")
    assert (answer.status_code, answer.json()["cache"]) == (503, "down")


def test_only_one_adds_a_key_to_the_shared_folder(tmp_path):
    for key in "abcde":
        with ThreadPoolExecutor(8) as pool:
            tries = [pool.submit(redis_cache.SharedFolderCache(tmp_path, {}).add, key, n) for n in range(8)]
        assert sum(each.result() for each in tries) == 1


def test_redis_is_used_again_when_it_returns(tmp_path, monkeypatch):
    skip_without(shutil.which("redis-server"), "redis-server")
    monkeypatch.setattr(redis_cache, "RETRY_SECONDS", 0.05)
    port = free_port()
    server = Process(["redis-server", "--port", port, "--bind", "127.0.0.1", "--save", "", "--dir", tmp_path], port)
    cache = redis_cache.RedisWithStandIn(f"redis://127.0.0.1:{port}/0", {})
    with server:
        cache.set("where", "in Redis")
    cache.set("where", "in memory")
    assert cache.get("where") == "in memory"
    with server:
        wait_until(lambda: not redis_cache.is_down(cache.url), "Redis to be found again")
        assert cache.get("where") is None
