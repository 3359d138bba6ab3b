"""The secretariat's news."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class NewsItem(models.Model):
    title = models.CharField(_("headline"), max_length=200)
    text = models.TextField(_("text"), max_length=5_000, help_text=_("Plain text. A web address becomes a link."))
    date = models.DateField(_("shown from"), help_text=_("A later day keeps it back until then."))

    class Meta:
        ordering = ["-date", "-id"]

    def __str__(self) -> str:
        return self.title
