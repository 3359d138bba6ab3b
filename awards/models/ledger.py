"""The append-only ledger. Its rows hold IDs and figures, never names."""

import msgspec
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from registry.models.players import Player
from registry.models.users import User
from rulesets.working import Step
from tournaments.models.events import Revision

IMPORT_PREFIX = "import:"
MERGES_SOURCE = "merges"


def import_source(batch_id: int) -> str:
    """The `source` of the postings that an imported file makes."""
    return f"{IMPORT_PREFIX}{batch_id}"


class Posting(models.Model):
    """One act of writing to the ledger. Its primary key orders postings as they were made."""

    key = models.CharField(max_length=200, unique=True)
    source = models.CharField(max_length=100, db_index=True)  # "event:12", "import:3", ...
    revision = models.ForeignKey(Revision, models.PROTECT, null=True, related_name="postings")
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")
    reason = models.TextField(blank=True)
    edition = models.CharField(max_length=40, blank=True)
    readings = models.JSONField(default=dict)
    recorded_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key


class Line(models.Model):
    class Kind(models.TextChoices):
        AWARD = "award", _("Award")
        OPENING = "opening", _("Opening balance")
        ADJUSTMENT = "adjustment", _("Adjustment")
        DEDUCTION = "deduction", _("Year-end deduction")

    posting = models.ForeignKey(Posting, models.PROTECT, related_name="lines")
    player = models.ForeignKey(Player, models.PROTECT, related_name="lines", db_index=False)
    date = models.DateField()  # when it took effect
    hundredths = models.BigIntegerField()
    point_type = models.CharField(max_length=20)
    kind = models.CharField(max_length=12, choices=Kind)
    label = models.CharField(max_length=200, blank=True)
    working = models.JSONField(null=True)

    class Meta:
        verbose_name = _("ledger line")
        indexes = [
            # A covering index for totals and ranks, since a player's lines are scattered through the table.
            models.Index(fields=["player", "date", "point_type", "kind", "hundredths"], name="line_by_player"),
            models.Index(fields=["date"], name="line_by_date"),
        ]

    def __str__(self) -> str:
        return f"{self.date} {self.point_type} {self.hundredths}"

    @property
    def steps(self) -> list[Step]:
        return msgspec.convert(self.working or [], list[Step])


DEDUCTION = Line.Kind.DEDUCTION.value
EARNED = (Line.Kind.AWARD.value, Line.Kind.ADJUSTMENT.value)  # the kinds that count towards a period


class StatedFigure(models.Model):
    """What an imported sheet stated: a holding at the end of `date` or, with no date, the sum of its awards of a type.

    Year ends and merges read these. It has no player where its row was rejected. Undoing the import removes it.
    """

    batch_id = models.BigIntegerField(db_index=True)  # no foreign key: imports are in an app above this one
    stated_at = models.DateTimeField(default=timezone.now)
    key = models.CharField(max_length=40)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    region = models.CharField(max_length=200, blank=True)
    point_type = models.CharField(max_length=20)
    date = models.DateField(null=True)
    hundredths = models.BigIntegerField()
    before_deduction = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.key} {self.point_type} {self.hundredths}"
