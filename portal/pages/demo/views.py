"""The guide to the demonstration."""

from io import BytesIO

from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import render

from portal.demo import people
from portal.demo.samples import sample_files
from portal.middleware import Request


def guide(request: Request) -> HttpResponse:
    if not request.register.is_demo:
        raise Http404
    context = {
        "logins": people.logins(request.register),
        "password": people.PASSWORD,
        "samples": sample_files(request.register),
        "club": people.regulars()[0].club,
    }
    return render(request, "demo/guide.html", context)


def sample(request: Request, name: str) -> FileResponse:
    files = sample_files(request.register) if request.register.is_demo else {}
    if name not in files:
        raise Http404
    return FileResponse(BytesIO(files[name]), as_attachment=True, filename=name)
