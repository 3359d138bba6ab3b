"""A member's request to be erased, the warning that comes first, and the erasure."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.apps import apps
from django.core.files.storage import default_storage
from django.db import models, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from awards.ledger.locking import locked_register
from awards.models.standings import Standing
from awards.standings.player_results import records_of
from office import prepared_files
from office.models.bank import BankLine
from office.models.imports import ImportBatch
from office.privacy import mentions, near_matches, results
from office.privacy.mentions import ERASED, PersonalWords, clear_ledger
from office.privacy.near_matches import Mention, NameFinder
from office.privacy.results import Place
from office.reports.storage import erase_from_reports
from office.tickets import erase_threads
from registry import access, audit, jobs
from registry.locking import Subject, lock, lock_players, locked_row
from registry.models.applications import Application, ErasureRequest, TransferRequest
from registry.models.audit import AuditEntry
from registry.models.clubs import FurtherClub
from registry.models.facts import Status
from registry.models.fees import Charge
from registry.models.jobs import Job
from registry.models.notices import MailChoice, Notice, Topic
from registry.models.players import PERSONAL, FormerName, Player
from registry.models.register import Register
from registry.models.users import AccessCode, Appointment, User
from registry.notices import Message, notify, notify_secretariat
from registry.players.roster import require_live
from registry.wording import worded
from rulesets.refusal import Refusal
from tournaments.models.clubs import Alias
from tournaments.models.events import Revision, StageFile
from tournaments.models.uploads import Upload

JOB = "erase-member"


@transaction.atomic
def request_erasure(actor: User, player: Player) -> None:
    access.require(access.is_self(actor, player))
    if ErasureRequest.objects.get_or_create(player=player)[1]:
        audit.record(actor, "Asked to be erased", player)
        subject, body = _("A request for erasure"), _("The holder of ID %s asks to be erased.") % player.number
        notify_secretariat(subject, body, f"/members/{player.pk}/erase/")


@transaction.atomic
def drop_request(actor: User, player: Player, reason: str) -> None:
    """Drop a request for erasure, when the member withdraws it or the secretariat declines it."""
    access.require(access.is_self(actor, player) or access.is_secretariat(actor))
    if ErasureRequest.objects.filter(player=player).delete()[0]:
        audit.record(actor, "Dropped the request for erasure", player, audit.require_reason(reason))
        notify(Topic.RECORD, [Message(player, _("Your details will not be erased"), reason)])


def erasure_warnings(register: Register, player: Player) -> Iterator[str]:
    """Yield the warnings that the secretariat should read before erasing a member."""
    records = list(records_of(player))
    if standing := Standing.objects.filter(player=player).first():
        text = _("They have points, and the %(rank)s “%(title)s”. They will leave every public log and list.")
        yield worded(text, title=standing.rank)
    if _in_office(register, records):
        yield _("They hold an office, which must be ended first.")
    if player.charges.filter(state__in=Charge.OPEN).exists():
        yield _("They have a fee that is not settled. It will be cancelled.")
    for row in player.collected_renewals.unsettled().select_related("club"):
        text = _("%(club)s has collected their dues for %(year)s. Tell it first, since it will no longer see the name.")
        yield text % {"club": row.club, "year": row.year}
    if player.statuses.filter(kind__in=[Status.Kind.SUSPENDED, Status.Kind.EXPELLED]).exists():
        yield _("They have been disciplined. Nothing will then stop them from registering afresh.")


def near_matches_of(player: Player) -> list[Mention]:
    """Return the names that may be the member's, each for an officer to decide."""
    records = list(records_of(player))
    names = _names_of(records)
    found, alone = results.appearances(records, names), mentions.words_unique_to(names, records)
    return near_matches.near_matches(records, found, alone)


@transaction.atomic
def start_erasure(actor: User, player: Player, reason: str, theirs: Collection[str] = ()) -> Job:
    """Queue an erasure. `theirs` holds the keys of the near matches that the officer says are this member."""
    access.require_secretariat(actor)
    with locked_row(player) as register:
        require_live(player)
        _require_out_of_office(register, list(records_of(player)))
        waiting = erasures_of(player).filter(state__in=Job.UNFINISHED).first()
        about: dict[str, Any] = {"player": player.pk, "reason": audit.require_reason(reason), "theirs": sorted(theirs)}
        return waiting or jobs.enqueue(JOB, actor=actor, **about)


def erasures_of(player: Player) -> QuerySet[Job]:
    return Job.objects.filter(name=JOB, arguments__player=player.pk).order_by("-pk")


def run_erasure(job: Job, player: Player, reason: str, theirs: Collection[str]) -> None:
    """Erase, and leave on the job the places where the name may remain.

    The files to delete are noted on the job with the erasure itself, so that a second attempt can finish it.
    """
    assert job.actor, "an officer asks for it"
    this_job = Job.objects.filter(pk=job.pk)
    if job.outcome is not None:
        _delete_files(job.outcome.get("files", []))
        this_job.update(outcome={"remains": job.outcome.get("remains")})
        return

    def note(files: set[str]) -> None:
        arguments = {"player": player.pk, "reason": "", "theirs": []}
        erasures_of(player).update(arguments=arguments)
        this_job.update(outcome={"files": sorted(files)})

    finder = erase(job.actor, player, reason, theirs, note)
    this_job.update(outcome={"remains": None})
    places = dict.fromkeys((*mention.place, mention.is_seat) for mention in near_matches.remaining(finder))
    this_job.update(outcome={"remains": list(places)})


def erase(
    actor: User,
    player: Player,
    reason: str,
    theirs: Collection[str] = (),
    before_commit: Callable[[set[str]], None] = lambda files: None,
) -> NameFinder:
    """Erase a member's personal details for good, with those of any record merged into theirs.

    Return the last copy of their names, with which to look for what remains.
    """
    access.require_secretariat(actor)
    audit.require_reason(reason)
    require_live(player)
    records = list(records_of(player))
    names = _names_of(records)
    found, alone = results.appearances(records, names), mentions.words_unique_to(names, records)
    finder = near_matches.name_finder(records, found, alone)
    near = near_matches.near_matches(records, found, alone) if theirs else []
    confirmed = [mention for mention in near if mention.key in theirs]
    for mention in confirmed:
        if mention.is_seat or mention.place.model == ImportBatch._meta.label:
            found.spelt_in.setdefault(mention.place, set()).add(mention.spelling)
    on_their_own = alone | finder.names | (mention.spelling for mention in confirmed)
    files = results.files_mentioning(alone) | _photos_of(records)
    with locked_register() as register:
        lock(Subject.OFFICES)
        lock_players(record.pk for record in records)
        records = list(records_of(player))
        _require_out_of_office(register, records)
        erase_threads(player)
        erase_from_reports(player)
        files |= results.clear_results(found, alone) | results.clear_imports(found, alone)
        files |= results.copies_of(files)
        for holder in (Revision, StageFile, Upload):
            holder.objects.filter(file__in=files).update(file="", file_name="")
        _clear_belongings(records, on_their_own)
        _clear_aliases(records, alone)
        _clear_near_matches(near, confirmed, alone)
        clear_ledger(records, on_their_own, alone)
        _clear_records(records)
        audit.record(actor, "Erased the personal details", player, on_their_own.taken_from(reason))
        for model in mentions.swept_models():
            mentions.remove_mentions(alone, model._base_manager.all())
        transaction.on_commit(prepared_files.remove_all)
        before_commit(files)
    _delete_files(files)  # last, since a file cannot be rolled back
    player.refresh_from_db()
    return finder


def _delete_files(names: Iterable[str]) -> None:
    for name in names:
        default_storage.delete(name)


def _photos_of(records: list[Player]) -> set[str]:
    people = (*records, *Application.objects.filter(player__in=records))
    return {person.photo.name for person in people if person.photo.name}


def _require_out_of_office(register: Register, records: list[Player]) -> None:
    if _in_office(register, records):
        raise Refusal(_("This member holds an office. End it or hand it over first."))


def _clear_near_matches(near: list[Mention], confirmed: list[Mention], alone: PersonalWords) -> None:
    """Clear each row of the spellings confirmed in it, and spare those that are not."""
    in_row: defaultdict[Place, set[Mention]] = defaultdict(set)
    for mention in near:
        if not mention.is_seat:
            in_row[mention.place].add(mention)
    rows: defaultdict[tuple[str, PersonalWords], list[int]] = defaultdict(list)
    chosen = set(confirmed)
    for place, found in in_row.items():
        if theirs := frozenset(mention.spelling for mention in found & chosen):
            spared = alone.spared | {mention.spelling for mention in found - chosen}
            rows[place.model, PersonalWords(alone.words | theirs, spared)].append(place.pk)
    for (label, terms), pks in rows.items():
        if (model := apps.get_model(label)) is Alias:
            Alias.objects.filter(pk__in=pks).delete()
        else:
            mentions.remove_from_rows(terms, model, pks)


def _names_of(records: list[Player]) -> set[str]:
    return {record.name for record in records} | {
        former.name for former in FormerName.objects.filter(player__in=records)
    }


def _in_office(register: Register, records: list[Player]) -> bool:
    return Appointment.objects.filter(user__player__in=records).exclude(ends__lt=register.today()).exists()


def _clear_belongings(records: list[Player], terms: PersonalWords) -> None:
    """Delete the member's personal rows, and blank the free text in the rows about them that must stay."""
    accounts = User.objects.filter(player__in=records)
    for gone in (FormerName, FurtherClub, MailChoice, Application, TransferRequest, ErasureRequest):
        gone._base_manager.filter(player__in=records).delete()
    for addressed in (Notice, AccessCode):
        addressed._base_manager.filter(Q(player__in=records) | Q(user__in=accounts)).delete()
    addresses = {*accounts.values_list("email", flat=True), *(record.email for record in records)} - {""}
    Notice.objects.filter(reply_to__in=addresses).update(reply_to="")  # on mail that they sent to a club
    for sign_in in (EmailAddress, Authenticator):
        sign_in._base_manager.filter(user__in=accounts).delete()
    charges = Charge.objects.filter(Q(player__in=records) | Q(user__in=accounts))
    charges.filter(state__in=Charge.OPEN).update(state=Charge.State.CANCELLED)
    BankLine.objects.filter(charges__in=charges).update(text="")
    charges.update(payer="", reference="")
    AuditEntry.objects.filter(player__in=records).update(changes={})
    # Officers' notices write a member as "Name (ID)", which tells namesakes apart.
    mentions.remove_mentions(PersonalWords(frozenset(map(str, records))), Notice.objects.all())
    for model in mentions.swept_models():
        if any(field.name == "player" for field in model._meta.fields):
            rows = model._base_manager.filter(player__in=records)
            rows.update(**{field.name: "" for field in model._meta.fields if isinstance(field, models.TextField)})
            mentions.remove_mentions(terms, rows)


def _clear_aliases(records: list[Player], alone: PersonalWords) -> None:
    """Delete the aliases that clubs have for the member, including ended ones and those from their time as a guest."""
    theirs = Alias.objects.filter(player__in=records)
    as_guest = Alias.objects.filter(Exists(theirs.filter(club=OuterRef("club"), key=OuterRef("key"))), player=None)
    named = alone.narrow(Alias.objects.all(), "name")
    gone = [*theirs, *as_guest, *(alias for alias in named if alone.are_in(alias.name))]
    Alias.objects.filter(pk__in=[alias.pk for alias in gone]).delete()
    Alias.passed_over.through.objects.filter(player__in=records).delete()


def _clear_records(records: list[Player]) -> None:
    for record in records:
        for field in PERSONAL:
            setattr(record, field, None if field == "born" else "")
        record.name, record.club, record.hidden, record.erased_at = ERASED, None, True, timezone.now()
        record.save()
    for account in User.objects.filter(player__in=records):
        account.username, account.name, account.email, account.is_active = f"erased:{account.pk}", ERASED, "", False
        account.set_unusable_password()
        account.save()
