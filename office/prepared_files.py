"""The folder of large downloads, reports and previews that jobs have made. Anything in it can be made again."""

import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from django.conf import settings


def folder() -> Path:
    """It is beside the uploads, so that all processes share it and no backup takes it."""
    return Path(settings.MEDIA_ROOT).parent / "prepared"


def remove_all() -> None:
    """Remove every file, as after an erasure. A job that is still writing finds its own folder gone, and keeps none."""
    gone = folder().with_name(f"prepared-{uuid.uuid4().hex}")
    with suppress(FileNotFoundError):
        folder().rename(gone)
        shutil.rmtree(gone)
