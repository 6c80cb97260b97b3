"""Periods that run across the columns."""

import re
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from core import vocabulary
from core.formatting import count, listed
from core.notices import Notice
from core.prepare.reshaping import rearranged, stacked
from core.prepare.time_columns import guess_time
from core.read.grid import Cells
from core.tidy import purposes
from core.tidy.column import Column, Kind
from core.tidy.date_grammar import date_shape, looks_like_date
from core.tidy.shapes import shape_of
from core.tidy.table import Table, unused_name
from core.vocabulary import Role, role_of

_NUMBERED = re.compile(
    r"(?:[wmpt]|wk|kw|week|month|period|day|year)\s?\d{1,3}"
    r"|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?",
    re.IGNORECASE,
)
_YEAR = re.compile(r"(?:19|20)\d\d")


@dataclass(frozen=True)
class _Heading:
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


def unfold_periods(table: Table, value_name: str, forced: bool = False) -> Table | None:
    """One row for each row and period, or None if the headings are not periods."""
    headings = _period_headings(table, forced)
    if not headings or not (forced or _is_convincing(table, headings)):
        return None
    used = [heading.column for heading in headings]
    kept = _descriptive_columns(table, used)
    periods = _heading_periods(headings)
    codes = periods.periods.codes.tolist()
    cells: dict[str, dict[int, Column]] = {}
    for heading, code in zip(headings, codes, strict=True):
        if code >= 0:
            cells.setdefault(heading.series, {}).setdefault(code, heading.column)
    slots, first_heading = np.unique(codes, return_index=True)
    slots, first_heading = slots[slots >= 0], first_heading[slots >= 0]

    has_content = np.logical_or.reduce([column.filled for column in (*kept, *used)])
    places = np.flatnonzero(np.repeat(has_content, len(slots)))
    rows, slot = np.divmod(places, len(slots))
    columns = [column.take(rows) for column in kept]
    period_name = unused_name("Period", (column.name for column in columns))
    columns.append(replace(periods.take(first_heading[slot]), name=period_name))
    for series, by_period in cells.items():
        name = unused_name(series or value_name, (column.name for column in columns))
        column = stacked(table, name, [by_period.get(code) for code in slots])
        columns.append(column if has_content.all() else column.take(places))

    placed = {column for by_period in cells.values() for column in by_period.values()}
    skipped = [each for each in purposes.quantities(table.columns) if each not in {*placed, *kept}]
    noun = periods.periods.grain or "period"
    noun = "period" if noun == "time" else noun
    lines = int((has_content & (table.reasons == 0)).sum())
    text = f"{noun.title()}s run across: {count(lines, 'row')} × {count(len(slots), noun)}."
    if skipped:
        letters = listed([column.letter for column in skipped])
        text += f" Totals and other columns were left out: {letters}."
    unfolded = rearranged(table, rows, columns, Notice("layout", text))
    return replace(unfolded, layout="across", period_column=period_name)


def _period_headings(table: Table, forced: bool) -> list[_Heading]:
    """Without the year, quarter and year-to-date totals that stand among shorter periods."""
    columns = [each for each in table.columns if each.kind is not Kind.DATE and each.headings]
    headings = [heading for column in columns if (heading := _split(column))]
    if forced and not headings:
        return [
            _Heading(each, each.name, "")
            for each in purposes.quantities(columns)
            if not _is_total(each)
        ]
    headings = [heading for heading in headings if not _is_total(heading.column)]
    shortest = min((heading.span for heading in headings), default=0)
    return [heading for heading in headings if heading.span == shortest]


def _split(column: Column) -> _Heading | None:
    periods, rest = [], []
    for part in column.headings:
        period, remainder = _period_in(part)
        periods += [period] if period else []
        rest += [remainder] if remainder else []
    if not periods:
        return None
    period = periods[-1]
    year = next((match[0] for each in periods[:-1] if (match := _YEAR.search(each))), None)
    if year and not _YEAR.search(period):
        joined = f"{year}-{period}" if period.isdigit() else f"{period} {year}"
        period = joined if looks_like_date(joined) else f"{year} {period}"
    return _Heading(column, period, " ".join(rest))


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


def _is_total(column: Column) -> bool:
    """ "Total" or "Total actual", but not "Total sales", which is what is being measured."""
    parts = [_period_in(part)[1] for part in column.headings]
    return vocabulary.YEAR_TO_DATE.within(column.name) or any(
        words.are_all_of(vocabulary.without_role(part))
        for part in parts
        for words in (vocabulary.TOTAL, vocabulary.SUMMARY)
    )


def _is_convincing(table: Table, headings: list[_Heading]) -> bool:
    used = {heading.column for heading in headings}
    if max(Counter(heading.series for heading in headings).values()) < 2:
        return False
    if not any(column.kind is Kind.NUMBER for column in used):
        return False
    undated = [each for each in table.columns if not (_split(each) or _is_total(each))]
    names = [column.name for column in purposes.quantities(undated)]
    dated_actuals = any(role_of(heading.series) is Role.ACTUAL for heading in headings)
    if Role.ACTUAL in map(role_of, names) and not dated_actuals:  # Actual, Jan plan, Feb plan
        return False
    own_time = guess_time(replace(table, columns=tuple(set(table.columns) - used)))
    if own_time is None or vocabulary.MADE.within(own_time.name):
        return True
    return headings[0].span < 2 and len({heading.period for heading in headings}) > 2


def _descriptive_columns(table: Table, used: list[Column]) -> list[Column]:
    kept: list[Column] = []
    for column in table.columns:
        describes = purposes.labels([column]) or purposes.is_attribute(column)
        again = column.headings and any(column.headings == each.headings for each in kept)
        if describes and column not in used and not again and not _split(column):
            kept.append(column)
    return kept


def _heading_periods(headings: list[_Heading]) -> Column:
    """A column with a row for each heading."""
    texts = pa.chunked_array([pa.array([heading.period for heading in headings])])
    numbered = all(heading.period.isdigit() for heading in headings)
    kind = Kind.NUMBER if numbered else Kind.DATE
    order = headings[0].column.date_order
    column = Column("Date", kind, Cells(None, texts), len(headings), date_order=order)
    return column if numbered or column.periods.grain else replace(column, kind=Kind.TEXT)
