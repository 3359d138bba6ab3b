"""What a club remembers of its people, and changing it."""

from dataclasses import dataclass

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from awards.corrections.identifying import SeatAwards, awards_to_move, unposted_results_that_differ
from awards.posting.approval import review_of
from portal.middleware import SignedInRequest
from portal.pages.desk.editing import look_up
from portal.pages.desk.permissions import senders_only
from portal.pages.gates import refusals_on
from portal.pages.paging import page_of
from registry.access import require
from registry.models.places import Club
from registry.models.players import Player
from registry.names import folded
from registry.players.lookup import player_by_number
from registry.wording import worded
from rulesets.result import id_key
from tournaments.matching.appearances import seats_spelt
from tournaments.matching.lineups import digest
from tournaments.matching.memory import ClubMemory
from tournaments.matching.spellings import Kind, Spelling
from tournaments.models.clubs import Alias
from tournaments.models.events import Revision
from tournaments.permissions import hosts_for
from tournaments.results import remembering
from tournaments.results.drafts import WITH_AUTHOR

MEMBER, GUEST, FORGET = "member", "guest", "forget"
MOST_FOUND = 6


@senders_only
def choose_club(request: SignedInRequest) -> HttpResponse:
    _regions, clubs = hosts_for(request.user)
    if len(clubs) == 1:
        return redirect("desk:club-people", clubs[0].pk)
    return render(request, "desk/choose_club.html", {"clubs": clubs})


def _own_club(request: SignedInRequest, pk: int) -> Club:
    club = get_object_or_404(Club, pk=pk)
    require(remembering.may_remember(request.user, club))
    return club


@senders_only
def club_people(request: SignedInRequest, pk: int) -> HttpResponse:
    club, text = _own_club(request, pk), request.GET.get("q", "").strip()
    aliases = club.aliases.filter(ended_at=None).select_related("player__merged_into", "confirmed_by")
    if text:
        found = Q(number__icontains=text) | Q(player__key=id_key(text))
        if name := folded(text):
            found |= Q(search_name__contains=name) | Q(player__search_name__contains=name)
        aliases = aliases.filter(found)
    page = page_of(request, aliases.order_by("search_name", "number", "pk"), 100)
    return render(request, "desk/club_people.html", {"club": club, "text": text, "page": page})


class AliasForm(forms.Form):
    kind = forms.ChoiceField(
        label=gettext_lazy("In the club's results this is a"),
        choices=[(kind.value, kind.label) for kind in (Kind.NAME, Kind.CLUB_NUMBER, Kind.ONLINE_NAME)],
    )
    written = forms.CharField(label=gettext_lazy("Written as"), max_length=remembering.LONGEST_NAME)
    means = forms.ChoiceField(
        label=gettext_lazy("Who is it?"),
        choices={
            MEMBER: gettext_lazy("The member below"),
            GUEST: gettext_lazy("A guest"),
            FORGET: gettext_lazy("Forget it, and ask again next time"),
        },
        initial=MEMBER,
        widget=forms.RadioSelect,
    )
    member = forms.CharField(
        label=gettext_lazy("The member's ID, or a name to look up"), max_length=100, required=False
    )

    def __init__(self, request: SignedInRequest, alias: Alias | None) -> None:
        super().__init__(request.POST or None)
        self.alias, self.found = alias, list[Player]()
        if alias:
            del self.fields["kind"], self.fields["written"]
            self.initial = {"member": alias.member.number} if alias.member else {"means": GUEST}
        else:
            means = self.fields["means"]
            means.widget.choices = [(value, label) for value, label in means.widget.choices if value != FORGET]

    def clean(self) -> None:
        said = self.cleaned_data
        if "written" in said and not folded(said["written"]):
            self.add_error("written", _("Give it as the results have it, with its letters or digits."))
        typed = said.get("member", "")
        said["member"] = player_by_number(typed) if said.get("means") == MEMBER else None
        if said.get("means") == MEMBER and said["member"] is None:
            self.found = look_up(typed)[:MOST_FOUND]
            self.add_error(
                "member", _("Give the ID of one of those below.") if self.found else _("Give a member's ID.")
            )

    @property
    def spelling(self) -> Spelling:
        if self.alias:
            return Spelling.of_alias(self.alias)
        kind, written = self.cleaned_data["kind"], " ".join(self.cleaned_data["written"].split())
        return Spelling(kind, number=written) if kind == Kind.CLUB_NUMBER else Spelling(kind, written)


@dataclass(frozen=True)
class AliasChange:
    """What changing an alias would do to the club's results."""

    spelling: Spelling
    before: Alias | None
    member: Player | None
    forgets: bool
    is_shared: bool
    drafts: list[Revision]  # these are updated
    flagged: list[Revision]  # they stay as they are, and get a finding
    posted: list[SeatAwards]

    @property
    def token(self) -> str:
        results = [[each.pk for each in results] for results in (self.drafts, self.flagged)]
        records = [each and each.pk for each in (self.before, self.member)]
        return digest([self.spelling.key, self.forgets, records, results, [each.award.pk for each in self.posted]])


def _change(request: SignedInRequest, club: Club, form: AliasForm) -> AliasChange:
    spelling, member, forgets = form.spelling, form.cleaned_data["member"], form.cleaned_data["means"] == FORGET
    memory, seats = ClubMemory(club), seats_spelt(club, [spelling])[spelling.key]
    unsent = (seat.revision for seat in seats if seat.revision.state in WITH_AUTHOR and seat.member != member)
    follows = {draft: remembering.follows_memory(request.user, draft) for draft in unsent}
    return AliasChange(
        spelling,
        memory.aliases.get(spelling.key),
        member,
        forgets,
        is_shared=memory.is_shared(spelling, None),
        drafts=[draft for draft in follows if follows[draft]],
        flagged=[*unposted_results_that_differ(seats, member), *(draft for draft in follows if not follows[draft])],
        posted=awards_to_move(request.register, seats, member),
    )


@senders_only
def change_alias(request: SignedInRequest, pk: int, alias: int | None = None) -> HttpResponse:
    club = _own_club(request, pk)
    shown = get_object_or_404(club.aliases, pk=alias) if alias is not None else None
    form = AliasForm(request, shown)
    change = _change(request, club, form) if form.is_valid() else None
    if change and request.POST.get("confirm") == change.token:
        with refusals_on(form):
            _carry_out(request, club, change)
            return redirect("desk:club-people", club.pk)
    history = club.aliases.filter(key=shown.key if shown else "").order_by("-pk")
    context = {
        "club": club,
        "alias": shown,
        "form": form,
        "change": None if form.errors else change,
        "history": history.select_related("player__merged_into", "confirmed_by", "ended_by"),
    }
    return render(request, "desk/alias.html", context)


def _carry_out(request: SignedInRequest, club: Club, change: AliasChange) -> None:
    if change.forgets:
        remembering.forget(request.user, club, change.spelling, review_of)
        messages.success(request, _("The club has forgotten %s.") % change.spelling)
        return
    alias = remembering.remember(request.user, club, change.spelling, change.member, review_of)
    said = {"name": alias, "who": change.member or _("a guest")}
    messages.success(request, _("The club now remembers %(name)s as %(who)s.") % said)
    if alias.awards_to_review:
        messages.info(
            request, worded(_("No posted award has moved yet. The %(office)s has them on its desk to review."))
        )
