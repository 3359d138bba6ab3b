"""The tables of a web page, saved or pasted. Nothing that the page names is fetched."""

import html
import re

from rulesets.refusal import Finding, Refusal

# The standard library's parser takes quadratic time on unclosed tags in some supported versions of Python.
TOKEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|title)\b.*?(?:</\1\s*>|\Z)|<[!?][^<>]*>"
    r"|<(?P<tag>/?[a-z][a-z0-9:]*+)(?P<attributes>[^<>]*+)>|(?P<text>[^<]+|<)",
    re.DOTALL | re.IGNORECASE,
)
SPAN = re.compile(r"""\b(row|col)span\s*+=\s*+["']?([0-9]{1,2})""", re.IGNORECASE)
LINE_BREAKS = {"br", "p", "div", "li", "h1", "h2", "h3", "h4", "/p", "/div", "/h1", "/h2", "/h3", "/h4", "/caption"}
DEEPEST, WIDEST = 20, 1000


def is_web_page(text: str) -> bool:
    return text.lstrip().startswith("<") and re.search(r"<t(able|r)[\s>]", text, re.IGNORECASE) is not None


class _Table:
    def __init__(self) -> None:
        self.rows: list[list[list[str]]] = []  # a cell is a list of pieces of text, shared by the rows that it spans
        self.hanging: dict[int, tuple[int, list[str]]] = {}  # column -> the last row spanned, and the cell
        self.cell: list[str] | None = None

    def add_row(self) -> None:
        self.rows.append([])
        self.cell = None
        self._fill_from_above()

    def add_cell(self, attributes: str) -> None:
        if not self.rows:
            self.add_row()
        spans = {kind.lower(): int(count) for kind, count in SPAN.findall(attributes)}
        row, self.cell = self.rows[-1], []
        if len(row) > WIDEST:
            raise Refusal(Finding("too-large", f"A table on this page has more than {WIDEST:,} columns."))
        self.hanging[len(row)] = len(self.rows) + spans.get("row", 1) - 1, self.cell
        row += [self.cell, *[[]] * (spans.get("col", 1) - 1)]
        self._fill_from_above()

    def _fill_from_above(self) -> None:
        row = self.rows[-1]
        while (above := self.hanging.get(len(row))) and above[0] >= len(self.rows):
            row.append(above[1])


def page_rows(page: str, row_limit: int) -> list[list[str]]:
    """Every table's rows in turn. A line outside the tables is a row of one cell, as a title would be in a sheet."""
    rows: list[list[list[str]]] = []
    tables: list[_Table] = []
    outside: list[str] = []
    row_count = 0
    if not re.search(r"<table[\s>]", page, re.IGNORECASE):
        page = f"<table>{page}</table>"
    for token in TOKEN.finditer(page):
        tag = (token["tag"] or "").lower()
        pieces = tables[-1].cell if tables and tables[-1].cell is not None else outside
        if token["text"]:
            pieces.append(re.sub(r"\s+", " ", html.unescape(re.sub(r"&#\d{9,}", "", token["text"]))))
        elif tag in LINE_BREAKS:
            pieces.append("\n")
        elif tag == "table":
            tables.append(_Table())
        elif tables and tag == "/table":
            rows += [[[line]] for line in "".join(outside).split("\n") if line.strip()]
            rows += tables.pop().rows
            outside.clear()
        elif tables and tag == "tr":
            tables[-1].add_row()
            row_count += 1
        elif tables and tag in ("td", "th"):
            tables[-1].add_cell(token["attributes"])
        if len(tables) > DEEPEST or row_count > row_limit:
            limits = f"more than {row_limit:,} rows, or tables nested more than {DEEPEST} deep"
            raise Refusal(Finding("too-large", f"This page has {limits}."))
    if tables:
        raise Refusal(Finding("cut-short", "A table on this page never ends: the page was cut short. Save it again."))
    return [["".join(cell) for cell in row] for row in rows]
