"""A club's members, each with their standing, rank and play; and who is near a promotion."""

import datetime
from fractions import Fraction
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from awards.ledger.holdings import holdings
from awards.standings.careers import Need, needs_for
from office.reports.club_attendance import Attendance, last_played
from registry import access
from registry.exports.tables import Cell, Report, ReportTable
from registry.fees.dues import has_dues
from registry.models.places import Club
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import User
from registry.players.clubs import club_members
from registry.players.roster import members
from registry.players.standing import MemberState, memberships_on
from rulesets.amounts import to_decimal
from rulesets.ranks import Holding

NEAR = Fraction(1, 10)  # the most that may be missing of each minimum
REGULAR_GAMES = 3


class RosterLine(NamedTuple):
    player: Player
    is_home: bool
    is_open: bool  # the reader may see this member's private details
    state: MemberState
    paid_until: datetime.date | None
    rank: str
    total: int
    last_played: datetime.date | None
    games_here: int


class NearPromotion(NamedTuple):
    player: Player
    title: str
    needs: list[Need]  # the minimums that are not met yet


class Roster:
    def __init__(self, actor: User, register: Register, club: Club) -> None:
        access.require(access.holds_office_over(actor, access.SECRETARIES, club.region, club))
        self.register, self.club, today = register, club, register.today()
        self.edition, self.attendance = register.edition_for_ranks(today), Attendance(club, today)
        players = list(club_members(register, club).select_related("region", "club"))
        self.ids = {player.pk for player in players}
        self.held = dict.fromkeys(self.ids, Holding({})) | holdings(self.ids)
        standings, last = memberships_on(register, self.ids, today), last_played(self.ids)
        self.lines = [
            RosterLine(
                player=player,
                is_home=player.club == club,
                is_open=(is_open := access.may_see_private(actor, player)),
                state=standings[player.pk].state,
                paid_until=standings[player.pk].paid_until if is_open else None,
                rank=self.edition.rank(self.held[player.pk]).title,
                total=self.edition.total(self.held[player.pk].points),
                last_played=last.get(player.pk),
                games_here=self.attendance.games_of[player.pk],
            )
            for player in players
        ]

    def longest_away_first(self) -> list[RosterLine]:
        return sorted(self.lines, key=lambda line: line.last_played or datetime.date.min)

    def near_promotions(self) -> list[NearPromotion]:
        """The nearest come first. A rank that also needs an achievement is not near."""
        near = []
        for line in self.lines:
            holding = self.held[line.player.pk]
            if (next_rank := self.edition.next_rank(holding)) and not next_rank.honour:
                needs = [need for need in needs_for(self.edition, holding, next_rank) if need.short]
                if needs and (missing := max(Fraction(need.short, need.minimum) for need in needs)) <= NEAR:
                    near.append((missing, NearPromotion(line.player, next_rank.title, needs)))
        return [each for _missing, each in sorted(near, key=lambda each: each[0])]

    def regular_visitors(self) -> list[tuple[Player, int]]:
        """Members of the federation who often play here and are not on the roster, each with their games."""
        games = {pk: n for pk, n in self.attendance.games_of.items() if n >= REGULAR_GAMES and pk not in self.ids}
        visitors = members(self.register).filter(pk__in=games, hidden=False).select_related("club")
        return [(player, games[player.pk]) for player in visitors.order_by("search_name", "pk")]

    def report(self) -> Report:
        rows = [self._cells(line) for line in self.lines]
        table = ReportTable(list(rows[0]) if rows else [_("Name")], [list(row.values()) for row in rows])
        return Report(_("Members"), [table], str(self.club))

    def attendance_report(self) -> Report:
        columns = [_("Month"), _("Games"), _("Players a game"), _("Members who played"), _("Visits by others")]
        rows = [
            (date_format(month.first_day, "M Y"), month.games, month.players_a_game, month.members, month.visitors)
            for month in self.attendance.months(self.ids)
        ]
        return Report(_("Attendance"), [ReportTable(columns, rows)], str(self.club))

    def _cells(self, line: RosterLine) -> dict[str, Cell]:
        words, player = self.register.federation.words, line.player
        return {
            _("ID"): player.number,
            _("Name"): player.name,
            _("Home club"): str(player.club or ""),
            _("Standing"): str(line.state.label),
            **({_("Paid until"): line.paid_until} if has_dues(self.register) else {}),
            capfirst(words.rank): line.rank,
            words.total: to_decimal(line.total),
            _("Last played"): line.last_played,
            _("Games here"): line.games_here,
            _("Email"): player.email if line.is_open else "",
            _("Mobile"): player.mobile if line.is_open else "",
        }
