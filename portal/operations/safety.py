"""The settings with which the portal refuses to serve."""

from collections.abc import Iterator

from django.conf import settings
from django.core import checks

from portal.postgres import sessions_are_shared
from registry.models.register import Register


def unsafe_settings(register: Register, *, reachable: bool, workers: int) -> Iterator[str]:
    if workers > 1 and not settings.REDIS_URL:
        yield "Several web processes need REDIS_URL, to share their rate limits and their jobs."
    if sessions_are_shared():
        yield "DATABASE_URL leads to a pooler that shares sessions, so a job could run twice. Set pool_mode = session."
    if settings.PRODUCTION:
        if settings.SITE.scheme != "https":
            yield f"SITE_URL is {settings.SITE_URL}. An address that others reach must start with https://."
        if settings.SITE.path:
            yield f"SITE_URL ends in {settings.SITE.path}. The portal needs a host name of its own, with no path."
        if register.is_demo:
            yield "A demonstration's passwords are public, so it is served on this computer alone. Unset SITE_URL."
        found = checks.run_checks(tags=[checks.Tags.security], include_deployment_checks=True)
        yield from (f"{check.msg} ({check.id})" for check in found)
    elif reachable:
        yield "To listen for other computers, set SITE_URL to the https:// address at which they reach the portal."
