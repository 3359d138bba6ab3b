"""Following every link of a site, as one person, and reading what each page, download and PDF says."""

import io
from functools import cache
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.urls import Resolver404, resolve
from pypdf import PdfReader

SPOKEN = ("placeholder", "title", "aria-label", "alt", "data-label")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.texts, self.links, self.has_form = [], [], False
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.texts += [attributes[name] for name in SPOKEN if attributes.get(name)]
        if tag == "a" and attributes.get("href"):
            self.links.append(attributes["href"])
        self.has_form |= tag == "form" and attributes.get("method") == "post" and "action" not in attributes

    def handle_data(self, text):
        self.texts.append(text)


@cache
def kind_of(address):
    """Two addresses of one kind differ only in the record that they show, or in a filter's value."""
    parts = urlsplit(address)
    try:
        match = resolve(parts.path)
    except Resolver404:
        return None
    names = tuple(value for value in match.kwargs.values() if str(value).replace("_", "").isalpha())
    return match.route, names, dict(parse_qsl(parts.query)).get("format")


def read(response):
    """The pieces of text in a response, and the page if it is one."""
    kind = response.get("Content-Type", "")
    if "html" in kind:
        page = Page(response.body.decode())
        return page.texts, page
    if "pdf" in kind:
        return [
            line for sheet in PdfReader(io.BytesIO(response.body)).pages for line in sheet.extract_text().split("\n")
        ], None
    return response.body.decode().splitlines() if kind.startswith("text/") else [], None


def crawl(world, who, seen, passed_over):
    """Yield (address, text) for one page of each kind not yet `seen`, and for its form sent empty."""
    waiting = ["/home/", "/"]
    seen.discard(kind_of("/home/"))
    while waiting:
        address = waiting.pop(0)
        kind = kind_of(address)
        if kind is None or kind in seen or passed_over.search(address):
            continue
        response = world.ask(who, "GET", address)
        assert response.status_code < 500, address
        if response.status_code == 302:
            waiting.append(urljoin(address, response["Location"]))
        seen.add(kind)
        texts, page = read(response)
        if page:
            waiting += [urljoin(address, link) for link in page.links if not urlsplit(link).netloc]
            if page.has_form and "logout" not in address:
                texts = texts + read(world.ask(who, "POST", address, {}))[0]
        yield from ((address, " ".join(text.split())) for text in texts)
