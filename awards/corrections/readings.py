"""Changes how an ambiguous rule is read from a date, and recalculates the events and year ends since."""

import datetime

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from awards.closings.batch import all_player_batches
from awards.closings.calculation import find_unrecorded
from awards.closings.recording import self_restating_closes
from awards.corrections.base import Correction, start_correction
from awards.corrections.rescoring import posted_results, rescore_event
from registry.access import require_secretariat
from registry.models.register import ReadingChoice
from registry.models.users import User
from registry.rule_choices import readings_on
from rulesets.edition import Edition
from rulesets.refusal import Refusal


def change_reading(actor: User, edition: Edition, name: str, value: str, starts: datetime.date, reason: str) -> None:
    """Choose a reading from `starts` until the date of any later choice. Choosing the one in force is refused."""
    require_secretariat(actor)
    with start_correction(actor, reason) as correction:
        edition.choose_readings({name: value})
        before = readings_on(edition, starts)[name]
        if before == value:
            raise Refusal(_("That reading is already in force on %s.") % date_format(starts))
        choice = ReadingChoice.objects.create(
            edition=edition.key, name=name, value=value, starts=starts, reason=correction.reason, actor=actor
        )
        correction.record("Changed a reading", choice, {name: (before, value)})
        touch_players_whose_closes_change(correction, starts)
        for revision in posted_results(date__gte=starts, edition_key=edition.key):
            if revision.readings != readings_on(edition, revision.date):
                rescore_event(correction, revision)
        correction.tell(_("The reading of a rule has changed from %s") % date_format(starts))


def touch_players_whose_closes_change(correction: Correction, since: datetime.date) -> None:
    """Mark only the players whose year ends change. It reads the stored balances, so call it before posting."""
    if closes := [close for close in self_restating_closes() if close.date >= since]:
        for batch in all_player_batches(correction.register, closes):
            for close in closes:
                owed = find_unrecorded(close, batch)
                correction.touch(dict.fromkeys([*owed.snapshots, *(line.player_id for line in owed.lines)], close.date))
