"""CSV, TSV and pasted text: which separator it uses, and its rows, one at a time."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from rulesets.refusal import Finding, Refusal

SEPARATORS = "\t;,|"
LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
QUOTED = re.compile(r'"[^"]*"')
GAP = re.compile(r" {2,}")
END = "\0"  # read after the last line: only an unclosed quotation mark can draw it into a cell
SAMPLE_LINES, SAMPLE_LENGTH = 200, 100_000


def delimited_rows(text: str) -> Iterator[list[str]]:
    lines: Iterator[str] = (line[0] for line in LINE.finditer(text))
    if declared := re.match(r'"?sep=([^\r\n"])"?[\r\n]', text, re.IGNORECASE):
        separator, lines = declared[1], chain([""], islice(lines, 1, None))
    else:
        separator = _separator(text[:SAMPLE_LENGTH])
    if not separator:
        yield from (GAP.split(line.strip()) for line in lines)
        return
    number = 1
    try:
        for cells in csv.reader(chain(lines, [END]), delimiter=separator, skipinitialspace=separator != " "):
            if cells == [END]:
                return
            if cells and cells[-1].endswith(END):
                break
            yield cells
            number += 1
    except csv.Error:
        pass
    message = "A cell here never ends. A quotation mark is not closed, or the file was cut short."
    raise Refusal(Finding("cut-short", message, row=number))


def _separator(sample: str) -> str:
    """The separator that splits the headings cleanly, then the most cells. Empty for columns lined up with spaces."""
    lines = [line for line in QUOTED.sub("x", sample).splitlines() if line.strip()][:SAMPLE_LINES]
    split = {mark: [line for line in lines if mark in line] for mark in SEPARATORS}
    most = max(map(len, split.values()))
    if not split["\t"] and sum(len(GAP.findall(line.strip())) > 1 for line in lines) > most:
        return ""

    def merit(mark: str) -> tuple[bool, int]:
        usual, rows = Counter(line.count(mark) for line in split[mark]).most_common(1)[0]
        headings = next(line for line in split[mark] if line.count(mark) >= usual)
        return not any(other in headings for other in SEPARATORS if other != mark), usual * rows

    return max((mark for mark in SEPARATORS if 2 * len(split[mark]) > most), key=merit, default=",")
