"""The web application. Without Redis, it also starts the job process."""

import os
from collections.abc import Iterable
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from portal.threads import places

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
django_application = get_wsgi_application()
import_module(settings.ROOT_URLCONF)  # import the views now, so that the first visitor does not wait


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    with places.working():
        return django_application(environ, start_response)


if not settings.REDIS_URL:
    from portal.dispatch import job_process

    job_process.start()
