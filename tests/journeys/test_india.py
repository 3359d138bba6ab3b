"""A year in India, from an empty register, by clicking. Directors and players are on phones."""

import datetime
import io
import re
from types import SimpleNamespace

import pytest
from django.core import mail
from openpyxl import load_workbook
from pypdf import PdfReader

from awards import verification
from registry.accounts.codes import first_officer_code, link_to
from registry.federation import create_register
from tests.journeys import indian_office
from tests.made_up import PASSWORD

CHOOSING = {"New password": PASSWORD, "The same again": PASSWORD}


def text_of(pdf):
    return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages)


def accept_invitation(visitor, address):
    letters = " ".join(letter.body for letter in mail.outbox if letter.to == [address])
    return visitor.open(re.search(r"\S+\?code=[\w-]+", letters)[0]).fill(CHOOSING).click("Save my password")


def set_up(year):
    office = year.office.open(link_to(first_officer_code()))
    office.fill({"Your name": "Meera Nair", "Your email": "office@example.org", "A user name": "meera"} | CHOOSING)
    office.click("Make my account").fill({"Who signs certificates": "Meera Nair", "New IDs look like": "AN0123"})
    office.click("Save and go on")
    office.fill({"UPI address": "made-up@bank"}).click("Save and go on", "Finish").sees("Nothing has been imported")


def move_in(year):
    office, members = year.office, indian_office.member_list(year.folder, f"31.12.{year.today.year}")
    office.click("Members").upload("Your file", members).click("Check the file").sees("New members 25", "cell F4")
    mended = year.folder / "mended.csv"
    mended.write_bytes(office.download("Download the rejected rows").replace(b"31/02", b"28/02"))
    office.fill({"Import the valid rows": True}).click("Import", "Bring in another", "Members")
    office.upload("Your file", mended).click("Check the file", "Import").sees("New members 1")
    office.click("Bring in another", "Opening balances").upload("Your file", indian_office.totals(year.folder))
    office.fill({"As at": datetime.date(year.today.year - 3, 12, 31)}).click("Check the file", "Import", "Compare")
    office.sees("The sheets and the portal agree").fill({"I have compared": True}).click("Sign as").sees("is signed")
    assert not mail.outbox


def appoint_staff(year):
    year.office.from_desk("Officers and directors", "Tournament Director").fill({"Class": "Regional"})
    tara = {"ID or user name": "tara", "Name": "Tara Bose", "Email": "tara@example.org", "State": "West Bengal"}
    year.office.fill(tara).click("Save", "State Secretary")
    suresh = {"ID or user name": "suresh", "Name": "Suresh Pal", "Email": "suresh@example.org", "State": "West Bengal"}
    year.office.fill(suresh).click("Save")
    accept_invitation(year.director, "tara@example.org").sees("Tournament Director, West Bengal")
    accept_invitation(year.state, "suresh@example.org").sees("State Secretary, West Bengal")


def register_a_newcomer(year):
    year.director.click("Register a newcomer").fill({"Name": "Kavi", "How the fee was paid": "Cash, with me"})
    year.director.click("Register").sees("WB0025", "₹500")
    year.office.click("My desk", "Registrations", "Kavi").fill({"The fee has arrived": True})
    year.office.click("Approve").sees("Kavi (WB0025) is registered")


def sanction_a_tournament(year):
    director = year.director.from_desk("Tournaments", "Add a tournament")
    director.fill({"Name of the tournament": "Hooghly Open", "Held by": "West Bengal"})
    director.fill({"First day": year.today + datetime.timedelta(120), "Kind of event": "All India"})
    director.fill({"Played as": "Pairs"}).click("See the terms").sees("₹10,000", "For the prospectus")
    director.click("Send the application", "How to pay").fill({"Payment reference": "UTR 1234"}).click("I have paid")
    year.office.from_desk("Payments to confirm").fill({"West Bengal": True}).click("Confirm those ticked")
    year.office.from_desk("Sanctions to decide", "Hooghly Open", "Grant")
    year.player.open("/calendar/").sees("Hooghly Open")


def send_a_result(year):
    result = indian_office.pairs_result(year.folder, ("WB0025", "Kavi"))
    director = year.director.from_desk("Send a result").upload("The result file", result).click("Read the result")
    director.fill({"Date played": year.today, "Kind of event": "State event", "Boards played": 24})
    director.click("Show the preview").fill({"One session": True})
    director.click("Show the preview", "1.80").sees("Kavi · WB0025 · West Bengal", "12 pairs × 0.15")
    director.click("Submit").sees("It is now with the State Secretary")


def return_forward_and_approve_it(year):
    year.state.from_desk("Results to forward", "Winter Pairs", "Return it to the sender")
    year.state.fill({"What should they put right?": "You played 27 boards"}).click("Return")
    year.director.from_desk("Returned to you", "Winter Pairs").sees("You played 27 boards").click("Change the details")
    year.director.fill({"Boards played": 27}).click("Show the preview", "Submit")
    year.state.from_desk("Results to forward", "Winter Pairs", "Forward")
    year.office.from_desk("Results to approve", "Winter Pairs", "Approve and post", "The public page")


def look_the_points_up(year):
    year.player.click("Log").sees("Asha Rao WB0001 · Life Master 2,001.80")
    year.player.click("Results", "Winter Pairs", "1.80").sees("12 pairs × 0.15", "BFI 2020, 10(b)")
    year.player.click("Asha Ghosh", re.compile(r"Winter Pairs\s*\d")).sees("Master points 11.30", "12 pairs × 0.15")


def activate_and_print_a_card(year):
    slip = year.state.from_desk("Members", "Asha Mitra", "Help them to sign in").download("Print a code")
    code = re.search(r"(\w{4}-){3}\w{4}", text_of(slip))[0]
    year.player.click("Sign in", "I have a code on paper").fill({"The code": code}).click("Continue")
    year.player.fill(CHOOSING).click("Save my password", "Sign out").sign_in("WB0003")
    card = text_of(year.player.click("Card and certificates").download("Print the card"))
    assert "Asha Mitra" in card
    assert "WB0003" in card


def download_the_half_yearly_report(year):
    state = year.state.from_desk("Half-yearly report", "Choose the place or the dates")
    state.fill({"From": year.today.replace(day=1), "To": year.today}).click("Show")
    members = load_workbook(io.BytesIO(state.download("Download for Excel")))["Members"]
    rows = {row[0]: row for row in members.iter_rows(values_only=True)}
    assert 2001.8 in rows["WB0001"]
    assert "KL0002" not in rows
    assert "West Bengal" in text_of(state.download("PDF"))


def query_and_correct_the_result(year):
    year.player.click("Results", "Winter Pairs", "Query").fill({"Your message": "We won on appeal."})
    year.player.click("Send the query").sees("Last day to query")
    director = year.director.click("Results", "Winter Pairs", "Amend the result", "Change several places")
    director.fill({"Place: Asha Rao": 2, "Place: Asha Mitra": 1, "Score: Asha Mitra": 65}).click("Save")
    director.sees("Place: was 2 now 1").fill({"Why has the result changed?": "Appeal upheld"}).click("Submit")
    year.state.from_desk("Results to forward", "Forward those ticked")
    year.office.from_desk("Results to approve", "Winter Pairs", "See who is affected", "Approve and post")
    year.office.from_desk("Queries to answer", "Winter Pairs")
    year.office.fill({"Your message": "So you did.", "Correction": "Winter Pairs, revision 2"})
    year.office.click("Send as the answer")
    year.player.from_desk("My queries", "Winter Pairs").sees("So you did.", "See the corrected result")
    year.player.from_desk("My points and rank").sees("Master points 1.80")


def close_last_year(year):
    office = year.office.from_desk("Year ends").fill({"First year to close": year.today.year - 1})
    office.click("Show", "Yearly depreciation", "Work out the preview").sees("Deducted 30.00 Federation")
    office.click("Commit").sees("Committed on").click("Asha Rao").sees("Federation 1,270.00")


def correct_under_the_closed_year(year):
    """1400 in place of 1300 at the year end before, so the deduction is 40 in place of 30."""
    office = year.office.click("Enter points")
    office.fill({"Points for each player": 100, "Date won": datetime.date(year.today.year - 2, 12, 1)})
    office.fill({"What it is for": "Winter Nationals", "Authority": "Minute 4", "Reason": "Left off the old list"})
    office.click("See who is affected").sees("Nothing has changed yet").click("Enter the points")
    office.open("/players/WB0001/").sees("Federation 1,360.00")


@pytest.mark.django_db(transaction=True)
def test_a_year_in_india(visit, tmp_path):
    people = {"office": visit(), "state": visit(), "director": visit(phone=True), "player": visit(phone=True)}
    year = SimpleNamespace(today=create_register("bfi").today(), folder=tmp_path, **people)
    set_up(year)
    move_in(year)
    appoint_staff(year)
    register_a_newcomer(year)
    sanction_a_tournament(year)
    send_a_result(year)
    return_forward_and_approve_it(year)
    look_the_points_up(year)
    activate_and_print_a_card(year)
    download_the_half_yearly_report(year)
    query_and_correct_the_result(year)
    close_last_year(year)
    correct_under_the_closed_year(year)
    assert not list(verification.differences())
