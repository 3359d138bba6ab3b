"""From a file, or a ranking typed in, to a draft. Nothing is stored until it has been read as a result."""

import datetime
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import msgspec
from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from registry import access
from registry.access import require
from registry.models.register import Register
from registry.models.users import User
from rulesets.refusal import Refusal
from rulesets.result import Result
from tournaments.editing import has_stages
from tournaments.matching.earlier_matches import with_earlier_matches
from tournaments.matching.lineups import counterparts, digest, fingerprint
from tournaments.matching.members import with_online_ids
from tournaments.matching.memory import with_remembered_ids
from tournaments.matching.repeats import SURE_BY_ORDER
from tournaments.models.events import Event, Revision, StageFile
from tournaments.models.uploads import ColumnMapping, Upload
from tournaments.permissions import SENDERS, visible_revisions
from tournaments.readers import ParsedResult, UnknownHeadings, only_result, read_all
from tournaments.results import drafts, route
from tournaments.results.drafts import Draft, HostAndOrigin
from tournaments.stages import joining, plans
from tournaments.stages.matches import with_match_dates_from
from tournaments.stages.related import continue_league

REPEATED_BY_CHECKS = ("handicap", "interim", "unnamed")
KEPT_FOR = datetime.timedelta(days=30)
State = Revision.State


@dataclass(frozen=True)
class ReceivedResult:
    result: Result
    data: bytes = b""
    file_name: str = ""
    notes: tuple[str, ...] = ()


def receive(
    actor: User, data: bytes, file_name: str, meanings: Mapping[str, str] | None = None, part: int | None = None
) -> ReceivedResult:
    """Read a file that holds one result, or the numbered part of one that holds several."""
    parsed = only_result(_read(actor, data, file_name, meanings), _("Send one at a time."), part)
    return _received(parsed, data, file_name)


def receive_stage(actor: User, data: bytes, file_name: str) -> ReceivedResult:
    """Read the file of one stage. Its sections stay ranked apart, in one result."""
    found = _read(actor, data, file_name, None)
    if len(found) == 1 or not all(each.is_section for each in found):
        return _received(only_result(found, _("Send one at a time."), None), data, file_name)
    result = joining.from_sections({each.part: each.result for each in found})
    warnings = tuple(dict.fromkeys(warning for each in found for warning in each.warnings))
    return _received(ParsedResult(result, warnings), data, file_name)


def part_for(event: Event, parts: Sequence[ReceivedResult]) -> ReceivedResult:
    """Of the results in a rescored file, the one that has this event's players."""
    if len(parts) == 1:
        return parts[0]
    earlier = event.revisions.latest("pk").result
    alike = [part for part in parts if 2 * len(counterparts(earlier, part.result)) > len(earlier.entries)]
    if len(alike) != 1:
        raise Refusal(_("This file holds several results, and it is not clear which is this one. Send that one alone."))
    return alike[0]


def receive_all(
    actor: User, data: bytes, file_name: str, meanings: Mapping[str, str] | None = None
) -> list[ReceivedResult]:
    """A result for each event in the file, and for each section that is ranked apart. Its title says which it is."""
    results = _read(actor, data, file_name, meanings)
    if len(results) > 1:
        results = [each._replace(result=_titled(each)) for each in results]
    return [_received(each, data, file_name) for each in results]


def _titled(parsed: ParsedResult) -> Result:
    title = parsed.result.title
    if parsed.part not in title:
        title = f"{title}, {parsed.part}" if title else parsed.part
    return msgspec.structs.replace(parsed.result, title=title)


def _read(actor: User, data: bytes, file_name: str, meanings: Mapping[str, str] | None) -> list[ParsedResult]:
    """Read a file. The sender's column meanings are saved, and used for their next sheet with the same headings."""
    code_page = Register.current().federation.code_page
    try:
        parsed = read_all(data, file_name, None, code_page)
    except UnknownHeadings as unknown:
        layout = digest([heading.casefold() for heading in unknown.headings])
        saved = ColumnMapping.objects.filter(sender=actor, layout=layout).first()
        remembered = saved.meanings if saved else {}
        if not (meanings := meanings or (remembered if unknown.may_be_remembered else None)):
            unknown.guesses |= remembered
            raise
        try:
            parsed = read_all(data, file_name, meanings, code_page)
        except Refusal as refusal:  # the meanings may be what is wrong, so ask again
            unknown.findings, unknown.guesses = refusal.findings, unknown.guesses | dict(meanings)
            raise unknown from refusal
        if meanings != remembered:
            ColumnMapping.objects.update_or_create(sender=actor, layout=layout, defaults={"meanings": meanings})
    return parsed


def _received(parsed: ParsedResult, data: bytes, file_name: str) -> ReceivedResult:
    notes = tuple(str(note) for note in parsed.warnings if note.code not in REPEATED_BY_CHECKS)
    return ReceivedResult(parsed.result, data, file_name[-255:], notes)


def store_upload(actor: User, received: ReceivedResult) -> Upload:
    """Store the result as an `Upload` until its sender describes the event. Sending it again returns the same one."""
    require(bool(access.offices(actor, *SENDERS)), _("You may not send results."))
    waiting = Upload.objects.filter(sender=actor, revision=None, file_name=received.file_name)
    if upload := next((upload for upload in waiting if upload.result == received.result), None):
        waiting.filter(pk=upload.pk).update(created_at=timezone.now())
    else:
        upload = Upload(sender=actor, stored_result=msgspec.to_builtins(received.result))
        attach_file(upload, received)
    return upload


def attach_file(keeper: Upload | Revision | StageFile, received: ReceivedResult) -> None:
    """Store the file under a random name. It is served only through the portal."""
    keeper.file_name, keeper.file_notes = received.file_name, list(received.notes)
    if received.data:
        keeper.file.save(secrets.token_hex(16), ContentFile(received.data), save=False)
    keeper.save(update_fields=["file", "file_name", "file_notes"] if keeper.pk else None)


def discard(actor: User, upload: Upload) -> None:
    require(upload.sender_id == actor.pk)
    _delete(upload)


@transaction.atomic
def expire() -> None:
    """Delete old uploads, since they hold names and only their sender can see or remove them."""
    for upload in Upload.objects.select_for_update().filter(created_at__lt=timezone.now() - KEPT_FOR):
        _delete(upload)


def _delete(upload: Upload) -> None:
    upload.file.delete(save=False)
    upload.delete()


@transaction.atomic
def create_draft(actor: User, upload: Upload, draft: Draft, setting: HostAndOrigin) -> tuple[Revision, bool]:
    """Turn an upload into a draft, and return it with whether it is new.

    A result sent before returns the earlier one.
    """
    upload = Upload.objects.select_for_update().get(pk=upload.pk, sender=actor)
    if upload.revision:
        return upload.revision, True
    draft = replace(draft, result=with_remembered_ids(draft.result, setting.club))
    if revision := _sent_already(actor, draft):
        upload.file.delete(save=False)
        is_new = False
    else:
        revision, is_new = drafts.start_event(actor, draft, region=setting.region, club=setting.club), True
        _move_file(upload, revision)
        drafts.change_setting(actor, revision, setting)
    mark_used(upload, revision)
    return revision, is_new


def mark_used(upload: Upload, revision: Revision) -> None:
    Upload.objects.filter(pk=upload.pk).update(revision=revision, stored_result={}, file="", file_notes=[])


def _sent_already(actor: User, draft: Draft) -> Revision | None:
    alike = visible_revisions(actor).filter(date=draft.date, fingerprint=fingerprint(with_online_ids(draft.result)))
    live = alike.filter(state__in=[*drafts.OPEN, State.POSTED])
    return next((each for each in live if drafts.gives_same_awards(each, draft) and not _may_differ(each, draft)), None)


def _may_differ(sent: Revision, draft: Draft) -> bool:
    """Whether a small field's same order may be a second game that day, going by its scores or else its name."""
    old, new = (sorted(entry.score or 0 for entry in result.entries) for result in (sent.result, draft.result))
    return len(new) < SURE_BY_ORDER and (old != new or (not any(new) and sent.name != draft.name.strip()))


def _move_file(source: Upload | Revision, revision: Revision) -> None:
    revision.file, revision.file_name, revision.file_notes = source.file.name, source.file_name, source.file_notes
    revision.save(update_fields=["file", "file_name", "file_notes"])


@transaction.atomic
def rescore(actor: User, event: Event, received: ReceivedResult) -> Revision:
    """Put a new file in place of the event's result, as a draft."""
    as_sent = _last_file_of(event)
    revision = open_draft(actor, event)
    # A league's longer sheet does not say that the league is over: its director does.
    unfinished = received.result.interim or (revision.result.interim and revision.scale.in_instalments)
    matched = with_earlier_matches(received.result, revision.result, as_sent)
    result = msgspec.structs.replace(with_remembered_ids(matched, event.club), interim=unfinished)
    if (shape := plans.shape_of(revision.result)) and (has_stages(result) or not shape.kinds):
        result = plans.with_plan(result, shape=revision.result.plan.shape)
    result = with_match_dates_from(result, revision.result, revision.date, None)
    revision = drafts.change_draft(actor, revision, replace(Draft.of(revision), result=result))
    attach_file(revision, received)
    return revision


@transaction.atomic
def make_revision_of(actor: User, repeat: Revision, event: Event) -> Revision:
    """Turn a draft into the next revision of an earlier event, of which it is a rescored copy."""
    repeat = drafts.lock_for_editing(actor, repeat)
    as_sent = _last_file_of(event)
    revision = open_draft(actor, event)
    # The form dates a pasted or typed ranking today, which says nothing of when the earlier event was played.
    left_on_today = not repeat.result.date and repeat.date == Register.current().today()
    day = revision.date if left_on_today else repeat.date
    result, day = continue_league(revision, with_earlier_matches(repeat.result, revision.result, as_sent), day)
    revision = drafts.change_draft(
        actor, revision, replace(Draft.of(repeat), name=revision.name, date=day, result=result)
    )
    _move_file(repeat, revision)
    route.withdraw(actor, repeat, _("It became a revision of an event that was sent before."))
    return revision


def _last_file_of(event: Event) -> Result | None:
    """Read the event's last file again, to get its result from before the director corrected anything."""
    with_files = event.revisions.exclude(file="").defer("stored_result")
    last = max(with_files, key=lambda each: (each.state != State.WITHDRAWN, each.number), default=None)
    if last is None:
        return None
    try:
        with last.file.open("rb") as file:
            return receive(last.author, file.read(), last.file_name).result
    except (OSError, Refusal):
        return None


def open_draft(actor: User, event: Event) -> Revision:
    """Return a draft of the event. A revision that was already submitted is withdrawn and copied, not overwritten."""
    revision = drafts.amend(actor, event)
    if revision.state == State.DRAFT:
        return revision
    route.withdraw(actor, revision, _("A rescored result took its place."))
    following = drafts.start_revision(actor, event, Draft.of(revision), revision.reason)
    following.origin = revision.origin
    following.save(update_fields=["origin"])
    return following
