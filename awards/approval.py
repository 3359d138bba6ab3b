"""The steps of a result's route that need the ledger: its review, its submission and its approval."""

from django.db import transaction
from django.utils.translation import gettext as _

from awards.holdings import ranks_on
from awards.posting import post_revision
from registry import access, audit, jobs
from registry.locking import locked_register
from registry.models.users import User
from tournaments import drafts, route
from tournaments.drafts import Draft
from tournaments.models.events import Event, Revision
from tournaments.review import Review, review


def review_of(revision: Revision) -> Review:
    return review(revision, ranks_on)


def submit(actor: User, revision: Revision) -> Revision:
    return route.submit(actor, revision, review_of(revision))


@transaction.atomic
def approve(actor: User, revision: Revision) -> Revision:
    """Approve it, and leave the posting to a job."""
    revision = Revision.objects.select_for_update().get(pk=revision.pk)
    revision = route.approve(actor, revision, review_of(revision))
    jobs.enqueue("post-result", key=str(revision.pk), actor=actor, revision=revision.pk)
    return revision


def post_directly(actor: User, code: str, draft: Draft, reason: str = "") -> Review | None:
    """Enter, approve and post in one transaction, outside the route. None if the event already has this result."""
    access.require(access.is_secretariat(actor), _("Only the secretariat posts results directly."))
    with locked_register():
        event = Event.objects.filter(code=code).select_related("posted").first()
        if event is None:
            revision = drafts.start_event(actor, draft, code=code)
        elif event.posted and drafts.says_the_same(event.posted, draft):
            return None
        else:
            revision = drafts.start_revision(actor, event, draft, audit.require_reason(reason) if event.posted else "")
        revision.direct = True
        revision.save(update_fields=["direct"])
        reviewed = review_of(revision)
        post_revision(route.approve(actor, revision, reviewed).pk)
        return reviewed
