"""Keeps the pages that anonymous visitors see, for as long as the register's version stays the same.

No view asks for this. A page is kept unless it shows a sign of depending on anything but its address and the register.
"""

import random
import re
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from http import HTTPStatus
from typing import Any, NamedTuple

from django.apps import apps
from django.conf import settings
from django.core.cache import caches
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response, patch_vary_headers

from registry.version import register_version, release
from registry.version_triggers import versioned_models

CACHE = "pages"
LARGEST_KEPT = 32 * 1024  # compressed
LONGEST_WAIT = 2  # seconds, for another thread to draw the page
KEPT_SECONDS = 60 * 60  # so that an erased name does not linger in a page that is never asked for again
NEVER_KEPT = ("format", "ticket")  # in the addresses of downloads, which would wait for each other in vain


class KeptPage(NamedTuple):
    version: str
    address: str  # a digest
    route: str
    headers: dict[str, str]
    compressed: bytes


class PageCacheMiddleware:
    """Stands outside the middleware for sessions, CSRF and messages, so that it sees any cookie that they set."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response
        unversioned = set(apps.get_models(include_auto_created=True)) - set(versioned_models())
        tables = {model._meta.db_table for model in unversioned if not model._meta.proxy}
        self.unversioned_table = re.compile(rf"\b({'|'.join(tables)})\b")
        self.being_drawn: dict[tuple[str, str], threading.Event] = {}
        release()  # now, while the files on disk are those that were loaded

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.method != "GET":
            return self.get_response(request)
        is_shared = _is_anonymous(request) and request.GET.keys().isdisjoint(NEVER_KEPT)
        response = self._shared_page(request) if is_shared else self.get_response(request)
        # The back button shows a "no-cache" page without asking, even to the next person after a sign-out.
        is_personal = settings.SESSION_COOKIE_NAME in request.COOKIES
        response.setdefault("Cache-Control", "private, no-store" if is_personal else "private, no-cache")
        return response

    def _shared_page(self, request: HttpRequest) -> HttpResponseBase:
        # The version is read first. If a write commits meanwhile, the page is kept under a version that has passed.
        version, address = register_version(), _address_of(request)
        page, places = _look_up(version, address)
        if page is None:
            with self._turn(version, address) as waited:
                if waited:
                    page, places = _look_up(version, address)
                if page is None:
                    drawn, is_shared = self._draw(request)
                    if not is_shared or not isinstance(drawn, HttpResponse):
                        return drawn
                    route = request.resolver_match.route if request.resolver_match else ""
                    _keep(_with_validator(drawn), version, address, route, random.choice(places))
                    return _or_not_modified(request, drawn)
        request.route = page.route  # type: ignore[attr-defined]  # for the log
        return _or_not_modified(request, HttpResponse(zlib.decompress(page.compressed), headers=page.headers))

    @contextmanager
    def _turn(self, version: str, address: str) -> Iterator[bool]:
        """Wait for a thread that is drawing this page, and say if there was one. After a posting, all want the same."""
        mine = threading.Event()
        if (first := self.being_drawn.setdefault((version, address), mine)) is not mine:
            first.wait(LONGEST_WAIT)
            yield True
            return
        try:
            yield False
        finally:
            del self.being_drawn[version, address]
            mine.set()

    def _draw(self, request: HttpRequest) -> tuple[HttpResponseBase, bool]:
        """The response, and whether every anonymous visitor would get the same until the version moves."""
        statements: list[str] = []

        def note(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
            statements.append(sql)
            return execute(sql, *rest)

        with connection.execute_wrapper(note):
            response = self.get_response(request)
        varies = {name.strip() for name in response.get("Vary", "Cookie").lower().split(",")}
        return response, (
            response.status_code == HTTPStatus.OK
            and not response.cookies  # a page with a CSRF token sets one
            and not response.has_header("Cache-Control")
            and varies <= {"cookie", *(["accept"] if _is_api(request) else [])}
            and not self.unversioned_table.search(" ".join(statements))
        )


def _look_up(version: str, address: str) -> tuple[KeptPage | None, list[str]]:
    """The page if it is kept, and the places where it would best be put."""
    places = _places_for(address)
    current = {place: KeptPage(*kept) for place, kept in caches[CACHE].get_many(places).items() if kept[0] == version}
    page = next((page for page in current.values() if page.address == address), None)
    return page, [place for place in places if place not in current] or places


def _keep(response: HttpResponse, version: str, address: str, route: str, place: str) -> None:
    page = KeptPage(version, address, route, dict(response.headers), zlib.compress(response.content, 1))
    if len(page.compressed) <= LARGEST_KEPT:
        caches[CACHE].set(place, tuple(page), KEPT_SECONDS)  # any release can unpickle a plain tuple


def _or_not_modified(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    return get_conditional_response(request, etag=response["ETag"], response=response) or response


def _with_validator(response: HttpResponse) -> HttpResponse:
    """Let a browser or proxy keep the page, provided that it asks each time whether the page still holds."""
    response["ETag"] = f'"{sha256(response.serialize()).hexdigest()[:32]}"'
    response["Cache-Control"] = "no-cache"
    patch_vary_headers(response, ["Cookie", "Authorization"])
    return response


def _is_anonymous(request: HttpRequest) -> bool:
    """Any cookie could change a page, except the CSRF cookie, which changes only pages that are not kept."""
    return "HTTP_AUTHORIZATION" not in request.META and request.COOKIES.keys() <= {settings.CSRF_COOKIE_NAME}


def _is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def _address_of(request: HttpRequest) -> str:
    accepted = request.META.get("HTTP_ACCEPT") if _is_api(request) else None
    asked = (request.scheme, request.get_host(), request.path, request.META.get("QUERY_STRING"), accepted)
    return sha256(ascii(asked).encode()).hexdigest()


def _places_for(address: str) -> list[str]:
    """Pages share a fixed number of places, so no flood of addresses can fill the cache.

    Each page has two to choose from, so that two busy pages seldom push each other out.
    """
    return [str(int(half, 16) % settings.PAGES_KEPT) for half in (address[:32], address[32:])]
