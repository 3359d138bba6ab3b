from django.urls import path

from portal.pages.backups import views

app_name = "backups"
urlpatterns = [
    path("backups/", views.listing, name="list"),
    path("backups/give-up-files/", views.give_up_files, name="give-up"),
]
