"""Moving a merged record's imported and entered points to its survivor. Events and year ends look after their own."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

from django.db.models import Q, QuerySet, Sum
from django.utils.translation import gettext as _

from awards import ledger
from awards.ledger import Cause, Due, Touched
from awards.models.ledger import Line
from awards.models.moving_in import SOURCE_PREFIX
from registry.models.players import Player
from registry.models.users import User
from registry.names import folded
from rulesets.amounts import plain
from rulesets.working import Step

SOURCE = "merges"


def settle_merges(act: str, actor: User, players: Collection[int], reason: str = "") -> Touched:
    """Call it when these players' own lines have changed. It does nothing for those who are in no merge."""
    merged = dict(Player.objects.exclude(merged_into=None).values_list("pk", "merged_into"))
    survivors = {merged.get(player, player) for player in players} & set(merged.values())
    return settle_records(act, actor, survivors, reason) if survivors else {}


def settle_records(act: str, actor: User, survivors: Collection[int], reason: str) -> Touched:
    duplicates = Player.objects.filter(merged_into__in=survivors).order_by("pk")
    due = [amount for kept in survivors for amount in _due(kept, [d for d in duplicates if d.merged_into_id == kept])]
    cause = Cause(SOURCE, f"{SOURCE}:{act}", actor, reason)
    return ledger.post_difference(cause, due, [*survivors, *(duplicate.pk for duplicate in duplicates)])


def _due(kept: int, duplicates: list[Player]) -> Iterator[Due]:
    counted = _imported(kept)
    for duplicate in duplicates:
        away = [Step(_("This record was merged into another of the same person."))]
        here = [Step(_("Brought from the record %s, which is the same person's.") % duplicate.number)]
        for amount in _net(_own_lines(duplicate.pk)):
            yield amount._replace(hundredths=-amount.hundredths, working=away)
            yield amount._replace(player_id=kept, working=here)
        imported = _imported(duplicate.pk)
        for amount, twice in _on_both(imported, counted):
            once = [Step(_("%s of this is on both records, and counts once.") % plain(twice))]
            yield amount._replace(player_id=kept, hundredths=-twice, working=once)
            imported.remove(amount)
            if amount.hundredths != twice:
                imported.append(amount._replace(hundredths=amount.hundredths - twice))
        counted += imported


def _on_both(imported: list[Due], counted: list[Due]) -> list[tuple[Due, int]]:
    """Each line that repeats another, and by how much. One named event at two figures keeps the higher."""
    unanswered = defaultdict(list)
    for line in counted:
        unanswered[line.point_type, line.date, line.kind].append(line)
    repeats = []
    for line in sorted(imported, key=lambda line: not line.label):
        alike, name = unanswered[line.point_type, line.date, line.kind], folded(line.label)
        named = [other for other in alike if name and folded(other.label) == name]
        equal = [other for other in named or alike if other.hundredths == line.hundredths]
        if match := [other for other in equal if named or not (name and other.label)] or named:
            alike.remove(match[0])
            repeats.append((line, min(line.hundredths, match[0].hundredths)))
    return repeats


def _imported(player: int) -> list[Due]:
    """Awards line by line, less those that an undone import took back; and opening balances."""
    own = _own_lines(player)
    awards = own.filter(posting__source__startswith=SOURCE_PREFIX).order_by("pk")
    lines = Counter(Due(*row) for row in awards.values_list(*Due._fields[:6]))
    standing = lines - Counter({line._replace(hundredths=-line.hundredths): count for line, count in lines.items()})
    return [*standing.elements(), *_net(own.filter(kind=Line.Kind.OPENING, posting__source="openings"))]


def _own_lines(player: int) -> QuerySet[Line]:
    lines = Line.objects.filter(player=player, posting__revision=None)
    return lines.exclude(Q(kind=Line.Kind.DEDUCTION) | Q(posting__source=SOURCE))


def _net(lines: QuerySet[Line]) -> list[Due]:
    sums = lines.values_list(*Due._fields[:5]).annotate(net=Sum("hundredths")).exclude(net=0).order_by("date")
    return [Due(*row) for row in sums]
