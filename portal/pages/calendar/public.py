"""The calendar, a tournament's page and the panel of directors."""

from django import forms
from django.conf import settings
from django.db.models import Q, QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from portal.middleware import Request
from portal.pages.calendar.deciding import office_view
from portal.pages.downloads import as_file
from portal.pages.paging import page_of
from registry import access
from registry.models.places import Region
from tournaments.models.calendar import Tournament
from tournaments.permissions import SENDERS, may_send_for
from tournaments.sanctions import applications, directors, online
from tournaments.sanctions.fixtures import programmes
from tournaments.sanctions.overdue import is_past_due

State = Tournament.State
A_PAGE = 30


class RegionForm(forms.Form):
    region = forms.ModelChoiceField(Region.objects.all(), required=False, empty_label=_("All"))

    def __init__(self, request: Request) -> None:
        super().__init__(request.GET)
        self.fields["region"].label = capfirst(request.register.federation.words.region)

    @property
    def chosen(self) -> Region | None:
        return self.cleaned_data["region"] if self.is_valid() else None


def announced() -> QuerySet[Tournament]:
    return Tournament.objects.filter(state=State.GRANTED).select_related("region", "club").prefetch_related("plans")


def publicly_known() -> QuerySet[Tournament]:
    """Those on the calendar, and those that were cancelled after they had been on it."""
    known = Tournament.objects.filter(Q(state=State.GRANTED) | Q(state=State.CANCELLED, announced=True))
    return known.select_related("region", "club").prefetch_related("plans")


def _visible_tournament(request: Request, pk: int) -> tuple[Tournament, bool]:
    """Return the tournament, and whether the user may see its application. Others get a 404 until it is announced."""
    tournament = get_object_or_404(Tournament.objects.select_related("region", "club", "director", "charge"), pk=pk)
    inside = applications.tournaments_visible_to(request.user).contains(tournament)
    if not (inside or publicly_known().contains(tournament)):
        raise Http404
    return tournament, inside


def calendar(request: Request, *, past: bool = False) -> HttpResponse:
    form, today = RegionForm(request), request.register.today()
    listed = announced().filter(ends__lt=today).reverse() if past else announced().filter(ends__gte=today)
    if form.chosen:
        listed = listed.filter(Q(region=form.chosen) | Q(region=None, club=None))
    context = {
        "form": form,
        "past": past,
        "feed": settings.SITE.netloc
        + reverse("calendar:feed", query={"region": form.chosen.pk} if form.chosen else None),
        "scheme": settings.SITE.scheme,
        "page": page_of(request, listed, A_PAGE),
        "may_apply": bool(access.offices(request.user, *SENDERS)),
    }
    return render(request, "calendar/calendar.html", context)


def tournament(request: Request, pk: int) -> HttpResponse:
    tournament, inside = _visible_tournament(request, pk)
    granted, today = tournament.state == State.GRANTED, request.register.today()
    context = {
        "tournament": tournament,
        "fixtures": programmes([tournament])[tournament],
        "director": directors.public_name(tournament.director),
        "sanction_wording": granted and request.register.edition_for_ranks(tournament.starts).book.policy.prospectus,
        "sends": granted and may_send_for(request.user, tournament.region, tournament.club),
        "today": today,
        "begun": tournament.starts <= today,
        "past_due": is_past_due(tournament, today),
    }
    return render(request, "calendar/tournament.html", context | (office_view(request, tournament) if inside else {}))


def prospectus(request: Request, pk: int) -> HttpResponse:
    tournament, _inside = _visible_tournament(request, pk)
    if not tournament.prospectus:
        raise Http404
    with tournament.prospectus.open("rb") as file:
        return as_file(file.read(), f"{tournament.name} {_('prospectus')}")


def panel_of_directors(request: Request) -> HttpResponse:
    form, today = RegionForm(request), request.register.today()
    listed = directors.panel(today).exclude(user__player__hidden=True)
    if form.chosen:
        listed = listed.filter(Q(region=form.chosen) | Q(club__region=form.chosen) | Q(region=None, club=None))
    context = {
        "form": form,
        "page": page_of(request, listed, 2 * A_PAGE),
        "organisers": online.registered_on(today),
    }
    return render(request, "calendar/directors.html", context)
