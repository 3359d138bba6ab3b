"""Downloading the whole register."""

from functools import partial

from django.http import HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from office.export import export_everything
from portal.middleware import SignedInRequest
from portal.pages.background.answers import in_background, is_followed_up, ledger_is_large
from portal.pages.gates import secretariat_only


@secretariat_only
def export(request: SignedInRequest) -> HttpResponseBase:
    if request.method != "POST" and not is_followed_up(request):
        return render(request, "imports/export.html")
    if is_followed_up(request) or ledger_is_large():
        return in_background(request, partial(_archive, request), is_shared=False)
    return _archive(request)


def _archive(request: SignedInRequest) -> StreamingHttpResponse:
    disposition = content_disposition_header(True, f"register-{request.register.today()}.zip") or ""
    headers = {"Content-Type": "application/zip", "Content-Disposition": disposition, "Cache-Control": "no-store"}
    return StreamingHttpResponse(export_everything(request.user, request.register), headers=headers)
