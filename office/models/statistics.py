"""The last count of a register that is too large to count while a visitor waits."""

from django.db import models


class StoredStatistics(models.Model):
    """One row, which names nobody. It is derived, and the next count replaces it."""

    counted = models.BinaryField()  # `Statistics`, as JSON

    class Meta:
        verbose_name_plural = "stored statistics"

    def __str__(self) -> str:
        return "Statistics"
