"""Guess whether nearby columns make one date: Date and Time, or Year, Month and Day."""

from dataclasses import replace

import numpy as np

from core.decision import Decision
from core.formatting import listed, quoted
from core.guess.columns.date_styles import style_of
from core.guess.columns.uses import is_years
from core.guess.vocabulary import calendar_words, label_words
from core.parse import DateStyle, looks_like_clock
from core.reading import FISCAL, JoinedDate, joined_date
from core.regexes import regex
from core.reshape import period_numbers
from core.table import Column, Kind, Table, Use, label_columns, spread_rows

_UNTIL = regex(r"-|\s–\s")  # in 10:00 - 11:00
_NEAREST = 3  # columns apart, as Year is from Week with Quarter and Month between them


def guess_joined_date(table: Table) -> Decision[JoinedDate] | None:
    """Of the columns near a year, the one that divides it most finely."""
    labels = label_columns(table.columns)
    found: list[tuple[Column, JoinedDate]] = []
    for apart in range(1, _NEAREST + 1):
        for left, right in zip(labels, labels[apart:], strict=False):
            for outer, inner in ((left, right), (right, left)):
                is_open = not found or (outer.name == found[0][1].outer and apart > 1)
                if (is_open and (apart == 1 or _holds_years(outer))) and (
                    joined := _joined(outer, inner)
                ):
                    found.append((inner, joined))
    if not found:
        return None
    _, finest = max(found, key=lambda each: len(each[0].labels))
    for _, each in found:
        if day := _day_of(each, table):
            finest = replace(each, day=day.name)
    names = [quoted(each) for each in (finest.outer, finest.inner, finest.day) if each]
    return Decision(finest, f"{listed(names)} together say when.")


def _day_of(months: JoinedDate, table: Table) -> Column | None:
    """A column that makes a real date of each month. Days of the week, 1 to 7, would too."""
    year, month = table[months.outer], table[months.inner]
    if months.joiner not in ("-", " ") or not _holds_years(year):
        return None
    for day in table.of_kind(Kind.NUMBER):
        if day.is_label and calendar_words.DAY.are_all_of(day.name) and np.nanmax(day.values) > 7:
            rows = np.flatnonzero(year.filled & month.filled)
            rows = rows[spread_rows(len(rows))]
            sample = joined_date(year.take(rows), month.take(rows), months.joiner, months.dates)
            days = joined_date(sample, day.take(rows), months.joiner, DateStyle())
            return day if (days.periods.codes >= 0).all() else None
    return None


def _joined(outer: Column, inner: Column) -> JoinedDate | None:
    if (joiner := _joiner(outer, inner)) is None:
        return None
    dates = None if joiner == FISCAL else _style(outer, inner, joiner)
    return JoinedDate(outer.name, inner.name, joiner, dates) if dates or joiner == FISCAL else None


def _joiner(outer: Column, inner: Column) -> str | None:
    """What goes between the two cells to make one typed date, if they belong together."""
    if not _holds_years(outer):
        is_a_day = outer.kind is Kind.DATE and inner.kind is Kind.TEXT
        is_clock = is_a_day and looks_like_clock(_UNTIL.split(inner.labels.name(0))[0])
        return " " if is_clock and outer.periods.grain == "day" else None
    joiner = _after_a_year(inner)
    if outer.kind is Kind.NUMBER or joiner is None:
        return joiner
    return None if joiner == "-W" else FISCAL  # FY25 and 2024/25 make no date


def _after_a_year(inner: Column) -> str | None:
    if inner.kind is Kind.DATE:
        return " " if inner.periods.yearless else None
    name = calendar_words.FISCAL.removed_from(inner.name)
    is_fiscal_month = name != inner.name and label_words.MONTH.are_all_of(name)
    if label_words.FISCAL_PERIOD.are_all_of(inner.name) or is_fiscal_month:
        return FISCAL if len(inner.labels) <= 60 and inner.periods.grain is None else None
    joiners = ((label_words.WEEK, "-W"), (label_words.MONTH, "-"), (label_words.QUARTER, "-Q"))
    named = (joiner for words, joiner in joiners if words.are_all_of(inner.name))
    return next(named, None) if inner.whole_numbers else None


def _holds_years(column: Column) -> bool:
    if column.use is not Use.PERIOD:
        return False
    if column.kind is Kind.NUMBER:
        return is_years(column)
    numbers = period_numbers(column) if label_words.YEAR.within(column.name) else None
    return numbers is not None and all(each.counts == "year" for each in numbers if each)


def _style(outer: Column, inner: Column, joiner: str) -> DateStyle | None:
    """None if a sample of the rows does not come out as dates."""
    both = np.flatnonzero(outer.filled & inner.filled)
    rows = both[spread_rows(len(both))]
    if not len(rows):
        return None
    sample = joined_date(outer.take(rows), inner.take(rows), joiner, DateStyle())
    decision = style_of(sample.content.typed_dates, weeks=False)
    if decision is None or outer.kind is not Kind.DATE or outer.dates is None:
        return decision.value if decision else None
    return replace(outer.dates, runs_on=False)
