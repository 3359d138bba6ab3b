"""Who finished where, as rows, so that no page has to read a whole stored result."""

from django.db import models
from django.db.models.functions import Coalesce

from registry.models.players import Player
from tournaments.models.events import Revision

PRESENT_RECORD = Coalesce("record__merged_into", "record")  # `Placing.player`, for a query


class Placing(models.Model):
    """One seat of a submitted revision. It is derived from the result and its awards, and can be rebuilt.

    Whether it is shown depends on its revision's state, and `record` is the player before any merge. So a return, a
    voiding or a merge changes no row.
    """

    revision = models.ForeignKey(Revision, models.CASCADE, related_name="placings", db_index=False)
    entry = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    position = models.PositiveIntegerField()  # of the entry on the result's page, counted from 0
    form = models.CharField(max_length=12)
    field = models.CharField(max_length=2, blank=True)  # NS or EW, in an event with two winners
    place = models.PositiveIntegerField()
    tied = models.BooleanField()
    interim = models.BooleanField(db_default=False)  # more nights or matches are to come
    entries = models.PositiveIntegerField()  # in its field
    score = models.TextField(blank=True)  # a decimal, with the digits that the scorer gave
    score_unit = models.CharField(max_length=10, blank=True)
    team_name = models.TextField(blank=True)
    name = models.TextField(blank=True)  # this and `number` are as the result gives them
    number = models.TextField(blank=True)
    record = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["revision", "entry", "seat"], name="one_placing_a_seat")]
        indexes = [models.Index(fields=["revision", "position"], name="placings_in_order")]

    def __str__(self) -> str:
        return f"Place {self.place} of {self.entries}"

    @property
    def player(self) -> Player | None:
        return self.record and (self.record.merged_into or self.record)
