"""Handing a report or a document to the browser as a file."""

from functools import partial

from django.http import Http404, HttpResponse, HttpResponseBase
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from msgspec.structs import replace

from office.documents.letterhead import letterhead_of
from office.documents.report_pdf import to_pdf
from portal.middleware import Request
from portal.pages.background.answers import in_background, is_followed_up, with_progress
from portal.pages.background.storage import OFFICE_JOB, PUBLIC_JOB
from portal.pages.limits import too_many, within_limit
from registry.exports.csv import to_csv
from registry.exports.tables import Report, ReportTable
from registry.exports.xlsx import to_xlsx
from registry.models.register import Register

MEDIA_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
    "pdf": "application/pdf",
    "txt": "text/plain; charset=utf-8",
    "zip": "application/zip",
}
TABLE_FORMATS = ("csv", "xlsx", "pdf")
MOST_PUBLIC_ROWS = {"xlsx": 20_000, "pdf": 2_000}
MOST_ROWS_AT_ONCE = {"csv": 2_000, "xlsx": 1_000, "pdf": 200}


def download(report: Report, extension: str) -> HttpResponse:
    match extension:
        case "xlsx":
            content = to_xlsx(report)
        case "csv":
            content = to_csv(report)
        case "pdf":
            register = Register.current()
            content = to_pdf(report, letterhead_of(register), register.today())
        case _:
            raise Http404
    return as_file(content, f"{report.title} {report.subtitle}", extension)


def as_file(content: bytes, title: str, extension: str = "pdf") -> HttpResponse:
    name = f"{slugify(title)[:120] or 'download'}.{extension}"
    response = HttpResponse(content, content_type=MEDIA_TYPES[extension])
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    add_never_cache_headers(response)
    return response


def formats_for(rows: int) -> list[str]:
    """Return the formats in which the public may download a list. A long one is offered only as CSV, the cheapest."""
    return ["csv", *(name for name, most in MOST_PUBLIC_ROWS.items() if rows <= most)]


def download_table(
    request: Request, report: Report, extension: str, rows: int, job_name: str = OFFICE_JOB, *, is_shared: bool = True
) -> HttpResponseBase:
    """Send a short report at once, and have a job make a long one. Pass its rows lazily."""
    if extension not in TABLE_FORMATS:
        raise Http404
    if rows <= MOST_ROWS_AT_ONCE[extension] and not is_followed_up(request):
        return download(report, extension)
    if len(report.tables) == 1:
        report = replace(
            report, tables=[replace(report.tables[0], rows=with_progress(request, report.tables[0].rows, rows))]
        )
    return in_background(request, partial(download, report, extension), job_name=job_name, is_shared=is_shared)


def download_public_table(
    request: Request, table: ReportTable, rows: int, title: str, subtitle: str, *, is_shared: bool = False
) -> HttpResponseBase:
    """`is_shared` says that the table is the same for everyone who may ask for it."""
    return download_public_report(request, Report(title, [table], subtitle), rows, is_shared=is_shared)


def download_public_report(request: Request, report: Report, rows: int, *, is_shared: bool) -> HttpResponseBase:
    extension = request.GET["format"]
    if extension not in formats_for(rows):
        raise Http404
    if not is_followed_up(request) and not within_limit(request, "public_download"):
        return too_many(request)
    return download_table(request, report, extension, rows, PUBLIC_JOB, is_shared=is_shared)
