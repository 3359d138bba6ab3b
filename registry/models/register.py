"""The one row that says whose register this is, and the federation's dated choices about its rulebook."""

import datetime
from decimal import Decimal
from functools import cached_property
from zoneinfo import ZoneInfo

import msgspec
from django.conf import settings
from django.db import models
from django.utils import numberformat, timezone
from django.utils.translation import gettext_lazy as _

from registry.models.places import Region
from rulesets import catalogue
from rulesets.amendments import Changes, DatedChanges, dump_amendments, ranking_rules, with_amendments
from rulesets.amounts import plain
from rulesets.book import PointType
from rulesets.datafiles import slug
from rulesets.edition import Edition
from rulesets.features import Features, features_of
from rulesets.federation import Federation
from rulesets.refusal import Finding, Refusal


class Register(models.Model):
    federation_key = models.CharField(max_length=40, editable=False)
    is_demo = models.BooleanField(default=False, editable=False)
    name = models.CharField(_("name"), max_length=200)
    logo = models.ImageField(_("logo"), upload_to="logo/", blank=True)
    signatory = models.CharField(_("who signs certificates"), max_length=200, blank=True)
    signatory_title = models.CharField(_("their title"), max_length=200, blank=True)
    email = models.EmailField(_("the office's email address"), blank=True)
    payment_details = models.TextField(_("bank details"), blank=True)
    payment_address = models.CharField(_("UPI address"), max_length=100, blank=True)
    fee_amounts = models.JSONField(default=dict, blank=True, help_text=_("Hundredths by fee, over the rulebook's own."))
    id_pattern = models.CharField(_("pattern of new IDs"), max_length=60)
    grace_days = models.PositiveSmallIntegerField(_("days of grace after dues run out"), default=0)
    edition_starts = models.JSONField(default=dict, blank=True, help_text=_("Dates by edition, over the book's own."))
    self_approval = models.BooleanField(
        _("one-person office"), default=False, help_text=_("Lets an officer approve their own result, on record.")
    )
    closings_commit_themselves = models.BooleanField(_("year ends commit themselves"), default=False)
    provisional_rankings = models.BooleanField(
        _("show rankings before they are approved"),
        default=True,
        help_text=_("A submitted result is public at once, marked provisional. Its points still wait for approval."),
    )
    set_up_at = models.DateTimeField(null=True, blank=True, editable=False)
    is_amended = models.BooleanField(default=False, editable=False)  # until it is, no page looks for amendments

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_register")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "Register":
        return cls.objects.get(pk=1)

    @cached_property
    def printed_editions(self) -> tuple[Edition, ...]:
        """Oldest first, with no amendments."""
        return catalogue.editions_of(self.federation_key)

    @cached_property
    def editions(self) -> tuple[Edition, ...]:
        """Oldest first, each as amended up to today."""
        today = self.today()
        return tuple(self.amended(edition.key, today) for edition in self.printed_editions)

    @cached_property
    def amendments(self) -> list["Amendment"]:
        """Those not withdrawn, in the order in which they apply."""
        return list(Amendment.objects.filter(withdrawn_at=None)) if self.is_amended else []

    @cached_property
    def _amended(self) -> dict[tuple[str, int], Edition]:
        return {}

    def amended(self, key: str, day: datetime.date) -> Edition:
        """That edition, with the amendments in force on that day, or on its first day if that is later."""
        if key not in self.starts:
            raise Refusal(f"This register has no rulebook '{key}'. Its rulebooks are: {', '.join(self.starts)}.")
        day = max(day, self.starts[key])
        in_force = [each for each in self.amendments if each.edition == key and each.starts <= day]
        if (key, len(in_force)) not in self._amended:
            printed = next(edition for edition in self.printed_editions if edition.key == key)
            text = dump_amendments([DatedChanges(each.starts, each.reason, each.decided) for each in in_force])
            self._amended[key, len(in_force)] = with_amendments(printed, text)
        return self._amended[key, len(in_force)]

    @cached_property
    def ranking_days(self) -> set[datetime.date]:
        """The days on which a new rulebook, or an amendment of ranks, comes into force."""
        days = set(self.starts.values())
        for each in self.amendments:
            old, new = (self.amended(each.edition, each.starts - datetime.timedelta(days=back)) for back in (1, 0))
            if ranking_rules(old) != ranking_rules(new):
                days.add(each.starts)
        return days

    @property
    def federation(self) -> Federation:
        return self.printed_editions[0].federation

    @property
    def edition(self) -> Edition:
        return self.edition_for_ranks(self.today())

    @cached_property
    def has(self) -> Features:
        return features_of(self.editions)

    @cached_property
    def has_regions(self) -> bool:
        """Whether pages speak of regions: there are regional offices, or the office has added a second region."""
        return self.federation.has_regions or Region.objects.count() > 1

    @property
    def lacking_fields(self) -> set[str]:
        """The fields of places and members for which this federation has no use."""
        used = {
            "zone": self.has.zones,
            "district": self.has.districts,
            "payment_details": self.has.fees,
            "payment_address": self.has.payment_code,
            "guest": self.has.foreign_guests,
        }
        return {name for name, wanted in used.items() if not wanted}

    @cached_property
    def point_types(self) -> dict[str, PointType]:
        """The point types of every edition, those of the newest first."""
        types: dict[str, PointType] = {}
        for edition in reversed(self.editions):
            types |= {key: kind for key, kind in edition.book.point_types.items() if key not in types}
        return types

    @cached_property
    def unit(self) -> PointType:
        """The point type that the total is counted in."""
        return next(kind for kind in self.point_types.values() if kind.weight == 1)

    @cached_property
    def starts(self) -> dict[str, datetime.date]:
        """The day on which each edition comes into force."""
        chosen = {key: datetime.date.fromisoformat(day) for key, day in self.edition_starts.items()}
        return {edition.key: chosen.get(edition.key, edition.book.in_force_from) for edition in self.printed_editions}

    def today(self) -> datetime.date:
        return timezone.localdate(timezone=ZoneInfo(self.federation.time_zone))

    def end_of(self, day: datetime.date) -> datetime.datetime:
        return datetime.datetime.combine(day, datetime.time.max, ZoneInfo(self.federation.time_zone))

    def edition_on(self, day: datetime.date) -> Edition:
        edition = self.edition_for_ranks(day)
        if day < self.starts[edition.key]:
            message = f"No rulebook covers {day}: the {edition.book.title} starts on {self.starts[edition.key]}."
            raise Refusal(Finding("no-edition", message))
        return edition

    def edition_for_ranks(self, day: datetime.date) -> Edition:
        """Return the edition in force on a day.

        Unlike `edition_on`, it returns the oldest for a day before any began.
        """
        for edition in reversed(self.printed_editions):
            if self.starts[edition.key] <= day:
                break
        return self.amended(edition.key, day) if self.amendments else edition

    def written(self, hundredths: int, point_type: str) -> str:
        """Format an amount of that point type for display. Any other key formats it as a total."""
        return self.grouped(plain(hundredths, (self.point_types.get(point_type) or self.unit).decimals))

    def grouped(self, figure: str | Decimal) -> str:
        """Group a number's digits with commas, as the federation does."""
        groups = self.federation.digit_groups
        return numberformat.format(figure, ".", None, groups, ",", force_grouping=True, use_l10n=False)

    def fee_amount(self, key: str) -> int | None:
        """Return a fee in hundredths, or None if there is no such fee or nobody has set its amount."""
        fee = self.edition.book.policy.fees.get(key)
        own = int(fee.amount * 100) if fee and fee.amount else None
        amount: int | None = own if self.is_fee_amended(key) else self.fee_amounts.get(key, own)
        return amount

    def is_fee_amended(self, key: str) -> bool:
        """An amendment's amount stands over the one that was typed when the register was set up."""
        name, today = f"fees.{slug(key)}.amount", self.today()
        in_force = (each for each in self.amendments if each.edition == self.edition.key and each.starts <= today)
        return any(name in each.decided.values for each in in_force)


class UnderRulebook(models.Model):
    """A row that is judged by one edition, as amended up to the row's date. It needs no query to find its rules."""

    edition_key = models.CharField(max_length=40)
    amendments = models.TextField(blank=True, default="", editable=False)

    class Meta:
        abstract = True

    @property
    def edition(self) -> Edition:
        return with_amendments(catalogue.edition(self.edition_key), self.amendments)

    @edition.setter
    def edition(self, edition: Edition) -> None:
        self.edition_key, self.amendments = edition.key, edition.amendments


class RuleChange(models.Model):
    edition = models.CharField(max_length=40)
    name = models.CharField(max_length=60)
    starts = models.DateField(_("in force from"))
    reason = models.TextField(_("reason"))
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    recorded_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True
        ordering = ["starts", "id"]

    def __str__(self) -> str:
        return f"{self.edition} {self.name} from {self.starts}"


class ReadingChoice(RuleChange):
    value = models.CharField(max_length=60)


class TableVersion(RuleChange):
    label = models.CharField(_("name of this version"), max_length=200)
    rows = models.JSONField()


class Amendment(RuleChange):
    """A decision that changes a rulebook's figures from a day. Its `reason` cites the minute."""

    name = None  # type: ignore[assignment]
    changes = models.JSONField()
    withdrawn_at = models.DateTimeField(null=True, blank=True)
    withdrawn_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+")
    withdrawal_reason = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Amendment of {self.edition} from {self.starts}"

    @cached_property
    def decided(self) -> Changes:
        return msgspec.convert(self.changes, Changes)
