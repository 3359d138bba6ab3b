"""The product's settings, with a throwaway home. Set DATABASE_URL to run the same tests on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

os.environ["MASTERPOINTS_HOME"] = tempfile.mkdtemp(prefix="masterpoints-")
os.environ.pop("REDIS_URL", None)
atexit.register(shutil.rmtree, os.environ["MASTERPOINTS_HOME"], ignore_errors=True)

from portal.settings import *  # noqa: E402, F403
from portal.settings import CACHES, DATABASES  # noqa: E402

SECRET_KEY = "for tests only"
SENDS_MAIL = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # otherwise every new test client lists the static files
# Tests that count queries or read a page's context need it drawn. Those of tests/caching turn the cache on.
CACHES["pages"] = {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads and a live server each get a connection of their own.
    DATABASES["default"]["TEST"] = {"NAME": f"{os.environ['MASTERPOINTS_HOME']}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
