"""Saving a request, and giving it to its view again inside a job. So a large answer is made by the same code as a
small one, under the same checks of permission."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.urls import resolve
from django.utils.datastructures import MultiValueDict

from portal.middleware import Request
from registry.models.jobs import Job
from registry.models.register import Register
from registry.models.users import User


class ReplayedRequest(Request):
    job: Job


class Made(Exception):
    """Ends a replayed view at the point where its slow part has been made."""

    def __init__(self, response: HttpResponseBase) -> None:
        self.response = response


@dataclass(frozen=True)
class SavedRequest:
    method: str
    path: str
    query: str
    fields: dict[str, list[str]]
    files: list[tuple[str, str, bytes]]  # the field, the file's name and its content
    user: int | None
    csrf_secret: str | None  # so that the forms of a page made for this browser can be sent

    @classmethod
    def of(cls, request: HttpRequest, path: str, query: str) -> "SavedRequest":
        files = [
            (field, str(file.name), b"".join(file.chunks())) for field, sent in request.FILES.lists() for file in sent
        ]
        secret = request.META.get("CSRF_COOKIE")
        return cls(str(request.method), path, query, dict(request.POST.lists()), files, request.user.pk, secret)

    def rebuilt(self, job: Job) -> ReplayedRequest:
        request: Any = ReplayedRequest()
        request.job, request.method, request.path, request.path_info = job, self.method, self.path, self.path
        request.GET, request.POST, request.FILES = QueryDict(self.query), QueryDict(mutable=True), MultiValueDict()
        for name, values in self.fields.items():
            request.POST.setlist(name, values)
        for field, name, content in self.files:
            request.FILES.appendlist(field, SimpleUploadedFile(name, content))
        request.META = {"QUERY_STRING": self.query, "HTTP_HOST": settings.SITE.netloc}
        if self.csrf_secret:
            request.META["CSRF_COOKIE"] = self.csrf_secret
        request.user = User.objects.filter(pk=self.user or 0, is_active=True).first() or AnonymousUser()
        request.session = import_module(settings.SESSION_ENGINE).SessionStore()
        request._messages = CookieStorage(request)
        request.register = Register.objects.select_related("website").get(pk=1)
        request.resolver_match = resolve(self.path)
        rebuilt: ReplayedRequest = request
        return rebuilt
