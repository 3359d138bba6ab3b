"""What each seat of a posted revision earned, as it was worked out then."""

import msgspec
from django.db import models

from registry.dated import Hold
from registry.models.players import Player
from rulesets.working import Step
from tournaments.models.events import Revision


class Award(models.Model):
    """Zeros and held awards too. An event is never rescored, so an upgrade cannot change its points."""

    revision = models.ForeignKey(Revision, models.PROTECT, related_name="awards")
    entry = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    place = models.PositiveIntegerField()
    point_type = models.CharField(max_length=20)
    hundredths = models.BigIntegerField()
    working = models.JSONField()
    provisional = models.BooleanField(default=False)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="awards")
    hold = models.CharField(max_length=16, choices=Hold, blank=True)

    class Meta:
        indexes = [models.Index(fields=["revision"], condition=~models.Q(hold=""), name="held_awards")]

    def __str__(self) -> str:
        return f"{self.point_type} {self.hundredths}"

    @property
    def steps(self) -> list[Step]:
        return msgspec.convert(self.working, list[Step])
