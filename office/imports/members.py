"""Importing a member list. It adds members and brings their details up to date; it never renames or moves one."""

import datetime
from collections import defaultdict

from django.utils.translation import gettext as _

from awards.ledger.writer import Touched
from office.imports.member_facts import OldNumberImport
from office.imports.places import PlaceFinder, place_name_key
from office.imports.plan import ImportPlan, OnOverlap, RowProgress, save_new_rows
from office.imports.statuses import MemberStatuses
from office.imports.updates import RecordUpdates
from office.models.imports import ImportBatch, ListedMember
from office.sheets.members import MemberRow, identity_marks, read_members, same_name
from registry.bulk import BATCH
from registry.membership.details import fault_in_joining
from registry.models.players import FormerName, Player
from registry.names import folded
from registry.players.lookup import players_by_number
from rulesets.result import id_key

SEXES = {"female": Player.Sex.FEMALE.value, "male": Player.Sex.MALE.value}
AS_GIVEN = ("email", "mobile", "address", "born", "country", "online_name", "joined", "hidden")


class MemberImport(ImportPlan):
    def read(self, progress: RowProgress) -> None:
        self.members = read_members(self.reading)

    def compare(self, on_overlap: OnOverlap) -> None:
        self.places, self.updates = PlaceFinder(), RecordUpdates()
        held = players_by_number(member.player_id for member in self.members)
        self.old_numbers = OldNumberImport([old for member in self.members for old in member.old_ids])
        self.old_numbers.reserve({id_key(each.player_id): each.name for each in self.members}, but_for=held)
        former_names = defaultdict(list)
        for pk, name in FormerName.objects.values_list("player", "name"):
            former_names[pk].append(name)
        named = Player.objects.filter(merged_into=None).exclude(online_name="").values_list("online_name", "number")
        self.handles = {name.casefold(): number for name, number in named}  # online names identify players in results
        self.players: dict[str, Player] = {}  # by the key on the sheet
        for member in self.members:
            key = id_key(member.player_id)
            player = held.get(key) or Player(number=member.player_id, name=member.name)
            if player.erased_at:
                member.record.reject(_("The holder of ID %s has had their details erased.") % member.player_id)
            elif not any(same_name(member.name, name) for name in [player.name, *former_names[player.pk]]):
                message = _('The ID of "%(name)s" is on the register as %(player)s. Correct the ID or the name.')
                member.record.reject(message % {"name": member.name, "player": player})
            if member.region and not player.region_id:
                self.places.settle_spelling(member.record, member.region, self.reading)
            self.old_numbers.offer(member.record, player, member.old_ids)
            if not member.record.rejected:
                self._take_details(member, player)
                self.players[key] = player
        accepted = [(each, self.players[id_key(each.player_id)]) for each in self.members if not each.record.rejected]
        self.marks = MemberStatuses(self.register, accepted)
        self.new = [player for player in self.players.values() if not player.pk]
        _warn_of_second_ids([member for member, player in accepted if not player.pk])
        self.counts.update(
            {_("New members"): len(self.new), _("Already on the register"): len(accepted) - len(self.new)}
        )
        for part in (self.places, self.updates, self.old_numbers, self.marks):
            self.counts.update(part.counts())

    def _take_details(self, member: MemberRow, player: Player) -> None:
        region, club = player.region, member.club
        if member.region and not region:
            region = self.places.region_named_in(member.record, member.region)
        elif member.region and region and self.places.regions.get(place_name_key(member.region)) != region:
            message = _("%(player)s is listed under %(listed)s, and stays in %(region)s until a transfer is recorded.")
            member.record.warn(message % {"player": player, "listed": member.region, "region": region})
            if self.places.is_club_elsewhere(club, member.region, player):
                club = ""
        given = {name: getattr(member, name) for name in AS_GIVEN}
        if (
            player.pk
            and member.joined
            and member.joined != player.joined
            and (fault := fault_in_joining(player, member.joined))
        ):
            member.record.warn(f"{fault} {_('It was left as it is.')}")
            del given["joined"]
        if (handle := member.online_name.casefold()) and self.handles.setdefault(
            handle, player.number
        ) != player.number:
            message = _('The online name "%(name)s" belongs to %(id)s, and was left out.')
            member.record.warn(message % {"name": given.pop("online_name"), "id": self.handles[handle]})
        self.updates.offer(
            member.record,
            player,
            region=region,
            club=club and self.places.club_of(member.record, club, player, region),
            sex=SEXES.get(member.sex),
            **given,
        )

    def write(self, batch: ImportBatch) -> Touched:
        self.places.save(batch)
        save_new_rows(batch, self.new)
        self.updates.save(batch)
        self.old_numbers.save(batch)
        listings = []
        for member in self.members:
            player = self.players.get(key := id_key(member.player_id))
            listing = ListedMember(
                batch=batch, key=key, player=player, region=member.region[:200], rank=member.rank[:80]
            )
            listings.append(listing)
        ListedMember.objects.bulk_create(listings, BATCH)
        self.statuses_changed = self.marks.save(batch)
        rejoined = [held.pk for held, before in self.updates.changed.items() if "joined" in before]
        self.membership_changed = self.marks.first_dues | dict.fromkeys(rejoined, datetime.date.min)
        return self.statuses_changed


def _warn_of_second_ids(newcomers: list[MemberRow]) -> None:
    names = {folded(member.name) for member in newcomers}
    held = Player.objects.filter(merged_into=None).values_list(
        "search_name", "number", "name", "born", "email", "mobile"
    )
    numbers = {
        mark: number
        for search_name, number, name, born, email, mobile in held.iterator()
        if search_name in names
        for mark in identity_marks(name, born, email, mobile)
    }
    for member in newcomers:
        if shared := sorted(identity_marks(member.name, member.born, member.email, member.mobile) & numbers.keys()):
            message = _(
                "%(name)s has the same name and %(what)s as %(id)s, who is on the register. Are they one person?"
            )
            member.record.warn(message % {"name": member.name, "what": shared[0].what, "id": numbers[shared[0]]})
