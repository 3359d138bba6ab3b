"""One-time codes, with which an account is activated or recovered."""

from django.db import models

from registry.models.players import Player
from registry.models.users import User


class AccessCode(models.Model):
    """For a member, for an officer who is not one, or, with neither, for the register's first officer."""

    digest = models.CharField(max_length=64, unique=True)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    mailed_to_digest = models.CharField(max_length=64, blank=True)  # empty for a code on paper
    issued_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    expires_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Code until {self.expires_at}"
