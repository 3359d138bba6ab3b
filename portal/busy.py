"""Answers a request that cannot write now, because the register is busy or the disk is full.

A writer waits a few seconds for a lock, and then gets a page that holds what they typed. Once a request has saved
something it waits much longer, so that it is not left half done.
"""

import logging
import sqlite3
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum
from http import HTTPStatus
from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.core.signals import got_request_exception
from django.db import DatabaseError, Error, connection, transaction
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext_lazy as _

from portal.middleware import register_context
from portal.threads import FOR_WRITERS
from registry import disk
from registry.models.register import Register

LOCK_SECONDS, PLACE_SECONDS, RETRY_SECONDS = 5.0, 2.0, 30
READING = ("GET", "HEAD", "OPTIONS")
POSTGRESQL_LOCK_TIMEOUT = "55P03"

logger = logging.getLogger(__name__)


class Trouble(StrEnum):
    BUSY = "busy"
    DISK_FULL = "disk-full"


CAUSES = {
    Trouble.BUSY: _("The register is busy with a long piece of work, such as an import or a year end."),
    Trouble.DISK_FULL: _("The server's disk is full. Whoever looks after the server must make room on it."),
}
NOTHING_SAVED = _("Nothing was saved.")
PARTLY_SAVED = _("Some of this may have been saved. Look whether it has been done before you send it again.")
# A password is never written into a page, so it is asked for again.
PASSWORD_LABELS = {
    "oldpassword": _("Your present password"),
    "password1": _("Your new password"),
    "password2": _("The new password again"),
    "again": _("The password again"),
}


def trouble_in(error: BaseException) -> Trouble | None:
    if disk.is_full(error):
        return Trouble.DISK_FULL
    for cause in disk.causes_of(error):
        is_locked = getattr(cause, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
        if is_locked or getattr(cause, "sqlstate", None) == POSTGRESQL_LOCK_TIMEOUT:
            return Trouble.BUSY
    return None


@dataclass
class Writes:
    """Watches one request's statements."""

    trouble: Trouble | None = None
    has_saved: bool = False
    is_limited: bool = False

    def __call__(self, execute: Callable[..., object], sql: str, params: Any, many: bool, context: Any) -> object:
        try:
            outcome = execute(sql, params, many, context)
        except DatabaseError as error:  # noted here, since Django's session middleware hides it
            self.note(error)
            raise
        verb = sql.lstrip()[:6].upper()
        if not self.has_saved and (verb == "INSERT" or (verb in ("UPDATE", "DELETE") and context["cursor"].rowcount)):
            transaction.on_commit(self._saved)
        return outcome

    def note(self, error: BaseException) -> None:
        self.trouble = trouble_in(error) or self.trouble

    def _saved(self) -> None:
        self.has_saved = True
        self.lift_limit()

    def limit(self) -> None:
        connection.ensure_connection()
        _set_lock_wait(LOCK_SECONDS)
        self.is_limited = True

    def lift_limit(self) -> None:
        if self.is_limited and connection.connection:
            self.is_limited = False
            # If the connection is lost, the limit has gone with it.
            with suppress(Error), connection.wrap_database_errors:
                _set_lock_wait(None)


def _set_lock_wait(seconds: float | None) -> None:
    if connection.vendor == "sqlite":
        usual = connection.settings_dict["OPTIONS"]["timeout"]
        connection.connection.execute(f"PRAGMA busy_timeout = {round(1000 * (seconds or usual))}")
    else:
        connection.connection.execute(f"SET lock_timeout = {round(1000 * seconds) if seconds else 'DEFAULT'}")


def wait_longer(request: HttpRequest) -> None:
    """Let this request wait for locks as a job would. It must hold a thread that is set aside for waiting."""
    if writes := getattr(request, "writes", None):
        writes.lift_limit()


class WriterPlaces:
    """A burst of writers takes turns. Once one has found no place, the rest are not kept waiting."""

    def __init__(self) -> None:
        self.free = threading.BoundedSemaphore(FOR_WRITERS)
        self.is_jammed = False

    @contextmanager
    def take(self, writes: Writes) -> Iterator[bool]:
        if not self.free.acquire(timeout=0 if self.is_jammed else PLACE_SECONDS):
            self.is_jammed = True
            yield False
            return
        try:
            yield True
        finally:
            self.is_jammed = writes.trouble == Trouble.BUSY
            self.free.release()


class BusyMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response
        self.places = WriterPlaces()

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        writes = request.writes = Writes()  # type: ignore[attr-defined]
        if request.method in READING:
            return self._watch(request, writes)
        with self.places.take(writes) as placed:
            return self._watch(request, writes) if placed else unavailable(request, Trouble.BUSY)

    def _watch(self, request: HttpRequest, writes: Writes) -> HttpResponseBase:
        try:
            # A GET waits for no lock on PostgreSQL, so it is spared the round trips.
            if connection.vendor == "sqlite" or request.method not in READING:
                with suppress(DatabaseError):  # the request's first query meets it again
                    writes.limit()
            with connection.execute_wrapper(writes):
                response = self.get_response(request)
        finally:
            writes.lift_limit()
        if writes.trouble and response.status_code >= HTTPStatus.BAD_REQUEST:
            return unavailable(request, writes.trouble, writes.has_saved)
        return response

    def process_exception(self, request: Any, exception: Exception) -> HttpResponse | None:
        request.writes.note(exception)
        return HttpResponse(status=HTTPStatus.SERVICE_UNAVAILABLE) if trouble_in(exception) else None


@receiver(got_request_exception)
def note_error_outside_view(request: HttpRequest | None = None, **_signal: object) -> None:
    """Such as a full disk while an upload is being received."""
    if (writes := getattr(request, "writes", None)) and (error := sys.exception()):
        writes.note(error)


def unavailable(request: HttpRequest, trouble: Trouble, has_saved: bool = False, cause: str = "") -> HttpResponse:
    """Build the 503: findings for the API, and otherwise a page from which the form can be sent again."""
    logger.warning("The disk is full" if trouble == Trouble.DISK_FULL else "A request was told to try again")
    said = [cause or CAUSES[trouble]]
    if request.method not in READING:
        said.append(PARTLY_SAVED if has_saved else NOTHING_SAVED)
    message = " ".join(map(str, said))
    response: HttpResponse
    if request.path.startswith("/api/"):
        finding = {"code": trouble, "message": message, "clause": "", "severity": "error", "row": None, "fact": ""}
        response = JsonResponse({"findings": [finding]})
    else:
        context = {"trouble": trouble, "message": message, "is_reading": request.method in READING}
        response = HttpResponse(render_to_string("busy.html", _site(request) | _as_typed(request) | context))
    response.status_code, response["Retry-After"] = HTTPStatus.SERVICE_UNAVAILABLE, str(RETRY_SECONDS)
    add_never_cache_headers(response)
    return response


def _site(request: Any) -> dict[str, object]:
    if not hasattr(request, "register"):
        with suppress(DatabaseError):
            request.register = Register.current()
    return register_context(request)


def _as_typed(request: HttpRequest) -> dict[str, object]:
    """The form's fields, with its own CSRF token: a new one would vouch for a form that another site had sent."""
    try:
        sent = [(name, value) for name, values in request.POST.lists() for value in values]
    except (OSError, SuspiciousOperation, MultiPartParserError):
        return {}
    if "csrfmiddlewaretoken" not in request.POST:
        return {}
    secret = [name for name, value in sent if value and ("password" in name or name in PASSWORD_LABELS)]
    return {
        "kept": [(name, value) for name, value in sent if name not in secret],
        "passwords": [(name, PASSWORD_LABELS.get(name, _("Password"))) for name in secret],
        "files": [(name, [file.name for file in files]) for name, files in request.FILES.lists()],
    }
