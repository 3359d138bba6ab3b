"""The baseline under load: Django with no middleware, and one page of three indexed queries."""

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, HttpResponse
from django.urls import path

django.setup()
settings.MIDDLEWARE, settings.ROOT_URLCONF = [], __name__


def page(request: HttpRequest, number: str) -> HttpResponse:
    from registry.models.players import Player

    player = Player.objects.get(key=number)
    rows = [*player.balances.all(), *player.lines.order_by("-date")[:10]]
    return HttpResponse(f"{player}: {', '.join(map(str, rows))}")


urlpatterns = [path("<str:number>/", page)]
application = WSGIHandler()
