"""What is known of each uploaded file, so that a lost or damaged one is noticed."""

from django.db import models


class FileRecord(models.Model):
    """Release 1 kept none, so its files can be checked only for being there."""

    key = models.CharField(max_length=64, unique=True)  # a digest of the file's name, which may hold a person's
    digest = models.CharField(max_length=64, blank=True)  # SHA-256 of its content
    given_up_at = models.DateTimeField(null=True)  # when an officer accepted that it is lost

    def __str__(self) -> str:
        return self.key
