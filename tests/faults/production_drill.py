"""`python -m tests.faults.production_drill` uses a production installation through its pages, and prints what passed.

It has PostgreSQL, Redis, a worker, beat and a mail server, and is asked as its proxy would ask it.
"""

import datetime
import http.client
import os
import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.cookies import SimpleCookie
from typing import NamedTuple
from unittest.mock import patch
from urllib.parse import urljoin

from portal.commands._register import create_database_and_register
from tests.mail_server import mail_server
from tests.servers import BIN, Process, free_port, own_services, wait_until

HOST = "points.example.org"
SITE = f"https://{HOST}"
STEPS = (
    "officers_get_in_by_mail_and_authenticator",
    "a_batch_is_posted_and_shows_on_a_cached_page",
    "the_clock_issues_a_report_and_mails_it_once",
    "sixteen_programs_wait_for_one_file",
)
CELERY = [BIN / "celery", "--quiet", "--app=portal.celery"]


class Page(NamedTuple):
    path: str
    status: int
    headers: http.client.HTTPMessage
    text: str


class Browser:
    def __init__(self, port):
        self.port, self.cookies = port, SimpleCookie()

    def open(self, path, form=None):
        """Follow redirects and pages of progress."""
        from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

        path = path.removeprefix(SITE)
        headers = {"Host": HOST, "Origin": SITE, "X-Forwarded-Proto": "https", "X-Forwarded-For": "127.0.0.1"}
        headers["Cookie"] = "; ".join(f"{name}={each.value}" for name, each in self.cookies.items() if each.value)
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)) as server:
            if form is None:
                server.request("GET", path, headers=headers)
            else:
                body = encode_multipart(BOUNDARY, form)
                server.request("POST", path, body, headers | {"Content-Type": MULTIPART_CONTENT})
            answer = server.getresponse()
            page = Page(path, answer.status, answer.headers, answer.read().decode())
        for cookie in page.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        if "Refresh" in page.headers:
            time.sleep(1)
            return self.open(path)
        if "Location" in page.headers:
            return self.open(urljoin(path, page.headers["Location"]))
        assert page.status == 200, (path, page.status)
        return page

    def fill(self, page, action=None, **said):
        from tests.desk.acting import FormValues

        return self.open(action or page.path, FormValues(page).values | said)


def code_of(secret, ahead=0):
    from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value

    return format_hotp_value(hotp_value(secret, int(time.time()) // 30 + ahead))


class Drill:
    def __init__(self, stack, smtp, port):
        from tests.made_up import make_club, make_officer, make_players, region

        self.stack, self.smtp, self.port = stack, smtp, port
        self.players = make_players(1001)[:60]  # so many that a national report is a job
        self.secretary = make_officer("region", region=region())
        self.officers = make_officer("director", club=make_club()), self.secretary, make_officer("secretariat")
        self.browsers = self.director, self.regional, self.office = [Browser(port) for _officer in self.officers]

    def mails_to(self, user, subject):
        return [mail for mail in self.smtp.received if mail["To"] == user.email and subject in mail["Subject"]]

    def wait_for_jobs(self):
        from registry.models.jobs import Job

        wait_until(lambda: not Job.objects.filter(finished_at=None).exists(), "the jobs", 300, every=0.3)
        assert not list(Job.objects.exclude(state="done").values_list("name", "message"))

    def officers_get_in_by_mail_and_authenticator(self):
        password = "a made-up new password"
        for officer, browser in zip(self.officers, self.browsers, strict=True):
            browser.fill(browser.open("/accounts/recover/"), who=officer.username)
            (mail,) = wait_until(lambda officer=officer: self.mails_to(officer, "Your account"), "the link")
            link = re.search(rf"{SITE}\S+", mail.get_content())[0]
            page = browser.fill(browser.open(link), password=password, again=password)
            if "reauthenticate" in page.path:
                page = browser.fill(page, password=password)
            assert browser.open("/desk/results/").path.startswith("/accounts/2fa/totp/activate/")
            page = browser.open(page.path)
            secret = re.search(r"<code>(\w+)</code>", page.text)[1]
            browser.fill(page, code=code_of(secret))
        browser.fill(browser.open("/accounts/logout/"))
        page = browser.fill(browser.open("/accounts/login/"), login=officer.username, password=password)
        browser.fill(page, code=code_of(secret, ahead=10))
        page = browser.open("/desk/queue/")
        assert page.path.startswith("/accounts/2fa/authenticate/")
        browser.fill(page, code=code_of(secret, ahead=1))
        assert "no-store" in browser.open("/desk/queue/").headers["Cache-Control"]
        assert browser.cookies["sessionid"]["secure"]

    def a_batch_is_posted_and_shows_on_a_cached_page(self):
        from registry.models.register import Register
        from tests.desk.acting import FormValues, file_of, points_of, sheet_of

        visitor, games = Browser(self.port), [self.players[start : start + 20] for start in (0, 20, 40)]
        before = visitor.open("/log/")
        assert "ETag" in before.headers
        files = [file_of(sheet_of(players), f"game {number}.csv") for number, players in enumerate(games)]
        page = self.director.fill(self.director.open("/desk/send/"), file=files)
        said = {f"{pk}-date": Register.current().today() for pk in FormValues(page).values["upload"]}
        page = self.director.fill(page, scale="club", **said)
        if "further questions" in page.text:
            page = self.director.fill(page)
        self.director.fill(page)
        self.regional.fill(self.regional.open("/desk/queue/"), "/desk/queue/pass-on/")
        self.office.fill(self.office.open("/desk/queue/"), "/desk/queue/pass-on/")
        self.wait_for_jobs()
        assert [points_of(players[0]) for players in games] == [150] * 3
        after = visitor.open("/log/")
        assert all(players[0].number in after.text and players[0].number not in before.text for players in games)

    def the_clock_issues_a_report_and_mails_it_once(self):
        from office.models.reports import IssuedReport
        from registry.models.jobs import Job
        from tests.made_up import grant

        class AYearAgo(datetime.datetime):
            @classmethod
            def now(cls, tz=None):
                return datetime.datetime.now(tz) - datetime.timedelta(days=366)

        assert not IssuedReport.objects.exists()
        with patch("django.utils.timezone.datetime", AYearAgo):
            grant(self.players[-1], local="1")
        Job.objects.filter(name="reports-due").delete()  # as on the next day
        self.stack.enter_context(Process([*CELERY, "beat"], cwd=os.environ["MASTERPOINTS_HOME"]))
        wait_until(IssuedReport.objects.exists, "beat to have the report issued", 300, every=0.3)
        self.wait_for_jobs()
        issued = IssuedReport.objects.get()
        (mail,) = self.mails_to(self.secretary, issued.title)
        assert SITE + issued.get_absolute_url() in mail.get_content()
        assert issued.title in self.regional.open(issued.get_absolute_url()).text

    def sixteen_programs_wait_for_one_file(self):
        from registry import jobs

        with ThreadPoolExecutor(16) as pool:
            with jobs._place_in(jobs.Lane.PREVIEWS) as held:  # so that the file is not made yet
                assert held
                asking = [pool.submit(self.office.open, "/reports/wbf/?format=csv") for _ in range(16)]
                job = wait_until(lambda: jobs.next_in(jobs.Lane.PREVIEWS), "the job")
                for visit in range(16):
                    Browser(self.port).open(f"/about/?visit={visit}")
                assert not any(each.done() for each in asking)
            jobs.dispatch(job)
            (text,) = {each.result().text for each in asking}
        assert self.players[0].name in text


def main():
    with ExitStack() as stack:
        smtp, port = stack.enter_context(mail_server()), free_port()
        os.environ.update(stack.enter_context(own_services())[2])
        os.environ.update(SITE_URL=SITE, EMAIL_URL=f"smtp://127.0.0.1:{smtp.port}")
        create_database_and_register("bfi")
        from django.conf import settings

        settings.JOB_DISPATCHER = "portal.dispatch.dispatch"
        drill = Drill(stack, smtp, port)
        stack.enter_context(Process([*CELERY, "worker", "--concurrency=1"]))
        stack.enter_context(Process([BIN / "masterpoints", "serve", f"--port={port}"], port))
        for step in STEPS:
            getattr(drill, step)()
            sys.stdout.write(f"{step}\n")


if __name__ == "__main__":
    main()
