"""The root URL configuration. Each package in `portal.pages` has its own routes."""

from django.urls import include, path

from portal.admin.tables import site

urlpatterns = [
    path("", include("portal.pages.accounts.urls")),
    path("", include("portal.pages.bank.urls")),
    path("", include("portal.pages.calendar.urls")),
    path("", include("portal.pages.closings.urls")),
    path("", include("portal.pages.clubs.urls")),
    path("", include("portal.pages.corrections.urls")),
    path("", include("portal.pages.demo.urls")),
    path("", include("portal.pages.desk.urls")),
    path("", include("portal.pages.documents.urls")),
    path("", include("portal.pages.home.urls")),
    path("", include("portal.pages.imports.urls")),
    path("", include("portal.pages.jobs.urls")),
    path("", include("portal.pages.backups.urls")),
    path("", include("portal.pages.lists.urls")),
    path("", include("portal.pages.mail.urls")),
    path("", include("portal.pages.members.urls")),
    path("", include("portal.pages.public.urls")),
    path("", include("portal.pages.reports.urls")),
    path("", include("portal.pages.rules.urls")),
    path("", include("portal.pages.statistics.urls")),
    path("", include("portal.pages.tickets.urls")),
    path("", include("portal.pages.tokens.urls")),
    path("", include("portal.pages.website.urls")),
    path("accounts/", include("portal.pages.accounts.allauth_urls")),
    path("api/", include("portal.api.urls")),
    path("admin/", site.urls),
]
handler400 = "portal.validation.bad_request"
