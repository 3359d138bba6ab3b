from django.urls import path

from portal.pages.bank import views

app_name = "bank"
urlpatterns = [path("fees/statement/", views.statement, name="statement")]
