"""Where each table that points at a player or an account stands in the personal download.

A test fails if a foreign key to either is in none of these lists.
"""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise


class Section(NamedTuple):
    title: "StrPromise"
    model: str
    links: str  # the paths from the model to a player or an account
    fields: str


SECTIONS = (
    Section(
        _("Records merged into this one"), "registry.Player", "merged_into", "number name email mobile address born"
    ),
    Section(_("Merges"), "awards.Merge", "kept duplicate closed_account", "at reason undone_at"),
    Section(_("Former names"), "registry.FormerName", "player", "name until"),
    Section(_("Former IDs"), "registry.FormerNumber", "player", "number"),
    Section(
        _("Applications"), "registry.Application", "player", "applied_on name email mobile address born state answer"
    ),
    Section(_("Further clubs"), "registry.FurtherClub", "player", "club since"),
    Section(_("Account"), "registry.User", "player", "username name email date_joined last_login is_active"),
    Section(_("Email addresses"), "account.EmailAddress", "user", "email verified"),
    Section(_("Second factors"), "mfa.Authenticator", "user", "type created_at last_used_at"),
    Section(_("Access codes"), "registry.AccessCode", "player user", "expires_at used_at"),
    Section(_("API tokens"), "registry.ApiToken", "user", "name created_at"),
    Section(_("Offices"), "registry.Appointment", "user", "role region club director_class starts ends"),
    Section(
        _("Points entered by hand"),
        "awards.Adjustment",
        "player",
        "date label point_type hundredths authority reason undone_at",
    ),
    Section(_("Rulings"), "awards.Ruling", "assigned awards__player", "at verdict reason"),
    Section(_("Imported figures"), "awards.StatedFigure", "player", "date point_type hundredths region"),
    Section(_("Imported lists"), "office.ListedMember", "player", "key region rank date"),
    Section(_("Totals"), "awards.Standing", "player", "total rank"),
    Section(_("Promotions and demotions"), "awards.RankChange", "player", "date title kind voided_at"),
    Section(_("Year ends"), "awards.CloseSnapshot", "player", "close value grade replaced_at"),
    Section(_("Grades"), "registry.Grade", "player", "starts grade reason"),
    Section(_("Achievements"), "registry.Honour", "player", "date kind reason"),
    Section(_("Cards"), "office.Card", "player", "issued_at cancelled_at"),
    Section(_("Certificates"), "office.Certificate", "player", "number title attained_on issued_at"),
    Section(_("Dues"), "registry.Dues", "player", "starts ends reason"),
    Section(
        _("Fees"),
        "registry.Charge",
        "player user",
        "label year hundredths state payer paid_on reference remark receipt",
    ),
    Section(_("Bank payments"), "office.BankLine", "charges__player charges__user", "date hundredths text"),
    Section(_("Collected by a club"), "registry.CollectedRenewal", "player", "club year hundredths collected_on"),
    Section(_("Reminders"), "registry.Reminder", "player", "paid_until days_before"),
    Section(_("Status"), "registry.Status", "player", "kind starts ends reason"),
    Section(_("Transfers"), "registry.Transfer", "player", "date origin destination reason"),
    Section(_("Transfers asked for"), "registry.TransferRequest", "player", "date destination reason"),
    Section(_("Retirements"), "awards.RetirementProposal", "player", "made_on starts grounds state answer"),
    Section(_("Claims"), "awards.Claim", "player", "made_on grounds state answer"),
    Section(_("Appeals"), "awards.GradeAppeal", "player", "lodged_at grounds answer"),
    Section(_("Request for erasure"), "registry.ErasureRequest", "player", "asked_at"),
    Section(_("Queries"), "office.Ticket", "player", "raised_at subject state"),
    Section(_("Messages in queries"), "office.TicketMessage", "ticket__player", "ticket at author text"),
    Section(
        _("What clubs remember"),
        "tournaments.Alias",
        "player",
        "club kind name number confirmed_by confirmed_at ended_at",
    ),
    Section(_("Events directed"), "tournaments.Event", "director", "date name"),
    Section(_("Tournaments organised"), "tournaments.Tournament", "director applicant", "starts name state"),
    Section(_("Online organiser"), "tournaments.OnlineOrganiser", "user", "name starts ends"),
    Section(_("Choices of mail"), "registry.MailChoice", "player", "topic wanted"),
    Section(_("Notices"), "registry.Notice", "player", "created_at subject body email"),
    Section(_("Changes"), "registry.AuditEntry", "player", "at actor action reason changes"),
)

# These have tables of their own making: points, held points and results.
WRITTEN_BY_HAND = {"awards.Line.player", "awards.Award.player", "awards.Award.merged_from", "awards.Placing.record"}

# What somebody did or was told as an officer is about other people, so it is only counted.
OFFICERS_WORK = {
    "admin.LogEntry": "user",
    "awards.Adjustment": "actor",
    "awards.Claim": "made_by decided_by",
    "awards.Close": "committed_by",
    "awards.GradeAppeal": "decided_by",
    "awards.Merge": "actor",
    "awards.Posting": "actor",
    "awards.RetirementProposal": "made_by decided_by",
    "awards.Ruling": "actor",
    "office.BankLine": "matched_by",
    "office.ImportBatch": "actor",
    "office.IssuedReport": "issued_by",
    "office.Reconciliation": "signed_by",
    "office.TicketMessage": "author",
    "registry.AccessCode": "issued_by",
    "registry.Amendment": "actor withdrawn_by",
    "registry.Application": "taken_by",
    "registry.AuditEntry": "actor",
    "registry.Charge": "received_by",
    "registry.ClubMail": "sent_by",
    "registry.Job": "actor",
    "registry.Notice": "user",
    "registry.ReadingChoice": "actor",
    "registry.TableVersion": "actor",
    "tournaments.Alias": "confirmed_by ended_by",
    "tournaments.ColumnMapping": "sender",
    "tournaments.Decision": "actor",
    "tournaments.Revision": "author approved_by",
    "tournaments.StandingDecision": "made_by ended_by",
    "tournaments.Submission": "sender",
    "tournaments.Upload": "sender",
}

LEFT_OUT = {
    "awards.Balance.player": "a sum of the lines",
    "awards.YearTotal.player": "a sum of the lines",
    "awards.KeptRank.player": "worked out from the lines",
    "awards.ClosePreviewRow.player": "a forecast, worked out from the lines",
    "tournaments.Alias_passed_over.player": "says only that somebody else's spelling is not this member's",
    "registry.User_groups.user": "unused, since rights come from offices",
    "registry.User_user_permissions.user": "unused, since rights come from offices",
}
