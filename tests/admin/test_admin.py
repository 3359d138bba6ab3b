import datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from awards.models.ledger import Line, Posting
from awards.models.standings import RankChange, Standing
from awards.verification import differences
from portal.admin.tables import site
from registry.audit import trail_of
from registry.models.facts import Dues, Honour
from tests.admin.using import url
from tests.made_up import grant, make_club, make_officer, make_player, make_players, post, region


@pytest.mark.long
def test_every_table_opens_with_as_many_queries_for_many_rows_as_for_few(office):
    def queries():
        players = make_players(20, club=make_club())
        grant(players[0], local="150")
        Dues.objects.create(player=players[0], ends=datetime.date(2030, 1, 1))
        post(players)
        with CaptureQueriesContext(connection) as captured:
            assert {office.get(url(model, "changelist")).status_code for model in site._registry} == {200}
        return len(captured)

    assert queries() == queries()
    for model in site._registry:
        if row := model.objects.first():
            page = office.get(url(model, "change", row.pk))
            assert page.status_code == 200
            for address, _label in site.get_model_admin(model).links(row):
                assert f'href="{address}"' in page.text
                assert office.get(address, follow=True).status_code == 200, address


@pytest.mark.parametrize("model", [Line, Posting, Standing, RankChange])
def test_the_ledger_and_what_derives_from_it_are_read_only(office, model):
    grant(make_player(), local="150")
    row = model.objects.get()
    for address in (url(model, "add"), url(model, "change", row.pk), url(model, "delete", row.pk)):
        assert office.post(address, {"post": "yes"}).status_code == 403


def test_only_the_secretariat_comes_in(register, client):
    assert client.get("/admin/", follow=True).redirect_chain[-1][0].startswith("/accounts/login/")
    client.force_login(make_officer("region", region=region()))
    assert client.get("/admin/", follow=True).status_code == 403


def test_a_dated_fact_needs_a_reason_is_audited_and_moves_the_rank(office):
    player = make_player()
    grant(player, datetime.date(2010, 1, 1), federation="2600", local="2600")
    win = {"player": player.pk, "kind": "national-win", "date": "2012-01-15"}
    assert "why" in office.post(url(Honour, "add"), win).context["adminform"].form.errors
    office.post(url(Honour, "add"), win | {"why": "From the 2012 bulletin"})
    promotions = player.rank_changes.filter(voided_at=None, kind="promotion").values_list("title", flat=True)
    assert list(promotions.all()) == ["Senior Life Master", "Grand Master"]
    assert trail_of(player).get().reason == "From the 2012 bulletin"
    office.post(url(Honour, "delete", Honour.objects.get().pk), {"post": "yes"})
    assert list(promotions.all()) == ["Senior Life Master"]
    assert list(differences()) == []


def test_the_ledger_is_searched_by_player(office):
    wanted, other = make_player(name="Meera Made-up"), make_player(name="Tapan Nobody")
    grant(wanted, local="1")
    grant(other, local="2")
    found = office.get(url(Line, "changelist"), {"q": "mera"}).context["cl"].result_list
    assert [line.player for line in found] == [wanted]
