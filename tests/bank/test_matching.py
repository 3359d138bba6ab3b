"""The treasurer's page, used through its forms."""

import datetime
import html
import random
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from office.bank import confirming
from office.models.bank import BankLine
from office.privacy.erasure import erase
from registry.fees import club_renewals, payments
from registry.fees.charges import instructions_for, raise_charge
from registry.fees.renewals import renewal_charge
from registry.models.fees import Charge
from registry.models.register import Register
from tests.made_up import make_club, make_officer, make_player, make_players, region

PAGE = "/fees/statement/"
DAY = datetime.date(2026, 3, 13)


@pytest.fixture(autouse=True)
def _today(monkeypatch):
    monkeypatch.setattr(Register, "today", lambda _register: datetime.date(2026, 3, 31))


class Treasurer:
    def __init__(self, client, register):
        self.client, self.register, self.user = client, register, make_officer("region", region=region("WB"))
        client.force_login(self.user)

    def fee(self, reference="", name="Made-up Payer", paid_on=DAY, code="WB", **fields):
        player = make_player(region=region(code), name=name, **fields)
        charge = raise_charge(self.register, "renewal", player=player, year=2026)
        if reference:
            payments.report(charge, reference, paid_on)
        return charge

    def note(self, charge):
        return instructions_for(self.register, charge).note

    def upload(self, *lines, **fields):
        """A line is its text, or (text, amount), or (text, amount, day of March)."""
        given = [(line,) if isinstance(line, str) else line for line in lines]
        rows = [(*line, *(200, 13)[len(line) - 1 :]) for line in given]
        text = "Date,Description,Amount\n" + "".join(f"{day} Mar 2026,{words},{sum_}\n" for words, sum_, day in rows)
        return self.client.post(PAGE, {"file": SimpleUploadedFile("s.csv", text.encode()), **fields})

    def confirm(self, preview, **boxes):
        """Send the preview's form as a browser would."""
        fields = re.findall(r'<input type="(\w+)" name="([\w-]+)" value="([^"]*)"( checked)?>', preview.text)
        sent = {name: html.unescape(value) for kind, name, value, checked in fields if checked or kind == "hidden"}
        return self.client.post(PAGE, sent | {name.replace("_", "-"): value for name, value in boxes.items()})

    def pay(self, *lines):
        preview = self.upload(*lines)
        return self.confirm(preview) if preview.context["sure"] else preview


@pytest.fixture
def treasurer(client, register):
    return Treasurer(client, register)


def paid():
    return list(Charge.objects.filter(state="paid"))


def test_the_sure_lines_are_confirmed_together_after_a_preview_and_only_they_are_kept(treasurer, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    noted, reported, unpaid = treasurer.fee(), treasurer.fee("UTR: 4123 4567 8901"), treasurer.fee("999888777666")
    lines = [f"UPI/{treasurer.note(noted).upper().replace(' ', '')}/x", "NEFT-0000412345678901-RAO", "PRIVATE GIFT"]
    preview = treasurer.upload(*lines, ("RENT", -900))
    assert (preview.context["sure_count"], paid(), BankLine.objects.count()) == (2, [], 0)
    done = treasurer.confirm(preview)
    assert "2 payments confirmed" in done.text
    assert "PRIVATE GIFT" in done.text
    assert paid() == [noted, reported]
    assert all(each.receipt and each.paid_on == DAY and each.player.dues.count() == 1 for each in paid())
    assert [match.choices for _index, match in done.context["doubtful"]] == [[unpaid]]
    assert sorted(BankLine.objects.values_list("text", flat=True)) == sorted(lines[:2])
    assert not list(tmp_path.iterdir())
    assert lines[1] in treasurer.client.get(PAGE).text


def test_an_unticked_line_is_left(treasurer):
    first, second = treasurer.fee("412345678901"), treasurer.fee("412345678902")
    treasurer.confirm(treasurer.upload(first.reference, second.reference), line_0="")
    assert (paid(), BankLine.objects.count()) == ([second], 1)


@pytest.mark.parametrize(
    "again", ["UPI 412345678901 RAO", "upi/00412345678901/rao", "UPI 412345678901 RA", "BY TRANSFER 412345678901"]
)
def test_a_line_that_has_paid_pays_nothing_more_however_the_next_statement_words_it(treasurer, again):
    first = treasurer.fee("412345678901")
    treasurer.pay("UPI 412345678901 RAO")
    treasurer.fee("412345678901")
    overlapping = treasurer.upload(("INTEREST", 3, 1), again, ("CHARGES", -5, 20))
    assert not overlapping.context["sure"] + overlapping.context["doubtful"]
    assert paid() == [first]


def test_two_equal_lines_are_two_payments_together_or_one_statement_after_another(treasurer):
    fees = [treasurer.fee("SEN-778899"), treasurer.fee("SEN-778899")]
    treasurer.pay("SEN 778899", "SEN 778899")
    assert paid() == fees
    fees += [treasurer.fee("SEN-778899")]
    treasurer.pay("SEN 778899", "SEN 778899")
    assert paid() == fees[:2]
    treasurer.pay("SEN 778899", "SEN 778899", "SEN 778899")
    assert (paid(), BankLine.objects.count()) == (fees, 3)


def test_one_line_pays_several_fees_that_add_up_to_it(treasurer):
    fees = [treasurer.fee("412345678901") for _ in range(3)]
    treasurer.pay(("IMPS 412345678901", 600))
    assert paid() == fees == list(BankLine.objects.get().charges.all())


def test_the_day_paid_is_the_banks_unless_the_money_was_on_its_way(treasurer):
    for reference, day in (("412345678901", 11), ("412345678902", 1), ("412345678903", 20)):
        treasurer.fee(reference, paid_on=DAY.replace(day=day))
    treasurer.pay("412345678901", "412345678902", "412345678903")
    assert [charge.paid_on.day for charge in paid()] == [11, 13, 13]


@pytest.mark.parametrize(
    ("reference", "lines", "cause"),
    [
        ("412345678901", [("UPI 412345678901", 199.99)], "The amount is not what is owed"),
        ("412345678901", [("UPI 94123456789012", 200, 25)], "No fee has its reference"),
        ("412345678901", ["UPI OTHER"], "Only its amount and its day"),
        ("412345678901", ["CHQ 412345678901", ("RETURN 412345678901", -200, 14)], "Row 3 seems to take this money"),
        ("9876543210", ["TO 9876543210 FROM A", "TO 9876543210 FROM B"], "Other lines of this amount"),
        ("dues 2026", ["DUES 2026 SOMEBODY"], "no sure reference"),
        ("13/03/2026", ["CASH 13/03/2026"], "no sure reference"),
        ("", ["NEFT A RAO"], "no sure reference"),
        ("", ["NEFT WB000777"], "no sure reference"),
        ("", [("NEFT ASHA RAO", 250)], "cannot confirm"),
    ],
)
def test_a_line_that_is_not_sure_is_listed_with_its_cause(treasurer, reference, lines, cause):
    treasurer.fee(reference, name="Asha Rao", number="WB000777")
    preview = treasurer.upload(*lines)
    assert cause in preview.text
    assert not preview.context["sure"]


def test_last_years_line_does_not_pay_this_years_fee_that_has_the_same_reference(treasurer):
    treasurer.fee("WB000777", paid_on=datetime.date(2025, 3, 13))
    assert not treasurer.upload("SO WB000777").context["sure"]


def test_a_note_that_the_bank_may_have_cut_short_needs_the_payers_name(treasurer):
    for pk, name in ((12, "Asha Rao"), (123, "Dev Sen")):
        Charge.objects.filter(pk=treasurer.fee(name=name).pk).update(id=pk + 9000 * (10 if pk > 99 else 1))
    assert "cut the fee" in treasurer.upload("UPI/BFI fee 9012/x").text
    assert treasurer.upload("UPI/BFI fee 9012/ASHA").context["sure"]
    assert treasurer.upload("UPI/BFI fee 90123/x").context["sure"]


def test_a_fee_paid_twice_gets_one_receipt_and_the_second_line_is_listed(treasurer):
    note = treasurer.note(treasurer.fee())
    assert "Row 2 pays the fee" in treasurer.upload(note, note).text
    assert "paid twice" in treasurer.pay(note, note).text
    assert BankLine.objects.count() == 1


def test_a_line_confirmed_by_hand_does_not_surely_pay_another_fee(treasurer):
    payments.confirm(treasurer.user, treasurer.fee("412345678901"))
    treasurer.fee("412345678901")
    preview = treasurer.upload("UPI 412345678901")
    assert "confirmed already" in preview.text
    assert not preview.context["sure"]


def test_the_treasurer_decides_a_doubtful_line_and_cannot_give_one_fee_two(treasurer):
    fee, other = treasurer.fee(name="Asha Rao"), treasurer.fee(name="Dev Sen")
    preview = treasurer.upload("FROM RAO ASHA", "ASHA RAO AGAIN")
    assert "Tick the payments" in treasurer.confirm(preview).text
    assert "Two lines were chosen" in treasurer.confirm(preview, line_0=fee.pk, line_1=fee.pk).text
    assert "Something has changed" in treasurer.confirm(preview, line_0=other.pk).text
    assert paid() == []
    treasurer.confirm(preview, line_1=fee.pk)
    assert (paid(), BankLine.objects.get().text) == ([fee], "ASHA RAO AGAIN")


def test_a_void_receipt_frees_its_line_for_the_treasurer_to_decide(treasurer):
    wrong = treasurer.fee("412345678901")
    treasurer.pay("UPI 412345678901")
    payments.cancel(treasurer.user, wrong, "The wrong member")
    right = treasurer.fee("412345678901")
    preview = treasurer.upload("UPI 412345678901")
    assert not preview.context["sure"]
    assert treasurer.confirm(preview, line_0=right.pk).context["spent"]
    assert (paid(), BankLine.objects.count()) == ([right], 1)


def test_money_that_goes_back_after_its_receipt_is_pointed_out(treasurer):
    treasurer.fee("412345678901")
    treasurer.pay("CHQ 412345678901")
    assert "void the receipt" in treasurer.upload(("RETURNED 412345678901", -200, 20)).text


def test_a_preview_is_confirmed_once_and_only_as_it_was_shown(treasurer):
    first, second = treasurer.fee("412345678901"), treasurer.fee("412345678902")
    stale = treasurer.upload(first.reference, second.reference)
    payments.waive(treasurer.user, second, "Honorary")
    fresh = treasurer.confirm(stale)
    assert "Something has changed" in fresh.text
    assert paid() == []
    treasurer.confirm(fresh)
    assert "Something has changed" not in treasurer.confirm(fresh, again="1").text
    assert (paid(), BankLine.objects.count()) == ([first], 1)
    assert treasurer.confirm(fresh, statement="altered").status_code == 302


def test_a_long_statement_is_confirmed_in_parts(treasurer, monkeypatch):
    monkeypatch.setattr(confirming, "MOST_AT_ONCE", 2)
    fees = [treasurer.fee(f"41234567890{n}") for n in range(3)]
    rest = treasurer.pay(*(fee.reference for fee in fees))
    assert paid() == fees[:2]
    treasurer.confirm(rest)
    assert paid() == fees


def test_an_office_matches_only_its_own_accounts_fees(treasurer, secretariat):
    theirs = treasurer.fee(name="Dev Sen", code="KL")
    preview = treasurer.upload(treasurer.note(theirs), account=region("KL").pk)
    assert "owed to Kerala" in preview.text
    assert "Dev Sen" not in preview.text
    treasurer.client.force_login(secretariat)
    assert "owed to Kerala" in treasurer.upload(treasurer.note(theirs)).text
    treasurer.confirm(treasurer.upload(treasurer.note(theirs), account=region("KL").pk))
    assert paid() == [theirs]
    treasurer.client.force_login(treasurer.user)
    assert not treasurer.client.get(PAGE).context["page"]


def test_an_officers_own_dues_are_left_for_a_colleague(treasurer):
    treasurer.user.player = make_player(region=region("WB"))
    treasurer.user.save()
    preview = treasurer.upload(treasurer.note(renewal_charge(treasurer.user, treasurer.user.player, 2026)))
    assert "a colleague must confirm" in preview.text
    assert not preview.context["sure"] + preview.context["doubtful"]


def test_the_preview_takes_the_same_queries_for_any_number_of_lines(treasurer):
    def queries(count):
        references = [treasurer.fee(f"4123{count:04}{n:04}").reference for n in range(2 * count)]
        treasurer.pay(*references[:count])
        with CaptureQueriesContext(connection) as asked:
            treasurer.upload(*references, *["MADE-UP PAYER"] * count)
        return len(asked)

    assert queries(1) == queries(5)


@pytest.mark.parametrize("seed", range(3))
def test_overlapping_statements_in_any_order_confirm_each_payment_once(treasurer, seed):
    chance = random.Random(seed)
    account = []
    for payer in range(6):
        line = (f"TRF 55667788{payer}", 200, chance.randint(10, 16))
        account += [line] * chance.choice((1, 2))
    fees = [treasurer.fee(text[4:]) for text, _amount, _day in account]
    for first in chance.sample(range(8, 17), 9):
        treasurer.pay(("CHARGES", -1, first), *(line for line in account if first <= line[2] <= first + 2))
    assert paid() == fees
    assert sorted(line.charges.count() for line in BankLine.objects.all()) == [1] * len(account)


def test_a_clubs_one_payment_renews_all_the_members_that_it_collected_from(treasurer):
    club = make_club(region=region("WB"))
    members, secretary = make_players(3, region=club.region, club=club), make_officer("club", club=club)
    club_renewals.collect(secretary, club, [(member, 2026) for member in members])
    (payment,) = club_renewals.send_on(secretary, club)
    treasurer.pay((f"NEFT {treasurer.note(payment)}", 600))
    assert paid() == [payment]
    assert [member.dues.get().starts for member in members] == [DAY] * 3


def test_an_erasure_takes_the_banks_words_and_the_line_stays_spent(treasurer, secretariat):
    fee = treasurer.fee("412345678901", name="Asha Rao")
    treasurer.pay("UPI 412345678901 asha.r@madeup")
    erase(secretariat, fee.player, "She asked")
    assert BankLine.objects.get().text == ""
    treasurer.fee("412345678901")
    assert treasurer.upload("UPI 412345678901 asha.r@madeup").context["spent"]


@pytest.mark.parametrize(("words", "may_pay"), [("CHEQUE 412345", True), ("NEFT 412345 UTR 998877665544", False)])
def test_an_equal_line_in_another_offices_account_is_not_called_confirmed(treasurer, words, may_pay):
    treasurer.fee("412345")
    treasurer.pay(words)
    treasurer.fee("412345", code="KL")
    treasurer.client.force_login(make_officer("region", region=region("KL")))
    preview = treasurer.upload(words)
    assert "An equal line paid a fee of another office" in preview.text
    assert (preview.context["spent"], preview.context["sure"], bool(preview.context["doubtful"])) == ([], [], may_pay)
