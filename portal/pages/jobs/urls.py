from django.urls import path

from portal.pages.jobs import views

app_name = "jobs"
urlpatterns = [path("jobs/", views.listing, name="list"), path("jobs/<int:pk>/retry/", views.retry, name="retry")]
