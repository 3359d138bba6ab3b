"""Redirects an address that names a merged region or club, in its path or its query, to the one that was kept."""

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect

from registry.models.places import Club, Region

PLACES: dict[str, type[Club | Region]] = {"club": Club, "region": Region}
# As in /clubs/12/, ?club=12 and ?place=club-12.
NAMED_PLACE = re.compile(r"(?P<lead>\b(?P<kind>club|region)(?:s?/|=|-))(?P<pk>[0-9]{1,18})\b")
CORS = "Access-Control-Allow-Origin"
GetResponse = Callable[[HttpRequest], HttpResponse]


def merged_places_middleware(get_response: GetResponse) -> GetResponse:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # A plain page that was found costs no query. Some lists ignore a filter that names nothing, and answer 200.
        doubtful = response.status_code in (400, 404) or NAMED_PLACE.search(request.META.get("QUERY_STRING", ""))
        if doubtful and request.method in ("GET", "HEAD") and request.resolver_match:
            old = request.get_full_path()
            if (new := NAMED_PLACE.sub(_kept, old)) != old:
                return HttpResponsePermanentRedirect(new, headers={CORS: response[CORS]} if CORS in response else None)
        return response

    return middleware


def _kept(named: re.Match[str]) -> str:
    place = PLACES[named["kind"]].with_merged.filter(pk=named["pk"]).first()
    return f"{named['lead']}{place.merged_into_id}" if place and place.merged_into_id else named[0]
