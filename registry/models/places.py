"""Zones, regions, districts and clubs."""

from typing import ClassVar, Self, TypeVar

from django.db import models
from django.utils.translation import gettext_lazy as _

M = TypeVar("M", bound=models.Model)


class Named(models.Model):
    name = models.CharField(_("name"), max_length=200)

    class Meta:
        abstract = True
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class UnmergedManager(models.Manager[M]):
    def get_queryset(self) -> models.QuerySet[M]:
        return super().get_queryset().filter(merged_into=None)


class Mergeable(Named):
    """A place that was merged into another keeps its row, so that its name, code and address still lead there."""

    merged_into = models.ForeignKey("self", models.PROTECT, null=True, blank=True, editable=False, related_name="+")

    objects: ClassVar[UnmergedManager[Self]] = UnmergedManager()
    with_merged: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta(Named.Meta):
        abstract = True


class Zone(Named):
    pass


class Region(Mergeable):
    """A state, union or province: the federation's own word is in `Federation.words`."""

    code = models.CharField(_("code"), max_length=12, unique=True)
    zone = models.ForeignKey(Zone, models.PROTECT, null=True, blank=True, related_name="regions")
    active = models.BooleanField(_("an active member of the federation"), default=True)
    payment_details = models.TextField(_("bank details"), blank=True)
    payment_address = models.CharField(_("UPI address"), max_length=100, blank=True)

    def get_absolute_url(self) -> str:
        return f"/regions/{self.pk}/"


class RegionSpelling(Named):
    """What a sheet called a region, once the office has said which one was meant."""

    region = models.ForeignKey(Region, models.CASCADE, related_name="spellings")


class District(Named):
    region = models.ForeignKey(Region, models.PROTECT, related_name="districts")


class Club(Mergeable):
    code = models.CharField(_("code"), max_length=30, blank=True)
    region = models.ForeignKey(Region, models.PROTECT, null=True, blank=True, related_name="clubs")
    district = models.ForeignKey(District, models.PROTECT, null=True, blank=True, related_name="clubs")
    town = models.CharField(_("town"), max_length=100, blank=True)
    address = models.CharField(_("address"), max_length=300, blank=True)
    playing_days = models.CharField(
        _("playing days"), max_length=200, blank=True, help_text=_("Such as: Tuesday and Saturday, 2 pm")
    )
    contact = models.CharField(
        _("contact"), max_length=200, blank=True, help_text=_("Whom to ring or write to. It is public.")
    )
    website = models.URLField(_("website"), blank=True)

    def get_absolute_url(self) -> str:
        return f"/clubs/{self.pk}/"


class Affiliation(models.Model):
    """A period in which a club is affiliated. A club with none on record counts as affiliated."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="affiliations")
    starts = models.DateField(_("from"))
    ends = models.DateField(_("until"), null=True, blank=True)

    class Meta:
        ordering = ["starts"]

    def __str__(self) -> str:
        return f"{self.club} from {self.starts}"
