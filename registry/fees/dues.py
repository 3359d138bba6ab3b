"""Paid-up periods. Dues run by calendar year, and a late payment leaves the days before it uncovered."""

import datetime
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from registry.models.facts import Dues
from registry.models.fees import Charge
from registry.models.players import Player
from registry.models.register import Register
from registry.players.standing import Membership, PaidDays, memberships_on, paid_days

REGISTRATION, RENEWAL = "registration", "renewal"
DAY = datetime.timedelta(days=1)


@dataclass(frozen=True)
class DuesStanding(Membership):
    payable_years: tuple[int, ...]  # this year and the next, less those that are paid for

    def leaves_gap(self, year: int) -> bool:
        """Whether paying for this year alone would leave the member lapsed until it begins."""
        return (self.lapsed or self.paid_until is not None) and any(owed < year for owed in self.payable_years)


def has_dues(register: Register) -> bool:
    return RENEWAL in register.edition.book.policy.fees


def standing_of(register: Register, player: Player) -> DuesStanding:
    """Return the player's standing today, with the years that they could renew for."""
    today = register.today()
    membership = memberships_on(register, [player.pk], today)[player.pk]
    years = (today.year, today.year + 1) if membership.is_member else ()
    paid = paid_days([player.pk])[player.pk]
    payable = tuple(year for year in years if not paid.paid_for(year, today))
    return DuesStanding(membership.state, membership.paid_until, membership.lapsed, payable)


def has_paid_for(player: Player, year: int, day: datetime.date) -> bool:
    return paid_days([player.pk])[player.pk].paid_for(year, day)


def year_bought(paid: PaidDays, asked: int | None, day: datetime.date) -> int:
    """Years that were missed are not bought back, and a year that is paid for already gives way to the next."""
    year = max(asked or 0, day.year)
    while year < datetime.MAXYEAR and paid.paid_for(year, day):
        year += 1
    return year


def create_paid_period(
    register: Register, player: Player, charge: Charge, day: datetime.date, year: int | None
) -> Dues:
    """Create the paid-up period for a renewal settled on this day. One within the days of grace leaves no gap."""
    paid = paid_days([player.pk])[player.pk]
    year = year_bought(paid, year, day)
    new_year = datetime.date(year, 1, 1)
    first_day = max(day, new_year)
    until = paid.paid_until(first_day)
    starts = first_day
    if until and until < datetime.date(year, 12, 31) and (first_day - until).days <= register.grace_days:
        starts = max(until + DAY, new_year)
    return Dues.objects.create(player=player, starts=starts, ends=datetime.date(year, 12, 31), source=charge.source)


def cover_first_year(register: Register, applicant: Player, day: datetime.date) -> None:
    """Record the dues that the registration fee covers: from this day to the end of the present year."""
    if register.fee_amount(RENEWAL):
        ends = datetime.date(register.today().year, 12, 31)
        (applicant.merged_into or applicant).dues.create(starts=day, ends=ends, source=_first_year_of(applicant))
    else:
        applicant.owes_from = None
        applicant.save(update_fields=["owes_from"])


def take_back_first_year(applicant: Player) -> None:
    """Remove what the registration fee covered, so that dues are owed from the day of joining."""
    (applicant.merged_into or applicant).dues.filter(source=_first_year_of(applicant)).delete()
    applicant.dues.filter(source=REGISTRATION).delete()  # as release 1 marked it
    applicant.owes_from = applicant.joined or datetime.date.min
    applicant.save(update_fields=["owes_from"])


def periods_bought_for(player: Player) -> QuerySet[Dues]:
    """Return the periods that the player's own fees, or their club's payments, bought, whichever record has them."""
    bought = Q(source__in=[_first_year_of(player), *(charge.source for charge in player.charges.all())])
    for row in player.collected_renewals.select_related("charge"):
        if row.charge:
            bought |= Q(source=row.charge.source, ends__year=row.year)
    return Dues.objects.filter(bought)


def _first_year_of(applicant: Player) -> str:
    """The period's `source`. It names the applicant, since a merge can move the period to another record."""
    return f"{REGISTRATION}:{applicant.pk}"
