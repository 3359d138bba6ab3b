"""Merging a region or a club into another. Whatever refers to the duplicate follows, and no points change."""

import datetime
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from django.db import models, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from office.imports.places import place_name_key
from office.statistics.storage import count_again, is_large
from registry import access, audit, previews
from registry.locking import Subject, lock, lock_row
from registry.membership.places import CLUB_DETAILS
from registry.models.applications import TransferRequest
from registry.models.clubs import FurtherClub
from registry.models.facts import Transfer
from registry.models.fees import Charge
from registry.models.places import Club, District, Region, RegionSpelling
from registry.models.register import Register
from registry.models.users import Appointment, User
from registry.wording import worded
from rulesets.refusal import Refusal
from tournaments.models.clubs import Alias, StandingDecision

MergeablePlace = Region | Club
ROW_NAMES: dict[type[models.Model], object] = {  # where a table's own name would mean little to an officer
    Alias: gettext_lazy("Remembered names"),
    Appointment: gettext_lazy("Offices"),
    Charge: gettext_lazy("Fees"),
    FurtherClub: gettext_lazy("Members from other clubs"),
    RegionSpelling: gettext_lazy("Spellings"),
}


@dataclass
class MergeSummary:
    moved: Counter[str] = field(default_factory=Counter)  # by the plural name of the rows
    notes: list[str] = field(default_factory=list)

    @property
    def fingerprint(self) -> str:
        return previews.fingerprint(dict(self.moved), self.notes)


def preview_merge(actor: User, duplicate: MergeablePlace, kept: MergeablePlace) -> MergeSummary:
    """Merge and roll back, so that the preview cannot differ from the deed."""
    with transaction.atomic():
        summary = _merge(actor, duplicate, kept, "")
        transaction.set_rollback(True)
    duplicate.refresh_from_db()
    kept.refresh_from_db()
    return summary


@transaction.atomic
def merge_places(actor: User, duplicate: MergeablePlace, kept: MergeablePlace, reason: str, seen: str) -> None:
    """`seen` is the fingerprint of the preview."""
    previews.require_unchanged(seen, _merge(actor, duplicate, kept, audit.require_reason(reason)).fingerprint)
    if is_large():  # its statistics are stored by place
        count_again(actor)


def _references_to(model: type[models.Model]) -> list[models.ManyToOneRel]:
    return [each for each in model._meta.get_fields(include_hidden=True) if isinstance(each, models.ManyToOneRel)]


def _merge(actor: User, duplicate: MergeablePlace, kept: MergeablePlace, reason: str) -> MergeSummary:
    access.require_secretariat(actor, _("Only the %(office)s can merge these."))
    for subject in (Subject.IMPORTS, Subject.OFFICES, Subject.APPLICATIONS, Subject.CALENDAR):
        lock(subject)
    for place in (duplicate, kept):
        lock_row(place)
        if place.merged_into:
            raise Refusal(_("%(place)s has been merged into %(kept)s.") % {"place": place, "kept": place.merged_into})
    merge = _PlaceMerge(actor, reason)
    match duplicate, kept:
        case Region(), Region() if duplicate != kept:
            merge.regions(duplicate, kept)
        case Club(), Club() if duplicate != kept:
            merge.clubs(duplicate, kept)
        case _:
            raise Refusal(_("Choose two different ones of the same kind."))
    return merge.summary


class _PlaceMerge:
    def __init__(self, actor: User, reason: str) -> None:
        self.actor, self.reason, self.summary = actor, reason, MergeSummary()

    def regions(self, duplicate: Region, kept: Region) -> None:
        districts = {place_name_key(each.name): each for each in kept.districts.all()}
        for district in duplicate.districts.all():
            if twin := districts.get(place_name_key(district.name)):
                self._note(_("Both have %s, which becomes one."), district)
                self._repoint(district, twin)
                district.delete()
        clubs = {place_name_key(each.name): each for each in kept.clubs.all()}
        twins = [(each, clubs[key]) for each in duplicate.clubs.all() if (key := place_name_key(each.name)) in clubs]
        both = (duplicate, kept)
        between = Transfer.objects.filter(origin__in=both, destination__in=both)
        waiting = TransferRequest.objects.filter(player__region__in=both, destination__in=both)
        if dropped := between.delete()[0] + waiting.delete()[0]:
            self._note(_("Transfers between the two are dropped: %s."), dropped)
        if duplicate.payment_details or duplicate.payment_address:
            self._note(_("Fees will be paid to the bank account of %s. Check its details."), kept)
        self._absorb(duplicate, kept, ("zone",))
        for club, kept_club in twins:
            self._note(_("Both have %s, which becomes one."), club)
            club.region = kept
            self.clubs(club, kept_club)

    def clubs(self, duplicate: Club, kept: Club) -> None:
        if duplicate.region and kept.region and duplicate.region != kept.region:
            text = _("%(club)s is in %(place)s. Each member and event stays in the %(region)s that it has now.")
            self.summary.notes.append(worded(text, club=kept, place=kept.region))
        self._end_clashing_aliases(duplicate, kept)
        if self._end(StandingDecision.objects.filter(club=duplicate)):
            self._note(_("The decision to pass clean results of %s unread comes to an end."), duplicate)
        if duplicate.affiliations.exists() and not kept.affiliations.exists():
            self._note(_("From now on, %s is affiliated only in the periods that come over."), kept)
        duplicate.further_members.filter(player__in=kept.further_members.values("player")).delete()
        same_region = kept.region in (None, duplicate.region)
        self._absorb(duplicate, kept, ("code", *CLUB_DETAILS, *(("region", "district") if same_region else ())))
        FurtherClub.objects.filter(club=kept, player__club=F("club")).delete()
        _join_overlapping_affiliations(kept)

    def _end_clashing_aliases(self, duplicate: Club, kept: Club) -> None:
        """Where both clubs remember a spelling, keep one answer if they agree, and neither if they do not."""
        theirs = {alias.key: alias for alias in kept.aliases.filter(ended_at=None)}
        for alias in duplicate.aliases.filter(ended_at=None, key__in=theirs).order_by("pk"):
            ended = [alias.pk]
            if alias.member != theirs[alias.key].member:
                ended.append(theirs[alias.key].pk)
                self._note(_("The clubs mean different people by “%s”, so the next result asks again."), alias)
            self._end(Alias.objects.filter(pk__in=ended))

    def _absorb(self, duplicate: Any, kept: Any, details: tuple[str, ...]) -> None:
        filled = {name: getattr(duplicate, name) for name in details if not getattr(kept, name)}
        for name, value in filled.items():
            if value:
                setattr(kept, name, value)
                taken = {"kept": kept, "value": value, "detail": kept._meta.get_field(name).verbose_name}
                self._note(_("%(kept)s takes over the %(detail)s “%(value)s”."), taken)
        kept.save()
        self._repoint(duplicate, kept)
        # Out of its zone or district, it is counted nowhere. A club keeps its region, by which a sheet names it.
        setattr(duplicate, "zone" if isinstance(duplicate, Region) else "district", None)
        duplicate.merged_into = kept
        duplicate.save()
        audit.record(self.actor, f"Merged into {kept}", duplicate, self.reason)
        audit.record(self.actor, f"Took in {duplicate}", kept, self.reason)

    def _repoint(self, duplicate: MergeablePlace | District, kept: MergeablePlace | District) -> None:
        held = Appointment.objects.filter(**{str(duplicate._meta.model_name): duplicate})
        for office in held.exclude(ends__lt=Register.current().today()).order_by("pk"):
            self._note(_("%(user)s will hold their office in %(kept)s."), {"user": office.user, "kept": kept})
        for relation in _references_to(type(duplicate)):
            model, name = relation.field.model, relation.field.name
            listed = model._default_manager.filter(**{name: duplicate}).count()
            model._base_manager.filter(**{name: duplicate}).update(**{name: kept})
            if listed:
                self.summary.moved[str(ROW_NAMES.get(model) or capfirst(model._meta.verbose_name_plural))] += listed

    def _end(self, rows: models.QuerySet[Alias] | models.QuerySet[StandingDecision]) -> int:
        return rows.filter(ended_at=None).update(ended_at=timezone.now(), ended_by=self.actor)

    def _note(self, message: str, values: object) -> None:
        self.summary.notes.append(message % values)


def _join_overlapping_affiliations(club: Club) -> None:
    last = None
    for period in club.affiliations.order_by("starts", "pk"):
        if last and period.starts <= (last.ends or datetime.date.max):
            last.ends = last.ends and period.ends and max(last.ends, period.ends)
            last.save()
            period.delete()
        else:
            last = period
