"""Makes a form that is sent twice act once, with no script: the second request gets the first one's response.

Django masks the CSRF token afresh for every page. So two requests with the same token and the same answers come from
one form on one page. A browser drops the first response when it sends the second request, so the cookies are repeated
too. That is why this middleware stands outside those for sessions, CSRF and messages.
"""

import hashlib
import time
from collections.abc import Callable
from http import HTTPStatus
from typing import NamedTuple

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils.crypto import salted_hmac

CACHE, RUNNING = "responses", "running"
KEPT_SECONDS, LONGEST_RUN, LONGEST_WAIT, POLL = 15, 120, 30, 0.05
LARGEST_KEPT = 2**20


class KeptResponse(NamedTuple):
    response: HttpResponse
    browsers: set[str]  # the CSRF cookie that came with the first request, and the one that the response sets


class DoubleTapMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.method != "POST" or request.path.startswith("/api/") or "csrfmiddlewaretoken" not in request.POST:
            return self.get_response(request)
        key = _key_of(request)
        first = _take_turn(key)
        if first is None:
            return self._run(request, key)
        if not isinstance(first, KeptResponse):
            return HttpResponse(render_to_string("still_working.html"), status=HTTPStatus.CONFLICT)
        # Another site could otherwise hand this browser a session of its own choosing.
        return first.response if _browser(request) in first.browsers else self.get_response(request)

    def _run(self, request: HttpRequest, key: str) -> HttpResponseBase:
        kept = None
        try:
            response = self.get_response(request)
            kept = _to_keep(request, response)
            return response
        finally:
            if kept:
                caches[CACHE].set(key, kept, KEPT_SECONDS)
            else:
                caches[CACHE].delete(key)


def _key_of(request: HttpRequest) -> str:
    """Hash the request's address, fields and files. The hash is keyed with the secret, as a field may be a password."""
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            digest = hashlib.sha256()
            for chunk in upload.chunks():
                digest.update(chunk)
            upload.seek(0)
            files.append((name, upload.name, digest.hexdigest()))
    sent = ascii((request.get_full_path(), list(request.POST.lists()), files))
    return salted_hmac(__name__, sent, algorithm="sha256").hexdigest()


def _take_turn(key: str) -> KeptResponse | str | None:
    """Wait for any identical request.

    Return its response, `RUNNING` if it takes too long, or None if this one is to run.
    """
    cache, deadline = caches[CACHE], time.monotonic() + LONGEST_WAIT
    while not cache.add(key, RUNNING, LONGEST_RUN):
        if isinstance(first := cache.get(key), KeptResponse):
            return first
        if time.monotonic() > deadline:
            return RUNNING
        time.sleep(POLL)
    return None


def _browser(request: HttpRequest) -> str:
    return request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")


def _to_keep(request: HttpRequest, response: HttpResponseBase) -> KeptResponse | None:
    """Return the response to cache, or None for an error or a large download, which a repeat should run again."""
    if not isinstance(response, HttpResponse) or response.status_code >= 400 or len(response.content) > LARGEST_KEPT:
        return None
    renewed = response.cookies.get(settings.CSRF_COOKIE_NAME)
    browsers = {_browser(request), renewed.value if renewed else _browser(request)}
    return KeptResponse(response, browsers)
