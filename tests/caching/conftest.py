import pytest
from django.core.cache import caches

from portal import settings as product


@pytest.fixture
def pages(settings):
    """Turns the page cache on, and gives it."""
    kept = {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "pages",
        "OPTIONS": product.PAGE_ROOM,
    }
    settings.CACHES = settings.CACHES | {"pages": kept}
    caches["pages"].clear()
    return caches["pages"]
