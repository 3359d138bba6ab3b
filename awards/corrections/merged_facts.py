"""Moves a duplicate's dated facts, personal details and account to the kept record, and back if the merge is undone."""

from collections.abc import Iterator

from django.apps import apps
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from awards.closings.grading import open_appeals
from awards.models.corrections import Claim, Merge, RetirementProposal
from awards.models.standings import RankChange
from registry.fees.dues import periods_bought_for
from registry.models.applications import ErasureRequest, TransferRequest
from registry.models.facts import Dues, Grade, Honour, Status, Transfer
from registry.models.fees import Charge
from registry.models.notices import Notice
from registry.models.players import PERSONAL, FormerName, Player
from registry.models.register import Register
from registry.models.users import Appointment, User
from registry.players.facts import grades_on
from rulesets.refusal import Refusal

COPIED_DETAILS = ("club", *PERSONAL, "hidden", "form_private")


def require_nothing_waiting(duplicate: Player) -> None:
    """Refuse a merge while the duplicate has an open request, since a player can have only one of each kind."""
    for what, waiting in (
        (_("a transfer"), TransferRequest.objects.all()),
        (_("a request for erasure"), ErasureRequest.objects.all()),
        (_("a grading appeal"), open_appeals()),
    ):
        if waiting.filter(player=duplicate).exists():
            raise Refusal(_("%(id)s has %(what)s waiting. Decide that first.") % {"id": duplicate.number, "what": what})


def move_to_kept_record(register: Register, merge: Merge) -> None:
    """Move the duplicate's rows, account and missing details to the kept record, and note on `merge` what was moved."""
    kept, duplicate = merge.kept, merge.duplicate
    for rows, field in _rows_to_move(register, kept, duplicate):
        _move(merge, rows, field, kept)
    spare, account = User.objects.filter(player=duplicate).first(), User.objects.filter(player=kept).first()
    if spare and account:
        _move(merge, spare.appointments.all(), "user", account)
        if User.objects.filter(pk=spare.pk, is_active=True).update(is_active=False):
            merge.closed_account = spare
    else:
        _move(merge, User.objects.filter(player=duplicate), "player", kept)
    if kept.search_name != duplicate.search_name:
        merge.former_name = kept.former_names.create(name=duplicate.name, until=register.today())
    merge.filled = [name for name in COPIED_DETAILS if getattr(duplicate, name) and not getattr(kept, name)]
    if duplicate.declined:  # it was hidden by the decline, not by the person's wish
        merge.filled = [name for name in merge.filled if name != "hidden"]
    # No date of joining means a member from before the register began.
    had_joined = not (duplicate.guest or duplicate.declined)
    if kept.joined and had_joined and (duplicate.joined is None or duplicate.joined < kept.joined):
        merge.joined_before, merge.filled = kept.joined, [*merge.filled, "joined"]
    for name in merge.filled:
        setattr(kept, name, getattr(duplicate, name))
    kept.save(update_fields=merge.filled)


def move_back_to_duplicate(merge: Merge) -> None:
    """Move back what the merge moved. Anything added to or changed on the kept record since then stays there."""
    kept, duplicate = merge.kept, merge.duplicate
    for path, pks in merge.moved.items():
        label, field = path.rsplit(".", 1)
        model = apps.get_model(label)
        owner = User.objects.get(player=duplicate) if model is Appointment else duplicate
        model._base_manager.filter(pk__in=pks).update(**{field: owner})
    periods_bought_for(duplicate).filter(player=kept).update(player=duplicate)  # its fees may have been settled since
    User.objects.filter(pk=merge.closed_account_id or 0).update(is_active=True)
    FormerName.objects.filter(pk=merge.former_name_id or 0).delete()
    blank = Player(joined=merge.joined_before)
    unchanged = [name for name in merge.filled if getattr(kept, name) == getattr(duplicate, name)]
    for name in unchanged:
        setattr(kept, name, getattr(blank, name))
    kept.save(update_fields=unchanged)


def _rows_to_move(register: Register, kept: Player, duplicate: Player) -> Iterator[tuple[QuerySet, str]]:
    yield Player.objects.filter(merged_into=duplicate), "merged_into"
    for model in (Dues, Charge, Status, Transfer, FormerName, Notice, Claim, RetirementProposal):
        yield model._base_manager.filter(player=duplicate), "player"
    yield duplicate.collected_renewals.all(), "player"
    yield duplicate.further_clubs.exclude(club__in=kept.further_clubs.values("club")), "player"
    yield Honour.objects.filter(player=duplicate).exclude(source__startswith="event:"), "player"
    yield RankChange.objects.filter(player=duplicate, kind=RankChange.Kind.RECORDED), "player"
    yield Grade.objects.filter(pk__in=list(_higher_grades(register, kept, duplicate))), "player"


def _higher_grades(register: Register, kept: Player, duplicate: Player) -> Iterator[int]:
    """Yield the duplicate's grades that are above the kept record's, since a merge must not lower a grade."""
    order = {grade: level for level, grade in enumerate(register.edition.book.policy.grades)}
    for grade in duplicate.grades.exclude(source__startswith="close"):
        if order.get(grade.grade, 0) > order.get(grades_on([kept.pk], grade.starts).get(kept.pk, ""), -1):
            yield grade.pk


def _move(merge: Merge, rows: QuerySet, field: str, owner: Player | User) -> None:
    if pks := list(rows.values_list("pk", flat=True)):
        merge.moved[f"{rows.model._meta.label}.{field}"] = pks
        rows.update(**{field: owner})
