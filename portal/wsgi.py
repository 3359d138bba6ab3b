"""The web application. Without Redis, it also starts the job process."""

import os
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
application = get_wsgi_application()
import_module(settings.ROOT_URLCONF)  # import the views now, so that the first visitor does not wait

if not settings.REDIS_URL:
    from portal.dispatch import job_process

    job_process.start()
