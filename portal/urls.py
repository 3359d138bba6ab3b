"""Each area of `portal.pages` brings its own routes."""

from django.urls import include, path

from portal.admin.tables import site
from portal.pages import area_modules

urlpatterns = [
    *(path("", include(routes)) for routes in area_modules("urls")),
    path("accounts/", include("portal.pages.accounts.allauth_urls")),
    path("api/", include("portal.api.urls")),
    path("admin/", site.urls),
]
