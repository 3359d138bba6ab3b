"""Award slips, to hand over after the event."""

from collections import defaultdict

from django.http import HttpResponse
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from awards.documents.slips import Slip, award_slips_pdf
from awards.documents.typeset import Link
from awards.letterhead import letterhead_of
from awards.models.results import Award
from portal.middleware import SignedInRequest
from portal.pages.desk.reach import visible_revision
from portal.pages.gates import officers_only
from portal.pages.reports.downloads import as_file
from rulesets.amounts import ordinal, plain
from rulesets.refusal import Refusal
from tournaments.models.events import Revision


@officers_only()
def slips(request: SignedInRequest, pk: int) -> HttpResponse:
    revision = visible_revision(request, pk)
    won = defaultdict(list)
    for award in (
        revision.awards.exclude(hundredths=0).select_related("player").order_by("place", "entry", "seat", "pk")
    ):
        won[award.entry, award.seat].append(award)
    if revision.state != Revision.State.POSTED or not won:
        raise Refusal(_("Slips are printed for the awards of a posted result, and this revision has none."))
    link = Link(request.build_absolute_uri(reverse("public:event", args=[revision.event_id])))
    pages = [_slip(revision, awards, link) for awards in won.values()]
    return as_file(award_slips_pdf(revision.name, pages, letterhead_of(request.register)), f"{revision.name} slips")


def _slip(revision: Revision, awards: list[Award], link: Link) -> Slip:
    first, edition = awards[0], revision.edition
    entry = revision.result.entries[first.entry]
    seat, types = entry.seats[first.seat], edition.book.point_types
    details = [
        (_("ID"), first.player.number if first.player else seat.player_id or "–"),
        (_("Date"), date_format(revision.date)),
        (_("Place"), f"{ordinal(entry.place)} {entry.field}".strip()),
    ]
    points = (f"{plain(a.hundredths, types[a.point_type].decimals)} {types[a.point_type].label}" for a in awards)
    note = _("Held: %(why)s.") % {"why": first.get_hold_display()} if first.hold else ""
    return Slip(first.player.name if first.player else seat.name, details, " + ".join(points), note, link)
