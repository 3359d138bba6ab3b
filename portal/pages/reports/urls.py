from django.urls import path

from portal.pages.reports import views

app_name = "reports"
urlpatterns = [
    path("reports/", views.index, name="index"),
    path("reports/issued/<int:pk>/", views.issued, name="issued"),
    path("reports/<slug:key>/", views.report, name="report"),
]
