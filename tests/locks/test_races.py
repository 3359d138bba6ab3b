"""Several officers at once. These need PostgreSQL: on SQLite one transaction runs at a time."""

import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial

import pytest
from django.db import connection

from awards.corrections.merges import merge
from awards.ledger.locking import locked_register
from office.bank.confirming import SURE, confirm_matches, preview_fingerprint
from office.bank.matching import match_statement
from office.bank.reading import StatementLine
from office.documents import cards, certificates
from office.models.bank import BankLine
from registry.federation import change_details
from registry.fees import payments, renewals
from registry.membership import admission, joining, offices, transfers
from registry.models.applications import Application
from registry.models.audit import AuditEntry
from registry.models.facts import Dues
from registry.models.fees import Charge
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import User
from rulesets.refusal import Refusal
from tests.calendar.planning import ahead, applied, granted
from tests.made_up import grant, make_officer, make_player, make_players, region
from tests.needs import skip_without
from tournaments.models.calendar import Tournament
from tournaments.sanctions import applications

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _fees_and_no_jobs(register, monkeypatch):
    skip_without(connection.vendor == "postgresql", "DATABASE_URL to name a PostgreSQL database")
    Register.objects.update(fee_amounts={"renewal": 10000, "registration": 10000, "card": 5000})
    monkeypatch.setattr("registry.jobs.dispatch", lambda job_id: None)


def at_once(*acts):
    """Each act on a connection of its own. A refusal gives None, and any other error is raised."""
    start = threading.Barrier(len(acts))

    def run(act):
        try:
            connection.ensure_connection()
            start.wait()
            with suppress(Refusal):
                return act()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(acts)) as pool:
        return list(pool.map(run, acts))


def again(row):
    """Each request has its own copy of a row."""
    return type(row).objects.get(pk=row.pk)


def applicant(name, **fields):
    return Application(name=f"Made-up {name}", region=region(), **fields)


def renewal(officer, player):
    return renewals.renewal_charge(officer, again(player), Register.current().today().year)


def promoted():
    player = make_player()
    grant(player, federation="300")
    return player, certificates.attainments(player)[0].key


def test_no_id_is_given_twice(secretariat):
    waiting = [joining.apply(applicant(name)) for name in ("Asha Rao", "Bina Das", "Chitra Sen")]
    approve = partial(admission.approve, secretariat, fee_arrived=True, distinct=True)
    on_the_spot = partial(joining.register_on_the_spot, secretariat, reference="cash", distinct=True)
    at_once(
        *(partial(approve, again(each)) for each in waiting * 2),
        *(partial(on_the_spot, applicant(name)) for name in ("Dev Roy", "Esha Pal")),
        *(partial(joining.add_guest, secretariat, f"Made-up {name}", "Nepal") for name in ("Fay", "Fay", "Gus")),
    )
    assert Player.objects.count() == 3 + 2 + 2


def test_one_form_sent_twice_is_one_application():
    token = uuid.uuid4()
    at_once(*(partial(joining.apply, applicant("Asha Rao", token=token)) for _ in range(4)))
    assert Application.objects.count() == Charge.objects.count() == 1


def test_a_payment_has_one_receipt_and_buys_one_period_and_the_series_has_no_gap(secretariat):
    charges = [renewal(secretariat, player) for player in make_players(4)]
    at_once(
        *(partial(payments.confirm, secretariat, again(charge)) for charge in charges),
        *(partial(payments.confirm_all, secretariat, list(map(again, each))) for each in (charges, charges[::-1])),
    )
    assert sorted(int(charge.receipt[-6:]) for charge in Charge.objects.all()) == [1, 2, 3, 4]
    assert Dues.objects.count() == 4


def test_a_member_is_charged_once_for_a_renewal_or_a_card(secretariat):
    Register.objects.update(edition_starts={"bfi-2020": "2999-01-01"})  # the earlier plan charges for cards
    player, today = make_player(), Register.current().today()
    at_once(
        *(partial(renewals.record_renewals, secretariat, [again(player)], today.year, today) for _ in range(3)),
        *(partial(cards.order_card, secretariat, again(player)) for _ in range(3)),
    )
    assert sorted(Charge.objects.values_list("fee", flat=True)) == ["card", "renewal"]


def test_dues_paid_during_a_merge_reach_the_kept_record(secretariat):
    for kept, duplicate in (make_players(2) for _ in range(3)):
        charge = renewal(secretariat, duplicate)
        at_once(partial(merge, secretariat, kept, duplicate, "Same"), partial(payments.confirm, secretariat, charge))
        assert (kept.dues.count(), duplicate.dues.count(), again(charge).player) == (1, 0, kept)


def test_certificates_are_numbered_once_each(secretariat):
    asked = [promoted() for _ in range(3)]
    issued = at_once(*(partial(certificates.issue_certificate, secretariat, *each) for each in asked * 2))
    assert sorted(certificate.number for certificate in issued) == [1, 1, 2, 2, 3, 3]


def test_a_tournament_is_applied_for_and_granted_once(secretariat):
    officer = make_officer("region", region=region())
    at_once(*(partial(applied, officer, "all-india", ahead(200), region=region()) for _ in range(4)))
    tournament = Tournament.objects.get()
    assert tournament.state == Tournament.State.APPLIED
    if tournament.charge:
        payments.confirm(secretariat, tournament.charge)
    at_once(*(partial(applications.grant, secretariat, again(tournament)) for _ in range(4)))
    assert AuditEntry.objects.filter(action="Granted").count() == 1


def test_the_last_two_officers_cannot_both_resign(secretariat):
    both, today = [secretariat, make_officer("secretariat")], Register.current().today()
    at_once(*(partial(offices.end, user, user.offices[0], today, "Tired") for user in both))
    assert sorted(len(User.objects.get(pk=user.pk).offices) for user in both) == [0, 1]


@contextmanager
def ledger_held_elsewhere():
    """Meanwhile, waiting for any lock is an error on this connection."""
    held, finished = threading.Event(), threading.Event()

    def hold():
        with locked_register():
            held.set()
            finished.wait()
        connection.close()

    holder = threading.Thread(target=hold)
    holder.start()
    try:
        assert held.wait(30)
        connection.cursor().execute("SET lock_timeout = '50ms'")
        yield
    finally:
        finished.set()
        holder.join()
        connection.close()


def test_only_the_ledgers_writers_wait_for_it(secretariat):
    player, rank = promoted()
    with ledger_held_elsewhere():
        with pytest.raises(Exception, match="lock timeout"):
            grant(player, federation="1")
        charge, today = renewal(secretariat, player), Register.current().today()
        payments.report(charge, "UPI 1", today)
        payments.confirm(secretariat, charge)
        admission.approve(secretariat, joining.apply(applicant("Asha Rao")), fee_arrived=True, distinct=True)
        joining.register_on_the_spot(secretariat, applicant("Bina Das"), None, "cash", True)
        assert transfers.request_transfer(secretariat, player, region("KL"), today, "Moved")
        assert granted("all-india", ahead(200)).state == Tournament.State.GRANTED
        cards.order_card(secretariat, player)
        assert cards.print_card(secretariat, Register.current(), player).startswith(b"%PDF")
        assert certificates.issue_certificate(secretariat, player, rank).number == 1
        assert change_details(secretariat, signatory="Made-up Signatory").signatory == "Made-up Signatory"


def test_one_bank_line_pays_once_whoever_confirms_it(register, secretariat):
    treasurer, place, today = make_officer("region", region=region()), region(), register.today()
    fees = [renewal(secretariat, player) for player in make_players(4)]
    lines = [StatementLine(row, today, fee.hundredths, f"BFI fee {fee.pk}") for row, fee in enumerate(fees)]

    def confirming_by(officer):
        seen = preview_fingerprint(match_statement(officer, register, place, lines))
        return partial(confirm_matches, officer, place, lines, dict.fromkeys(range(4), SURE), seen)

    by_hand = partial(payments.confirm_all, secretariat, [again(fee) for fee in reversed(fees)])
    *by_statement, counted = at_once(confirming_by(secretariat), confirming_by(treasurer), by_hand)
    assert sorted(count or 0 for count in (*by_statement, counted)) == [0, 0, 4]
    assert (Dues.objects.count(), BankLine.objects.count()) == (4, 4 - counted)
