"""Mailing a one-time code."""

from django.core.mail import send_mail
from django.utils.translation import gettext as _

from registry.accounts.codes import BY_EMAIL, link_to, new_code
from registry.accounts.holders import recovery_address
from registry.jobs import task
from registry.models.jobs import Job
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import User


@task("mail-code")
def mail_code(job: Job, member: bool, pk: int) -> None:
    holder = Player.objects.get(pk=pk) if member else User.objects.get(pk=pk)
    if address := recovery_address(holder):
        code = new_code(holder, mailed_to=address)
        said = {
            "register": " ".join(Register.current().name.split()),
            "name": holder.name,
            "login": holder.number if isinstance(holder, Player) else holder.username,
            "link": link_to(code),
            "days": BY_EMAIL.days,
        }
        body = _(
            "For %(name)s, who signs in as %(login)s.\n\n"
            "Open this address to choose your password, or to get back into your account:\n%(link)s\n\n"
            "It works once, within %(days)s days. If you did not expect it, you need do nothing."
        )
        send_mail(_("Your account with %(register)s") % said, body % said, None, [address])
