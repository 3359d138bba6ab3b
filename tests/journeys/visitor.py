"""Somebody at a browser, who finds things by the words on the page and notices whatever goes wrong behind it.

Set JOURNEY_PICTURES to a folder to keep a picture of each page on the way, and each download.
"""

import html
import itertools
import os
import re
from pathlib import Path

from django.utils.html import strip_tags
from django.utils.text import slugify
from playwright.sync_api import expect

from tests.made_up import PASSWORD

PHONE, DESK = {"width": 360, "height": 740}, {"width": 1180, "height": 800}
PATIENCE_MS = 30_000
serial = itertools.count(1)


def starting(words):
    return words if isinstance(words, re.Pattern) else re.compile(rf"^\s*{re.escape(words).replace('/', '.')}")


class Visitor:
    def __init__(self, browser, site, *, phone=False):
        self.site, self.faults = site, []
        self.context = browser.new_context(base_url=site, viewport=PHONE if phone else DESK)
        self.context.set_default_timeout(PATIENCE_MS)
        self.page = self.context.new_page()
        self.page.on("request", self._note_request)
        self.page.on("response", self._note_response)
        self.page.on("console", self._note_console)  # Chromium reports a breach of the content policy here
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))

    def _note_request(self, request):
        if not request.url.startswith((f"{self.site}/", "data:")):
            self.faults.append(f"A request to another host: {request.url}")

    def _note_response(self, response):
        if response.status >= 500:
            self.faults.append(f"{response.status} from {response.url}")

    def _note_console(self, message):
        if message.type == "error":
            self.faults.append(f"{message.text} at {message.location['url']}")

    def _arrive(self):
        self.page.wait_for_load_state()
        if self.page.url.startswith(f"{self.site}/jobs/"):
            self.wait_for_job()
        if folder := os.environ.get("JOURNEY_PICTURES"):
            self.page.screenshot(
                path=f"{folder}/{next(serial):03}-{slugify(self.page.title())[:40]}.png", full_page=True
            )
        faults, self.faults = self.faults, []
        assert not faults, faults
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"Too wide: {self.page.url}"
        return self

    def _find(self, wanted, beside):
        """What is on show in the page, or in its smallest row or box that also holds the words `beside`."""
        wanted = wanted.filter(visible=True)
        if not beside:
            return wanted
        boxes = self.page.locator("main :is(tr, li, form, section, details, .card)")
        return boxes.filter(has_text=beside, has=wanted).last.locator(wanted)

    def _control(self, name, beside):
        controls = self._find(self.page.locator("a, button, summary", has_text=starting(name)), beside)
        if not controls.count() and (menu := self.page.locator(".menu-button")).is_visible():
            menu.click()
        if (count := controls.count()) == 1:
            return controls
        assert count, f"Nothing called {name!r} at {self.page.url}:\n{self.text}"
        exact = controls.filter(has_text=re.compile(rf"{starting(name).pattern}\s*$"))
        found = exact if exact.count() else controls
        inside = found.and_(self.page.locator("main *"))
        return (inside if inside.count() else found).first

    @property
    def text(self):
        return " ".join(self.page.locator("main").inner_text().split())

    def open(self, address="/"):
        self.page.goto(address)
        return self._arrive()

    def click(self, *names, beside=None):
        """Follow links, press buttons or unfold details, one after another, by the words that they start with."""
        for name in names:
            self._control(name, beside).click()
            self._arrive()
        return self

    def from_desk(self, tile, *names):
        """A link on the desk or in the officers' menu. The page is not drawn, since journeys return to it so often."""
        header, _, desk = self.context.request.get("/home/").text().partition("<main")
        link = re.search(rf'href="([^"]+)">\s*<(?:h3|strong)>{re.escape(tile)}', desk)
        link = link or re.search(rf'href="([^"]+)" title="[^"]*">{re.escape(tile)}', header)
        assert link, f"No {tile!r} on the desk:\n{strip_tags(desk)}"
        return self.open(html.unescape(link[1])).click(*names)

    def fill(self, answers, *, beside=None):
        """By label: text, the words of an option, True or False for a box, a date, or the Path of a file."""
        for label, answer in answers.items():
            fields = self._find(self.page.get_by_label(starting(label)), beside)
            assert fields.count(), f"No field {label!r} at {self.page.url}:\n{self.text}"
            field = fields.first
            if isinstance(answer, bool):
                field.set_checked(answer)
            elif isinstance(answer, Path):
                field.set_input_files(answer)
            elif options := field.locator("option").all_text_contents():
                fitting = [option for option in options if starting(answer).match(option)]
                assert fitting, f"{label!r} offers no {answer!r}: {options}"
                field.select_option(index=options.index(min(fitting, key=len)))
            else:
                field.fill(str(answer))
        return self

    def upload(self, label, path):
        return self.fill({label: Path(path)})

    def download(self, name, *, beside=None):
        """The bytes behind a link or a button. Chromium would show a PDF in its own viewer, so they are fetched."""
        control = self._control(name, beside)
        if sent := control.evaluate("it => it.form && [it.form.action, Object.fromEntries(new FormData(it.form, it))]"):
            response = self.context.request.post(sent[0], form=sent[1])
        else:
            response = self.context.request.get(control.evaluate("link => link.href"))
        assert response.ok, f"{response.status} from {response.url}"
        assert "text/html" not in response.headers["content-type"], response.text()
        if folder := os.environ.get("JOURNEY_PICTURES"):
            ending = response.headers["content-type"].partition(";")[0].rpartition("/")[2][-5:]
            Path(f"{folder}/{next(serial):03}-download.{ending}").write_bytes(response.body())
        return response.body()

    def wait_for_job(self):
        """The page of a running job moves on by itself. That of a failed one stays."""
        expect(self.page.get_by_text("moves on by itself")).to_have_count(0, timeout=PATIENCE_MS)
        self.page.wait_for_load_state()

    def sign_in(self, name, password=PASSWORD):
        self.click("Sign in")
        self.page.locator("[name=login]").fill(name)
        return self.fill({"Password": password}).click("Sign in").sees("My desk")

    def sees(self, *phrases):
        text = self.text
        for phrase in phrases:
            assert phrase.casefold() in text.casefold(), f"No {phrase!r} at {self.page.url}:\n{text}"
        return self

    def does_not_see(self, phrase):
        assert phrase.casefold() not in self.text.casefold()
        return self
