"""Asking a job for an answer, and waiting for it: a browser on a page of progress, and a program in its request."""

import threading
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial, wraps
from http import HTTPStatus
from typing import Any, TypeVar

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from awards.models.ledger import Line
from portal import busy
from portal.dispatch import has_workers
from portal.pages.background.replay import Made, ReplayedRequest, SavedRequest
from portal.pages.background.storage import OFFICE_JOB, PUBLIC_JOB, TICKET_LIFE, Head, Shelf, ShelfGone
from portal.pages.gates import View
from portal.pages.jobs.waiting import status_of
from portal.threads import FOR_WAITING_DOWNLOADS, places
from registry import jobs
from registry.models.jobs import Job
from registry.models.players import Player
from registry.version import register_version
from rulesets.refusal import Refusal

TICKET, FETCH = "ticket", "fetch"
NO_PART_OF_ANSWER = (TICKET, FETCH, "page", "part", "find")
MOST_QUEUED = 10
LONGEST_WAIT, LONGEST_REFRESH, BETWEEN_LOOKS = 600, 8, 3  # seconds
LINES_OF_A_LARGE_LEDGER = 20_000
T = TypeVar("T")

_waiting_places = threading.BoundedSemaphore(FOR_WAITING_DOWNLOADS)
_enqueueing = threading.Lock()


class Prepared(FileResponse):
    """The answer itself, as against a page about it."""

    job: Job

    def read(self) -> bytes:
        assert self.file_to_stream
        with self.file_to_stream as file:
            return file.read()

    def is_out_of_date(self) -> bool:
        return bool(self.job.arguments["version"] != register_version())


class TooManyWaiting(Exception):
    pass


def is_followed_up(request: HttpRequest) -> bool:
    """Whether a job already has this request, which must then be given to `in_background` whatever its size."""
    return isinstance(request, ReplayedRequest) or (request.method == "GET" and TICKET in request.GET)


def in_background(
    request: HttpRequest,
    make: Callable[[], HttpResponseBase],
    *,
    job_name: str = OFFICE_JOB,
    is_shared: bool = True,
    address: tuple[str, QueryDict] | None = None,
) -> HttpResponseBase:
    """Have a job call `make`, through the same view or the one at `address`. Check permission first.

    A shared answer must be the same for all who may ask. That of a GET is made once for each version of the register.
    """
    if isinstance(request, ReplayedRequest):
        raise Made(make())
    path, asked = address or (request.path, request.GET)
    query = QueryDict(mutable=True)
    for name in sorted(asked.keys() - set(NO_PART_OF_ANSWER)):
        query.setlist(name, asked.getlist(name))
    # A ticket outlasts other changes to the register, but the public's must not outlast a member's being hidden.
    hidden = sorted(Player.objects.filter(hidden=True).values_list("pk", flat=True)) if job_name == PUBLIC_JOB else []
    recipe = _digest(path, query.urlencode(), None if is_shared else request.user.pk, hidden)
    start = partial(_start, request, job_name, recipe, path, query.urlencode())
    try:
        if request.method == "GET" and TICKET in request.GET:
            return _follow(request, _job_of(job_name, request.GET[TICKET], recipe), is_shared)
        if request.headers.get("Sec-Fetch-Mode") != "navigate" or request.path.startswith("/api/"):
            return _wait_here(request, start)
        job = start(patience=1)
        if request.method == "GET" and _is_ready(job):
            return _stored(request, job)
    except ShelfGone:
        return _follow(request, None, is_shared)
    except TooManyWaiting:
        return busy.unavailable(request, busy.Trouble.BUSY, cause=_("Too many large files are being made just now."))
    return redirect(_address(request, {TICKET: job.arguments["ticket"]}))


def slow_on_a_large_ledger(view: View) -> View:
    """For a form whose preview works through the whole ledger. Put it below the decorator that checks permission."""

    @wraps(view)
    def answer(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if is_followed_up(request) or (request.method == "POST" and ledger_is_large()):
            return in_background(request, partial(view, request, *args, **kwargs), is_shared=False)
        return view(request, *args, **kwargs)

    return answer


def ledger_is_large() -> bool:
    return Line.objects.order_by()[LINES_OF_A_LARGE_LEDGER:].exists()


def with_progress(request: HttpRequest, rows: Iterable[T], total: int) -> Iterator[T]:
    """Count rows for the page of progress. The count is in a file, since on SQLite a write might have to wait."""
    for done, row in enumerate(rows):
        if done % 500 == 0 and isinstance(request, ReplayedRequest):
            Shelf(request.job.arguments["ticket"]).put("progress", (done, total))
        yield row


def _digest(*parts: object) -> str:
    return salted_hmac(__name__, repr(parts), algorithm="sha256").hexdigest()[:32]


def _start(request: HttpRequest, name: str, recipe: str, path: str, query: str, *, patience: float) -> Job:
    """Return the job that makes this answer for the present version, starting one if need be."""
    version = uuid.uuid4().hex if request.method == "POST" else register_version()
    shelf = Shelf(_digest(recipe, version))
    same = Job.objects.filter(key=f"{name}:{shelf.ticket}")
    if (job := same.first()) and not _is_lost(job):
        return job
    # One thread at a time, so that a locked database cannot hold up many.
    if not _enqueueing.acquire(timeout=patience):
        raise TooManyWaiting
    try:
        if (job := same.first()) and _is_lost(job):
            same.filter(pk=job.pk).delete()
        elif job:
            return job
        if Job.objects.filter(name=name, state=Job.State.QUEUED).count() >= MOST_QUEUED:
            raise TooManyWaiting
        shelf.make()
        shelf.put("request", SavedRequest.of(request, path, query))
        return jobs.enqueue(name, key=shelf.ticket, ticket=shelf.ticket, recipe=recipe, version=version)
    finally:
        _enqueueing.release()


def _job_of(name: str, ticket: str, recipe: str) -> Job | None:
    """A ticket is good only for the request that got it, and only briefly, since the register moves on."""
    job = Job.objects.filter(key=f"{name}:{ticket}", arguments__recipe=recipe).first()
    return None if job and job.finished_at and job.finished_at < timezone.now() - TICKET_LIFE else job


def _is_ready(job: Job) -> bool:
    return Shelf(job.arguments["ticket"]).has("head")


def _is_lost(job: Job) -> bool:
    return job.finished_at is not None and not _is_ready(job)


def _address(request: HttpRequest, added: dict[str, str]) -> str:
    query = request.GET.copy()
    for name in (TICKET, FETCH):
        query.pop(name, None)
    query.update(added)
    return f"{request.path}?{query.urlencode()}".rstrip("?")


def _follow(request: HttpRequest, job: Job | None, is_shared: bool) -> HttpResponseBase:
    """Show the job's progress, or its answer."""
    if job and job.has_failed:
        raise Refusal(_("This could not be made. Please try again later."))
    if job is None or _is_lost(job):
        if not is_shared:
            messages.warning(request, _("What was prepared for you is no longer kept. Please start again."))
        return redirect(_address(request, {}))
    context: dict[str, object] = {"job": job, "messages": []}
    if not _is_ready(job):
        with suppress(ShelfGone):  # there is no count yet
            job.done, job.total = Shelf(job.arguments["ticket"]).get("progress")
        context["status"] = status_of(job)
        waited = (timezone.now() - job.created_at).seconds  # each look costs a page, so they grow rarer
        refresh, code = str(min(1 + waited // 4, LONGEST_REFRESH)), HTTPStatus.ACCEPTED
    elif FETCH in request.GET or not _is_file(job):
        return _stored(request, job)
    else:  # a browser stays on its page when it gets a file, so that page must not be one of progress
        link = context["link"] = _address(request, {TICKET: job.arguments["ticket"], FETCH: "1"})
        refresh, code = f"0; url={link}", HTTPStatus.OK
    response = render(request, "jobs/preparing.html", context, status=code)
    response["Refresh"] = refresh
    add_never_cache_headers(response)
    return response


def _is_file(job: Job) -> bool:
    return "Content-Disposition" in Shelf(job.arguments["ticket"]).get("head").headers


def _wait_here(request: HttpRequest, start: Callable[..., Job]) -> HttpResponseBase:
    """A program gets the answer from its one request. It makes the answer itself if no worker would."""
    may_wait = _waiting_places.acquire(blocking=False)
    try:
        if may_wait:
            busy.wait_longer(request)
        elif request.method == "POST":
            raise TooManyWaiting
        job, deadline = None, time.monotonic() + LONGEST_WAIT
        while True:
            with suppress(TooManyWaiting, ShelfGone):  # it asks again on its next round
                job = job if job and not _is_lost(job) else start(patience=0.05)
                if _is_ready(job):
                    return _stored(request, job)
            if not may_wait or time.monotonic() > deadline:
                raise TooManyWaiting
            if not job or has_workers() or not jobs.run(job.pk):
                places.wait_aside(partial(_is_ready, job) if job else lambda: False, BETWEEN_LOOKS)
            job = Job.objects.filter(pk=job.pk).first() if job else None
            if job and (job.has_failed or (job.state == Job.State.QUEUED and job.message)):
                return busy.unavailable(request, busy.Trouble.BUSY, True, _("This could not be made just now."))
    finally:
        if may_wait:
            _waiting_places.release()


def _stored(request: HttpRequest, job: Job) -> HttpResponseBase:
    shelf = Shelf(job.arguments["ticket"])
    head: Head = shelf.get("head")
    if head.refusal:
        raise Refusal(head.refusal)
    for level, text in head.messages:
        messages.add_message(request, level, text)
    response = Prepared(shelf.open("body"), status=head.status)
    response.job = job
    del response["Content-Disposition"]
    for name, value in head.headers.items():
        response[name] = value
    add_never_cache_headers(response)
    return response
