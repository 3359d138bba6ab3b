"""Importing regions and clubs, and finding the ones that any sheet names."""

from collections import Counter, defaultdict
from functools import cached_property
from itertools import count

from django.db.models import Model
from django.utils.translation import gettext as _

from awards.ledger.writer import Touched
from office.imports.likely_places import likely_club, likely_region
from office.imports.plan import ImportPlan, OnOverlap, RowProgress, save_new_rows
from office.imports.updates import RecordUpdates
from office.models.imports import ImportBatch
from office.sheets.context import SheetContext
from office.sheets.options import NEW_REGION
from office.sheets.places import read_clubs, read_regions
from office.sheets.rows import DataRow
from registry.membership.places import CLUB_DETAILS
from registry.models.facts import Transfer
from registry.models.places import Affiliation, Club, District, Region, RegionSpelling, Zone
from registry.models.players import Player
from registry.names import folded
from registry.parsing.words import fold
from registry.wording import worded


def place_name_key(name: str) -> str:
    return fold(folded(name.replace("&", " and "))) or name


class PlaceFinder:
    """Finds or creates a place by name or code, ignoring case and spacing. New places are unsaved until `save`."""

    def __init__(self) -> None:
        regions = list(Region.objects.select_related("zone"))
        self.regions = {place_name_key(region.name): region for region in regions}
        self.regions |= {place_name_key(region.code): region for region in regions}
        by_pk = {region.pk: region for region in regions}
        merged = Region.with_merged.exclude(merged_into=None)
        spellings = [*merged.values_list("name", "merged_into"), *merged.values_list("code", "merged_into")]
        spellings += RegionSpelling.objects.values_list("name", "region")
        former = {place_name_key(name): by_pk[pk] for name, pk in spellings}
        self.former_regions = former.keys() - self.regions.keys()
        self.regions = former | self.regions
        self.zones = {place_name_key(zone.name): zone for zone in Zone.objects.all()}
        districts = District.objects.select_related("region")
        self.districts = {(each.region.code, place_name_key(each.name)): each for each in districts}
        self.clubs: dict[str, list[Club]] = {}
        clubs = Club.objects.select_related("region", "district").in_bulk()
        self.former_clubs = {  # by name or code, and the code of the region that the merged club was in
            (place_name_key(name), _code(club.region)): clubs[club.merged_into_id]
            for club in Club.with_merged.select_related("region").filter(merged_into__isnull=False)
            for name in (club.name, club.code)
            if name and club.merged_into_id
        }
        for club in clubs.values():
            for key in {place_name_key(club.name), place_name_key(club.code)} - {""}:
                self.clubs.setdefault(key, []).append(club)
        self.new: dict[type[Model], list[Model]] = {Zone: [], Region: [], RegionSpelling: [], District: [], Club: []}

    def zone(self, name: str) -> Zone:
        if (key := place_name_key(name)) not in self.zones:
            self.zones[key] = Zone(name=name)
            self.new[Zone].append(self.zones[key])
        return self.zones[key]

    def region(self, name: str, code: str = "") -> Region:
        region = self.regions.get(place_name_key(code)) or self.regions.get(place_name_key(name))
        if not region:
            region = Region(name=name, code=code or self._free_code(name))
            self.regions |= {place_name_key(name): region, place_name_key(region.code): region}
            self.new[Region].append(region)
        return region

    def settle_spelling(self, record: DataRow, name: str, reading: SheetContext) -> None:
        """Reject a row whose region looks like a misspelling, unless the officer has said what it means."""
        if (key := place_name_key(name)) in self.regions:
            return
        answer = next((said for spelt, said in reading.options.regions.items() if place_name_key(spelt) == key), None)
        if answer is None:
            if likely := likely_region(name, self.regions.values(), reading.federation):
                if key not in map(place_name_key, reading.doubtful_regions):
                    reading.doubtful_regions[name] = likely.name
                message = _('"%(name)s" is not on the list. Does it mean %(likely)s, or is it new?')
                record.reject(message % {"name": name, "likely": likely})
        elif answer.casefold() != NEW_REGION:
            if meant := self.regions.get(place_name_key(answer)):
                self.regions[key] = meant
                self.new[RegionSpelling].append(RegionSpelling(name=name, region=meant))
            else:
                message = _('"%(name)s" is said to mean "%(answer)s", which is not on the list either.')
                record.reject(message % {"name": name, "answer": answer})

    def region_named_in(self, record: DataRow, name: str) -> Region:
        """Find or create the region that a member or club sheet names, warning that a new one may be a misspelling."""
        if place_name_key(name) not in self.regions:
            record.warn(worded(_('"%(name)s" is not on the list of %(regions)s, and is added to it.'), name=name))
        return self.region(name)

    def district(self, name: str, region: Region) -> District:
        if (key := (region.code, place_name_key(name))) not in self.districts:
            self.districts[key] = District(name=name, region=region)
            self.new[District].append(self.districts[key])
        return self.districts[key]

    def club(self, name: str, region: Region | None) -> Club:
        """Find or create a club. The region is needed, since two regions may each have a club of the same name."""
        if not (club := self.listed_club(name, region) or self.merged_club(name, region)):
            club = Club(name=name, region=region)
            self.clubs.setdefault(place_name_key(name), []).append(club)
            self.new[Club].append(club)
        return club

    def club_named_in(self, record: DataRow, name: str, region: Region | None) -> Club:
        """Find or create a club, with a warning if it may be a misspelling. Neighbours' names are too alike to ask."""
        if not (self.listed_club(name, region) or self.merged_club(name, region)):
            near = (
                club for named in self.clubs.values() for club in named if _code(club.region) in ("", _code(region))
            )
            if likely := likely_club(name, near):
                message = _('"%(name)s" is a new club. If it means %(likely)s, correct the sheet or merge the two.')
                record.warn(message % {"name": name, "likely": likely})
        return self.club(name, region)

    def listed_club(self, name: str, region: Region | None) -> Club | None:
        named = self.clubs.get(place_name_key(name), [])
        here = [club for club in named if _code(club.region) == _code(region)]
        return next(iter(here or [club for club in named if not (club.region and region)]), None)

    def merged_club(self, name: str, region: Region | None) -> Club | None:
        """The club that took in a club of this name."""
        key = place_name_key(name)
        if region is None:
            return next((club for (former, _code), club in self.former_clubs.items() if former == key), None)
        return self.former_clubs.get((key, region.code)) or self.former_clubs.get((key, ""))

    def club_of(self, record: DataRow, name: str, player: Player, region: Region | None) -> Club | None:
        """Find or create a member's club. One in a region that they have left is not theirs, and is not copied."""
        if found := self.listed_club(name, region) or self.merged_club(name, region):
            return found
        if player.club and player.club in self.clubs.get(place_name_key(name), []):
            return player.club
        for left in self._regions_left[player.pk]:
            if old := self.listed_club(name, left) or self.merged_club(name, left):
                message = _("%(club)s is in %(left)s, which %(player)s has left. Their club is not changed.")
                record.warn(message % {"club": old, "left": left, "player": player})
                return None
        return self.club_named_in(record, name, region)

    def is_club_elsewhere(self, name: str, listed_under: str, player: Player) -> bool:
        """Whether a row with another region than the player's names a club there, as one before a transfer does."""
        region = self.regions.get(place_name_key(listed_under))
        return region is not None and (region in self._regions_left[player.pk] or bool(self.listed_club(name, region)))

    @cached_property
    def _regions_left(self) -> defaultdict[int, list[Region | None]]:
        left = defaultdict(list)
        for transfer in Transfer.objects.exclude(origin=None).select_related("origin"):
            left[transfer.player_id].append(transfer.origin)
        return left

    def counts(self) -> Counter[str]:
        return +Counter({worded(_("New %(regions)s")): len(self.new[Region]), _("New clubs"): len(self.new[Club])})

    def save(self, batch: ImportBatch) -> None:
        for places in self.new.values():
            save_new_rows(batch, places)

    def _free_code(self, name: str) -> str:
        """Make an unused region code from a name's initials or, for one word, its first four letters."""
        words = [word for word in folded(name).upper().split() if word.isascii()] or ["R"]
        stem = "".join(word[0] for word in words)[:4] if len(words) > 1 else words[0][:4]
        codes = (f"{stem}{number if number > 1 else ''}" for number in count(1))
        return next(code for code in codes if place_name_key(code) not in self.regions)


class RegionImport(ImportPlan):
    def read(self, progress: RowProgress) -> None:
        self.rows = list(read_regions(self.reading))

    def compare(self, on_overlap: OnOverlap) -> None:
        self.places, self.updates = PlaceFinder(), RecordUpdates()
        for row in self.rows:
            region = self.places.region(row.name, row.code)
            if {place_name_key(row.name), place_name_key(row.code)} & self.places.former_regions:
                row.record.warn(_("%(name)s is on the list as %(kept)s.") % {"name": row.name, "kept": region})
                continue
            if self.places.regions.get(place_name_key(row.name), region) is not region:
                row.record.reject(_("%s is on the list already, under another code.") % row.name)
                continue
            self.updates.offer(row.record, region, name=row.name, zone=row.zone and self.places.zone(row.zone))
        self.counts += self.places.counts() + self.updates.counts()

    def write(self, batch: ImportBatch) -> Touched:
        self.places.save(batch)
        self.updates.save(batch)
        return {}


class ClubImport(ImportPlan):
    def read(self, progress: RowProgress) -> None:
        self.rows = list(read_clubs(self.reading))

    def compare(self, on_overlap: OnOverlap) -> None:
        self.places, self.updates = PlaceFinder(), RecordUpdates()
        affiliated = set(Affiliation.objects.values_list("club", flat=True))
        self.affiliations: dict[int, Affiliation] = {}
        for row in self.rows:
            if row.region:
                self.places.settle_spelling(row.record, row.region, self.reading)
            if row.record.rejected:
                continue
            region = self.places.region_named_in(row.record, row.region) if row.region else None
            if not self.places.listed_club(row.name, region) and (kept := self.places.merged_club(row.name, region)):
                row.record.warn(_("%(name)s is on the list as %(kept)s.") % {"name": row.name, "kept": kept})
                continue
            district = self.places.district(row.district, region) if region and row.district else None
            club = self.places.club_named_in(row.record, row.name, region)
            details = {name: getattr(row, name) for name in CLUB_DETAILS}
            self.updates.offer(row.record, club, code=row.code, region=region, district=district, **details)
            if row.affiliated and club.pk not in affiliated:
                self.affiliations[id(club)] = Affiliation(club=club, starts=row.affiliated)
        self.counts += self.places.counts() + self.updates.counts()

    def write(self, batch: ImportBatch) -> Touched:
        self.places.save(batch)
        self.updates.save(batch)
        save_new_rows(batch, list(self.affiliations.values()))
        return {}


def _code(region: Region | None) -> str:
    return region.code if region else ""
