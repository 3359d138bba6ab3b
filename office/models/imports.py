"""Files brought in from an office's earlier records, what each of them stated, and the signed reconciliations."""

import msgspec
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from awards.models.ledger import import_source
from office.sheets.options import Options
from office.sheets.problems import Problem
from registry.exports.tables import Report, ReportTable
from registry.models.jobs import Job
from registry.models.players import Player
from registry.models.users import User
from registry.previews import fingerprint


class ImportSummary(msgspec.Struct, omit_defaults=True):
    """What a file would add, or did add, and what is wrong with it."""

    counts: list[tuple[str, int]] = []  # what is counted, in words, and how many
    errors: list[Problem] = []
    warnings: list[Problem] = []
    rejected: int = 0  # rows
    overlap: int = 0  # lines that an earlier file has too
    overlap_examples: list[Problem] = []
    headings: list[tuple[str, str]] = []  # each heading met, and its field or ''
    doubtful_regions: list[tuple[str, str]] = []  # each spelling to be asked about, and the likely region
    same_as: int | None = None  # the batch that has already brought in this very file

    @property
    def is_fatal(self) -> bool:
        return any(problem.severity == "fatal" for problem in self.errors)

    def fingerprint(self, skipping_overlap: bool = False) -> str:
        """Fingerprint the summary. Counts are left out when overlaps are skipped, since the dry run counted those."""
        return fingerprint(msgspec.structs.replace(self, counts=[]) if skipping_overlap else self)


class ImportBatches(models.QuerySet["ImportBatch"]):
    def imported(self) -> "ImportBatches":
        return self.filter(state=ImportBatch.State.IMPORTED).defer("found", "rejects", "made")


class ImportBatch(models.Model):
    """One file. The file itself is kept only until it has been imported or discarded."""

    class State(models.TextChoices):
        DRAFT = "draft", _("Not imported yet")
        IMPORTED = "imported", _("Imported")
        UNDONE = "undone", _("Undone")

    kind = models.CharField(max_length=20)
    name = models.CharField(max_length=200)
    file = models.FileField(upload_to="imports/", blank=True)
    digest = models.CharField(max_length=64)
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    stated = models.JSONField(default=dict)  # Options
    found = models.JSONField(default=dict)  # ImportSummary
    rejects = models.JSONField(default=list)  # rows of cells, the headings first
    made = models.JSONField(default=dict)  # "app.model" -> the primary keys of the rows that it added
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    objects = ImportBatches.as_manager()

    class Meta:
        verbose_name_plural = "import batches"
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(fields=["kind", "digest"], condition=models.Q(state="imported"), name="a_file_once")
        ]

    def __str__(self) -> str:
        return f"{self.name} (import {self.pk})"

    @property
    def source(self) -> str:
        return import_source(self.pk)

    @property
    def options(self) -> Options:
        return msgspec.convert(self.stated, Options)

    @property
    def outcome(self) -> ImportSummary:
        return msgspec.convert(self.found, ImportSummary)

    @property
    def is_checked(self) -> bool:
        return bool(self.found)

    @property
    def is_busy(self) -> bool:
        return self.job is not None and self.job.state in Job.UNFINISHED

    def rejects_report(self) -> Report:
        headings, *rows = self.rejects or [[]]
        return Report(f"Rejected rows of import {self.pk}", [ReportTable(headings, rows)])


class ListedMember(models.Model):
    """A member as a sheet listed them. It has no player where its row was rejected. Undoing the batch removes it."""

    batch = models.ForeignKey(ImportBatch, models.CASCADE, related_name="+")
    key = models.CharField(max_length=40)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    region = models.CharField(max_length=200, blank=True)
    rank = models.CharField(max_length=80, blank=True)
    date = models.DateField(null=True)  # of the balance beside the rank; empty on a member list

    def __str__(self) -> str:
        return self.key


class Reconciliation(models.Model):
    """The comparison as it stood when an officer signed it. It holds IDs, never names."""

    batches = models.JSONField()  # the primary keys of those that it covers
    figures = models.JSONField()
    remarks = models.TextField(blank=True)
    signed_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    signed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Reconciliation {self.pk}"
