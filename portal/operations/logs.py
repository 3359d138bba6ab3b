"""Production logging: one JSON object on each line, with no text that a user typed."""

import datetime
import json
import logging
import time
import traceback
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

FIELDS = ("method", "route", "status", "milliseconds", "job", "task")
logger = logging.getLogger(__name__)


class JsonFormatter(logging.Formatter):
    """A message's arguments and an exception's text can quote a name or an address, so both are left out."""

    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, object] = {
            "at": datetime.datetime.fromtimestamp(record.created, datetime.UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": record.msg if isinstance(record.msg, str) else type(record.msg).__name__,
        }
        entry |= {name: getattr(record, name) for name in FIELDS if hasattr(record, name)}
        if record.exc_info and record.exc_info[0]:
            frames = traceback.extract_tb(record.exc_info[2])
            entry |= {"error": record.exc_info[0].__name__, "frames": [f"{f.filename}:{f.lineno}" for f in frames]}
        return json.dumps(entry, default=str)


def request_log_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """The route's pattern is logged, and not the path, which can hold an ID or a card's token."""

    def middleware(request: HttpRequest) -> HttpResponse:
        start = time.monotonic()
        response = get_response(request)
        route = request.resolver_match.route if request.resolver_match else getattr(request, "route", None)
        took = round(1000 * (time.monotonic() - start))
        facts = {"method": request.method, "route": route, "status": response.status_code, "milliseconds": took}
        logger.info("request", extra=facts)
        return response

    return middleware
