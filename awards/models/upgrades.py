"""The events that an earlier release read or scored, and what today's code makes of each."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.models.events import Event, Revision


class ScoreCheck(models.Model):
    """A migration adds one for each event, whenever a release reads or scores anything differently."""

    class Verdict(models.TextChoices):
        AGREES = "agrees", _("Its points are right")
        SCORING = "scoring", _("Scored differently today")
        READING = "reading", _("Its file is read differently today")
        DOUBT = "doubt", _("Would be questioned today")

    class Outcome(models.TextChoices):
        CORRECTED = "corrected", _("Corrected")
        LEFT = "left", _("Left as it was")

    event = models.OneToOneField(Event, models.CASCADE, related_name="score_check")
    # The one last checked. It is emptied when the check agrees for good, so that later changes are not listed.
    revision = models.ForeignKey(Revision, models.CASCADE, null=True, related_name="+")
    verdict = models.CharField(max_length=10, choices=Verdict, blank=True)
    players = models.PositiveIntegerField(default=0)  # how many would get other points
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)  # who and why are in the audit trail

    def __str__(self) -> str:
        return f"Check of event {self.event_id}"
