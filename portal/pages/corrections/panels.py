"""Corrections on the desk, and on the pages of a player and of an event."""

from collections.abc import Iterator

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from awards.corrections import claims, identifying, score_checks, statuses, tables
from awards.corrections.held import UNIDENTIFIED, expired_filter, expires_on, held_awards, payable_awards
from awards.models.corrections import Adjustment, Claim, Merge, RetirementProposal
from awards.posting.holds import STATUS
from portal.middleware import Request, SignedInRequest
from portal.pages.corrections.retirements import proposals_for
from portal.pages.slots import MenuItem, Panel, Tile
from registry import access
from registry.models.players import Player
from tournaments.models.events import Event

LATEST = 10


def menu(request: SignedInRequest) -> Iterator[MenuItem]:
    if access.is_secretariat(request.user):
        text = _("Held awards, points entered by hand, and merged records.")
        yield MenuItem("register", _("Corrections"), reverse("corrections:held"), text)
        text = _("A sheet of IDs and points that no scale gives.")
        yield MenuItem("results", _("Upload points"), reverse("corrections:upload-points"), text)
        text = _("Readings, missing tables and first days.")
        yield MenuItem("register", _("Rulebook settings"), reverse("corrections:rules"), text)


def tiles(request: SignedInRequest) -> Iterator[Tile]:
    register, user = request.register, request.user
    if player := user.player:
        page = reverse("public:player", args=[player.number]) + "#held"
        yield Tile(
            "mine",
            _("My held points"),
            page,
            _("Why, and until when."),
            payable_awards(register).filter(player=player).count(),
        )
    if access.offices(user, *access.MANAGERS):
        page = reverse("corrections:retirements")
        yield Tile("waiting", _("Retirements to confirm"), page, count=proposals_for(user).count())
    if not access.is_secretariat(user):
        return
    held, choices = reverse("corrections:held"), reverse("corrections:rules")
    for title, holds in (
        (_("Awards with no player"), UNIDENTIFIED),
        (_("Awards that need a ruling"), STATUS),
    ):
        yield Tile(
            "waiting",
            title,
            f"{held}?show={','.join(holds)}",
            count=payable_awards(register).filter(hold__in=holds).count(),
        )
    to_review, text = identifying.aliases_to_review().count(), _("A club has named a player, or its guest has joined.")
    yield Tile("waiting", _("Earlier results to review"), reverse("corrections:remembered"), text, to_review)
    page, text = reverse("corrections:score-checks"), _("They might get other points today. Correct or leave each.")
    yield Tile("waiting", _("Events scored before the upgrade"), page, text, score_checks.undecided().count())
    asked = Claim.objects.filter(state=Claim.State.WAITING).count()
    yield Tile("waiting", _("Requests for held points"), reverse("corrections:claims"), count=asked)
    yield Tile("waiting", _("Results that wait for a table"), choices, count=tables.awaited_tables().total())


def player_panels(request: Request, player: Player) -> Iterator[Panel]:
    register, user = request.register, request.user
    if not access.may_see_private(user, player):
        return
    rows = [(award, expires_on(award)) for award in held_awards().filter(player=player)]
    asked = list(player.claims.order_by("-pk")[:LATEST])
    if rows or asked:
        terms = register.edition.book.policy.claims
        may_ask = (
            terms
            and claims.may_claim(user, player)
            and claims.claimable(player).exclude(expired_filter(register)).exists()
        )
        context = {"player": player, "rows": rows, "claims": asked, "terms": terms, "may_ask": may_ask}
        yield Panel(
            "corrections/held_panel.html", context | {"today": register.today(), "fee": register.fee_amount("claim")}
        )
    if access.may_manage(user, player):
        yield _officers_panel(request, player)


def event_panels(request: Request, event: Event) -> Iterator[Panel]:
    if event.posted and access.is_secretariat(request.user):
        held = payable_awards(request.register).filter(revision=event.posted).count()
        is_listed = score_checks.undecided().filter(event=event).exists()
        yield Panel("corrections/event_panel.html", {"event": event, "held": held, "is_listed": is_listed})


def _officers_panel(request: Request, player: Player) -> Panel:
    marks = list(player.statuses.filter(kind__in=statuses.UNDONE_HERE))
    context = {
        "player": player,
        "secretariat": access.is_secretariat(request.user),
        "marks": marks,
        "living": all(mark.kind != mark.Kind.DECEASED for mark in marks),
        "retires": request.register.has.retirement,
        "proposal": player.retirement_proposals.filter(state=RetirementProposal.State.WAITING).first(),
        "entries": Adjustment.objects.filter(Q(player=player) | Q(player__merged_into=player), undone_at=None)[:LATEST],
        "merges": Merge.objects.filter(kept=player, undone_at=None).select_related("duplicate"),
    }
    return Panel("corrections/player_panel.html", context)
