"""The address in a mail's List-Unsubscribe header, and at its foot."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from registry.mail import unsubscribing
from rulesets.refusal import Refusal


@csrf_exempt
@never_cache
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """A mail program POSTs with no cookie, and follows no redirect (RFC 8058). A GET may be a scanner's, so it asks."""
    try:
        _player, topic = unsubscribing.read_token(token)
    except Refusal as refusal:
        return render(request, "mail/unsubscribe.html", {"refusal": refusal}, status=404)
    if done := request.method == "POST":
        unsubscribing.unsubscribe(token)
    return render(request, "mail/unsubscribe.html", {"topic": topic.label, "done": done})
