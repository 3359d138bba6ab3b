"""Tournaments, whose events are announced and sanctioned together, and the organisers registered for online play."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from registry.models.fees import Charge
from registry.models.places import Club, Region
from registry.models.users import User
from rulesets.facts import CATEGORIES
from tournaments.models.events import Particulars

FORMS = {"pairs": _("Pairs"), "teams": _("Teams"), "individual": _("Individual")}


class Tournament(models.Model):
    """With neither region nor club, the federation holds it."""

    class State(models.TextChoices):
        APPLIED = "applied", _("Awaiting a decision")
        GRANTED = "granted", _("On the calendar")
        REFUSED = "refused", _("Refused")
        CANCELLED = "cancelled", _("Cancelled")

    name = models.CharField(_("name of the tournament"), max_length=200)
    starts = models.DateField(_("first day"))
    ends = models.DateField(_("last day"), db_index=True)
    region = models.ForeignKey(Region, models.PROTECT, null=True, blank=True, related_name="tournaments")
    club = models.ForeignKey(Club, models.PROTECT, null=True, blank=True, related_name="tournaments")
    venue = models.CharField(_("venue"), max_length=200, blank=True)
    details = models.TextField(_("how to enter"), max_length=2000, blank=True)
    director = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    applicant = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    applied_on = models.DateField(null=True)  # notice is counted from this day
    state = models.CharField(max_length=10, choices=State, default=State.APPLIED)
    announced = models.BooleanField(default=False)  # it has been on the calendar, so its cancellation is public
    reason = models.TextField(blank=True)  # for the latest decision
    charge = models.OneToOneField(Charge, models.PROTECT, null=True, related_name="+")
    reminders = models.PositiveSmallIntegerField(default=0)  # sent about overdue results
    reminded_on = models.DateField(null=True)

    class Meta:
        ordering = ["starts", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/calendar/{self.pk}/"

    @property
    def host(self) -> Club | Region | None:
        return self.club or self.region


class PlannedEvent(Particulars):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="plans")
    form = models.CharField(_("played as"), max_length=12, choices=FORMS)
    category = models.CharField(_("who can enter"), max_length=20, choices=CATEGORIES, default="open")

    class Meta:
        ordering = ["date", "id"]

    def __str__(self) -> str:
        return self.name


class OnlineOrganiser(models.Model):
    """One half-year's registration. It counts once its fee is settled."""

    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    name = models.CharField(_("name under which you run events"), max_length=200)
    starts = models.DateField()
    ends = models.DateField()
    charge = models.OneToOneField(Charge, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["-starts", "name", "id"]
        constraints = [models.UniqueConstraint(fields=["user", "starts"], name="one_registration_a_half_year")]

    def __str__(self) -> str:
        return f"{self.name} from {self.starts}"
