"""How one side's dates are read, and the periods that this gives."""

from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pyarrow as pa

from core.arrays import Floats, Ints
from core.parse import (
    NO_YEAR,
    DateStyle,
    Moments,
    PeriodNumber,
    pattern_of,
    period_number,
    split_dates,
)
from core.records import record
from core.regexes import regex
from core.setup import Edge, WeekNumbers
from core.table import (
    BLANK,
    DAY,
    Column,
    Even,
    FiscalYear,
    Frame,
    Grain,
    Kind,
    Periods,
    Table,
    combine,
    instants_of,
    months_later,
    offsets_at,
    steps_of,
)

_MOST_NUMBERED = 2_000
_BARE_WEEK = regex(r"\D*(\d\d?)")
_NO_MOMENT = np.datetime64("NaT", "s")


@record
class Slots:
    """A column beside the date that numbers the days of its month, or the parts of its day."""

    column: str
    seconds: int
    first: int  # the number of the one that begins at midnight
    count_on: bool = False  # through a change of the clocks, so that a day can have 23 or 25 hours


@record
class Dating:
    swapped: bool = False  # its days and months are the other way round from how the sheet was read
    fiscal: FiscalYear | None = None  # where its years are fiscal ones
    names_months: bool = False  # the calendar's own; else it counts from those years' start
    first_year: int | None = None  # for months or weeks that state none
    week_numbers: WeekNumbers = "iso"
    slots: Slots | None = None
    zone: str | None = None  # the clock that bare times are on, and that stated ones are put on
    frame: Frame = Even(DAY)
    mark: Edge = "start"
    first_spans: tuple[int, ...] = ()  # for numbered periods: where each year begins in the frame
    counted_spans: tuple[int, ...] = ()  # the first of those periods, where they pass over some

    @property
    def is_placed(self) -> bool:
        """Its numbered periods have been given their dates."""
        return self.fiscal is not None or bool(self.first_spans)


def periods_as_dated(table: Table, name: str, dating: Dating) -> Periods:
    """Bare times stay bare here, since their zone applies to the start of each span."""
    column = table[name]
    if dating.first_spans:
        return _counted_off(column, dating)
    periods = (column.calendar.rival if dating.swapped else None) or column.periods
    if dating.fiscal is not None:
        periods = _in_fiscal_years(as_if_dated(column, table) or periods, dating)
    if dating.first_year is not None and periods.grain is None:
        periods = _weeks_of(dating.first_year, column)
    elif dating.first_year is not None:
        years = dating.first_year - periods.points[0].item().year
        periods = _moved(periods, 12 * years)
    if dating.week_numbers != "iso":
        periods = _weeks_from_new_year(periods, dating.week_numbers)
    if dating.slots is not None:
        periods = _in_slots(periods, table[dating.slots.column], dating.slots, dating.zone)
    elif dating.zone is not None and periods.offsets is not None:
        periods = _on_the_clock_of(dating.zone, periods.codes, periods.instants)
    return periods


def period_numbers(column: Column) -> list[PeriodNumber | None] | None:
    """For each of its labels. None unless most of them count the same thing within a year."""
    if len(column.labels) > _MOST_NUMBERED:
        return None
    names = column.labels.names.to_pylist()
    if names and column.periods.grain and pattern_of(names[0]) == "9999-99-99":
        return None  # or 2011-12-01 would be the first period of 2011/12
    if column.kind is Kind.NUMBER:  # 010.2020 has been read as 10.202
        names = [name.ljust(name.index(".") + 5, "0") if "." in name else name for name in names]
    numbers = list(map(period_number, names))
    known = [each for each in numbers if each]
    kinds = {(each.counts, each.year is None) for each in known}
    return numbers if len(kinds) == 1 and 2 * len(known) > len(names) - (BLANK in names) else None


def as_if_dated(column: Column, table: Table) -> Periods | None:
    """With period 1 as January, whenever the year begins. A period past the twelfth has no date."""
    if column.periods.grain == "month" and len(column.made_from) == 1:
        return _in_the_year_beside(column.periods, table[column.made_from[0]])
    if column.periods.grain is not None:
        return column.periods
    if (numbers := period_numbers(column)) is None:
        return None
    counts = next(filter(None, numbers)).counts
    moments = np.full(len(numbers), _NO_MOMENT)
    for place, each in enumerate(numbers):
        if each and 1 <= each.number <= 12:
            month = 3 * each.number - 2 if counts == "quarter" else each.number
            moments[place] = np.datetime64(f"{each.year or NO_YEAR:04}-{month:02}")
    grain: Grain = "month" if counts == "period" else counts
    return Periods.of(column.labels.codes, moments, grain)


def _counted_off(column: Column, dating: Dating) -> Periods:
    numbers = period_numbers(column) or []
    first_year = min(each.year or 0 for each in numbers if each)
    moments = np.full(len(numbers), _NO_MOMENT)
    spans = [
        dating.first_spans[(each.year or 0) - first_year] + each.number - 1
        for each in numbers
        if each
    ]
    indexes = np.array(spans)
    if dating.counted_spans:
        places = indexes - dating.first_spans[0]
        listed = places.clip(0, len(dating.counted_spans) - 1)
        indexes = np.array(dating.counted_spans)[listed] + places - listed
    moments[[each is not None for each in numbers]] = dating.frame.start_of(indexes)
    return Periods.of(column.labels.codes, moments, "time" if dating.frame.length < DAY else "day")


def _in_the_year_beside(months: Periods, years: Column) -> Periods:
    """Months that ran across beside a year have gone on into the next one, at January."""
    both = combine([months, years.labels], years.size)
    own = np.append(steps_of(months.points, "month") % 12, np.nan)[months.codes[both.firsts]]
    steps = (12 * (years.values[both.firsts] - 1970) + own).astype("timedelta64[M]")
    return Periods.of(
        both.codes, (np.datetime64("1970-01") + steps).astype("datetime64[s]"), "month"
    )


def _in_fiscal_years(periods: Periods, dating: Dating) -> Periods:
    assert dating.fiscal is not None
    start = dating.fiscal.start - 1
    ahead = start if periods.yearless else dating.fiscal.months_ahead
    shifts = np.full(len(periods), ahead)
    if dating.names_months:
        shifts += 12 * (steps_of(periods.points, "month") % 12 < start) - start
    return replace(_moved(periods, shifts), fiscal=dating.fiscal if start else None)


def _moved(periods: Periods, months: Ints | int) -> Periods:
    moved = Periods.of(periods.codes, months_later(periods.points, months), periods.grain)
    return replace(moved, fiscal=periods.fiscal)


def bare_week_numbers(column: Column) -> Floats:
    """For each of its labels, such as 7 or "Week 7"; NaN for any other."""
    matches = map(_BARE_WEEK.fullmatch, column.labels.names[:_MOST_NUMBERED].to_pylist())
    numbers = np.array([float(each[1]) if each else np.nan for each in matches])
    return np.where((numbers >= 1) & (numbers <= 53), numbers, np.nan)


def _weeks_of(year: int, column: Column) -> Periods:
    """Weeks that fall back once, as 51, 52, 1, 2 do, go on into the next year."""
    numbers = bare_week_numbers(column)
    known = numbers[~np.isnan(numbers)]
    runs_on = np.count_nonzero(np.diff(known) < 0) == 1 and known[-1] < known[0]
    texts = [
        "" if np.isnan(each) else f"{year + (runs_on and each < known[0])}-W{each:02.0f}"
        for each in numbers
    ]
    return Periods.of(
        column.labels.codes, split_dates(pa.array(texts)).moments(DateStyle()), "week"
    )


def _weeks_from_new_year(periods: Periods, numbers: WeekNumbers) -> Periods:
    """From weeks that were read as ISO's. The two ends of a week that New Year cuts become one."""
    starts = []
    for point in periods.points.astype("datetime64[D]").tolist():
        year, week, weekday = point.isocalendar()
        week += weekday > 1  # a week 53 that ISO lacks was put on the Sunday before
        new_year = date(year, 1, 1)
        into_its_week = (new_year.weekday() + (numbers == "sunday")) % 7
        starts.append(new_year + timedelta(weeks=week - 1, days=-into_its_week))
    return Periods.of(periods.codes, np.array(starts, "datetime64[s]"), "week")


def _in_slots(days: Periods, numbers: Column, slots: Slots, zone: str | None) -> Periods:
    both = combine([days, numbers.labels], numbers.size)
    midnights = np.append(days.points, _NO_MOMENT)[days.codes[both.firsts]]
    passed = ((numbers.values[both.firsts] - slots.first) * slots.seconds).astype("timedelta64[s]")
    if zone is not None and slots.count_on:
        return _on_the_clock_of(zone, both.codes, instants_of(midnights, zone) + passed)
    return Periods.of(both.codes, midnights + passed, "time" if slots.seconds < DAY else "day")


def _on_the_clock_of(zone: str, codes: Ints, instants: Moments) -> Periods:
    offsets = np.where(np.isnat(instants), 0, offsets_at(instants, zone))
    return Periods.on_a_clock(codes, instants + offsets.astype("timedelta64[s]"), offsets)
