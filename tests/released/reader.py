"""Somebody who uses a production portal over plain HTTP, as its TLS proxy would pass them on. It runs no scripts."""

import http.client
import time
from contextlib import closing
from html.parser import HTMLParser
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urldefrag, urlencode, urljoin, urlsplit
from xml.etree.ElementTree import TreeBuilder

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

SITE = "https://points.example.org"


class Tree(HTMLParser):
    VOID = frozenset(["br", "hr", "img", "input", "link", "meta"])

    def __init__(self, html):
        super().__init__()
        self.builder = TreeBuilder()
        self.handle_data = self.builder.data
        self.feed(html)
        self.root = self.builder.close()

    def handle_starttag(self, tag, pairs):
        self.builder.start(tag, {name: value or "" for name, value in pairs})
        if tag in self.VOID:
            self.builder.end(tag)

    def handle_endtag(self, tag):
        if tag not in self.VOID:
            self.builder.end(tag)


def words(element):
    return " ".join(" ".join(element.itertext()).split())


class Reader:
    def __init__(self, port):
        self.port, self.cookies, self.url = port, SimpleCookie(), SITE

    def request(self, address, body=None, **headers):
        target = urlsplit(urljoin(self.url, address))
        headers |= {"Host": target.netloc, "Origin": SITE, "X-Forwarded-Proto": "https", "X-Forwarded-For": "127.0.0.1"}
        if self.cookies:
            headers["Cookie"] = "; ".join(f"{name}={each.coded_value}" for name, each in self.cookies.items())
        if body is not None:
            headers["Content-Type"] = MULTIPART_CONTENT
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)) as server:
            server.request("GET" if body is None else "POST", f"{target.path}?{target.query}", body, headers)
            response = server.getresponse()
            response.body = response.read()
        for cookie in response.headers.get_all("Set-Cookie", ()):
            self.cookies.load(cookie)
        return response

    def open(self, address, body=None, *, wait=True):
        """Follow redirects, and unless `wait` is false, a job's page until it moves on."""
        deadline = time.monotonic() + 180
        while True:
            self.url = urldefrag(urljoin(self.url, address)).url
            response, body = self.request(self.url, body), None
            assert response.status < 400 and time.monotonic() < deadline, f"{response.status} from {self.url}"
            if "Location" in response.headers:
                address = response.headers["Location"]
            elif wait and "Refresh" in response.headers:
                time.sleep(0.5)
            else:
                self.page = Tree(response.body.decode()).root
                return self

    @property
    def text(self):
        return words(self.page.find(".//main"))

    def sees(self, *phrases):
        for phrase in phrases:
            assert phrase in self.text, f"No {phrase!r} at {self.url}:\n{self.text}"
        return self

    def _named(self, tags, name):
        for within in (self.page.find(".//main"), self.page):
            if found := [each for each in within.iter() if each.tag in tags and words(each).startswith(name)]:
                return min(found, key=lambda each: len(words(each)))
        raise AssertionError(f"No {name!r} at {self.url}:\n{self.text}")

    def fill(self, answers):
        """By label: text, the words of an option, True for a box, or the Path of a file."""
        for name, answer in answers.items():
            label = self._named(["label"], name)
            field = label.find(".//input")
            field = self.page.find(f".//*[@id='{label.get('for')}']") if field is None else field
            if field.tag == "select":
                options = (each for each in field.iter("option") if words(each).startswith(answer))
                answer = min(options, key=lambda each: len(words(each))).get("value")
            field.set("answer", field.get("value", "on") if answer is True else answer)
        return self

    def click(self, *names, wait=True):
        for name in names:
            control = self._named(["a", "button"], name)
            if control.tag == "a":
                self.open(control.get("href"))
                continue
            form = next(form for form in self.page.iter("form") if control in list(form.iter()))
            values = _values(form) | ({control.get("name"): control.get("value", "")} if control.get("name") else {})
            action = control.get("formaction") or form.get("action") or self.url
            if form.get("method") == "post":
                self.open(action, encode_multipart(BOUNDARY, values), wait=wait)
            else:
                self.open(f"{action.partition('?')[0]}?{urlencode(values, doseq=True)}")
        return self

    def from_desk(self, *names):
        return self.open("/home/").click(*names)


def _values(form):
    values = {}
    for field in form.iter():
        if field.tag not in ("input", "select", "textarea") or not field.get("name"):
            continue
        if isinstance(value := field.get("answer"), Path):
            value = SimpleUploadedFile(value.name, value.read_bytes())
        elif value is not None:
            pass
        elif field.tag == "select":
            options = list(field.iter("option"))
            value = next((each for each in options if "selected" in each.attrib), options[0]).get("value")
        elif field.tag == "textarea":
            value = (field.text or "").strip()
        elif field.get("type") in ("checkbox", "radio", "file"):
            value = field.get("value", "on") if "checked" in field.attrib else None
        else:
            value = field.get("value", "")
        if value is not None:
            values.setdefault(field.get("name"), []).append(value)
    return values
