"""Read column headings as periods: "Jan 2025", "Actual Q1", or 2025 over Jan."""

import re
from dataclasses import dataclass, replace

import pyarrow as pa

from core import vocabulary
from core.read.grid import Cells
from core.tidy import purposes
from core.tidy.column import Column, Kind
from core.tidy.date_grammar import date_shape, looks_like_date
from core.tidy.shapes import shape_of
from core.tidy.table import Table

_NUMBERED = re.compile(
    r"(?:[wmpt]|wk|kw|week|month|period|day|year)\s?\d{1,3}"
    r"|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?",
    re.IGNORECASE,
)
_YEAR = re.compile(r"(?:19|20)\d\d")


@dataclass(frozen=True)
class Heading:
    column: Column
    period: str
    series: str  # "Actual" in "Actual Jan 2025"

    @property
    def span(self) -> int:
        """2 for a year, 1 for a quarter, 0 for anything shorter."""
        shape = date_shape(shape_of(self.period))
        if shape is None or shape.month or shape.digits.keys() - {"year", "quarter"}:
            return 0
        return 1 if "quarter" in shape.digits else 2


def period_headings(table: Table, forced: bool) -> list[Heading]:
    """Without the year, quarter and year-to-date totals that stand among shorter periods."""
    columns = [each for each in table.columns if each.kind is not Kind.DATE and each.headings]
    headings = [heading for column in columns if (heading := read_heading(column))]
    if forced and not headings:
        return [
            Heading(each, each.name, "")
            for each in purposes.quantities(columns)
            if not is_total(each)
        ]
    headings = [heading for heading in headings if not is_total(heading.column)]
    shortest = min((heading.span for heading in headings), default=0)
    return [heading for heading in headings if heading.span == shortest]


def read_heading(column: Column) -> Heading | None:
    parts = [_period_in(part) for part in column.headings]
    periods = [period for period, _ in parts if period]
    rest = [remainder for _, remainder in parts if remainder]
    if not periods:
        return None
    period = periods[-1]
    year = next((match[0] for each in periods[:-1] if (match := _YEAR.search(each))), None)
    if year and not _YEAR.search(period):
        joined = f"{year}-{period}" if period.isdigit() else f"{period} {year}"
        period = joined if looks_like_date(joined) else f"{year} {period}"
    return Heading(column, period, " ".join(rest))


def _period_in(text: str) -> tuple[str, str]:
    """Split "Jan 2025 Actual" into the period and the rest."""
    if text.isascii() and text.isdigit():
        return text, ""
    words = [word for word in re.split(r"[\s_]+", text) if word]
    for length in range(min(len(words), 6), 0, -1):
        for period, rest in ((words[:length], words[length:]), (words[-length:], words[:-length])):
            joined = " ".join(period).strip("()")
            if looks_like_date(joined) or _NUMBERED.fullmatch(joined) or _YEAR.fullmatch(joined):
                return joined, " ".join(rest).strip(" -–:|")
    return "", text


def is_total(column: Column) -> bool:
    """True of "Total" and "Total actual", but "Total sales" is what is being measured."""
    parts = [_period_in(part)[1] for part in column.headings]
    return vocabulary.YEAR_TO_DATE.within(column.name) or any(
        words.are_all_of(vocabulary.without_role(part))
        for part in parts
        for words in (vocabulary.TOTAL, vocabulary.SUMMARY)
    )


def periods_of(headings: list[Heading]) -> Column:
    """A column with a row for each heading."""
    texts = pa.chunked_array([pa.array([heading.period for heading in headings])])
    numbered = all(heading.period.isdigit() for heading in headings)
    kind = Kind.NUMBER if numbered else Kind.DATE
    order = headings[0].column.date_order
    column = Column("Date", kind, Cells(None, texts), len(headings), date_order=order)
    return column if numbered or column.periods.grain else replace(column, kind=Kind.TEXT)
