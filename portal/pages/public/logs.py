"""The pages of the log and of the year's race: showing one, finding a player in it, and downloading it."""

from html import escape

from django.core.paginator import Page, Paginator
from django.http import HttpResponseBase
from django.shortcuts import render
from django.utils.formats import date_format
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from awards.logs.columns import LogColumn, as_table, columns_of, ordering_columns, rank_heading
from awards.logs.listing import LogListing, LogRow
from awards.logs.ranks import rank_titles
from portal.middleware import Request
from portal.pages.downloads import download_public_table, formats_for
from portal.pages.limits import too_many, within_limit
from portal.pages.public.log_forms import LogForm, RaceForm
from registry.exports.csv import with_notice_column
from registry.models.places import Region
from registry.models.players import Player
from registry.names import folded
from registry.players.search import find_players
from rulesets.result import id_key

ROWS_A_PAGE, MOST_NAMESAKES = 50, 8
DAYS = ("since", "until", "published")


def log(request: Request) -> HttpResponseBase:
    return _show(request, LogForm(request), "public/log.html", {"periods": _periods(request)})


def race(request: Request) -> HttpResponseBase:
    return _show(request, RaceForm(request), "public/race.html", {})


def _show(request: Request, form: LogForm, template: str, extra: dict[str, object]) -> HttpResponseBase:
    if not form.is_valid():
        return render(request, template, {"form": form}, status=400)
    listing = LogListing(request.register, form.log)
    if listing.log.is_summed and not within_limit(request, "summed_log"):
        return too_many(request)
    title, scope, warning = form.kinds[listing.log.kind], _scope(listing), listing.warning()
    if "format" in request.GET:
        table = as_table(listing)
        if warning and request.GET["format"] == "csv":
            table = with_notice_column(table, warning)
        return download_public_table(
            request, table, len(listing), title, f"{scope}. {warning}" if warning else scope, is_shared=True
        )
    candidates = find_players(form.cleaned_data["find"], limit=MOST_NAMESAKES)
    sought = _only_match(form.cleaned_data["find"], candidates)
    found = listing.find(sought) if sought else None
    number = request.GET.get("page") or (found.offset // ROWS_A_PAGE + 1 if found else 1)
    page: Page[LogRow] = Paginator(listing, ROWS_A_PAGE).get_page(number)  # type: ignore[arg-type]  # it only slices
    ordering = ordering_columns(listing)
    columns = ordering if len(ordering) > 1 else columns_of(listing)
    context = {
        "form": form,
        "log": listing.log,
        "title": title,
        "scope": scope,
        "page": page,
        "warning": warning,
        "other_columns": columns[: -len(ordering)],
        "ordering_columns": ordering,
        "rows": [_table_row(form, row, columns, len(ordering), sought) for row in page],
        "rank_heading": rank_heading(listing),
        "formats": formats_for(len(listing)),
        "candidates": candidates,
        "sought": sought,
        "found": found,
    }
    return render(request, template, context | extra)


def _table_row(form: LogForm, row: LogRow, columns: list[LogColumn], ordering: int, sought: Player | None) -> str:
    """A row as HTML, since fifty rows in a template take a quarter of the page's time.

    The last `ordering` columns order the log.
    """
    player, region = row.player, None if form.has_one_region else row.region
    about = " · ".join([player.number, row.rank, *([gettext("deceased")] if row.died else [])])
    figures = [escape(form.register.written(row.points.get(column.key, 0), column.key)) for column in columns]
    parts = [
        '<tr id="found" class="mine">' if player == sought else "<tr>",
        f'<td class="num">{row.position:d}</td>',
        f'<th scope="row">{_link(player)}<small>{escape(about)}</small></th>',
        f'<td class="wide">{_link(region) if region else ""}',
        f"<small>{escape(player.club.name) if player.club else ''}</small></td>",
        *(f'<td class="num wide">{figure}</td>' for figure in figures[:-ordering]),
        *(f'<td class="num strong">{figure}</td>' for figure in figures[-ordering:]),
        "</tr>",
    ]
    return SafeString("".join(parts))


def _link(named: Player | Region) -> str:
    return f'<a href="{escape(named.get_absolute_url())}">{escape(named.name)}</a>'


def _only_match(typed: str, candidates: list[Player]) -> Player | None:
    exact = [player for player in candidates if player.key == id_key(typed) or player.search_name == folded(typed)]
    likely = exact or candidates
    return likely[0] if len(likely) == 1 else None


def _periods(request: Request) -> list[tuple[str, str | None, str | None]]:
    """Each with its label, and the `since` and `until` of its link."""
    year = request.register.today().year
    return [
        (gettext("All time"), None, None),
        (gettext("This year"), f"{year}-01-01", None),
        (gettext("Last year"), f"{year - 1}-01-01", f"{year - 1}-12-31"),
    ]


def _scope(listing: LogListing) -> str:
    """The log's subtitle: whose points, and when."""
    log = listing.log
    days = {name: date_format(day) for name in DAYS if (day := getattr(log, name))}
    parts = [str(log.club or log.region or gettext("National"))]
    if log.group:
        parts.append(log.group.description)
    if log.rank_level is not None:
        rank = rank_titles(listing.register, log.rank_day)[log.rank_level]
        on_day = (
            gettext("%(rank)s on %(day)s") % {"rank": rank, "day": date_format(log.rank_day)} if log.rank_day else ""
        )
        parts.append(on_day or rank)
    if listing.close:
        parts.append(gettext("fixed on %s") % date_format(listing.close.date))
    elif log.since:
        wording = gettext("earned from %(since)s to %(until)s") if log.until else gettext("earned since %(since)s")
        parts.append(wording % days)
    elif log.until:
        parts.append(gettext("held on %(until)s") % days)
    if log.published:
        parts.append(gettext("as published on %(published)s") % days)
    return ", ".join(parts)
