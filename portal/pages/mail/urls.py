from django.urls import path

from portal.pages.mail import office, unsubscribing

app_name = "mail"
urlpatterns = [
    path("mail/", office.overview, name="overview"),
    path("unsubscribe/<str:token>/", unsubscribing.unsubscribe, name="unsubscribe"),
]
