"""The lines of bank statements that paid fees. No other line is kept, and no file."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from registry.models.fees import Charge
from registry.models.users import User


class BankLine(models.Model):
    date = models.DateField(_("date"))
    hundredths = models.PositiveBigIntegerField(_("amount"))
    text = models.TextField(_("on the statement"), blank=True)
    fingerprint = models.CharField(max_length=64)  # recognises the line in a later statement, even after an erasure
    copy = models.PositiveSmallIntegerField()  # tells equal lines apart, from 1
    charges = models.ManyToManyField(Charge, related_name="bank_lines")
    matched_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    matched_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fingerprint", "copy"], name="bank_line_kept_once")]
        indexes = [models.Index(fields=["date"], name="bank_line_by_date")]

    def __str__(self) -> str:
        return f"Bank line of {self.date}"
