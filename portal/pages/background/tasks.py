"""The jobs that make large answers, and the one that tidies them away."""

import shutil
from typing import Any

from django.conf import settings
from django.contrib.messages import get_messages
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from portal import redis_cache
from portal.pages.background import storage
from portal.pages.background.replay import Made, ReplayedRequest
from portal.pages.background.storage import Head, Shelf, ShelfGone
from registry.jobs import Lane, task
from registry.models.jobs import Job
from rulesets.refusal import Refusal


@task(storage.PUBLIC_JOB, lane=Lane.DOWNLOADS)
@task(storage.OFFICE_JOB, lane=Lane.PREVIEWS)
def prepare(job: Job, ticket: str, **_about: str) -> None:
    storage.tidy()
    shelf = Shelf(ticket)
    try:
        # The file is opened before the register is read, so an erasure at any later moment removes it.
        with shelf.writing("body") as body:
            request = shelf.get("request").rebuilt(job)
            with timezone.override(request.register.federation.time_zone):
                head, pieces = _answer(request)
                for piece in pieces:
                    body.write(piece)
        shelf.put("head", head)
    except ShelfGone:
        pass  # whoever waits for it asks again


def _answer(request: ReplayedRequest) -> tuple[Head, Any]:
    assert request.resolver_match
    view, arguments, named = request.resolver_match
    try:
        view(request, *arguments, **named)
    except Made as made:
        said = [(message.level, str(message)) for message in get_messages(request)]
        return Head(made.response.status_code, dict(made.response.headers), said), made.response
    except Refusal as refusal:
        return Head(refusal=str(refusal)), ()
    except (Http404, PermissionDenied):
        pass
    return Head(refusal=_("Something changed while this was waiting. Go back, and ask for it again.")), ()


@task("tidy-files", daily=True)
def tidy_files(job: Job) -> None:
    storage.tidy()
    if not redis_cache.is_down(settings.REDIS_URL):
        shutil.rmtree(settings.STAND_IN_FOLDER, ignore_errors=True)
