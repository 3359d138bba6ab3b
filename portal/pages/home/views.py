"""The desk: what waits for me, what falls due, and where my work is."""

from collections import defaultdict

from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import cache_control

from portal.middleware import Request, SignedInRequest
from portal.pages.gates import signed_in
from portal.pages.slots import Section, desk_tiles
from registry import access
from registry.models.jobs import Job

SECTIONS: dict[Section, object] = {
    "results": _("Results"),
    "members": _("Members and clubs"),
    "reports": _("Reports"),
    "register": _("The register"),
    "mine": _("For yourself"),
}


@signed_in
def desk(request: SignedInRequest) -> HttpResponse:
    tiles = defaultdict(list)
    for tile in desk_tiles(request):
        tiles[tile.section].append(tile)
    sections = [(title, tiles[key]) for key, title in SECTIONS.items() if tiles[key]]
    context = {"waiting": tiles["waiting"], "due": tiles["due"], "sections": sections}
    return render(request, "home/desk.html", context)


@signed_in
def job(request: SignedInRequest, pk: int) -> HttpResponse:
    """Shows a job's progress, and goes on to `next` when it is done."""
    job = get_object_or_404(Job, pk=pk)
    access.require(job.actor_id == request.user.pk or access.is_secretariat(request.user))
    onward = request.GET.get("next", "")
    onward = onward if url_has_allowed_host_and_scheme(onward, allowed_hosts=None) else "/home/"
    if job.state == Job.State.DONE:
        return redirect(onward if onward.startswith("/") else "/home/")
    response = render(request, "home/job.html", {"job": job, "onward": onward})
    if job.state != Job.State.FAILED:
        response["Refresh"] = "1" if job.done == 0 else "2"
    return response


@cache_control(max_age=86_400, public=True)
def logo(request: Request, name: str) -> FileResponse:
    if request.register.logo.name != f"logo/{name}":
        raise Http404
    return FileResponse(request.register.logo.open())
