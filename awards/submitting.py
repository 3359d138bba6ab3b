"""Sending a result in one step, as a program does. It may safely send again when it gets no answer."""

import hashlib

import msgspec
from django.utils.translation import gettext as _

from awards import approval
from registry.locking import locked_register
from registry.models.places import Club, Region
from registry.models.users import User
from rulesets.refusal import Finding, Refusal
from tournaments import drafts
from tournaments.drafts import Draft
from tournaments.models.events import Revision
from tournaments.models.submissions import Submission
from tournaments.uploads import Received, attach_file


def submit_once(
    actor: User, key: str, draft: Draft, original: Received, region: Region | None, club: Club | None
) -> tuple[Revision, bool]:
    """The revision, and whether this call made it. A refused result stores nothing, and does not use up its key."""
    request = (draft, region and region.pk, club and club.pk)
    digest = hashlib.sha256(msgspec.json.encode(request, order="deterministic")).hexdigest()
    with locked_register():
        if earlier := Submission.objects.filter(sender=actor, key=key).first():
            if earlier.digest != digest:
                raise Refusal(Finding("key-reused", _("That idempotency key was used for a different result.")))
            return earlier.revision, False
        revision = approval.submit(actor, drafts.start_event(actor, draft, region=region, club=club))
        Submission.objects.create(sender=actor, key=key, digest=digest, revision=revision)
        attach_file(revision, original)
        return revision, True
