"""Rate limits, named in `ACCOUNT_RATE_LIMITS` and counted in the cache that all processes share."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.core import ratelimit
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from portal.pages.background.replay import ReplayedRequest
from portal.pages.gates import View

_turns = [threading.Lock() for _ in range(64)]


def within_limit(request: HttpRequest, action: str, key: str | None = None) -> bool:
    """Count this request, and say whether it is allowed."""
    if isinstance(request, ReplayedRequest):  # it was counted when it came
        return True
    # allauth counts no GET, and takes only the address and the user from the request.
    counted = HttpRequest()
    counted.method, counted.META, counted.user = "POST", request.META, request.user
    # It also refuses whoever waits long for the count's lock, so requests that come together take turns here first.
    visitor = key or request.META.get("HTTP_X_FORWARDED_FOR") or request.META.get("REMOTE_ADDR")
    with _turns[hash((action, visitor)) % len(_turns)]:
        return bool(ratelimit.consume(counted, action=action, key=key))


def too_many(request: HttpRequest) -> HttpResponse:
    return render(request, "429.html", status=429)


def rate_limited(action: str, methods: tuple[str, ...] = ("POST",)) -> Callable[[View], View]:
    def limit(view: View) -> View:
        @wraps(view)
        def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if request.method in methods and not within_limit(request, action):
                return too_many(request)
            return view(request, *args, **kwargs)

        return limited

    return limit
