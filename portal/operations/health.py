"""`/healthz` says that the process answers; `/readyz`, that what it depends on does too."""

import tempfile
from collections.abc import Callable

from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse

from portal import redis_cache
from portal.home import home
from registry import disk


def _ask_cache() -> None:
    cache.get("ready")
    if redis_cache.is_down(settings.REDIS_URL):
        raise ConnectionError


def _try_disk() -> None:
    if disk.is_short_of_room():
        raise OSError
    with tempfile.TemporaryFile(dir=home(), buffering=0) as file:  # a quota does not show as a lack of room
        file.write(b"ready")


PROBES: dict[str, Callable[[], object]] = {
    "database": lambda: connection.cursor().execute("SELECT 1 FROM registry_register"),
    "cache": _ask_cache,
    "disk": _try_disk,
}


def health_middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Answer the health probes. It is the first middleware, since a probe uses plain HTTP and another host name."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/healthz":
            return JsonResponse({"status": "ok"})
        if request.path == "/readyz":
            states = {name: _state(probe) for name, probe in PROBES.items()}
            return JsonResponse(states, status=503 if "down" in states.values() else 200)
        return get_response(request)

    return middleware


def _state(probe: Callable[[], object]) -> str:
    try:
        probe()
    except Exception:
        return "down"
    return "ok"
