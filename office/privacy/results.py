"""Taking a person's name out of stored results, and finding the uploaded files that hold it."""

import html
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import msgspec
from django.db.models import Q
from msgspec.structs import replace

from awards.models.results import Award, Ruling
from awards.posting.placings import store_placings
from office.models.imports import ImportBatch
from office.privacy.mentions import ERASED, PersonalWords, remove_mentions
from registry.membership.lookalikes import CLOSE_NAME, resemblance
from registry.models.players import FormerNumber, Player
from registry.models.register import Register
from registry.names import folded
from registry.sheets.grid import Limits, read_sheets
from registry.sheets.text import decode
from registry.sheets.workbook import SIGNATURES
from registry.uploaded_files import digest_on_disk
from rulesets.refusal import Refusal
from rulesets.result import Entry, Seat, id_key
from tournaments.matching.appearances import seats_spelt
from tournaments.matching.spellings import Spelling
from tournaments.models.clubs import Alias
from tournaments.models.events import Decision, Event, Participant, Revision, StageFile
from tournaments.models.uploads import Upload

ANY_KEPT_SHEET = Limits(size=2**40, rows=2**40, unpacked=2**40)  # the limits were applied when it came in


class Place(NamedTuple):
    """A row that holds a name."""

    model: str
    pk: int


def place_of(holder: Revision | Upload | ImportBatch) -> Place:
    """A result's place is its event, since a name goes from all of its revisions or from none."""
    if isinstance(holder, Revision):
        return Place(Event._meta.label, holder.event_id)
    return Place(holder._meta.label, holder.pk)


@dataclass(frozen=True)
class Appearances:
    keys: set[str]  # every ID that they have had
    names: set[str]  # as registered, and as scorers spelt them
    events: set[int]  # in which they played, under any ID
    spelt_in: dict[Place, set[str]]  # further spellings, known to be theirs only in that place

    def words_in(self, holder: Revision | Upload, alone: PersonalWords) -> PersonalWords:
        """Return the words that are surely the person's in this result."""
        played = isinstance(holder, Revision) and holder.event_id in self.events
        return alone | (self.names if played else ()) | self.spelt_in.get(place_of(holder), ())


def appearances(records: list[Player], names: set[str]) -> Appearances:
    keys = {record.key for record in records} | {
        *FormerNumber.objects.filter(player__in=records).values_list("key", flat=True)
    }
    named = Participant.objects.filter(key__in=keys).values_list("revision__event", flat=True)
    paid = Award.objects.filter(player__in=records).values_list("revision__event", flat=True)
    aliases = list(Alias.objects.filter(player__in=records, ended_at=None).select_related("club"))
    remembered = (seat for alias in aliases for seat in seats_spelt(alias.club, [Spelling.of_alias(alias)])[alias.key])
    events = {*named, *paid, *(seat.revision.event_id for seat in remembered)}
    names = names | {alias.name for alias in aliases if alias.name}
    seats = (
        seat
        for revision in Revision.objects.filter(event__in=events).iterator()
        for entry in revision.result.entries
        for seat in entry.seats
    )
    spelt = {seat.name for seat in seats if seat.name and id_key(seat.player_id) in keys}
    names |= {spelling for spelling in spelt if any(resemblance(spelling, name) >= CLOSE_NAME for name in names)}
    return Appearances(keys, names, events, _credited_spellings(records))


def _credited_spellings(records: list[Player]) -> dict[Place, set[str]]:
    """Return the names in the seats that an officer credited to the person, unless they are other members' own."""
    spelt = defaultdict(set)
    credited = Award.objects.filter(player__in=records, ruling__assigned__in=records)
    for award in credited.select_related("revision").defer("working"):
        seat = award.revision.result.entries[award.entry].seats[award.seat]
        if (name := seat.name or seat.online_name) and is_theirs(seat, set(), [name]):
            spelt[place_of(award.revision)].add(name)
    return dict(spelt)


def clear_results(found: Appearances, alone: PersonalWords) -> set[str]:
    """Remove the person's name from stored results, keeping places, IDs and boards. Return those results' files."""
    everywhere = alone | found.names
    spelt_in = {place.pk: names for place, names in found.spelt_in.items() if place.model == Event._meta.label}
    mentioning = alone.narrow(Revision.objects.all(), "stored_result").values("pk")
    revisions = Revision.objects.filter(Q(event__in=found.events | spelt_in.keys()) | Q(pk__in=mentioning))
    files = set()
    for holder in chain[Revision | Upload](revisions.iterator(), Upload.objects.filter(revision=None)):
        theirs = isinstance(holder, Revision) and holder.event_id in found.events
        terms = found.words_in(holder, alone)
        entries = tuple(_cleared(entry, found.keys, terms) for entry in holder.result.entries)
        result = replace(holder.result, entries=entries, title=alone.taken_from(holder.result.title))
        if theirs or result != holder.result:
            files.add(holder.file.name or "")
            slots = StageFile.objects.filter(pk__in=[slot.file for slot in holder.result.plan.slots if slot.file])
            files.update(slots.values_list("file", flat=True))
            remove_mentions(terms, slots, ["file_notes"])
            notes = terms.taken_from(holder.file_notes)
            type(holder).objects.filter(pk=holder.pk).update(
                stored_result=msgspec.to_builtins(result), file_notes=notes
            )
            if isinstance(holder, Revision) and holder.placings.exists():
                holder.set_result(result)
                store_placings(holder)
    replaced = StageFile.objects.filter(event__in=found.events)  # with those that no slot names any more
    files.update(replaced.values_list("file", flat=True))
    remove_mentions(everywhere, replaced, ["file_notes"])
    remove_mentions(everywhere, Decision.objects.filter(revision__event__in=found.events))
    remove_mentions(everywhere, Revision.objects.filter(event__in=found.events), ["reason"])
    remove_mentions(everywhere, Ruling.objects.filter(awards__revision__event__in=found.events))
    for event, names in spelt_in.items():
        remove_mentions(alone | names, Decision.objects.filter(revision__event=event))
        remove_mentions(alone | names, Ruling.objects.filter(awards__revision__event=event))
    return files - {""}


def files_mentioning(alone: PersonalWords) -> set[str]:
    """Return the uploaded files whose text names the person, who may be in one only as its director."""
    models = (Revision, StageFile, Upload)
    kept = chain[Revision | StageFile | Upload](*(model.objects.exclude(file="").only("file") for model in models))
    stored = (holder.file for holder in kept if holder.file.name and holder.file.storage.exists(holder.file.name))
    found = set()
    for file in stored:
        with file.open("rb"):
            data = file.read()
        if alone.are_in(list(_rows(data)) if data.startswith(SIGNATURES) else _text_of(data)):
            found.add(file.name or "")
    return found


def _text_of(data: bytes) -> str:
    """Read the file as its upload did. XML and HTML may write a letter as an entity."""
    try:
        return html.unescape(decode(data, Register.current().federation.code_page))
    except Refusal:
        return data.decode(errors="replace")


def copies_of(files: set[str]) -> set[str]:
    """Return the identical copies of these files. A file of several sections is stored once for each section."""
    models = (Revision, StageFile, Upload)
    names = {
        name for model in models for name in model.objects.filter(file__in=files).values_list("file_name", flat=True)
    }
    alike = {
        name for model in models for name in model.objects.filter(file_name__in=names).values_list("file", flat=True)
    }
    digests = {name: digest for name in alike - {""} if (digest := digest_on_disk(name))}
    going = {digests[name] for name in files & digests.keys()}
    return {name for name, digest in digests.items() if digest in going}


def clear_imports(found: Appearances, alone: PersonalWords) -> set[str]:
    """Delete the person's rejected import rows and any draft import that lists them. Return those drafts' files."""

    def names_them(batch: ImportBatch, cells: list[str]) -> bool:
        texts = [str(cell) for cell in cells]
        sure = alone | spelt if (spelt := found.spelt_in.get(place_of(batch))) else alone
        return sure.are_in(texts) or (bool(found.keys & {*map(id_key, texts)}) and named.are_in(texts))

    named, files = PersonalWords(frozenset(found.names), alone.spared), set()
    for batch in ImportBatch.objects.all():
        if any(names_them(batch, cells) or found.keys & {*map(id_key, cells)} for cells in _unimported_rows(batch)):
            files.add(batch.file.name or "")
            batch.delete()
        elif (kept := [row for row in batch.rejects if not names_them(batch, row)]) != batch.rejects:
            ImportBatch.objects.filter(pk=batch.pk).update(rejects=kept, found=named.taken_from(batch.found))
    return files


def _unimported_rows(batch: ImportBatch) -> Iterator[list[str]]:
    if batch.file.name:
        with batch.file.open("rb") as file:
            data = file.read()
        yield from _rows(data)


def _rows(data: bytes) -> Iterator[list[str]]:
    try:
        sheets = read_sheets(data, ANY_KEPT_SHEET, Register.current().federation.code_page)
        yield from (row.cells for sheet in sheets for row in sheet.rows)
    except Refusal:
        yield [data.decode(errors="replace")]


def _cleared(entry: Entry, keys: set[str], terms: PersonalWords) -> Entry:
    seats = tuple(
        replace(seat, name=ERASED, online_name="", club_number="", remembered_id=None, id_in_file="")
        if is_theirs(seat, keys, terms.words)
        else seat
        for seat in entry.seats
    )
    if seats == entry.seats:
        return entry
    # A team is often named after its captain.
    own_words = PersonalWords(frozenset(word for name in terms.words for word in name.split() if len(word) > 2))
    return replace(entry, seats=seats, team_name="" if own_words.are_in(entry.team_name) else entry.team_name)


def is_theirs(seat: Seat, keys: set[str], names: Iterable[str]) -> bool:
    """Whether the seat is this person's, by ID or by name. A namesake with an ID of their own is not."""
    if id_key(seat.player_id) in keys:
        return True
    if folded(seat.name or seat.online_name) not in {*map(folded, names)}:
        return False
    holder = Player.objects.filter(key=id_key(seat.player_id)).first()
    return holder is None or resemblance(holder.name, seat.name) < CLOSE_NAME
