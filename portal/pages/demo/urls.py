from django.urls import path

from portal.pages.demo import views

app_name = "demo"
urlpatterns = [path("demo/", views.guide, name="guide"), path("demo/<str:name>", views.sample, name="sample")]
