"""Writing and withdrawing news."""

from django.db import transaction
from django.db.models import QuerySet

from registry import access, audit
from registry.models.notices import NewsItem
from registry.models.register import Register
from registry.models.users import User


def published(register: Register) -> QuerySet[NewsItem]:
    return NewsItem.objects.filter(date__lte=register.today())


@transaction.atomic
def publish(actor: User, item: NewsItem) -> NewsItem:
    access.require_secretariat(actor)
    action = "Edited news" if item.pk else "Wrote news"
    item.save()
    audit.record(actor, action, item)
    return item


@transaction.atomic
def withdraw(actor: User, item: NewsItem) -> None:
    access.require_secretariat(actor)
    audit.record(actor, "Withdrew news", item, changes={"headline": (item.title, None)})
    item.delete()
