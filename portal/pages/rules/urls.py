from django.urls import path

from portal.pages.rules.calculator import calculator
from portal.pages.rules.rulebook import rulebook

app_name = "rules"
urlpatterns = [
    path("rules/", rulebook, name="current"),
    path("rules/<slug:key>/", rulebook, name="edition"),
    path("calculator/", calculator, name="calculator"),
]
