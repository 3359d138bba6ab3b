"""Turns a result file into plain results. The format is told from the content, never from the file's name.

A reader is imported only when it is needed, so that the commands start quickly.
"""

import csv
import io
import re
import zlib
from collections.abc import Mapping

from registry.sheets.delimited import find_separator
from registry.sheets.grid import Limits, Sheet, check_size, read_page, read_sheets
from registry.sheets.text import WESTERN, decode
from registry.sheets.web_page import is_web_page
from registry.sheets.workbook import SIGNATURES
from rulesets.refusal import Finding, Refusal
from tournaments.readers.headings import MEANINGS, UnknownHeadings
from tournaments.readers.notes import Notes, ParsedResult, quoted
from tournaments.readers.standing import NOT_PLAYED

__all__ = ["MEANINGS", "NOT_PLAYED", "ParsedResult", "UnknownHeadings", "only_result", "read", "read_all"]

OPENING = 20_000
GZIP = b"\x1f\x8b"
JSON = re.compile(r'\{\s*+["}]|\[\s*+(?:[\[{\]]|"[^"\n]*+"\s*+[,\]]|\d++\s*+,)')
VIEWER_LABEL = re.compile(r'\s*+[^\W\d_][^\n{<,;\t]{0,40}+\s*+(?=\{\s*+")')  # such as Chrome's "Pretty-print"
JSON_IN_PAGE = re.compile(r'<pre[^<>]*+>\s*+\{\s*+(?:"|&quot;)', re.IGNORECASE)
RUN_TOGETHER = re.compile(r"(?:Rank|Pos|Place)\b[^,]{0,100} (?:Name|Player)[^,]{0,100}", re.IGNORECASE)
PBN = re.compile(r'\A% ?PBN|^\[\w+ +".*"\]', re.MULTILINE | re.IGNORECASE)
BBO = re.compile(r'^"?#ProgramName\W+BBO|(?:^|[,;\t])"?#Ranking\b', re.MULTILINE | re.IGNORECASE)
BRIDGEWEBS = re.compile(r'^ *"?#Scores\W*$', re.MULTILINE | re.IGNORECASE)
MAGIC_CONTEST = re.compile(r"""content=["']?(?:Magic Contest|Ruter)|\d tables?, \d+ (?:pairs|players)\b|\s\sM-ID\b""")
TRAVELLER = re.compile(r"^ *Board:? +\d", re.MULTILINE)
NOT_RESULTS = {
    rb"%PDF": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|....ftyp": "a picture",
    rb"\{\\rtf": "a document",
    rb"....Standard (Jet|ACE) DB": "the database of the table-top scorers, which holds no ranking",
    rb"(pn|vg|qx|md)\|": "a record of deals (LIN)",
    rb"From: <Saved by|MIME-Version:|bplist00": "a web archive, and not a page saved as HTML",
    rb"Rar!|7z\xbc\xaf": "an archive",
}


def read(
    data: bytes, filename: str = "", mapping: Mapping[str, str] | None = None, code_page: str = WESTERN
) -> ParsedResult:
    """Return the file's one result. A file with several is refused: use `read_all` for those."""
    return only_result(read_all(data, filename, mapping, code_page), "Send one at a time.")


def only_result(results: list[ParsedResult], advice: str, part: int | None = None) -> ParsedResult:
    """The only result, or the one whose number is `part`. `advice` tells the user how to choose."""
    if part and part > len(results):
        raise Refusal(f"There is no part {part}: this file holds {len(results)}.")
    if part:
        return results[part - 1]
    if len(results) > 1:
        kind = "sections that are ranked apart" if all(each.is_section for each in results) else "events"
        names = ", ".join(f"{number} {quoted(each.part)}" for number, each in enumerate(results, 1))
        raise Refusal(Finding("several-results", f"This file holds {len(results)} {kind}: {names}. {advice}"))
    return results[0]


def read_all(
    data: bytes, filename: str = "", mapping: Mapping[str, str] | None = None, code_page: str = WESTERN
) -> list[ParsedResult]:
    """Return a result for each event, and each separately ranked section, or raise a `Refusal` with every problem.

    `mapping` gives headings their keys of MEANINGS, and `code_page` is the federation's. A file that was never played
    is refused with the code NOT_PLAYED.
    """
    check_size(len(data), Limits())
    if data.startswith(GZIP):
        data = _unpacked(data)
    for signature, what in NOT_RESULTS.items():
        if re.match(signature, data, re.DOTALL):
            advice = "Send the scoring program's USEBIO or PBN file, or a spreadsheet, or paste the ranking."
            raise Refusal(Finding("not-a-result", f"{filename or 'This file'} is {what}. {advice}"))
    if wrong := set((mapping or {}).values()) - {"", *MEANINGS}:
        raise Refusal(f"A column cannot mean {quoted(min(wrong))}. Use: {', '.join(MEANINGS)}.")
    if data.startswith(SIGNATURES):
        return _read_workbook(read_sheets(data), mapping or {})
    text = decode(data, code_page).removeprefix("\ufeff")
    try:
        return _read_text(text, mapping or {})
    except UnknownHeadings:
        _check_gaps(text)
        raise


def _read_workbook(sheets: list[Sheet], mapping: Mapping[str, str]) -> list[ParsedResult]:
    """Read a workbook, which may be BBO's or Bridgewebs' CSV that was opened in a spreadsheet and saved."""
    filled = [(sheet.name, rows) for sheet in sheets if (rows := list(sheet.rows))]
    if len(filled) == 1:
        [(_name, rows)] = filled
        tags = "\n".join(",".join(row.cells) for row in rows if any(cell.startswith("#") for cell in row.cells))
        if BBO.search(tags) or BRIDGEWEBS.search(tags):
            cells, text = {row.number: row.cells for row in rows}, io.StringIO()
            csv.writer(text).writerows(cells.get(number, []) for number in range(1, rows[-1].number + 1))
            return _read_text(text.getvalue(), mapping)
    return _read_sheets([Sheet(name, iter(rows)) for name, rows in filled], mapping)


def _unpacked(data: bytes) -> bytes:
    stream = zlib.decompressobj(wbits=16 + zlib.MAX_WBITS)
    try:
        data = stream.decompress(data, Limits().size + 1)
    except zlib.error:
        data = b""
    check_size(len(data), Limits())
    if not stream.eof:
        raise Refusal(Finding("cut-short", "This packed file (gzip) is damaged or cut short. Fetch it again."))
    return data


def _read_text(text: str, mapping: Mapping[str, str]) -> list[ParsedResult]:
    text = _json_in_viewer(text) or text
    opening = text.lstrip("\ufeff \t\r\n")[:OPENING].replace("\r", "\n").replace("\xa0", " ")
    is_page = is_web_page(text)
    if JSON.match(opening) or (not is_page and re.search(r'"Results"\s*+:', opening)):
        from tournaments.readers.tournament_calculator import read_tournament_calculator

        return read_tournament_calculator(text)
    if (opening.startswith("<") or "<USEBIO" in opening) and not is_page:
        from tournaments.readers.usebio import read_usebio

        return read_usebio(text)
    if not is_page and PBN.search(opening):
        from tournaments.readers.pbn import read_pbn

        return read_pbn(text)
    if not is_page and BBO.search(opening):
        from tournaments.readers.bbo import read_bbo

        return read_bbo(text)
    if not is_page and BRIDGEWEBS.search(opening):
        from tournaments.readers.bridgewebs import read_bridgewebs

        return read_bridgewebs(text, mapping)
    is_lined_up = "<pre" in opening.lower() if is_page else not find_separator(text)
    if MAGIC_CONTEST.search(opening) or (is_lined_up and TRAVELLER.search(opening)):
        from tournaments.readers.magic_contest import read_magic_contest

        return read_magic_contest(text, mapping)
    if is_page:
        return _read_page(text, mapping)
    _check_ending(text)
    return _read_sheets(read_sheets(text), mapping)


def _json_in_viewer(text: str) -> str:
    """Return the JSON that was copied or saved from a browser's view of it, or '' for any other text."""
    if label := VIEWER_LABEL.match(text):
        return text[label.end() :]
    if is_web_page(text) and JSON_IN_PAGE.search(text, 0, OPENING):
        return next((block for block in read_page(text, Limits()).blocks if isinstance(block, str)), "")
    return ""


def _read_page(text: str, mapping: Mapping[str, str]) -> list[ParsedResult]:
    [sheet] = read_sheets(text)
    rows = list(sheet.rows)
    if not any(len(row.cells) > 1 and re.search(r"\d", "".join(row.cells)) for row in rows):
        problem = "This web page has no ranking in it. Some pages fetch theirs only when they are opened."
        advice = "Copy the ranking from the screen and paste it, or send Tournament Calculator's results.json."
        raise Refusal(Finding("not-a-result", f"{problem} {advice}"))
    return _read_sheets([Sheet("", iter(rows))], mapping)


def _read_sheets(sheets: list[Sheet], mapping: Mapping[str, str]) -> list[ParsedResult]:
    from tournaments.readers.bbo_page import is_bbo_page, read_bbo_page
    from tournaments.readers.sections import finish_sections
    from tournaments.readers.sheet import parse_sheets

    if len(sheets) == 1:
        if is_bbo_page(rows := list(sheets[0].rows)):
            return read_bbo_page(rows)
        sheets = [Sheet(sheets[0].name, iter(rows))]
    notes = Notes()
    return finish_sections(parse_sheets(sheets, mapping, notes), notes)


def _check_gaps(text: str) -> None:
    """Refuse a ranking whose columns have run together, as when it is pasted from a mail or a chat."""
    lines = [line.strip() for line in text[:OPENING].splitlines() if line.strip()]
    start = next((index for index, line in enumerate(lines) if RUN_TOGETHER.fullmatch(line)), None)
    if start is not None and not re.search(r"[ \xa0]{2}|[\t;|]", "\n".join(lines[start : start + 4])):
        problem = "The columns have run together, with one space between them, so names and figures cannot be parted."
        advice = "Send the scoring program's own file, or copy the ranking again from its page."
        raise Refusal(Finding("not-lined-up", f"{problem} {advice}"))


def _check_ending(text: str) -> None:
    """Refuse a CSV that seems cut short: its last row has no line ending, and is shorter than every other."""
    *above, last = text[-OPENING:].split("\n")
    if len(above) > 3 and last[:1].isdigit() and (separator := find_separator(text)) in (",", ";"):
        widths = {line.count(separator) for line in above[1:]}
        if len(widths) == 1 and 0 < last.count(separator) < min(widths):
            problem = "The last row is shorter than all the others, so the file seems to be cut short."
            advice = "If it is complete, end that row with a line break."
            raise Refusal(Finding("cut-short", f"{problem} {advice}", row=text.count("\n") + 1))
