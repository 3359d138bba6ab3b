"""Notices to members and officers, kept for the portal and mailed where there is an address; and public news."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from registry.models.players import Player
from registry.models.users import User


class Topic(models.TextChoices):
    GAMES = "games", _("My place, score and partner after each game")
    AWARDS = "awards", _("Points that I win")
    PROMOTIONS = "promotions", _("My promotions")
    DUES = "dues", _("Reminders of dues, and receipts")
    OFFICE = "office", _("Results, reports and other work of an office that I hold")
    RECORD = "record", _("Corrections, answers and changes to my record")
    CLUB = "club", _("Messages from my club")


class Notice(models.Model):
    class Problem(models.TextChoices):
        DEFERRED = "deferred", _("Put off by the mail server")
        REFUSED = "refused", _("Refused")
        UNCONFIRMED = "unconfirmed", _("May not have arrived")

    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="notices")
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="notices")
    topic = models.CharField(max_length=12, choices=Topic)
    subject = models.CharField(max_length=300)
    body = models.TextField()
    path = models.CharField(max_length=300, blank=True)
    email = models.EmailField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    sent_at = models.DateTimeField(null=True)
    reply_to = models.EmailField(blank=True, default="")  # if not the federation's own address
    problem = models.CharField(max_length=12, choices=Problem, blank=True, default="")  # why it is not sent
    server_reply = models.CharField(max_length=300, blank=True, default="")

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["email"], condition=~models.Q(problem=""), name="notice_with_a_problem")]

    def __str__(self) -> str:
        return self.subject


class MailChoice(models.Model):
    """A topic that a member has turned on or off."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="mail_choices")
    topic = models.CharField(max_length=12, choices=Topic)
    wanted = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "topic"], name="one_choice_a_topic")]

    def __str__(self) -> str:
        return self.topic


class NewsItem(models.Model):
    title = models.CharField(_("headline"), max_length=200)
    text = models.TextField(_("text"), max_length=5_000, help_text=_("Plain text. A web address becomes a link."))
    date = models.DateField(_("shown from"), help_text=_("A later day keeps it back until then."))

    class Meta:
        ordering = ["-date", "-id"]

    def __str__(self) -> str:
        return self.title
