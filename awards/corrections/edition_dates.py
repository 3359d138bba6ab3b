"""Changes the day on which a rulebook comes into force, and recalculates every rank when that day comes."""

import datetime

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from awards.corrections.base import start_correction
from awards.corrections.events import reissue
from awards.corrections.rescoring import posted_results, refusals_naming
from awards.ledger.locking import locked_register
from awards.models.closings import Close
from awards.recalculation import recalculate
from registry.access import require_secretariat
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import User
from rulesets.edition import Edition
from rulesets.refusal import Refusal
from tournaments.models.events import Revision
from tournaments.results.drafts import OPEN

CATCH_UP = datetime.timedelta(days=14)


def move_edition_start(actor: User, edition: Edition, starts: datetime.date, reason: str) -> None:
    """Change an edition's first day, and score the events between the old day and the new under their new rulebook."""
    require_secretariat(actor)
    with start_correction(actor, reason) as correction:
        register, before = correction.register, correction.register.starts[edition.key]
        if starts == before:
            raise Refusal(_("That is already its first day."))
        register.edition_starts[edition.key] = starts.isoformat()
        register.save(update_fields=["edition_starts"])
        register = correction.register = Register.current()
        if list(register.starts.values()) != sorted(set(register.starts.values())):
            raise Refusal(_("Each rulebook must start after the one before it."))
        first, last = sorted([before, starts])
        if closed := Close.objects.committed().filter(date__gte=first, date__lt=last).first():
            raise Refusal(_("%s has been committed, so its date cannot pass to another rulebook.") % closed)
        if unposted := Revision.objects.filter(state__in=OPEN, date__gte=first, date__lt=last).first():
            raise Refusal(_("%s is on its way under the present rulebook. Finish or withdraw it first.") % unposted)
        Close.objects.filter(date__gte=first, date__lt=last).delete()
        correction.record("Moved the start of a rulebook", register, {edition.key: (before, starts)})
        for revision in posted_results(date__gte=first, date__lt=last):
            with refusals_naming(revision):
                reissue(correction, revision)
        correction.touch(touch_everyone(first))
        correction.tell(
            _("%(book)s now applies from %(date)s") % {"book": edition.book.citation, "date": date_format(starts)}
        )


def rank_under_new_edition(actor: User) -> None:
    """Rank everybody again in the first fortnight of a rulebook or of amended ranks, since no posting does so."""
    with locked_register() as register:
        today = register.today()
        if recent := [day for day in register.ranking_days if today - CATCH_UP < day <= today]:
            recalculate(touch_everyone(min(recent)), actor)


def touch_everyone(since: datetime.date) -> dict[int, datetime.date]:
    return dict.fromkeys(Player.objects.values_list("pk", flat=True), since)
