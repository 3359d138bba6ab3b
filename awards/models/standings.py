"""Totals and ranks: stored for speed, and always rebuildable from the ledger."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from registry.models.players import Player


class Standing(models.Model):
    """Only a player who holds points has one. Positions are not stored: one award would move thousands."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="standing")
    total = models.BigIntegerField()
    log_key = models.BigIntegerField()
    rank = models.CharField(max_length=80)
    rank_level = models.PositiveSmallIntegerField()

    class Meta:
        indexes = [
            models.Index(fields=["-log_key", "player"], name="national_log"),
            models.Index(fields=["rank_level", "-log_key", "player"], name="log_by_rank"),
        ]

    def __str__(self) -> str:
        return self.rank


class Balance(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="balances", db_index=False)
    point_type = models.CharField(max_length=20)
    hundredths = models.BigIntegerField()
    deducted = models.BigIntegerField()  # by year closes; the lifetime gross is the two together

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "point_type"], name="one_balance_a_type")]
        indexes = [models.Index(fields=["point_type", "-hundredths", "player"], name="log_by_type")]

    def __str__(self) -> str:
        return f"{self.point_type} {self.hundredths}"


class YearTotal(models.Model):
    """A player's points of one type at the end of a calendar year, so that a past log reads few ledger lines.

    There is a row for every year from the player's first line of that type to their last.
    """

    # The player's lines already hold this key in place, and checking it again would slow imports.
    player = models.ForeignKey(Player, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False)
    point_type = models.CharField(max_length=20)
    year = models.SmallIntegerField()
    is_last = models.BooleanField()  # so it stands for every later year too
    held = models.BigIntegerField()
    deducted = models.BigIntegerField()
    earned = models.BigIntegerField()  # awards and adjustments, in this year and before
    earned_in_year = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "year", "point_type"], name="one_total_a_year")]
        indexes = [
            models.Index(fields=["year"], name="totals_by_year"),
            models.Index(fields=["year"], condition=models.Q(is_last=True), name="last_totals_by_year"),
        ]

    def __str__(self) -> str:
        return f"{self.year} {self.point_type} {self.held}"


class KeptRank(models.Model):
    """A player held a rank when an amendment raised it, and keeps it. Like a standing, it follows from the ledger."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    mark = models.CharField(max_length=40)  # from `rulesets.ranks.holder_mark`
    date = models.DateField()

    def __str__(self) -> str:
        return self.mark


class StandingsChange(models.Model):
    """Lists the players whose totals, ranks or year-end figures were just stored, so that cached logs can catch up.

    `token` is random because a primary key can be used again after a rollback or a restore.
    """

    token = models.UUIDField()
    players = models.JSONField(null=True)  # null where they are too many to list

    def __str__(self) -> str:
        return str(self.token)


class RankChange(models.Model):
    """A change in a player's rank. A correction voids the rows that no longer hold and adds new ones."""

    class Kind(models.TextChoices):
        PROMOTION = "promotion", _("Promotion")
        FALL = "fall", _("Fall")
        CARRIED = "carried", _("Brought forward")  # with an opening balance, or into a new rulebook
        RECORDED = "recorded", _("From earlier records")  # an imported title, which no replay touches

    player = models.ForeignKey(Player, models.CASCADE, related_name="rank_changes")
    date = models.DateField(db_index=True)
    title = models.CharField(max_length=80)
    level = models.PositiveSmallIntegerField()
    edition = models.CharField(max_length=40)
    kind = models.CharField(max_length=12, choices=Kind)
    source = models.CharField(max_length=60, blank=True)  # the import behind a recorded title
    recorded_at = models.DateTimeField(default=timezone.now)
    voided_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["date", "id"]
        verbose_name, verbose_name_plural = _("change of title"), _("changes of title")

    def __str__(self) -> str:
        return f"{self.title} on {self.date}"
