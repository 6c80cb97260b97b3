"""Periods that are counted within a year, such as "FY25 P01", "001.2025" or "2024/25 / Apr"."""

import re
from typing import Literal

from core.parse.folding import fold
from core.parse.month_names import MONTH_NUMBERS
from core.records import record
from core.regexes import regex

_YEAR = r"""(?P<fiscal>(?:FY|GJ|EX)\s?)?(?P<year>(?:19|20)\d\d|(?(fiscal)\d\d|(?!)))
    (?:[-/–](?P<next>(?:20)?\d\d))??"""
_PART = r"""(?:(?:Q|Qtr|Quarter)\s?(?P<quarter>[1-4])
    | (?:F?[PM]|Per|Periode?)?\.?\s?(?P<period>\d{1,3})
    | (?P<name>[^\W\d_]{3,12})\.?)"""
_FORMS = [
    regex(form, re.IGNORECASE | re.VERBOSE)
    for form in (
        _YEAR,
        rf"{_YEAR}(?:[-/._\s]+|(?=\D)){_PART}",
        r"(?P<year>(?:19|20)\d\d)(?P<period>0?[01]\d)",
        rf"{_PART}(?:[-/._\s]+|(?=\D)){_YEAR}",
        _PART,
    )
]

Counted = Literal["period", "month", "quarter", "year"]


@record
class PeriodNumber:
    counts: Counted
    number: int  # from 1; of a month, its place in the calendar
    year: int | None = None  # of "2024/25", the later one
    names_both_years: bool = False


def period_number(text: str) -> PeriodNumber | None:
    matches = (form.fullmatch(text) for form in _FORMS)
    return next(filter(None, (_meaning(each.groupdict()) for each in matches if each)), None)


def _meaning(parts: dict[str, str | None]) -> PeriodNumber | None:
    year = None
    if written := parts.get("year"):
        year = int(written) if len(written) == 4 else 2000 + int(written)
        if following := parts.get("next"):
            year += 1
            if int(following) % 100 != year % 100:
                return None
    both = bool(parts.get("next"))
    if quarter := parts.get("quarter"):
        return PeriodNumber("quarter", int(quarter), year, both)
    if period := parts.get("period"):
        return PeriodNumber("period", int(period), year, both)
    if name := parts.get("name"):
        month = MONTH_NUMBERS.get(fold(name))
        return None if month is None else PeriodNumber("month", month, year, both)
    return PeriodNumber("year", 1, year, both)
