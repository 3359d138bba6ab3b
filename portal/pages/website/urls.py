from django.urls import path
from django.views.generic import TemplateView

from portal.pages.website import views
from registry.models.website import SitePage

app_name = "website"
urlpatterns = [
    path("about/", views.page, {"name": SitePage.Name.ABOUT}, name="about"),
    path("contact/", views.page, {"name": SitePage.Name.CONTACT}, name="contact"),
    path("privacy/", views.page, {"name": SitePage.Name.PRIVACY}, name="privacy"),
    path("robots.txt", TemplateView.as_view(template_name="website/robots.txt", content_type="text/plain")),
    path("brand.css", views.stylesheet, name="stylesheet"),
    path("website/", views.edit_settings, name="settings"),
    path("website/<slug:page>/", views.edit_page, name="edit-page"),
]
