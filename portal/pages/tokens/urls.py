from django.urls import path

from portal.pages.tokens import views

app_name = "tokens"
urlpatterns = [
    path("tokens/", views.listing, name="list"),
    path("tokens/<int:pk>/revoke/", views.revoke, name="revoke"),
]
