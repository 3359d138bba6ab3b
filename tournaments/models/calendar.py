"""Tournaments: events that are announced, and sanctioned, together."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class Tournament(models.Model):
    name = models.CharField(_("name"), max_length=200)
    starts = models.DateField(_("first day"))
    ends = models.DateField(_("last day"))

    def __str__(self) -> str:
        return self.name
