"""Issuing one-time codes. Only a code's digest is stored, so a mailed one is made by the job that sends it."""

import datetime
import hashlib

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from registry import access, audit, jobs
from registry.access import Role, Visitor
from registry.accounts.holders import Holder, holders_named, is_officer, may_have_account, recovery_address
from registry.models.players import Player
from registry.models.users import AccessCode, User
from rulesets.refusal import Refusal

LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # no I, L, O, 0 or 1, which are easily confused
BY_EMAIL, ON_PAPER = datetime.timedelta(days=3), datetime.timedelta(days=60)


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def code_digest(typed: str) -> str:
    return digest_of("".join(filter(str.isalnum, typed.upper())))


def link_to(code: str) -> str:
    return f"{settings.SITE_URL}/accounts/code/?code={code}"


def holder_fields(holder: Holder | None) -> dict[str, Holder | None]:
    return {
        "player": holder if isinstance(holder, Player) else None,
        "user": holder if isinstance(holder, User) else None,
    }


def new_code(holder: Holder | None, *, issued_by: User | None = None, mailed_to: str = "") -> str:
    code = "-".join(get_random_string(4, LETTERS) for _group in range(4))
    AccessCode.objects.create(
        digest=code_digest(code),
        issued_by=issued_by,
        mailed_to_digest=mailed_to and digest_of(mailed_to),
        expires_at=timezone.now() + (BY_EMAIL if mailed_to else ON_PAPER),
        **holder_fields(holder),
    )
    return code


def mail_code(holder: Holder) -> bool:
    """Queue an email with a code for choosing a password. Return False if it cannot go, or the account is closed."""
    if reachable := settings.SENDS_MAIL and bool(recovery_address(holder)) and may_have_account(holder):
        jobs.enqueue("mail-code", member=isinstance(holder, Player), pk=holder.pk)
    return reachable


def ask_for_code(typed: str) -> None:
    """Mail a code to whoever was named. It returns nothing, so that a visitor cannot learn who has an account."""
    for holder in holders_named(typed):
        mail_code(holder)


def may_issue(actor: Visitor, holder: Holder) -> bool:
    """A code opens the account, so only the secretariat issues one for another officer."""
    if access.is_secretariat(actor):
        return True
    return isinstance(holder, Player) and access.may_manage(actor, holder) and not is_officer(holder)


@transaction.atomic
def paper_code(actor: User, holder: Holder) -> str:
    access.require(may_issue(actor, holder), _("You may not issue a code for this account."))
    if not may_have_account(holder):
        raise Refusal(_("This account is closed, so it takes no code."))
    AccessCode.objects.filter(used_at=None, **holder_fields(holder)).delete()
    audit.record(actor, "Issued a one-time code on paper", holder)
    return new_code(holder, issued_by=actor)


def first_officer_code() -> str | None:
    """Return a code for creating the first officer, or None if the register already has a secretariat."""
    return None if access.holders_of(Role.SECRETARIAT) else new_code(None)
