"""Each area of `portal.pages` brings its own routes."""

from django.contrib import admin
from django.urls import include, path

from portal.pages import area_modules

urlpatterns = [
    *(path("", include(routes)) for routes in area_modules("urls")),
    path("accounts/", include("allauth.urls")),
    path("admin/", admin.site.urls),
]
