"""Release 1 runs in production on PostgreSQL, Redis and Celery, is left with work half done, and is upgraded.

Release 1 is installed from git, unless RELEASE_1 names the folder of an installed copy. Everybody here is made up.
"""

import csv
import datetime
import io
import json
import lzma
import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import psycopg
import pytest
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value

from tests import servers
from tests.journeys import indian_office
from tests.made_up import PASSWORD
from tests.mail_server import mail_server
from tests.needs import skip_without
from tests.released.reader import SITE, Reader, words
from tests.released.stored import RELEASE
from tests.servers import BIN, Process, wait_until

pytestmark = pytest.mark.long
COMMIT = "fa1b62e"
CHOOSING = {"New password": PASSWORD, "The same again": PASSWORD}
TODAY = datetime.datetime.now(ZoneInfo("Asia/Kolkata")).date()
LINES = "SELECT id, player_id, point_type, date, hundredths FROM awards_line ORDER BY id"


@pytest.fixture
def release_1(pytestconfig, tmp_path):
    """The folder of its programs."""
    if folder := os.environ.get("RELEASE_1"):
        return Path(folder, ".venv/bin")
    archive = subprocess.run(["git", "archive", COMMIT], cwd=pytestconfig.rootpath, capture_output=True)
    if archive.returncode:
        pytest.skip(f"needs the commit {COMMIT}, which a shallow clone lacks")
    (folder := tmp_path / "release-1").mkdir()
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
    subprocess.run([BIN / "uv", "venv", "--quiet", "--python", sys.executable], cwd=folder, check=True)
    install = ["pip", "install", "--quiet", "--python=.venv/bin/python", "--constraint=constraints.txt", "--editable=."]
    subprocess.run([BIN / "uv", *install], cwd=folder, check=True)
    return folder / ".venv/bin"


class Installation:
    def __init__(self, programs, environment, port):
        self.programs, self.port = programs, port
        self.there = {"env": environment, "cwd": environment["MASTERPOINTS_HOME"]}

    def run(self, *arguments, fails=False):
        done = subprocess.run(
            [self.programs / "masterpoints", *arguments], capture_output=True, text=True, **self.there
        )
        assert bool(done.returncode) == fails, done.stderr
        return done.stderr if fails else done.stdout

    def web(self):
        return Process([self.programs / "masterpoints", "serve", "--port", self.port], self.port, **self.there)

    @contextmanager
    def jobs(self):
        celery = [self.programs / "celery", "--app", "portal.celery"]
        with Process([*celery, "worker", "--concurrency=1"], **self.there), Process([*celery, "beat"], **self.there):
            yield

    def balances(self):
        rows = csv.DictReader(io.StringIO(self.run("export", "balances")))
        return [[row[column] for column in ("player_id", "federation", "local", "rank")] for row in rows]


def six_digits(secret, ahead=0):
    return format_hotp_value(hotp_value(secret, int(time.time()) // 30 + ahead))


def set_up_authenticator(officer):
    officer.fill({"Password": PASSWORD}).click("Confirm")
    secret = words(officer.sees("Set up an authenticator app").page.find(".//main//code"))
    officer.fill({"Authenticator code": six_digits(secret)}).click("Turn it on")
    return secret


def link_mailed_to(site, address):
    def link():
        letters = " ".join(mail.get_body().get_content() for mail in site.mailbox.received if address in mail["To"])
        return re.search(r"\S+\?code=[\w-]+", letters)

    return wait_until(link, f"a mail to {address}")[0]


def set_up(site, link):
    office = site.office.open(link)
    office.fill({"Your name": "Meera Nair", "Your email": "office@example.org", "A user name": "meera"} | CHOOSING)
    site.secret = set_up_authenticator(office.click("Make my account"))
    office.open("/set-up/").fill({"Who signs certificates": "Meera Nair", "New IDs look like": "AN0123"})
    office.click("Save and go on")
    office.fill({"UPI address": "made-up@bank"}).click("Save and go on", "Finish")

    rows = [f"{number},{name},West Bengal,{TODAY.year + 1}-12-31," for number, name in indian_office.MEMBERS.items()]
    rows[2] += "asha@example.org"
    (members := site.folder / "members.csv").write_text("\n".join(["ID,Name,State,Paid until,Email", *rows]))
    office.click("Members").fill({"Your file": members}).click("Check the file", "Import").sees("New members 24")

    office.from_desk("Officers and directors", "Tournament Director").fill({"Class": "Regional"})
    tara = {"ID or user name": "tara", "Name": "Tara Bose", "Email": "tara@example.org", "State": "West Bengal"}
    office.fill(tara).click("Save")
    site.director.open(link_mailed_to(site, "tara@")).fill(CHOOSING).click("Save my password")
    set_up_authenticator(site.director)
    office.open("/members/").click("Asha Mitra", "Help them to sign in", "Send")
    site.player.open(link_mailed_to(site, "asha@")).fill(CHOOSING).click("Save my password")


def sheet(site, name, shift):
    """Twelve pairs, with other partners for each `shift`."""
    members = list(indian_office.MEMBERS.items())
    firsts, seconds = members[:12], members[12 + shift :] + members[12 : 12 + shift]
    pairs = sorted(zip(firsts, seconds, strict=True), key=lambda pair: int(pair[0][0][2:]) * (shift + 1) % 13)
    rows = [f"{place},{a[1]},{a[0]},{b[1]},{b[0]}" for place, (a, b) in enumerate(pairs, 1)]
    (path := site.folder / f"{name}.csv").write_text("\n".join(["Place,Name 1,ID 1,Name 2,ID 2", *rows, ""]))
    return path


def upload(site, path):
    return site.director.open("/desk/send/").fill({"The result file": path}).click("Read the result")


def describe(director, days_ago):
    director.fill({"Date played": str(TODAY - datetime.timedelta(days_ago)), "Boards played": "24"})
    return director.click("Show the preview").url


def leave_work_half_done(site):
    office, director = site.office, site.director
    for days, name in enumerate(["Posted", "Queued", "Waiting", "Returned", "Draft"], 1):
        site.results[name] = describe(upload(site, sheet(site, name, days)), days)
        if name != "Draft":
            director.click("Submit")
    site.upload = upload(site, sheet(site, "Undescribed", 6)).url
    office.open(site.results["Posted"]).click("Forward").open(site.results["Posted"]).click("Approve and post")
    office.open(site.results["Queued"]).click("Forward")
    office.open(site.results["Returned"]).fill({"What should they put right?": "Look at the boards"}).click("Return")

    misread = json.loads(lzma.decompress((RELEASE / "misjudged.json.xz").read_bytes()))["blank-column"]
    (path := site.folder / "Misread.txt").write_text(misread["text"])
    address = describe(upload(site, path), 9)
    director.click("Submit")
    office.open(address).click("Forward").open(address).click("Approve and post")

    director.from_desk("Register a newcomer").fill({"Name": "Kavi", "How the fee was paid": "Cash, with me"})
    director.click("Register").sees("WB0025")
    director.from_desk("Tournaments", "Add a tournament")
    director.fill({"Name of the tournament": "Hooghly Open", "Held by": "West Bengal", "Played as": "Pairs"})
    director.fill({"First day": str(TODAY + datetime.timedelta(120)), "Kind of event": "All India"})
    director.click("See the terms", "Send the application", "How to pay")
    director.fill({"Payment reference": "UTR 1234"}).click("I have paid")

    site.player.open("/events/").click("Posted", "Query").fill({"Your message": "We won."}).click("Send the query")
    office.from_desk("Half-yearly report", "West Bengal")
    office.fill({"From": str(TODAY - datetime.timedelta(30)), "To": str(TODAY)}).click("Show", "Issue")
    office.sees("exactly as it was issued")
    site.report = office.url, [words(row) for row in office.page.iter("tr")]
    office.open("/tokens/").fill({"What it is for": "Scorer"}).click("Make a token")
    site.token = office.page.find(".//*[@id='secret']").get("value")


def finish_the_work(site):
    office, director = site.office, site.director
    assert [words(row) for row in office.open(site.report[0]).page.iter("tr")] == site.report[1]
    assert office.request(f"{site.report[0]}?format=pdf").body.startswith(b"%PDF")
    assert director.request(f"{site.results['Draft']}original/").body == sheet(site, "Draft", 5).read_bytes()

    director.open(site.results["Returned"]).sees("Look at the boards").click("Submit")
    director.open(site.results["Draft"]).click("Submit")
    site.results["Undescribed"] = describe(director.open(site.upload), 6)
    director.click("Submit")
    for name in ("Waiting", "Returned", "Draft", "Undescribed"):
        office.open(site.results[name]).click("Forward").open(site.results[name]).click("Approve and post")
    site.player.open("/events/").sees(*site.results)

    office.from_desk("Registrations", "Kavi").fill({"The fee has arrived": True}).click("Approve").sees("is registered")
    office.from_desk("Payments to confirm").sees("UTR 1234").fill({"West Bengal": True}).click("Confirm those ticked")
    office.from_desk("Sanctions to decide", "Hooghly Open", "Grant")
    site.player.open("/calendar/").sees("Hooghly Open")
    office.from_desk("Queries to answer", "Posted").fill({"Your message": "Not so."}).click("Send as the answer")
    site.player.from_desk("My queries", "Posted").sees("Not so.")

    office.from_desk("Events scored before the upgrade").sees("Its file is read differently today")
    office.click("Misread", "See who is affected", "Correct the points").sees("is corrected", "Nothing is waiting")

    answer = Reader(office.port).request("/api/v1/results/", Authorization=f"Bearer {site.token}")
    assert (answer.status, b"Undescribed" in answer.body) == (200, True)
    again = Reader(office.port).open("/accounts/login/")
    again.page.find(".//*[@name='login']").set("answer", "meera")
    again.fill({"Password": PASSWORD}).click("Sign in")
    again.page.find(".//*[@name='code']").set("answer", six_digits(site.secret, ahead=1))
    again.click("Sign In").sees("My desk")


def test_a_live_register_is_upgraded_by_the_manuals_steps(release_1, tmp_path):
    skip_without(servers.installed(), "the PostgreSQL and Redis server programs")
    with ExitStack() as stack:
        postgres, _redis, environment = stack.enter_context(servers.own_services())
        database = stack.enter_context(psycopg.connect(postgres.url, autocommit=True))
        mailbox, port = stack.enter_context(mail_server()), servers.free_port()
        environment |= {"SITE_URL": SITE, "EMAIL_URL": f"smtp://127.0.0.1:{mailbox.port}"}
        environment.pop("PYTHONPATH", None)  # it would lend release 1 today's code
        old, new = Installation(release_1, environment, port), Installation(BIN, environment, port)
        people = {name: Reader(port) for name in ("office", "director", "player")}
        site = SimpleNamespace(mailbox=mailbox, folder=tmp_path, results={}, **people)

        def jobs_left():
            return database.execute("SELECT name, state, message FROM registry_job WHERE state != 'done'").fetchall()

        assert old.run("--version").split()[-1] == "0.1.0"
        link = old.run("init", "--federation=bfi").split()[-1]
        with old.web():
            with old.jobs():
                set_up(site, link)
                leave_work_half_done(site)
                wait_until(lambda: not jobs_left(), "release 1's jobs", every=0.5)
            site.office.open(site.results["Queued"]).click("Approve and post", wait=False)
        assert ("post-result", "queued", "") in jobs_left()
        lines, balances = database.execute(LINES).fetchall(), old.balances()
        old.run("backup", "before.zip")

        new.run("manage", "migrate")
        assert lines and database.execute(LINES).fetchall() == lines
        assert new.balances() == balances
        assert "later version" in old.run("verify", fails=True)

        with new.web(), new.jobs():
            checked = "SELECT 1 FROM awards_scorecheck WHERE verdict = 'reading'"
            wait_until(lambda: database.execute(checked).fetchone() and not jobs_left(), "the jobs", every=0.5)
            since = "SELECT DISTINCT r.name FROM awards_line l JOIN awards_posting p ON p.id = l.posting_id "
            since += "LEFT JOIN tournaments_revision r ON r.id = p.revision_id WHERE l.id > %s"
            assert database.execute(since, [lines[-1][0]]).fetchall() == [("Queued",)]
            finish_the_work(site)
            wait_until(lambda: not jobs_left(), "the last jobs", every=0.5)
        assert "agrees with the ledger" in new.run("verify")
