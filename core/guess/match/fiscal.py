"""Guess which periods are counted in fiscal years, when those begin, and how they are named."""

import numpy as np

from core.arrays import Ints
from core.guess.match.calendar_log import CalendarLog, Dates, Sides
from core.guess.vocabulary import calendar_words, label_words
from core.parse import MONTHS, Counted
from core.problems import Answer, Problem, Question
from core.records import record
from core.regexes import regex
from core.reshape import as_if_dated, period_numbers
from core.setup import Edge
from core.table import FiscalYear, Kind, Periods, is_scored, label_columns, steps_of

_ROWS_FOLLOWED = 20_000
_USUAL_STARTS = (1, 7, 4, 10, 2, 9, 3, 5, 6, 8, 11, 12)  # the commonest first
_NAMED_FOR_ITS_END_FROM = 6  # a year that starts this late lies mostly in the one that it ends in
_LETTERED = regex(r"[^\W\d]")  # P1, and not just 1
_SPECIAL_PERIOD = regex(r"013[./]\d{4}|\d{4}/?013")


@record(eq=False)
class Counting:
    """A side's periods, where they count within a year that may be fiscal."""

    dates: Dates
    periods: Periods  # as if the year began in January
    counts: Counted
    says_fiscal: bool
    names_both_years: bool  # as 2024/25 does
    first_month: int | None  # that the order of its rows shows

    def placed(self, fiscal: FiscalYear) -> Dates:
        if self.names_both_years:
            fiscal = FiscalYear(fiscal.start, "end")
        return self.dates.read(fiscal=fiscal, names_months=self.counts == "month")


def in_calendar_years(sides: Sides, log: CalendarLog) -> tuple[Sides, FiscalYear | None]:
    """Also gives the fiscal year, if one is known that is not the calendar's."""
    sides = _month_numbers_as_months(*sides), _month_numbers_as_months(*sides[::-1])
    countings = [counting_of(each, log.told.fiscal_start is not None) for each in sides]
    counted = [each for each in countings if each]
    plain = [dates for dates, each in zip(sides, countings, strict=True) if each is None]
    if any(each.periods.grain is None or not len(each.periods) for each in plain):
        return sides, None
    fiscal = fiscal_year(counted, plain[0] if plain else None, log)
    if fiscal is not None:
        left, right = (
            each.placed(fiscal) if each else dates
            for dates, each in zip(sides, countings, strict=True)
        )
        sides = left, right
    return sides, fiscal if fiscal and fiscal.start > 1 else None


def fiscal_year(
    counted: list[Counting], other: Dates | None, log: CalendarLog
) -> FiscalYear | None:
    """`other` is a side with the calendar's own dates. None if nothing turns on the fiscal year."""
    start = log.chosen("fiscal_start")
    if not counted:
        return None if start is None else FiscalYear(start, log.chosen("fiscal_named") or "end")
    shown = next((each for each in counted if each.first_month), None)
    if start is None and shown is not None and shown.first_month is not None:
        why = (
            f"Fiscal years are taken to begin in {MONTHS[shown.first_month - 1]}, as the months of "
            f"{shown.dates.title} do."
        )
        start = log.decide("fiscal_start", shown.first_month, why)
    if start is None and other is None and len({each.counts for each in counted}) == 1:
        return None
    if problem := next(filter(None, map(_too_many_periods, counted)), None):
        if other is None:
            return None
        log.ask(problem)
    if start is None:
        return _start_from_the_overlap(counted[0], other, log)
    return FiscalYear(start, _naming(counted[0], start, other, log))


def counting_of(dates: Dates, is_start_told: bool) -> Counting | None:
    """None where its periods are the calendar's own, or do not count within a year."""
    column = dates.column
    if dates.dating.is_placed or dates.periods.grain in ("time", "day", "week"):
        return None
    numbers = [each for each in period_numbers(column) or () if each]
    periods = as_if_dated(column, dates.table)
    if periods is None or not len(periods) or not (numbers or column.made_from):
        return None
    counts = numbers[0].counts if numbers else "month"
    both_years = any(each.names_both_years for each in numbers)
    texts = dates.heading, column.label(dates.first_row)
    says_fiscal = both_years or any(map(calendar_words.FISCAL.within, texts))
    first = _first_month(dates, periods) if counts in ("month", "period") else None
    wraps_round = first not in (None, 1)

    if counts == "period" and wraps_round and _may_number_months(dates):
        counts = "month"  # 7 to 12, then 1 to 6: the calendar's own months
    if counts == "month":
        has_run_on = len(column.made_from) == 1  # as months across do, beside a year
        is_fiscal = not periods.yearless and (says_fiscal or (wraps_round and not has_run_on))
    elif counts != "period":
        is_fiscal = says_fiscal or is_start_told
    elif periods.yearless:
        is_named = label_words.FISCAL_PERIOD.within(column.name) or says_fiscal
        is_lettered = _LETTERED.match(texts[1]) and not label_words.WEEK.within(column.name)
        is_fiscal = bool(is_named or is_lettered) and max(each.number for each in numbers) <= 13
    elif _may_number_months(dates):
        is_fiscal = says_fiscal and bool(
            column.made_from or label_words.FISCAL_PERIOD.within(column.name)
        )
    else:
        is_fiscal = True
    if not is_fiscal:
        return None
    return Counting(
        dates, periods, counts, says_fiscal, both_years, first if counts == "month" else None
    )


def _may_number_months(dates: Dates) -> bool:
    """As 2025-07 may, or a Month beside a Year."""
    column = dates.column
    return column.periods.grain is not None or any(map(label_words.MONTH.within, column.made_from))


def _month_numbers_as_months(dates: Dates, other: Dates) -> Dates:
    """Under "Month", against dates, the numbers 1 to 12 are those of the calendar."""
    column = dates.column
    if column.kind is not Kind.NUMBER or column.periods.grain or not other.periods.grain:
        return dates
    is_named = label_words.MONTH.within(column.name) and not calendar_words.FISCAL.within(
        column.name
    )
    if is_named and np.isin(column.periods.points, range(1, 13)).all():
        return dates.read(fiscal=FiscalYear(1))
    return dates


def _first_month(dates: Dates, periods: Periods) -> int | None:
    """By the first item's rows: under one year, Jul to Dec are followed by Jan to Jun."""
    table, column = dates.table, dates.column
    rows = np.flatnonzero((is_scored(table.reasons) & (periods.codes >= 0))[:_ROWS_FOLLOWED])
    months = steps_of(periods.points, "month")[periods.codes[rows]]
    for label in label_columns(table.columns):
        if len(rows) and label is not column and label.name not in column.made_from:
            alike = label.labels.codes[rows] == label.labels.codes[rows[0]]
            if label.kind is Kind.TEXT and len(np.unique(months[alike])) >= 12:
                rows, months = rows[alike], months[alike]
    months = months[np.sort(np.unique(months, return_index=True)[1])]
    for year in np.unique(months // 12):
        own = months[months // 12 == year] % 12
        if len(own) > 2 and (np.diff(own) % 12 == 1).all() and (own[-1] < own[0] or len(own) == 12):
            return int(own[0]) + 1
    return None


def are_special_periods(dates: Dates) -> bool:
    """SAP's periods 013 to 016 hold year-end adjustments, and are simply left without a date."""
    numbers = [each for each in period_numbers(dates.column) or () if each and each.year]
    return 13 < max((each.number for each in numbers), default=0) <= 16 or any(
        map(_SPECIAL_PERIOD.fullmatch, dates.column.labels.names.to_pylist())
    )


def _too_many_periods(counting: Counting) -> Problem | None:
    numbers = period_numbers(counting.dates.column) or ()
    highest = max((each.number for each in numbers if each), default=0)
    if highest <= 12 or are_special_periods(counting.dates):
        return None
    return Problem(
        f"{counting.dates.title} has {highest} periods in a year, and the other side has dates.",
        "Those periods are no months. Add a column with the first day of each, or leave out any "
        "past the twelfth if they only hold adjustments.",
    )


def _start_from_the_overlap(
    counting: Counting, other: Dates | None, log: CalendarLog
) -> FiscalYear:
    if other is not None and not counting.says_fiscal and _follows_the_calendar(counting, other):
        why = (
            f"In {counting.dates.title}, period 1 is taken as January, which fits the {other.side}."
        )
        return FiscalYear(log.decide("fiscal_start", 1, why))
    namings: tuple[Edge, ...] = ("end", "start")

    def overlap(start: int) -> int:
        years = (FiscalYear(start, named) for named in namings)
        return 0 if other is None else max(_overlap(counting, each, other) for each in years)

    starts = sorted(_USUAL_STARTS, key=overlap, reverse=True)
    log.ask(
        Question(
            "In which month does the fiscal year begin?",
            f"Nothing says when {counting.dates.example} is, in {counting.dates.title}.",
            "fiscal_start",
            tuple(Answer.of(MONTHS[each - 1], "fiscal_start", each) for each in starts),
            rows=counting.dates.example_rows,
        )
    )
    return FiscalYear(starts[0])


def _can_be_named(counting: Counting, log: CalendarLog) -> bool:
    is_open = log.told.fiscal_named is None and not counting.names_both_years
    return is_open and not counting.periods.yearless


def _follows_the_calendar(counting: Counting, other: Dates) -> bool:
    own, theirs = _months(counting.placed(FiscalYear(1))), _months(other)
    if not counting.periods.yearless:
        return bool(own[0] == theirs[0] and own[-1] >= theirs[-1] and theirs[0] % 12 == 0)
    return bool(theirs[0] // 12 == theirs[-1] // 12 and own[0] % 12 == theirs[0] % 12)


def _naming(counting: Counting, start: int, other: Dates | None, log: CalendarLog) -> Edge:
    if start == 1 or not _can_be_named(counting, log):
        return log.chosen("fiscal_named") or "end"
    by_end, by_start = FiscalYear(start, "end"), FiscalYear(start, "start")
    ending, starting = (
        0 if other is None else _overlap(counting, each, other) for each in (by_end, by_start)
    )
    is_usual = start >= _NAMED_FOR_ITS_END_FROM and ending >= starting
    if ending and starting and not is_usual:
        offered = (by_start, by_end) if starting > ending else (by_end, by_start)
        log.ask(
            Question(
                "Is a fiscal year named for the year in which it ends, or in which it starts?",
                f"That decides when {counting.dates.example} is, in {counting.dates.title}.",
                "fiscal_named",
                tuple(
                    Answer.of(f"It is {_first_period(counting, each)}", "fiscal_named", each.named)
                    for each in offered
                ),
            )
        )
        return "end"
    own, rival = (by_start, by_end) if starting > ending else (by_end, by_start)
    why = (
        f"A fiscal year is taken to be named for the year of its {own.named}, so "
        f"{counting.dates.example} is {_first_period(counting, own)}."
    )
    otherwise = f"It is {_first_period(counting, rival)}", rival.named
    return log.decide("fiscal_named", own.named, why, otherwise)


def _first_period(counting: Counting, fiscal: FiscalYear) -> str:
    """That of the example, as the calendar names it."""
    placed = counting.placed(fiscal).periods
    code = placed.codes[counting.dates.first_row]
    month = Periods(placed.codes, placed.points, "month").name(code)
    return month if placed.grain == "month" else f"from {month}"


def _overlap(counting: Counting, fiscal: FiscalYear, other: Dates) -> int:
    """How many of its periods begin within the other side's months."""
    own, theirs = _months(counting.placed(fiscal)), _months(other)
    years = np.zeros(1, int)
    if counting.periods.yearless:
        years = np.arange(theirs[0] // 12 - 1, theirs[-1] // 12 + 1) - own[0] // 12
    moved = own + 12 * years[:, None]
    return int(((moved >= theirs[0]) & (moved <= theirs[-1])).sum(axis=1).max())


def _months(dates: Dates) -> Ints:
    return steps_of(dates.periods.points, "month")
