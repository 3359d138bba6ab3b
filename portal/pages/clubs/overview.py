"""My club: the roster, attendance and promotions on one page, and their downloads."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from office.reports.club_roster import Roster
from office.reports.scoring_files import SCORING_FILES
from portal.middleware import SignedInRequest
from portal.pages.downloads import as_file, download
from portal.pages.gates import officers_only
from registry import access
from registry.fees.dues import has_dues
from registry.models.places import Club
from registry.players.clubs import may_run, require_may_run
from registry.players.standing import MemberState


def club_run_by(request: SignedInRequest, pk: int) -> Club:
    club = get_object_or_404(Club, pk=pk)
    require_may_run(request.user, club)
    return club


@officers_only(*access.SECRETARIES)
def mine(request: SignedInRequest) -> HttpResponse:
    own = {office.club_id for office in access.offices(request.user, access.Role.CLUB)}
    return redirect("clubs:overview", own.pop()) if len(own) == 1 else redirect("members:clubs")


@officers_only(*access.SECRETARIES)
def overview(request: SignedInRequest, pk: int) -> HttpResponse:
    club = get_object_or_404(Club, pk=pk)
    roster = Roster(request.user, request.register, club)
    if wanted := request.GET.get("format"):
        return _download(roster, wanted, request.GET.get("table", ""))
    months = roster.attendance.months(roster.ids)
    by_absence = request.GET.get("order") == "absence"
    context = {
        "club": club,
        "lines": roster.longest_away_first() if by_absence else roster.lines,
        "by_absence": by_absence,
        "lapsed": sum(line.state == MemberState.LAPSED for line in roster.lines),
        "active": sum(line.games_here > 0 for line in roster.lines),
        "games": sum(month.games for month in months),
        "attendance": roster.attendance_report().tables[0],
        "near": roster.near_promotions(),
        "scoring_files": SCORING_FILES,
        "may_run": may_run(request.user, club),
        "has_dues": has_dues(request.register),
    }
    return render(request, "clubs/overview.html", context)


def _download(roster: Roster, wanted: str, table: str) -> HttpResponse:
    if file := SCORING_FILES.get(wanted):
        return as_file(file.content(roster.lines), f"{roster.club} {wanted}", file.extension)
    if table not in ("", "attendance"):
        raise Http404
    return download(roster.attendance_report() if table else roster.report(), wanted)
