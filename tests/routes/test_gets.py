"""No GET takes the ledger's lock or writes to the ledger, not even to roll it back.

The walk in test_access.py checks that of every route in the table. These are the pages that it does not reach.
"""

import pytest
from django.urls import reverse

from awards.corrections.retirements import propose_retirement
from awards.ledger import locking
from awards.models.corrections import RetirementProposal
from awards.posting import approval
from portal.admin.tables import site
from registry.access import operator
from tests.admin.using import url
from tests.made_up import draft_of, make_players, post
from tests.routes.records import TODAY
from tournaments.models.events import Event
from tournaments.results import drafts

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("world", ["bfi"], indirect=True)
def test_a_page_that_waits_for_a_decision_previews_only_when_it_is_asked_to(world):
    players = make_players(20)
    event = Event.objects.get(code=post(players))
    amended = approval.submit(operator(), drafts.start_revision(operator(), event, draft_of(players[::-1]), "Upturned"))
    proposal = RetirementProposal.objects.create(
        player=players[0], starts=event.date, made_by=operator(), made_on=event.date
    )
    for who, address in (
        ("secretariat", amended.path),
        ("state", reverse("corrections:retirement", args=[proposal.pk])),
    ):
        assert world.ask(who, "GET", address).ledger_use == []
        assert "the lock" in world.ask(who, "POST", address).ledger_use


@pytest.mark.long
def test_no_page_of_the_admin_uses_the_ledgers_lock(world):
    addresses = ["/admin/"]
    for model in site._registry:
        addresses += [url(model, view) for view in ("changelist", "add", "export")]
        if row := model.objects.first():
            addresses += [url(model, view, row.pk) for view in ("change", "delete", "history")]
    assert {address: use for address in addresses if (use := world.ask("secretariat", "GET", address).ledger_use)} == {}


@pytest.mark.parametrize("world", ["bfi"], indirect=True)
def test_proposing_a_retirement_does_not_take_the_ledgers_lock(world, monkeypatch):
    monkeypatch.delattr(locking, "locked")
    assert propose_retirement(operator(), make_players(1)[0], TODAY, "Not seen").state == "waiting"
