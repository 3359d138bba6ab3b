"""Dated facts about a player. Awards, ranks and year ends are derived from them, so they can be entered late."""

import datetime

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from registry.models.places import Region
from registry.models.players import Player


class DatedFact(models.Model):
    reason = models.TextField(_("reason"), blank=True)
    source = models.CharField(max_length=60, blank=True, editable=False)  # the import, event or close that made it
    recorded_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        abstract = True


class Dues(DatedFact):
    """A paid-up period. A player with none on record is in good standing."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="dues")
    starts = models.DateField(_("from"), null=True, blank=True)
    ends = models.DateField(_("paid until"))

    class Meta:
        verbose_name_plural = _("dues")
        ordering = ["ends"]

    def __str__(self) -> str:
        return f"Paid until {self.ends}"

    @property
    def was_bought(self) -> bool:
        return self.source.startswith("charge:")


class StatusQuerySet(models.QuerySet["Status"]):
    def on(self, day: datetime.date) -> "StatusQuerySet":
        """The statuses in force on that day."""
        return self.filter(models.Q(ends=None) | models.Q(ends__gte=day), starts__lte=day)


class Status(DatedFact):
    class Kind(models.TextChoices):
        CENSURED = "censured", _("Censured")
        SUSPENDED = "suspended", _("Suspended")
        EXPELLED = "expelled", _("Expelled")
        RETIRED = "retired", _("Retired")
        DECEASED = "deceased", _("Deceased")

    player = models.ForeignKey(Player, models.CASCADE, related_name="statuses")
    kind = models.CharField(_("status"), max_length=12, choices=Kind)
    starts = models.DateField(_("from"))
    ends = models.DateField(_("until"), null=True, blank=True)
    start_estimated = models.BooleanField(default=False, editable=False)  # imported from a list that gave no date

    objects = StatusQuerySet.as_manager()

    class Meta:
        verbose_name_plural = _("statuses")
        ordering = ["starts"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} from {self.starts}"


class Transfer(DatedFact):
    """A move between regions. A player's region on a past day is the `origin` of their first transfer after it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="transfers")
    origin = models.ForeignKey(Region, models.PROTECT, null=True, blank=True, related_name="+")
    destination = models.ForeignKey(Region, models.PROTECT, related_name="+")
    date = models.DateField(_("date"))

    class Meta:
        ordering = ["date", "id"]

    def __str__(self) -> str:
        return f"To {self.destination} on {self.date}"


class Grade(DatedFact):
    """A player's grade from a date, until their next one."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="grades")
    grade = models.CharField(_("grade"), max_length=40)
    starts = models.DateField(_("from"))

    class Meta:
        ordering = ["starts", "id"]

    def __str__(self) -> str:
        return f"{self.grade} from {self.starts}"


class Honour(DatedFact):
    """An achievement named in `Policy.honours`, such as a national win."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="honours")
    kind = models.CharField(_("achievement"), max_length=40)
    date = models.DateField(_("date"))

    class Meta:
        ordering = ["date"]
        indexes = [models.Index(fields=["source"], name="honour_by_source")]

    def __str__(self) -> str:
        return f"{self.kind} on {self.date}"
