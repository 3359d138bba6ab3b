"""Turns a result file into a plain result. The format is told from the content, never from the file's name."""

import re
from collections.abc import Mapping

from registry.sheets.grid import Limits, check_size
from registry.sheets.text import decode
from registry.sheets.workbook import SIGNATURES
from rulesets.refusal import Finding, Refusal
from tournaments.readers.headings import MEANINGS, UnknownHeadings
from tournaments.readers.notes import Reading
from tournaments.readers.sheet import read_sheet
from tournaments.readers.standard import standard_sheet
from tournaments.readers.templates import TEMPLATES

__all__ = ["MEANINGS", "TEMPLATES", "Reading", "UnknownHeadings", "read", "standard_sheet"]

NOT_RESULTS = {b"%PDF": "a PDF", b"\x89PNG": "a picture", b"\xff\xd8\xff": "a picture", b"{\\rtf": "a document"}


def read(data: bytes, filename: str = "", mapping: Mapping[str, str] | None = None) -> Reading:
    """The result, or a Refusal with every problem. `mapping` gives headings their keys of MEANINGS."""
    check_size(len(data), Limits())
    for signature, what in NOT_RESULTS.items():
        if data.startswith(signature):
            advice = "Send the scoring program's USEBIO or PBN file, or a spreadsheet, or paste the ranking."
            raise Refusal(Finding("not-a-result", f"{filename or 'This file'} is {what}. {advice}"))
    if data.startswith(SIGNATURES):
        return read_sheet(data, mapping or {})
    text = decode(data)
    return read_sheet(text, mapping or {})
