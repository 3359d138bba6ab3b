"""Playing the demonstration's seasons: weekly club games, and every other kind of event between them."""

import datetime
import random
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from itertools import cycle

from awards.ledger.grades import worked_out_grades
from portal.demo import office
from portal.demo.club_nights import WEEK, club_game, everyday_scale, last_night
from portal.demo.officers import Officers
from portal.demo.people import last_days, regulars
from portal.demo.results import made_up_draft
from registry.models.places import Club
from registry.models.players import Player
from registry.models.register import Register
from tournaments.models.calendar import FORMS
from tournaments.models.events import Revision
from tournaments.results import drafts
from tournaments.results.drafts import Draft

JUBILEE = "jubilee"  # the scale that the amendment adds
ROUND_WEEKS = 160  # in which every other scale is played once
STAY_AWAY = slice(14, 18)  # of a club's members, those who have not played lately
Fixture = tuple[datetime.date, Callable[[], object]]


class Seasons:
    def __init__(self, register: Register, chance: random.Random, officers: Officers) -> None:
        self.register, self.chance, self.officers, self.today = register, chance, officers, register.today()
        self.clubs = list(Club.objects.select_related("region").order_by("pk"))
        self.home, self.regular = self.clubs[0], regulars()[0]
        self.players = list(Player.objects.select_related("standing").order_by("pk"))
        self.everyday = everyday_scale(register.edition)
        self.members: defaultdict[int | None, list[Player]] = defaultdict(list)
        for player in self.players:
            self.members[player.club_id].append(player)
        quiet = (player.pk for members in self.members.values() for player in members[STAY_AWAY])
        self.last_days = dict.fromkeys(quiet, self.today - 30 * WEEK) | last_days(register)

    def club_games(self, home_nights: list[datetime.date], weeks: list[datetime.date]) -> list[Fixture]:
        """A game on each of the first club's nights. The others take turns, since each game adds to the wait."""
        games = [(night, self.home) for night in home_nights]
        if others := self.clubs[1:]:
            turns = zip(weeks[1 :: max(2, 6 // len(others))], cycle(others))
            games += [(last_night(club, week), club) for week, club in turns]
        return [(day, partial(self._play_game, day, club)) for day, club in games]

    def other_events(self, nights: list[datetime.date], spared: Collection[str]) -> list[Fixture]:
        """An event under each other scale, on the Saturday after one of these nights."""
        found: list[Fixture] = []
        for start in range(0, len(nights), ROUND_WEEKS):
            for key in self.register.edition_on(nights[start]).book.scales:
                night = self.chance.choice(nights[start : start + ROUND_WEEKS])
                if key != self.everyday and key not in spared:
                    saturday = night + datetime.timedelta(5 - night.weekday())
                    found.append((saturday, partial(self._play_event, saturday, key, self.chance.choice(self.clubs))))
        return found

    def game(self, day: datetime.date, club: Club, *, regular_wins: bool = False) -> Draft:
        members = self.members[club.pk]
        away = {player for player in members if not self._plays(player, day)}
        result = club_game(self.chance, members, away, first_wins=regular_wins)
        return Draft(f"{day:%A} Pairs", day, self.everyday, result)

    def start(self, draft: Draft, club: Club, code: str = "") -> Revision:
        """Make the director's draft, after getting any sanction that it needs."""
        scale, officers = self.register.edition_on(draft.date).scale(draft.scale), self.officers
        if scale.sanction:
            form = draft.result.form
            tournament = office.apply_for(self.register, officers.director, draft.date, draft.scale, form, club)
            office.grant(self.register, officers.secretariat, tournament)
        region, host = (club.region, club) if draft.scale in (self.everyday, JUBILEE) else office.hosts(scale, club)
        return drafts.start_event(officers.director, draft, region=region, club=host, code=code)

    def entrants(self, day: datetime.date, club: Club | None = None) -> list[Player]:
        """Players from one club or from all, roughly the strongest first."""
        drawn = [self.regular, *self.chance.sample(self.players, min(len(self.players), 160))]
        field = [p for p in dict.fromkeys(self.members[club.pk] if club else drawn) if self._plays(p, day)]
        return sorted(field, key=lambda player: self.chance.gauss(-self._level(player), 5))

    def _play_game(self, day: datetime.date, club: Club) -> None:
        self.officers.enter_past(self.start(self.game(day, club), club))

    def _play_event(self, day: datetime.date, key: str, club: Club) -> None:
        edition = self.register.edition_on(day)
        if not (scale := edition.book.scales.get(key)):
            return
        field = self.entrants(day, club if scale.host == "club" else None)
        if scale.barred_grades:
            grades = worked_out_grades(self.register, [player.pk for player in field], day)
            field = [player for player in field if grades.get(player.pk) not in scale.barred_grades]
        for form in self.chance.sample(scale.forms[:2], len(scale.forms[:2])):
            if draft := made_up_draft(edition, self.chance, key, form, day, field):
                name = f"{office.short_title(scale)}: {FORMS[form].lower()} {day.year}"
                self.officers.enter_past(self.start(replace(draft, name=name), club))
                return

    def _plays(self, player: Player, day: datetime.date) -> bool:
        return (player.joined or day) <= day <= self.last_days.get(player.pk, day)

    def _level(self, player: Player) -> int:
        """Return a player's strength: their rank, with a bonus for the player whom visitors sign in as."""
        held = player.standing.rank_level if hasattr(player, "standing") else 0
        return held + 7 * (player == self.regular)
