"""Uses a one-time code: to choose a password, remove a lost second factor, or create the first officer."""

import datetime

from allauth.mfa.models import Authenticator
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from registry import access, audit
from registry.accounts.codes import code_digest, digest_of, holder_fields, may_issue
from registry.accounts.holders import Holder, account_of, holders_named, may_have_account, new_account, recovery_address
from registry.locking import Subject, locked
from registry.models.notices import Topic
from registry.models.users import AccessCode, Appointment, User
from registry.notices import Message, notify
from registry.wording import worded
from rulesets.refusal import Refusal

# Without this wait, someone with an officer's email could replace the password and then the second factor.
BETWEEN_MAILED_RECOVERIES = datetime.timedelta(days=7)


def find_valid_code(typed: str) -> AccessCode:
    code = AccessCode.objects.filter(digest=code_digest(typed), used_at=None, expires_at__gt=timezone.now()).first()
    if code is None or not _still_stands(code):
        raise Refusal(_("That code is wrong, used or out of date. Check it, or ask for a new one."))
    return code


def _still_stands(code: AccessCode) -> bool:
    """Whether the code is still allowed.

    The address may have changed, or the member taken office, since it was issued.
    """
    holder = code.player or code.user
    if holder is None:
        return not access.holders_of(access.Role.SECRETARIAT)
    if code.issued_by:
        return may_have_account(holder) and may_issue(code.issued_by, holder)
    return may_have_account(holder) and code.mailed_to_digest == digest_of(recovery_address(holder))


def has_second_factor(holder: Holder) -> bool:
    return Authenticator.objects.filter(user=account_of(holder)).exists()  # type: ignore[no-any-return]


@transaction.atomic
def choose_password(typed: str, password: str) -> User:
    """Set a password with a code. A code on paper also removes the second factor, since an officer vouched for it."""
    code, holder = _spend(typed)
    account = holder if isinstance(holder, User) else account_of(holder) or new_account(holder)
    account.set_password(password)
    account.save()
    account.tokens.all().delete()  # whoever had the old password could have made them
    if code.issued_by:
        Authenticator.objects.filter(user=account).delete()
    audit.record(account, "Chose a password with a one-time code", holder)
    return account


@transaction.atomic
def give_up_second_factor(typed: str, password: str) -> User:
    code, holder = _spend(typed)
    account = account_of(holder)
    if account is None or not account.check_password(password):
        raise Refusal(_("That is not this account's password."))
    recent = AccessCode.objects.filter(used_at__gt=timezone.now() - BETWEEN_MAILED_RECOVERIES, **holder_fields(holder))
    if not code.issued_by and recent.filter(issued_by=None).exclude(pk=code.pk).exists():
        raise Refusal(
            worded(_("This account was recovered by email in the last week. Ask the %(office)s for a code on paper."))
        )
    Authenticator.objects.filter(user=account).delete()
    audit.record(account, "Gave up a lost second factor", holder)
    warning = _(
        "The authenticator app was removed from your account. If that was not you, tell the %(office)s at once."
    )
    notify(Topic.RECORD, [Message(account, _("Your second factor was removed"), worded(warning))])
    return account


def appoint_first_officer(typed: str, username: str, name: str, email: str, password: str) -> User:
    with locked(Subject.OFFICES) as register:
        code = find_valid_code(typed)
        access.require(code.player is None and code.user is None)
        if holders_named(username):
            raise Refusal(_("That user name is taken."))
        AccessCode.objects.filter(player=None, user=None).delete()
        officer = User.objects.create_user(username, email, password, name=name)
        office = Appointment.objects.create(user=officer, role=access.Role.SECRETARIAT, starts=register.today())
        audit.record(officer, "Became the first officer", office)
        return officer


def _spend(typed: str) -> tuple[AccessCode, Holder]:
    code = find_valid_code(typed)
    holder = code.player or code.user
    if holder is None or not AccessCode.objects.filter(pk=code.pk, used_at=None).update(used_at=timezone.now()):
        raise Refusal(_("That code has just been used."))
    AccessCode.objects.filter(used_at=None, **holder_fields(holder)).delete()
    return code, holder
