"""The list of results, and an event's page."""

from django import forms
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _

from awards.standings import event_results
from awards.standings.player_results import records_of
from portal.middleware import Request
from portal.pages.paging import page_of
from portal.pages.panels import EVENT_PANELS
from portal.pages.public.fields import PlaceForm
from portal.pages.slots import render_panels
from registry import access
from registry.players.lookup import player_by_number
from tournaments.models.events import Event, Revision
from tournaments.permissions import visible_revisions

EVENTS_A_PAGE = 40
ENTRIES_A_PAGE = {"individual": 80, "pairs": 40, "teams": 20}
LOOKUPS = {
    "q": "name__icontains",
    "region": "region",
    "club": "club",
    "scale": "scale_key",
    "since": "date__gte",
    "until": "date__lte",
}


class EventsForm(PlaceForm):
    q = forms.CharField(label=_("Name of the event"), required=False, max_length=100)
    scale = forms.ChoiceField(label=_("Kind of event"), required=False)

    def __init__(self, request: Request) -> None:
        super().__init__(request)
        scales = {key: scale.title for book in self.register.editions for key, scale in book.book.scales.items()}
        self.offer("scale", {"": _("All"), **scales})


def events(request: Request) -> HttpResponse:
    form = EventsForm(request)
    if not form.is_valid():
        return render(request, "public/events.html", {"form": form}, status=400)
    wanted = {LOOKUPS[name]: value for name, value in form.cleaned_data.items() if value}
    found = event_results.listed_events(request.register).filter(**wanted)
    page = page_of(request, found, EVENTS_A_PAGE)
    return render(request, "public/events.html", {"form": form, "page": page, "filtered": bool(wanted)})


def event(request: Request, pk: int, number: int | None = None) -> HttpResponse:
    """Show an event's posted revision or provisional ranking or, with `number`, another public revision."""
    event = get_object_or_404(Event.objects.select_related("club", "region", "tournament"), pk=pk)
    on_record, current = event_results.revisions_on_record(event), event_results.shown_revision(request.register, event)
    provisional = event_results.provisional_revision(request.register, event) if event.posted_id else current
    revision = on_record.filter(number=number).first() if number else current
    if event.posted_id and provisional and provisional.number == number:
        revision = provisional
    if revision is None:
        if not number and _was_taken_down(request, event):
            return render(request, "public/event_taken_down.html", status=404)
        raise Http404
    if event.posted_id:
        event.posted = current  # so that no panel fetches it again, with the whole stored result
    last = event_results.last_placing(revision)
    pages = Paginator(event_results.positions_up_to(last), ENTRIES_A_PAGE[last.form if last else "pairs"])
    sought = _position_of(request, revision)
    page = pages.get_page(request.GET.get("page") or (sought or 0) // pages.per_page + 1)
    edition = revision.edition
    context = {
        "event": event,
        "revision": revision,
        "provisional": provisional,
        "edition": edition,
        "page": page,
        "sought": sought,
        "finishers": event_results.finishers(revision, list(page)),
        "awaited": [edition.book.tables[key].title for key in revision.awaited_tables],
        "on_record": on_record,
        "with_reasons": visible_revisions(request.user).filter(pk=revision.pk).exists(),
        "panels": render_panels(EVENT_PANELS, request, event) if event.posted_id else [],
    }
    return render(request, "public/event.html", context)


def _was_taken_down(request: Request, event: Event) -> bool:
    """Whether it had a provisional ranking, to which mails and other sites may still link."""
    return request.register.provisional_rankings and event.revisions.exclude(placings=None).exists()


def _position_of(request: Request, revision: Revision) -> int | None:
    """Return the position of the player in the `player` parameter.

    A hidden member is found only by those who may see them.
    """
    player = player_by_number(request.GET.get("player", ""))
    if player is None or (player.hidden and not access.may_see_private(request.user, player)):
        return None
    return min(revision.placings.filter(record__in=records_of(player)).values_list("position", flat=True), default=None)
