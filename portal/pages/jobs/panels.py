import datetime
from collections.abc import Iterator

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from portal.middleware import SignedInRequest
from portal.pages.slots import MenuItem, Tile
from registry import access
from registry.models.jobs import Job

STALLED, RECENT = datetime.timedelta(minutes=15), datetime.timedelta(days=30)


def menu(request: SignedInRequest) -> Iterator[MenuItem]:
    if access.is_secretariat(request.user):
        text = _("Postings, imports and mail, as they are worked through.")
        yield MenuItem("register", _("Background jobs"), reverse("jobs:list"), text)


def tiles(request: SignedInRequest) -> Iterator[Tile]:
    if access.is_secretariat(request.user):
        stalled = Q(state=Job.State.QUEUED, due_at__lt=timezone.now() - STALLED)
        count = Job.objects.filter(Q(state=Job.State.FAILED, finished_at__gt=timezone.now() - RECENT) | stalled).count()
        yield Tile("waiting", _("Jobs that failed or stalled"), reverse("jobs:list"), count=count)
