import datetime
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from registry.models.register import Register
from tests.made_up import make_officer, region


@pytest.fixture(autouse=True)
def today(monkeypatch, settings, tmp_path):
    """The register's day is 10 March 2026, until a test calls this to move it."""
    settings.MEDIA_ROOT = tmp_path

    def move_to(day):
        monkeypatch.setattr(Register, "today", lambda _register: datetime.date.fromisoformat(day))

    move_to("2026-03-10")
    return move_to


@pytest.fixture
def bengal(register):
    return make_officer("region", region=region("WB"))


@pytest.fixture
def kerala(register):
    return make_officer("region", region=region("KL"))


@pytest.fixture
def snapshot():
    """A phone's picture: taken sideways, with a note in its EXIF."""
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "taken at home"
    Image.new("RGB", (1600, 1200), "teal").save(file := io.BytesIO(), "JPEG", exif=exif)
    return SimpleUploadedFile("me.jpg", file.getvalue())
