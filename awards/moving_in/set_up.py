"""What the first officer tells the portal about the federation: its name, logo, signatory and fees."""

import io
import uuid
from typing import IO, Any

from django.core.files.base import ContentFile
from django.utils import timezone
from django.utils.translation import gettext as _
from PIL import Image

from registry import audit
from registry.access import is_secretariat, require
from registry.locking import locked_register
from registry.models.register import Register
from registry.models.users import User
from rulesets.refusal import Refusal

LOGO_SIDE = 600
MOST_LOGO_PIXELS = 25_000_000


def change_details(actor: User, **details: Any) -> Register:
    """`details` are fields of the register."""
    require(is_secretariat(actor))
    with locked_register() as register:
        changes = {
            name: (getattr(register, name), new) for name, new in details.items() if getattr(register, name) != new
        }
        for name in changes:
            setattr(register, name, details[name])
        if changes:
            register.save(update_fields=changes)
            audit.record(actor, "Changed the federation's details", register, changes=changes)
    return register


def change_logo(actor: User, picture: IO[bytes]) -> None:
    """The picture is drawn afresh, so that nothing but its pixels is served."""
    require(is_secretariat(actor))
    try:
        with Image.open(picture, formats=["PNG", "JPEG", "GIF", "WEBP"]) as original:
            if original.width * original.height > MOST_LOGO_PIXELS:
                raise Refusal(_("That picture is too large. Make it smaller than 5,000 pixels a side."))
            logo = original.convert("RGBA")
    except (OSError, Image.DecompressionBombError):
        raise Refusal(_("That is not a picture that can be used. Choose a PNG or JPEG file.")) from None
    logo.thumbnail((LOGO_SIDE, LOGO_SIDE))
    logo.info.clear()
    logo.save(drawn := io.BytesIO(), "PNG")
    name = Register.logo.field.storage.save(f"logo/{uuid.uuid4().hex}.png", ContentFile(drawn.getvalue()))
    change_details(actor, logo=name)


def finish(actor: User) -> None:
    change_details(actor, set_up_at=Register.current().set_up_at or timezone.now())
