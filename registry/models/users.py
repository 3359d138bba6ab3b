"""Accounts, the offices that they hold, their one-time codes and their API tokens."""

import datetime
from functools import cached_property
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from registry.models.facts import Status
from registry.models.places import Club, District, Region, Zone
from registry.models.players import Player
from registry.models.register import Register


class User(AbstractUser):
    """An account. A member signs in by ID, and their email stays on the `Player`, since couples share one."""

    first_name = last_name = None  # type: ignore[assignment]
    name = models.CharField(_("name"), max_length=200, blank=True)
    player = models.OneToOneField(Player, models.PROTECT, null=True, blank=True, related_name="user")
    closed_by_death = models.BooleanField(default=False, editable=False)  # so undoing the death reopens it

    def __str__(self) -> str:
        return self.name or self.username

    def get_full_name(self) -> str:
        return str(self)

    def get_short_name(self) -> str:
        return str(self)

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        self.__dict__.pop("offices", None)
        super().refresh_from_db(*args, **kwargs)

    @cached_property
    def offices(self) -> list["Appointment"]:
        """The appointments held today."""
        today, own = Register.current().today(), Appointment.objects.filter(user=self)
        # Every request asks this, and the search for an expulsion doubles its cost. Only a member can be expelled.
        held = own.held_on(today) if self.player_id else own.in_term_on(today)
        return list(held.select_related("zone", "region", "district", "club"))


class Appointments(models.QuerySet["Appointment"]):
    def in_term_on(self, day: datetime.date) -> "Appointments":
        return self.filter(starts__lte=day).exclude(ends__lt=day)

    def not_expelled_on(self, day: datetime.date) -> "Appointments":
        """An expelled member holds no office. Their appointments are not ended, so quashing gives them back."""
        expelled = Status.objects.on(day).filter(player__user=models.OuterRef("user"), kind=Status.Kind.EXPELLED)
        return self.exclude(models.Exists(expelled))

    def not_over_on(self, day: datetime.date) -> "Appointments":
        return self.exclude(ends__lt=day).not_expelled_on(day)

    def held_on(self, day: datetime.date) -> "Appointments":
        return self.in_term_on(day).not_expelled_on(day)


class Appointment(models.Model):
    """An office that a user holds for a period, over one place."""

    class Role(models.TextChoices):
        DIRECTOR = "director", _("Director")
        CLUB = "club", _("Club secretary")
        DISTRICT = "district", _("District secretary")
        REGION = "region", _("Regional secretary")
        ZONE = "zone", _("Zonal secretary")
        SECRETARIAT = "secretariat", _("Secretariat")

    user = models.ForeignKey(User, models.PROTECT, related_name="appointments")
    role = models.CharField(_("office"), max_length=12, choices=Role)
    zone = models.ForeignKey(Zone, models.PROTECT, null=True, blank=True, related_name="+")
    region = models.ForeignKey(Region, models.PROTECT, null=True, blank=True, related_name="+")
    district = models.ForeignKey(District, models.PROTECT, null=True, blank=True, related_name="+")
    club = models.ForeignKey(Club, models.PROTECT, null=True, blank=True, related_name="+")
    director_class = models.CharField(_("class of director"), max_length=40, blank=True)
    starts = models.DateField(_("from"))
    ends = models.DateField(_("until"), null=True, blank=True)

    objects = Appointments.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="secretary_has_a_place",
                violation_error_message=_("Choose the place that this secretary looks after."),
                condition=models.Q(role__in=["director", "secretariat"])
                | models.Q(role="club", club__isnull=False)
                | models.Q(role="district", district__isnull=False)
                | models.Q(role="region", region__isnull=False)
                | models.Q(role="zone", zone__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return f"{self.title}, {self.place}" if self.place else self.title

    @property
    def title(self) -> str:
        """What this federation calls the office."""
        titles: dict[Any, str] = Register.current().federation.roles
        return titles.get(self.role) or self.get_role_display()

    @property
    def place(self) -> Zone | Region | District | Club | None:
        """The place that the office covers. It is None for the secretariat, and for a director who works anywhere."""
        if self.role == self.Role.DIRECTOR:
            return self.club or self.region
        return getattr(self, self.role, None)

    @property
    def home_region(self) -> Region | None:
        """The region that the office's place is, or lies in."""
        place = self.place
        return place.region if isinstance(place, Club | District) else place if isinstance(place, Region) else None


class AccessCode(models.Model):
    """A one-time code for a member, for an officer who is not a member or, with neither set, for the first officer."""

    digest = models.CharField(max_length=64, unique=True)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    mailed_to_digest = models.CharField(max_length=64, blank=True)  # empty for a code on paper
    issued_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    expires_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Code until {self.expires_at}"


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(_("what it is for"), max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name
