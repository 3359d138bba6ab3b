import json
from datetime import date

import pytest
from django.apps import apps
from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile

from awards.models.ledger import Line
from awards.verification import differences
from office.imports import drafts
from office.imports.importing import Consent
from office.privacy import erasure
from office.reports.catalogue import HALF_YEARLY
from office.reports.issuing import issue
from office.reports.scope import ReportScope
from office.sheets.options import Options
from registry.fees import renewals
from registry.jobs import run_due
from registry.membership import admission, details, discipline, joining, offices
from registry.models.applications import Application
from registry.models.users import Appointment
from rulesets.refusal import Refusal
from tests.made_up import make_member, make_player, make_players, post, region
from tournaments.models.events import Revision

DAY = date(2026, 3, 10)


def places_holding(text, uploads):
    """Every table, and every uploaded file."""
    contents = {
        model.__name__: json.dumps(list(model._base_manager.values()), default=str, ensure_ascii=False)
        for model in apps.get_models()
    }
    contents |= {file.name: file.read_text(errors="replace") for file in uploads.rglob("*") if file.is_file()}
    return {place for place, content in contents.items() if text.lower() in content.lower()}


def names_in_results():
    return [
        seat.name for revision in Revision.objects.all() for entry in revision.result.entries for seat in entry.seats
    ]


@pytest.mark.parametrize(("old", "name"), [("Zubeida Quraishi", "Zubeida Xavier"), ("ज़ुबैदा क़ुरैशी", "陳大文")])
@pytest.mark.long
def test_an_erasure_leaves_no_trace_and_changes_no_points(
    register, today, secretariat, signed_in, snapshot, tmp_path, old, name
):
    private = {"email": "zq@example.org", "mobile": "9830054321", "address": "7 Palm Lane", "born": date(1947, 8, 16)}
    application = joining.apply(Application(name=old, region=region("WB"), **private), snapshot)
    player = admission.approve(secretariat, application, fee_arrived=True)
    account, others = make_member(player), make_players(19)
    post([player, *others], date=DAY)
    details.change_name(secretariat, player, name, DAY, f"{old} has married")
    post([*others, player], date=DAY)
    for revision in Revision.objects.all():
        revision.file.save("pairs.csv", ContentFile(f"1,{old},{name}".encode()))
    renewals.record_renewals(secretariat, [player], 2027, DAY, f"Cheque of {name}")
    discipline.impose(secretariat, others[0], "censured", DAY, None, f"Rude to {name.upper()}.")
    sheet = f"ID,Name,Born\n77,Made-up Other,\n{player.number},{name},16 Augustus 1947\n,{old},1947-08-16\n".encode()
    imported = drafts.start(secretariat, "players", "members.csv", sheet, Options())
    run_due()
    drafts.commit(secretariat, imported, Consent(valid_rows=True))
    drafts.start(secretariat, "players", "again.csv", sheet + b"78,Made-up Third,\n", Options())
    run_due()
    today("2026-07-01")
    issue(secretariat, HALF_YEARLY, ReportScope(register, region("WB"), date(2026, 1, 1), date(2026, 6, 30)))
    signed_in(account).post(f"/members/{player.pk}/erasure/", {"understood": "on"})
    traces = [*old.split(), *name.split(), *map(str, private.values())]
    assert {"Revision", "ImportBatch", "AuditEntry", "Charge", "User", "IssuedReport"} <= places_holding(name, tmp_path)
    ledger = list(Line.objects.values())

    office, page = signed_in(secretariat), f"/members/{player.pk}/erase/"
    assert "They have points" in office.get(page).text
    assert "not this member" in office.post(page, {"number": "77", "reason": "Asked"}).text
    office.post(page, {"number": player.number, "reason": f"{name} asked"})
    run_due()
    assert "found neither the name" in office.get(page).text

    assert {trace: places_holding(trace, tmp_path) for trace in traces} == {trace: set() for trace in traces}
    assert not list(tmp_path.rglob("*.jpg"))
    assert list(Line.objects.values()) == ledger and not list(differences())
    assert names_in_results().count(others[0].name) == 2
    account.refresh_from_db()
    assert not account.is_active


def test_a_namesake_and_a_shared_email_are_left_alone(secretariat, tmp_path):
    gone, stays = (make_player(name="R. Sharma", email="home@example.org") for _ in range(2))
    post([gone, stays, *make_players(18)])
    discipline.impose(secretariat, stays, "censured", DAY, None, "R. Sharma was late.")
    erasure.erase(secretariat, gone, "Asked")
    stays.refresh_from_db()
    assert names_in_results()[:2] == ["Erased member", "R. Sharma"]
    assert (stays.email, stays.statuses.get().reason) == ("home@example.org", "R. Sharma was late.")


def test_only_the_secretariat_erases_and_never_a_serving_officer(secretariat, bengal):
    player = make_player(region=region("WB"))
    with pytest.raises(PermissionDenied):
        erasure.erase(bengal, player, "Asked")
    offices.appoint(secretariat, Appointment(role="director", starts=DAY), player)
    with pytest.raises(Refusal, match="holds an office"):
        erasure.erase(secretariat, player, "Asked")


def test_a_member_downloads_their_own_data_as_text(bengal, signed_in):
    player = make_player(region=region("WB"))
    post([player, *make_players(19)], name="Monsoon Pairs")
    details.change_details(bengal, player, "Moved", address="=7 Palm Lane")
    member = signed_in(make_member(player))
    data = member.get(f"/members/{player.pk}/data.csv").content.decode()
    assert all(text in data for text in ("Monsoon Pairs", "'=7 Palm Lane", "Moved"))
    assert member.get(f"/members/{player.pk}/data.xlsx").content.startswith(b"PK")
    assert signed_in(bengal).get(f"/members/{player.pk}/data.csv").status_code == 403
