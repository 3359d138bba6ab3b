"""The guide to the demonstration."""

from collections.abc import Iterator
from io import BytesIO

from allauth.account.views import login
from django.contrib.auth import logout
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from portal.demo import amendment, championship, league, people, recent_games
from portal.demo.samples import sample_files
from portal.middleware import Request
from portal.pages.demo.things_to_try import things_to_try
from tournaments.models.events import Event


def guide(request: Request) -> HttpResponse:
    if not request.register.is_demo:
        raise Http404
    if request.method == "POST":  # the guide's buttons send a name and password, which the usual page checks
        logout(request)
        signed_in: HttpResponse = login(request)
        return signed_in
    files = sample_files(request.register)
    context = {
        "things": things_to_try(request.register, files),
        "sights": list(_sights()),
        "logins": people.logins(request.register),
        "password": people.PASSWORD,
        "samples": files.values(),
    }
    return render(request, "demo/guide.html", context)


def sample(request: Request, name: str) -> FileResponse:
    files = sample_files(request.register) if request.register.is_demo else {}
    if name not in files:
        raise Http404
    return FileResponse(BytesIO(files[name].content), as_attachment=True, filename=name)


def _sights() -> Iterator[tuple[str, str]]:
    titles = {
        championship.FINISHED: _("A championship in stages"),
        league.CODE: _("A league that is paid as it goes"),
        recent_games.CORRECTED: _("A result that was corrected"),
        amendment.CODE: _("A game under an amended rulebook"),
    }
    for code, pk in Event.objects.filter(code__in=titles).exclude(posted=None).values_list("code", "pk"):
        yield titles[code], reverse("public:event", args=[pk])
    yield _("Who plays, who joins and who leaves"), reverse("statistics:overview")
