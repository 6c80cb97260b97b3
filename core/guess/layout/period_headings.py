"""Read column headings as periods: "Jan 2025", "Actual Q1", or 2025 over Jan."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import count, takewhile

import numpy as np
import pyarrow as pa

from core.guess.columns.date_styles import guess_date_style
from core.guess.vocabulary import (
    figure_words,
    is_named_period,
    total_words,
    without_role,
)
from core.parse import MONTH_NUMBERS, NO_YEAR, date_form, fold, looks_like_date, pattern_of
from core.read.grid import Cells
from core.records import record
from core.regexes import regex
from core.setup import DateOrder, Input
from core.table import Column, Content, Kind, Periods, Table, Use, quantities

_YEAR = regex(r"(?:19|20)\d\d")
_BETWEEN_WORDS = regex(r"[\s_]+|(?<=\d{4}-\d\d)-(?=[^\W\d])")
_NAMED_BY_ITS_END = regex(r"FY\s?\d{4}", re.IGNORECASE)


@record
class Heading:
    column: Column
    period: str
    series: str  # "Actual" in "Actual Jan 2025"
    year: str = ""  # the heading above, where that is what gave the period its year
    lap: int = 0  # how often its series has passed New Year, where the months have no year

    @property
    def month(self) -> int:
        """0 unless the period begins with the name of a month."""
        return MONTH_NUMBERS.get(fold(self.period).partition(" ")[0], 0)

    @property
    def span(self) -> int:
        """2 for a year, 1 for a quarter, 0 for anything shorter."""
        form = date_form(pattern_of(self.period))
        if form is None or form.month or form.digits.keys() - {"year", "quarter"}:
            return 0
        return 1 if "quarter" in form.digits else 2


def period_headings(table: Table, input: Input, forced: bool) -> list[Heading]:
    """A column that the user has given to a series is that series', whatever its heading says."""
    told = {
        each: series
        for each in table.columns
        if (series := input.column(each.name, each.letter).series)
    }
    ignored = {
        each
        for each in table.columns
        if input.column(each.name, each.letter).use in ("ignored", "label")
        or each.bounds
        or (each.use is Use.IGNORED and each.kind is Kind.NUMBER)  # a bound, such as P10
    }
    ignored.update(dated_row_labels(table))
    columns = [each for each in table.columns if each not in ignored]
    if not told:
        return _headings_of(columns, forced)
    own = {each.column: each for each in _headings_of(columns, forced=False)}
    if own.keys() >= told.keys():
        return [replace(each, series=told.get(column, each.series)) for column, each in own.items()]
    places = {series: count(1) for series in told.values()}  # with no dates, they go by their order
    return [Heading(each, str(next(places[series])), series) for each, series in told.items()]


def dated_row_labels(table: Table) -> list[Column]:
    """Columns of text before the figures name the rows, even under "Demand 15/03/2025"."""
    leading = takewhile(lambda each: each.kind is not Kind.NUMBER or each.is_label, table.columns)
    dated = (each for each in leading if each.kind is Kind.TEXT and read_heading(each))
    return [each for each in dated if len(each.numbers.unread)]


def _headings_of(every: list[Column], forced: bool) -> list[Heading]:
    """Without the year, quarter and year-to-date totals that stand among shorter periods."""
    columns = [each for each in every if each.kind is not Kind.DATE and each.headings]
    headings = [heading for column in columns if (heading := read_heading(column))]
    if forced and not _make_series(headings):
        return [Heading(each, each.name, "") for each in quantities(every) if not is_total(each)]
    headings = [heading for heading in headings if not is_total(heading.column)]
    shortest = min((heading.span for heading in headings), default=0)
    return _with_laps(_in_fiscal_years([each for each in headings if each.span == shortest]))


def _with_laps(headings: list[Heading]) -> list[Heading]:
    """A second January that follows straight on is next year's, unless it starts running sums."""
    if not all(each.month and not any(map(str.isdigit, each.period)) for each in headings):
        return headings
    if len({(each.series, each.month) for each in headings}) == len(headings):
        return headings
    earlier: dict[str, list[Heading]] = {}
    counted = []
    for heading in headings:
        own = earlier.setdefault(heading.series, [])
        follows_on = not own or heading.month == own[-1].month % 12 + 1
        if follows_on and not (len(own) == 13 and _are_running_sums(own, heading)):
            own.append(replace(heading, lap=own[-1].lap + (heading.month == 1) if own else 0))
            counted.append(own[-1])
        else:
            return headings
    return counted


def _are_running_sums(earlier: list[Heading], second_month: Heading) -> bool:
    summed = earlier[0].column.values + earlier[1].column.values
    return bool(np.isclose(summed, second_month.column.values).mean() > 0.5)


def _make_series(headings: list[Heading]) -> bool:
    """Some series has figures for more than one period."""
    series = [each.series for each in headings if each.column.kind is not Kind.TEXT]
    return len(set(series)) < len(series)


def read_heading(column: Column) -> Heading | None:
    parts = [_period_in(part) for part in column.headings]
    periods = [period for period, _ in parts if period]
    rest = [remainder for _, remainder in parts if remainder]
    if not periods:
        return None
    period, series = periods[-1], " ".join(rest)
    above = next((each for each in periods[:-1] if _YEAR.search(each)), None)
    if above is None or _YEAR.search(period):
        return Heading(column, period, series)
    year = _YEAR.findall(above)[0]
    joined = f"{year}-{period}" if period.isdigit() else f"{period} {year}"
    return Heading(column, joined if looks_like_date(joined) else f"{year} {period}", series, above)


def _period_in(text: str) -> tuple[str, str]:
    """Split "Jan 2025 Actual" into the period and the rest."""
    if text.isascii() and text.isdigit():
        return text, ""
    words = [word for word in _BETWEEN_WORDS.split(text) if word]
    for length in range(min(len(words), 6), 0, -1):
        for period, rest in ((words[:length], words[length:]), (words[-length:], words[:-length])):
            if _is_period(joined := " ".join(period).strip("()")):
                return joined, _trimmed(" ".join(rest))
    bare = without_role(text)  # as in "Jan-Actual" and "ActualJan"
    if bare and bare in text and _is_period(bare):
        return bare, _trimmed(text.replace(bare, ""))
    return "", text


def _is_period(text: str) -> bool:
    return bool(looks_like_date(text) or is_named_period(text) or _YEAR.fullmatch(text))


def _trimmed(series: str) -> str:
    return re.sub(r"^\(([^()]*)\)$", r"\1", series.strip(" -–:|./"))


def _in_fiscal_years(headings: list[Heading]) -> list[Heading]:
    """Under one year, Nov, Dec, Jan run into the next. "FY2025" is the one that ends in 2025."""
    under_each_year: dict[str, list[Heading]] = {}
    for heading in headings:
        if heading.year and heading.month:
            under_each_year.setdefault(heading.year, []).append(heading)
    moved: dict[Heading, Heading] = {}
    for label, block in under_each_year.items():
        opening = block[0].month
        months = {each.month for each in block}
        if 12 not in months or min(months) == opening:
            continue
        year = int(_YEAR.findall(label)[0]) - bool(_NAMED_BY_ITS_END.fullmatch(label))
        for heading in block:
            period = _YEAR.sub(str(year + (heading.month < opening)), heading.period)
            moved[heading] = replace(heading, period=period)
    return [moved.get(heading, heading) for heading in headings]


def is_total(column: Column) -> bool:
    """True of "Total" and "Total actual", but "Total sales" is what is being measured."""
    parts = [_period_in(part)[1] for part in column.headings]
    is_a_year = figure_words.FULL_YEAR.within(column.name)
    return (
        is_a_year
        or figure_words.TO_DATE.within(column.name)
        or any(
            words.are_all_of(without_role(part))
            for part in parts
            for words in (total_words.TOTAL, total_words.SUMMARY)
        )
    )


def periods_of(headings: Sequence[Heading], order: DateOrder | None) -> Column:
    """A column with a row for each heading."""
    if any(heading.lap for heading in headings):
        steps = np.array([12 * each.lap + each.month - 1 for each in headings], "timedelta64[M]")
        months = (np.datetime64(f"{NO_YEAR:04}-01") + steps).astype("datetime64[s]")
        return Column.of_periods("Date", Periods.of(np.arange(len(headings)), months, "month"))
    texts = pa.chunked_array([pa.array([heading.period for heading in headings])])
    kind = Kind.NUMBER if all(heading.period.isdigit() for heading in headings) else Kind.DATE
    column = Column("Date", Content(Cells(None, texts), len(headings)), kind, Use.PERIOD)
    if (style := guess_date_style(column, order)) is not None:
        return replace(column, dates=style.value)
    return column if kind is Kind.NUMBER else replace(column, kind=Kind.TEXT)
