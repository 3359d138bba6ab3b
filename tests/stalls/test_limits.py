import time
from concurrent.futures import ThreadPoolExecutor

from allauth.core.internal import ratelimit
from django.contrib.auth.models import AnonymousUser
from django.core.cache.backends.locmem import LocMemCache

from portal.pages.limits import within_limit


def test_requests_that_come_together_are_refused_only_beyond_the_limit(rf, monkeypatch):
    get = LocMemCache.get
    monkeypatch.setattr(LocMemCache, "get", lambda *asked: time.sleep(0.005) or get(*asked))
    monkeypatch.setattr(ratelimit, "CACHE_LOCK_WAIT_TIMEOUT", 0, raising=False)  # as on a very busy server
    request = rf.get("/")
    request.user = AnonymousUser()
    with ThreadPoolExecutor(24) as pool:
        assert sum(pool.map(lambda _n: within_limit(request, "public_download"), range(24))) == 20
