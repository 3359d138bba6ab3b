"""Members whose rank on the portal is not the one on the sheets, and why."""

import datetime
from collections import defaultdict

from django.utils.translation import gettext as _
from msgspec import Struct

from awards.ledger.holdings import NOTHING, holdings, ranking_edition
from awards.models.standings import RankChange
from office.imports.member_facts import level_of
from office.models.imports import ListedMember
from registry.bulk import batches
from registry.models.register import Register
from registry.parsing.words import fold
from registry.players.facts import deaths
from rulesets.amounts import plain
from rulesets.edition import Edition
from rulesets.ranks import Holding, Rank

Stated = tuple[str, bool]  # a title, and whether it is an old one and not a list's present rank


class RankDifference(Struct):
    player: int
    on_sheet: str
    on_portal: str
    why: str


def rank_differences(register: Register) -> list[RankDifference]:
    """Compare each stated rank with what today's rulebook gives for the points held on the sheet's date."""
    today, died = register.today(), deaths()
    differences = []
    for day, stated in _stated_ranks().items():
        for part in batches(stated):
            held = holdings(part, day)
            for player in part:
                edition, holding = ranking_edition(register, today, died.get(player)), held.get(player, NOTHING)
                (title, is_old), rank = stated[player], edition.rank(holding)
                if is_old and 0 < level_of(title, edition) <= rank.level:
                    continue  # it is still held, or has been passed since
                if fold(title) != fold(rank.title) or title.count("*") != rank.title.count("*"):
                    why = _why(register, edition, title, holding, rank)
                    differences.append(RankDifference(player, title, rank.title, why))
    return differences


def _stated_ranks() -> dict[datetime.date | None, dict[int, Stated]]:
    """Return each member's rank from the last sheet that gave one, or else their latest old title, grouped by date."""
    titles = RankChange.objects.filter(kind=RankChange.Kind.RECORDED, voided_at=None).values_list("player", "title")
    latest: dict[int, tuple[Stated, datetime.date | None]] = {player: ((title, True), None) for player, title in titles}
    listed = (
        ListedMember.objects.exclude(rank="").exclude(player=None).exclude(rank__regex=r"^[0-9=.]+$")
    )  # a bare number is a position in a log, not a rank
    latest |= {
        pk: ((rank, False), day) for pk, rank, day in listed.order_by("batch_id").values_list("player", "rank", "date")
    }
    by_day: defaultdict[datetime.date | None, dict[int, Stated]] = defaultdict(dict)
    for player, (title, day) in latest.items():
        by_day[day][player] = title
    return by_day


def _why(register: Register, edition: Edition, title: str, holding: Holding, rank: Rank) -> str:
    causes = [
        _("These points make a %(title)s under %(book)s, which is no longer in force.")
        % {"title": title, "book": older.book.citation}
        for older in register.editions
        if older.key != edition.key and 0 < level_of(title, older) <= older.rank(holding).level
    ]
    level = level_of(title, edition)
    if not level:
        causes.append(_("%(book)s has nothing called %(title)s.") % {"book": edition.book.citation, "title": title})
    elif level > rank.level:
        needs = _needs(register, edition, level, holding)
        causes.append(_("Under %(book)s it needs %(needs)s.") % {"book": edition.book.citation, "needs": needs})
    else:
        total = plain(edition.total(holding.points))
        causes.append(_("The points held, %(total)s in all, make a %(title)s.") % {"total": total, "title": rank.title})
    return " ".join(causes)


def _needs(register: Register, edition: Edition, level: int, holding: Holding) -> str:
    figures = {**holding.points, "total": edition.total(holding.points)}
    wanted = edition.ladder.next_above(level - 1, figures, holding.honours)
    assert wanted, "the level is on the ladder"
    labels = {key: kind.label for key, kind in register.point_types.items()} | {"total": _("in all")}
    needs = [
        _("%(more)s more %(type)s") % {"more": plain(n), "type": labels[key]} for key, n in wanted.shortfall.items()
    ]
    if wanted.honour:
        needs.append(_('the honour "%s"') % edition.book.policy.honours[wanted.honour])
    return _(" and ").join(needs)
