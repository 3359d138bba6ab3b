"""What a program has sent under an idempotency key."""

from django.db import models

from registry.models.users import User
from tournaments.models.events import Revision


class Submission(models.Model):
    sender = models.ForeignKey(User, models.CASCADE, related_name="+")
    key = models.CharField(max_length=200)
    digest = models.CharField(max_length=64)
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sender", "key"], name="one_submission_a_key")]

    def __str__(self) -> str:
        return self.key
