"""A member's photo is drawn afresh, so that nothing but its pixels is kept."""

import io
import uuid

from django.core.files import File
from django.core.files.base import ContentFile
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from rulesets.refusal import Refusal

MOST_MEGABYTES, MOST_MEGAPIXELS = 10, 50
SIZE = (600, 600)


def redrawn(upload: File) -> ContentFile:
    """Upright, small, and without the place and time that a phone writes into a picture."""
    if upload.size > MOST_MEGABYTES * 2**20:
        raise Refusal(_("The photo is larger than the limit of %s MB.") % MOST_MEGABYTES)
    try:
        with Image.open(upload, formats=["JPEG", "PNG", "WEBP"]) as original:
            original.draft(None, SIZE)  # a JPEG is then decoded at a fraction of its size
            if original.width * original.height > MOST_MEGAPIXELS * 10**6:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(original).convert("RGBA")
    except Image.DecompressionBombError:
        raise Refusal(_("The photo has more than the limit of %s megapixels.") % MOST_MEGAPIXELS) from None
    except (OSError, SyntaxError, ValueError):
        raise Refusal(_("That is not a photo that can be used. Choose a JPEG, PNG or WebP picture.")) from None
    upright.thumbnail(SIZE)
    photo = Image.new("RGB", upright.size, "white")
    photo.paste(upright, mask=upright)
    photo.save(drawn := io.BytesIO(), "JPEG", quality=85)
    return ContentFile(drawn.getvalue(), name=f"{uuid.uuid4().hex}.jpg")
