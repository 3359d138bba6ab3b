"""The index of lists, a named list, and editing one."""

from collections.abc import Iterator, Sequence

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from awards.logs import named_lists
from awards.logs.filters import TOTAL
from awards.logs.groups import player_groups
from awards.logs.named_lists import ListStanding
from awards.logs.ranks import rank_titles
from awards.models.lists import NamedList
from portal.middleware import Request, SignedInRequest
from portal.pages.downloads import download_public_table, formats_for
from portal.pages.gates import refusals_on, secretariat_only
from portal.pages.limits import too_many, within_limit
from portal.pages.lists.forms import NamedListForm
from portal.pages.paging import page_of
from registry import access
from registry.bulk import among
from registry.exports.tables import ReportTable
from registry.models.places import Region
from registry.models.players import Player
from registry.models.register import Register
from rulesets.amounts import to_decimal


def index(request: Request) -> HttpResponse:
    register = request.register
    last_year_end = register.today().replace(year=register.today().year - 1, month=12, day=31)
    context = {
        "lists": _visible_lists(request),
        "editor": access.is_secretariat(request.user),
        "groups": player_groups(register).values(),
        "ranks": rank_titles(register, last_year_end).values(),
        "regions": Region.objects.order_by("name") if register.has_regions else (),
    }
    return render(request, "lists/index.html", context)


def show(request: Request, pk: int) -> HttpResponseBase:
    register, named = request.register, get_object_or_404(_visible_lists(request), pk=pk)
    if not within_limit(request, "summed_log"):
        return too_many(request)
    standings, terms = named_lists.list_standings(register, named), _terms(register, named)
    if "format" in request.GET:
        return download_public_table(
            request, _as_table(register, named, standings), len(standings), named.name, terms, is_shared=True
        )
    page = page_of(request, standings)
    context = {
        "named": named,
        "terms": terms,
        "page": page,
        "rows": list(_with_players(page)),
        "chosen": [*named.tournaments.all(), *named.events.order_by("date")],
        "formats": formats_for(len(standings)),
        "editor": access.is_secretariat(request.user),
    }
    return render(request, "lists/list.html", context)


@secretariat_only
def edit(request: SignedInRequest, pk: int | None = None) -> HttpResponse:
    named = NamedList() if pk is None else get_object_or_404(NamedList, pk=pk)
    form = NamedListForm(request.register, request.POST or None, instance=named)
    if form.is_valid():
        with refusals_on(form):
            named_lists.save_list(request.user, named, form.cleaned_data["tournaments"], form.cleaned_data["events"])
            messages.success(request, _("The list is saved."))
            return redirect(named)
    return render(request, "lists/edit.html", {"form": form, "named": named})


@secretariat_only
@require_POST
def delete(request: SignedInRequest, pk: int) -> HttpResponse:
    named_lists.delete_list(request.user, get_object_or_404(NamedList, pk=pk))
    messages.success(request, _("The list is deleted. Nobody's points have changed."))
    return redirect("lists:index")


def _visible_lists(request: Request) -> QuerySet[NamedList]:
    return NamedList.objects.all() if access.is_secretariat(request.user) else NamedList.objects.filter(public=True)


def _with_players(standings: Sequence[ListStanding]) -> Iterator[tuple[ListStanding, Player]]:
    players = Player.objects.filter(among([row.player_id for row in standings], "pk")).select_related("region")
    by_key = {player.pk: player for player in players}
    yield from ((row, by_key[row.player_id]) for row in standings)


def _terms(register: Register, named: NamedList) -> str:
    """What the list counts, in words."""
    is_total = named.kind == TOTAL
    parts = [register.federation.words.total if is_total else _("%s points") % register.point_types[named.kind].label]
    if named.best:
        parts.append(_("each player's best %s") % named.best)
    if named.group:
        parts.append(player_groups(register)[named.group].description)
    if named.since:
        parts.append(_("from %s") % date_format(named.since))
    if named.until:
        parts.append(_("up to %s") % date_format(named.until))
    return ", ".join(parts)


def _as_table(register: Register, named: NamedList, standings: Sequence[ListStanding]) -> ReportTable:
    def counted(row: ListStanding) -> str:
        results = (each for each in row.results if each.counts)
        return "; ".join(f"{each.name}: {register.written(each.hundredths, named.kind)}" for each in results)

    headings = [_("Position"), capfirst(register.federation.words.member_id), _("Name"), _("Points"), _("Counted")]
    rows = (
        (row.position, player.number, player.name, to_decimal(row.total), counted(row))
        for row, player in _with_players(standings)
    )
    return ReportTable(headings, rows)
