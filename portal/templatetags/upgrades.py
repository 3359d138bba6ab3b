"""Whether this register has events from before an upgrade."""

from django import template

from awards.models.upgrades import ScoreCheck

register = template.Library()


@register.simple_tag
def has_score_checks() -> bool:
    return ScoreCheck.objects.exists()
