"""What a club keeps for itself: members whose home club is another, the renewals that it collects, and its mail."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from registry.models.fees import Charge
from registry.models.places import Club
from registry.models.players import Player
from registry.models.users import User


class FurtherClub(models.Model):
    """A player belongs to this club as well as to their home club, which is `Player.club`."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="further_clubs")
    club = models.ForeignKey(Club, models.PROTECT, related_name="further_members", verbose_name=_("club"))
    since = models.DateField(_("from"))

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="once_in_a_club")]

    def __str__(self) -> str:
        return str(self.club)


class CollectedRenewals(models.QuerySet["CollectedRenewal"]):
    def unsent(self) -> "CollectedRenewals":
        """Those whose money is with the club: never sent on, or sent in a payment that was cancelled."""
        return self.filter(models.Q(charge=None) | models.Q(charge__state=Charge.State.CANCELLED))

    def unsettled(self) -> "CollectedRenewals":
        return self.exclude(charge__state__in=[Charge.State.PAID, Charge.State.WAIVED])


class CollectedRenewal(models.Model):
    """A member's dues, handed to their club. They count once the club's payment, `charge`, is confirmed."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="collected_renewals", verbose_name=_("club"))
    player = models.ForeignKey(Player, models.PROTECT, related_name="collected_renewals")
    year = models.PositiveSmallIntegerField(_("year"))
    hundredths = models.PositiveBigIntegerField(_("amount"))
    collected_on = models.DateField(_("collected on"))
    charge = models.ForeignKey(Charge, models.PROTECT, null=True, related_name="collected")

    objects = CollectedRenewals.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Dues for {self.year}, collected by {self.club}"


class ClubMail(models.Model):
    """A message that a club sent to its members."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="mails")
    subject = models.CharField(_("subject"), max_length=150)
    body = models.TextField(_("message"), max_length=5_000)
    readers = models.PositiveIntegerField()
    sent_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.subject
