"""The member list and a member's record, for the officers who keep them and for the member."""

from django import forms
from django.db.models import Exists, OuterRef, Q
from django.db.models.lookups import Exact
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from portal.middleware import SignedInRequest
from portal.pages.gates import officers_only, signed_in
from portal.pages.members.form_pages import region_field
from portal.pages.paging import PAGE_SIZE, page_of
from portal.pages.panels import MEMBER_PANELS
from portal.pages.slots import render_panels
from registry import access, audit
from registry.fees import dues
from registry.membership import details, discipline, places
from registry.models.facts import Status
from registry.models.places import Region
from registry.models.players import Person, Player
from registry.models.register import Register
from registry.players.roster import live_records
from registry.players.search import find_players
from registry.players.standing import MemberState, has_status, memberships_on, state_on


def private_record(request: SignedInRequest, pk: int) -> Player:
    player = get_object_or_404(Player.objects.select_related("region", "club"), pk=pk)
    access.require(access.may_see_private(request.user, player), _("This member is in another officer's care."))
    return player


@officers_only(*access.SECRETARIES)
def listing(request: SignedInRequest) -> HttpResponse:
    register, own = request.register, live_records().filter(access.scope(request.user))
    groups = _groups(register)
    form = forms.Form(request.GET)
    form.fields["q"] = forms.CharField(label=_("Name or ID"), required=False, widget=forms.SearchInput)
    if (regions := Region.objects.filter(Exists(own.filter(region=OuterRef("pk"))))).count() > 1:
        form.fields["region"] = region_field(register, regions, required=False, empty_label=_("All"))
    clubs = places.clubs_of(request.user, register.today())
    form.fields["club"] = forms.ModelChoiceField(clubs, label=_("Club"), required=False, empty_label=_("All"))
    choices = [("", _("Everybody")), *((key, label) for key, (label, _rule) in groups.items())]
    form.fields["only"] = forms.ChoiceField(label=_("Show"), choices=choices, required=False)
    form.is_valid()
    wanted = form.cleaned_data
    found = own.select_related("region", "club")
    found = found.filter(**{field: wanted[field] for field in ("region", "club") if wanted.get(field)})
    if wanted.get("only"):
        found = found.filter(groups[wanted["only"]][1])
    page = page_of(request, found.order_by("search_name", "pk")) if not wanted.get("q") else None
    players = list(page) if page is not None else find_players(wanted["q"], found, PAGE_SIZE)
    memberships = memberships_on(register, [player.pk for player in players], register.today())
    rows = [(player, memberships[player.pk]) for player in players]
    context = {"form": form, "page": page, "players": players, "rows": rows, "has_dues": dues.has_dues(register)}
    return render(request, "members/list.html", context)


@signed_in
@never_cache
def member(request: SignedInRequest, pk: int) -> HttpResponse:
    player, user, register = private_record(request, pk), request.user, request.register
    live = player.is_live
    own, manages = access.is_self(user, player), access.may_manage(user, player)
    standing = dues.standing_of(register, player)
    context = {
        "player": player,
        "own": own,
        "may_edit": live and bool(details.editable_by(user, player)),
        "manages": live and manages,
        "may_transfer": live and not player.declined and (own or manages) and Region.objects.count() > 1,
        "may_discipline": live and bool(discipline.authority_over(user, player)),
        "is_secretariat": live and access.is_secretariat(user),
        "membership": standing,
        "standing": standing if dues.has_dues(register) and not player.guest else None,
        "charges": player.charges.select_related("region").reverse()[:10],
        "statuses": [(status, discipline.may_lift(user, status)) for status in player.statuses.all()],
        "transfers": player.transfers.select_related("origin", "destination"),
        "page": page_of(request, audit.trail_of(player)),
        "panels": render_panels(MEMBER_PANELS, request, player),
    }
    return render(request, "members/member.html", context)


@signed_in
def mine(request: SignedInRequest) -> HttpResponse:
    if request.user.player_id is None:
        raise Http404
    return redirect("members:member", request.user.player_id)


@signed_in
def photo(request: SignedInRequest, pk: int) -> FileResponse:
    return photo_of(private_record(request, pk))


def photo_of(person: Person) -> FileResponse:
    if not person.photo:
        raise Http404
    return FileResponse(person.photo.open(), headers={"Cache-Control": "private, no-store"})


def _groups(register: Register) -> dict[str, tuple[str, Q]]:
    today = register.today()
    is_lapsed = Q(Exact(state_on(register, today), MemberState.LAPSED.value))
    lapsed = {"lapsed": (_("Lapsed"), is_lapsed)} if dues.has_dues(register) else {}
    on_record = set(Status.objects.order_by().values_list("kind", flat=True).distinct())
    kinds = [kind for kind in Status.Kind if kind in on_record]
    return {
        **lapsed,
        **{kind.value: (str(kind.label), has_status(today, kind)) for kind in kinds},
        "no-email": (_("Without email"), Q(email="")),
        "hidden": (_("Hidden from the public"), Q(hidden=True)),
        **({"guests": (_("Foreign guests"), Q(guest=True))} if register.has.foreign_guests else {}),
    }
