from django.urls import path

from portal.pages.statistics import views

app_name = "statistics"
urlpatterns = [
    path("statistics/", views.overview, name="overview"),
    path("statistics/count/", views.count_again, name="count"),
    path("statistics/shrinking-clubs/", views.shrinking, name="shrinking"),
    path("statistics/stopped-playing/", views.stopped, name="stopped"),
]
