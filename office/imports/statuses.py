"""The dated facts on a member list: paid-up dates, grades, and marks such as retired or deceased."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Collection

from django.db.models import F, Max, Model
from django.utils.translation import gettext as _

from awards.ledger.openings import imported_lines, stated_openings
from awards.ledger.writer import Touched
from awards.models.ledger import IMPORT_PREFIX
from awards.models.results import Award
from office.imports.plan import save_new_rows
from office.models.imports import ImportBatch
from office.sheets.members import MemberRow
from registry.access import Role, appointments_on
from registry.bulk import among, batches
from registry.fees.dues import DAY
from registry.models.facts import Dues, Grade, Status
from registry.models.players import Player
from registry.models.register import Register
from registry.parsing.dates import EARLIEST_YEAR
from registry.players.facts import Hold
from registry.players.standing import paid_days
from registry.wording import worded
from tournaments.models.events import Revision

UNDATED = "The earlier records give no date, so this counts from the end of the member's points on record."
HOLDING = (Status.Kind.SUSPENDED, Status.Kind.EXPELLED, Status.Kind.DECEASED)


class MemberStatuses:
    def __init__(self, register: Register, listed: list[tuple[MemberRow, Player]]) -> None:
        self.register = register
        today, periods = register.today(), defaultdict(list)
        for period in Dues.objects.values_list("player", "pk", "starts", "ends", "source", named=True):
            periods[period.player].append(period)
        paid = {pk: days.paid_until(today) for pk, days in paid_days(None).items() if days.periods}
        marks = Status.objects.values_list("player", "kind", "pk", "source")
        marked = {(player, kind): (pk, source) for player, kind, pk, source in marks}
        in_office = set(appointments_on(today).filter(role=Role.SECRETARIAT).values_list("user__player", flat=True))
        graded = set(Grade.objects.values_list("player", flat=True))
        theirs = Award.objects.filter(among([player.pk for _member, player in listed if player.pk]))
        posted = theirs.filter(revision__state=Revision.State.POSTED).values_list("player").order_by()
        last_played = dict(posted.annotate(Max("date")))
        last_held = dict(posted.filter(first_hold=Hold.LAPSED).annotate(Max("date")))
        self.dues: list[Dues] = []
        self.repeated: defaultdict[type[Model], list[int]] = defaultdict(list)  # rows that an earlier list made
        self.first_dues: Touched = {}  # the paid-up date of members who had none, and so counted as paid up
        self.statuses: list[Status] = []
        self.grades: list[Grade] = []
        for member, player in listed:
            paid_until = member.paid_until
            if member.status == "lapsed" and not paid_until and player.pk not in paid:
                paid_until = member.status_date or datetime.date(register.today().year - 1, 12, 31)
                member.record.warn(_("Lapsed with no paid-up date: taken as paid until %s.") % paid_until)
            covering = [
                each
                for each in periods[player.pk]
                if paid_until and (each.starts or paid_until) <= paid_until <= each.ends
            ]
            self.repeated[Dues] += [
                each.pk for each in covering if each.ends == paid_until and _is_imported(each.source)
            ]
            if paid_until and not covering and paid_until > (paid.get(player.pk) or datetime.date.min):
                self.dues.append(_period(member, player, paid_until, last_held.get(player.pk)))
                if player.pk and player.pk not in paid:
                    self.first_dues[player.pk] = paid_until
                    _warn_of_holds(member, last_played.get(player.pk), paid_until + register.grace_days * DAY, register)
            if player.declined:
                member.record.warn(_("The registration of %s was declined, and a list does not admit them.") % player)
            if (player.pk, member.status) in marked:
                pk, source = marked[player.pk, member.status]
                if _is_imported(source):
                    self.repeated[Status].append(pk)
            elif member.status == Status.Kind.EXPELLED and player.pk and player.pk in in_office:
                message = _("%(player)s works in the %(office)s, so “expelled” was left out. Enter it on their record.")
                member.record.warn(worded(message, player=player))
            elif member.status in Status.Kind.values:
                status = Status(player=player, kind=member.status, starts=member.status_date or datetime.date.min)
                if not member.status_date:
                    status.starts, status.start_estimated, status.reason = _first_day(register, player), True, UNDATED
                elif player.pk in last_played and status.kind in HOLDING and last_played[player.pk] >= status.starts:
                    member.record.warn(_("Posted awards that fall within this status will be held."))
                self.statuses.append(status)
            if member.grade and player.pk not in graded:
                self.grades.append(Grade(player=player, grade=member.grade, starts=_first_day(register, player)))

    def counts(self) -> Counter[str]:
        return +Counter(
            {_("Paid-up dates"): len(self.dues), _("Status marks"): len(self.statuses), _("Grades"): len(self.grades)}
        )

    def save(self, batch: ImportBatch) -> Touched:
        for mark in (*self.dues, *self.statuses, *self.grades):
            mark.source = batch.source
        save_new_rows(batch, self.dues)
        save_new_rows(batch, self.statuses)
        save_new_rows(batch, self.grades)
        for model, pks in self.repeated.items():
            if pks:  # so that they stay if the earlier list is undone
                batch.made.setdefault(model._meta.label_lower, []).extend(pks)
        return {status.player_id: status.starts for status in self.statuses}


def _is_imported(source: str) -> bool:
    return source.startswith(IMPORT_PREFIX)


def _period(member: MemberRow, player: Player, until: datetime.date, last_held: datetime.date | None) -> Dues:
    """Build the paid-up period.

    It starts after any award held for a lapse, since a list does not say when dues were paid.
    """
    if last_held is None:
        return Dues(player=player, ends=until)
    message = _(
        "%(player)s has awards held for a lapse, up to %(date)s, and they stay held. "
        "If the dues were paid in time, correct the paid-up period on the member's record."
    )
    member.record.warn(message % {"player": player, "date": last_held})
    return Dues(player=player, starts=min(last_held + DAY, until), ends=until)


def _warn_of_holds(
    member: MemberRow, last_played: datetime.date | None, last_day: datetime.date, register: Register
) -> None:
    if last_played and last_played > last_day and Hold.LAPSED in register.edition.book.policy.holds:
        member.record.warn(_("Posted awards won after %s will be held, since the dues had run out.") % last_day)


def date_undated_marks(register: Register, players: Collection[int]) -> Touched:
    """Estimate each undated status's start as the day after the last imported points or earlier posted award."""
    undated = Status.objects.filter(start_estimated=True, ends=None).select_related("player")
    touched = {}
    for part in batches(status for status in undated if status.player_id in players):
        ids = [status.player_id for status in part]
        live = imported_lines().filter(posting__source__in=[each.source for each in ImportBatch.objects.imported()])
        last_days = [
            dict(rows.filter(player__in=ids).values_list("player").annotate(Max("date")).order_by())
            for rows in (live, stated_openings())
        ]
        earlier = Award.objects.filter(
            player__statuses__in=part,
            revision__state=Revision.State.POSTED,
            revision__event__revisions__created_at__lte=F("player__statuses__recorded_at"),
        )
        last_days.append(dict(earlier.values_list("player").annotate(Max("date")).order_by()))
        for status in part:
            after = [days[status.player_id] + DAY for days in last_days if status.player_id in days]
            starts = min(max([_first_day(register, status.player), *after]), register.today())
            if starts != status.starts:
                touched[status.player_id] = min(starts, status.starts)
                Status.objects.filter(pk=status.pk).update(starts=starts)
    return touched


def _first_day(register: Register, player: Player) -> datetime.date:
    """Return the earliest start for an undated status or grade.

    It is never before today's rulebook, so that a member with no date of death is ranked like everyone else.
    """
    return max(register.starts[register.edition.key], player.joined or datetime.date(EARLIEST_YEAR, 1, 1))
