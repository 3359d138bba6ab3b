"""Changing the public site's settings and pages."""

import re
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.translation import gettext as _

from registry import access, audit
from registry.locking import locked_row
from registry.models.register import Register
from registry.models.users import User
from registry.models.website import SitePage, Website
from rulesets.refusal import Refusal

COLOUR = re.compile("#[0-9a-f]{6}")


def change_website(actor: User, **settings: Any) -> None:
    """Validate and save these fields of `Website`, and record the changes in the audit trail."""
    access.require_secretariat(actor)
    if settings.get("colour") and not COLOUR.fullmatch(settings["colour"]):
        raise Refusal(_("Write the colour as # and six digits or letters, such as #1a3c8f."))
    for link in settings.get("footer_links", ()):
        try:
            URLValidator(["http", "https"])(link["url"])
        except ValidationError:
            raise Refusal(_("The address of “%s” must begin with https:// or http://.") % link["label"]) from None
    with locked_row(Register.current()) as register:
        website = Website.of(register)
        changes = {name: (old, new) for name, new in settings.items() if (old := getattr(website, name)) != new}
        for name in changes:
            setattr(website, name, settings[name])
        if changes:
            website.save()
            audit.record(actor, "Changed the website's settings", register, changes=changes)


def save_page(actor: User, name: SitePage.Name, text: str) -> None:
    """Save a page's text. An empty text brings back the default."""
    access.require_secretariat(actor)
    with locked_row(Register.current()) as register:
        before = page_text(name)
        if text:
            SitePage.objects.update_or_create(name=name, defaults={"text": text})
        else:
            SitePage.objects.filter(name=name).delete()
        if text != before:
            audit.record(actor, "Edited a page of the website", register, changes={name.value: (before, text)})


def page_text(name: SitePage.Name) -> str:
    return SitePage.objects.filter(name=name).values_list("text", flat=True).first() or ""
