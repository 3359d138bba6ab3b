"""Background jobs are stored as rows, so that none is lost if the broker or a worker stops."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from registry.models.users import User


class Job(models.Model):
    class State(models.TextChoices):
        QUEUED = "queued", _("Waiting")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")
        DISMISSED = "dismissed", _("Dismissed")

    UNFINISHED = (State.QUEUED, State.RUNNING)

    name = models.CharField(max_length=60)
    key = models.CharField(max_length=200, unique=True)
    arguments = models.JSONField(default=dict)
    previewed_state = models.CharField(max_length=64, blank=True, default="")  # see `registry.previews`
    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    attempts = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)
    done = models.PositiveBigIntegerField(default=0)
    total = models.PositiveBigIntegerField(default=0)
    message = models.TextField(blank=True)
    outcome = models.JSONField(null=True, blank=True)  # what it found, for a page to read; no personal details

    class Meta:
        indexes = [models.Index(fields=["state", "due_at"], name="job_by_state")]

    def __str__(self) -> str:
        return self.key

    @property
    def has_failed(self) -> bool:
        return self.state in (self.State.FAILED, self.State.DISMISSED)


class Confirmation(models.Model):
    """Records that a preview was confirmed, so that the same form sent again does nothing."""

    key = models.CharField(max_length=64)  # a fingerprint of the request and of its preview
    after = models.BigIntegerField()  # the last confirmation at the time of the preview
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "after"], name="confirmed_once")]

    def __str__(self) -> str:
        return f"Confirmation {self.pk}"
