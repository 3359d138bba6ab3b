"""The pages of regions and clubs, the directory of clubs, and the small pages that a club's own site may frame."""

import datetime
from collections.abc import Callable
from functools import reduce
from operator import or_

from csp.decorators import csp_replace
from django import forms
from django.conf import settings
from django.db.models import Count, Q
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.views.decorators.clickjacking import xframe_options_exempt

from awards.logs.filters import Log
from awards.logs.listing import LogListing
from awards.standings.careers import recent_promotions
from awards.standings.event_results import finishers, listed_events, shown_revision
from portal.middleware import Request
from portal.pages.paging import page_of
from registry.models.places import Club, Region
from registry.models.register import Register
from registry.players.search import public_players

LEADERS, LATEST, FRAMED_ROWS, CLUBS_A_PAGE = 10, 6, 20, 30
EVENT_FIELDS = ("name", "date", "posted", "club__name", "region__name")  # those that an overview shows
SEARCHED = ("name", "town", "address", "playing_days", "region__name")
FRAMES = {"ladder": _("This year's ladder"), "results": _("Latest results")}


class ClubsForm(forms.Form):
    q = forms.CharField(label=_("Name, town or day"), required=False, max_length=100)
    region = forms.ModelChoiceField(Region.objects.all(), required=False, empty_label=_("All"))


def overview(register: Register, log: Log) -> dict[str, object]:
    """The leaders, results and promotions of the log's region or club, or of the whole federation."""
    place = {name: each.pk for name, each in (("region", log.region), ("club", log.club)) if each}
    listing = LogListing(register, log)
    return {
        "leaders": listing[:LEADERS],
        "holders": len(listing),
        "events": listed_events(register).filter(**place).only(*EVENT_FIELDS)[:LATEST],
        "promotions": recent_promotions(public_players().filter(**place))[:LATEST],
        "query": urlencode(place),
    }


def regions(request: Request) -> HttpResponse:
    listed = Region.objects.annotate(club_count=Count("clubs", filter=Q(clubs__merged_into=None))).order_by("name")
    return render(request, "public/regions.html", {"regions": listed, "unplaced": Club.objects.filter(region=None)})


def region(request: Request, pk: int) -> HttpResponse:
    region = get_object_or_404(Region.objects.select_related("zone"), pk=pk)
    context = {"region": region, "clubs": region.clubs.all()}
    return render(request, "public/region.html", context | overview(request.register, Log(region=region)))


def clubs(request: Request) -> HttpResponse:
    form = ClubsForm(request.GET)
    form.fields["region"].label = capfirst(request.register.federation.words.region)
    if not form.is_valid():
        return render(request, "public/clubs.html", {"form": form}, status=400)
    found = Club.objects.select_related("region").order_by("name", "pk")
    if form.cleaned_data["region"]:
        found = found.filter(region=form.cleaned_data["region"])
    for word in form.cleaned_data["q"].replace(",", " ").split():
        found = found.filter(reduce(or_, (Q(**{f"{field}__icontains": word}) for field in SEARCHED)))
    return render(request, "public/clubs.html", {"form": form, "page": page_of(request, found, CLUBS_A_PAGE)})


def club(request: Request, pk: int) -> HttpResponse:
    club = get_object_or_404(Club.objects.select_related("region", "district"), pk=pk)
    frames = {title: settings.SITE_URL + reverse(f"public:framed-{name}", args=[pk]) for name, title in FRAMES.items()}
    context = {"club": club, "frames": frames, **_ladder(request.register, club, LEADERS)}
    return render(request, "public/club.html", context | overview(request.register, Log(club=club)))


def frameable(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponseBase]:
    """Let any site frame this view, which must therefore have no form and nothing private."""
    return xframe_options_exempt(csp_replace({"frame-ancestors": ["*"]})(view))


@frameable
def framed_ladder(request: Request, pk: int) -> HttpResponse:
    club = get_object_or_404(Club, pk=pk)
    return render(request, "public/framed_ladder.html", {"club": club, **_ladder(request.register, club, FRAMED_ROWS)})


@frameable
def framed_results(request: Request, pk: int) -> HttpResponse:
    """The top of the last game's ranking, and links to the games before it."""
    club = get_object_or_404(Club, pk=pk)
    events = list(listed_events(request.register).filter(club=club)[:LATEST])
    context: dict[str, object] = {"club": club, "events": events[1:]}
    if events and (revision := shown_revision(request.register, events[0])):
        leading = revision.placings.filter(seat=0).order_by("place", "position")[:FRAMED_ROWS]
        context |= {"event": events[0], "finishers": finishers(revision, [each.position for each in leading])}
    return render(request, "public/framed_results.html", context)


def _ladder(register: Register, club: Club, rows: int) -> dict[str, object]:
    """What the club's members have earned this year, wherever they played."""
    since = datetime.date(register.today().year, 1, 1)
    listing = LogListing(register, Log(club=club, since=since))
    return {"ladder": listing[:rows], "on_ladder": len(listing), "since": since}
