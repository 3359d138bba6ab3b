"""The options that an officer chooses for a file, for what cannot be told from the file itself."""

import datetime
from typing import Literal

from msgspec import Struct

from registry.parsing.dates import DateOrder

DecimalMark = Literal["", "point", "comma"]
NEW_REGION = "new"


class Options(Struct, frozen=True, omit_defaults=True):
    columns: dict[str, str] = {}  # a heading as written -> the field that it holds, or '' to leave it out
    no_headings: bool = False  # then `columns` is by number: `2` or `Column 2`
    date_order: DateOrder = ""
    decimal_mark: DecimalMark = ""
    as_at: datetime.date | None = None  # for balances that have no date
    point_type: str = ""  # for figures that name no type
    in_hundredths: tuple[str, ...] = ()  # point types, or `total`, written in units of which 100 make a point
    before_deduction: bool = False  # a balance dated on a year end does not yet include that day's deduction
    total_is_separate: bool = False  # the Total column leaves out the types that have columns of their own
    regions: dict[str, str] = {}  # a spelling that is not on the list -> the region that it means, or `NEW_REGION`
