"""Guess what numbered periods mean: months with no year, week numbers, and the hours of a day."""

import re

import numpy as np

from core.align import WEEKDAYS, weekdays
from core.formatting import quoted
from core.guess.match.calendar_log import CalendarLog, Dates, Sides, with_side
from core.guess.match.lengths import weekday_of
from core.guess.vocabulary import calendar_words, label_words
from core.parse import date_form, fold, pattern_of
from core.problems import Answer, Question
from core.regexes import regex
from core.reshape import Slots, bare_week_numbers
from core.setup import Edge, WeekNumbers
from core.table import DAY, HOUR, Column, Kind, combine, steps_of

_MOST_YEARS_OFFERED = 6
_MOST_YEARS_TRIED = 200
_WEEK = regex(r"(?:w|wk|week|kw|cw)\.?\s?\d", re.IGNORECASE)
_SLOT_LENGTHS = (3_600, 1_800, 900, 300)  # seconds
_SIX_DIGITS = regex(r"\d{6}")


def with_first_year(sides: Sides, log: CalendarLog) -> Sides:
    """Bare months take the year in which they meet the other side."""
    if sides[0].periods.yearless == sides[1].periods.yearless:
        return sides
    bare, other = sides if sides[0].periods.yearless else sides[::-1]
    return with_side(sides, _in_its_year(bare, other, log))


def with_bare_weeks_dated(sides: Sides, log: CalendarLog) -> Sides:
    """So do weeks that have only a number."""
    for bare, other in (sides, sides[::-1]):
        column, theirs = bare.column, other.periods
        if column.periods.grain or not theirs.grain or theirs.yearless or len(column.labels) > 60:
            continue
        is_named = label_words.WEEK.within(column.name) or _WEEK.match(column.label(bare.first_row))
        if is_named and np.isnan(bare_week_numbers(column)).mean() < 0.5:
            return with_side(sides, _in_its_year(bare, other, log))
    return sides


def _in_its_year(bare: Dates, other: Dates, log: CalendarLog) -> Dates:
    return bare.read(first_year=log.chosen("first_year") or _year_of(bare, other, log))


def _year_of(bare: Dates, other: Dates, log: CalendarLog) -> int:
    """Of the years in which its periods meet the other side's, the one with most, or the latest."""
    theirs = steps_of(other.periods.points, "month")
    tried = range(1970 + theirs[-1] // 12, 1970 + theirs[0] // 12 - 2, -1)[:_MOST_YEARS_TRIED]
    meetings = {
        year: np.isin(steps_of(bare.read(first_year=year).periods.points, "month"), theirs).mean()
        for year in tried
    }
    # Week 1 can begin in December, and so meet the year before by a sliver.
    least = 0 if bare.periods.grain else max(meetings.values()) / 4
    years = [
        each
        for each in sorted(meetings, key=lambda each: -meetings[each])
        if meetings[each] > least
    ]
    years, first = years or [tried[0]], bare.periods.name(0) if bare.periods.grain else bare.example
    if len(years) > 1:
        log.ask(
            Question(
                f"The {bare.side} state no year. In which one is {first}?",
                f"The {other.side} cover several.",
                "first_year",
                tuple(
                    Answer.of(str(each), "first_year", each) for each in years[:_MOST_YEARS_OFFERED]
                ),
                rows=bare.example_rows,
            )
        )
    why = f"The {bare.side} state no year, and fit the {other.side} with {first} in {years[0]}."
    return log.decide("first_year", years[0], why)


def with_week_numbers(sides: Sides, log: CalendarLog) -> Sides:
    """Where both sides number their weeks, the numbers match whatever they mean."""
    numbered = [each for each in sides if _numbers_its_weeks(each)]
    if len(numbered) != 1:
        return sides
    dates = numbered[0]
    numbers = log.chosen("week_numbers") or _week_numbers(dates, log)
    return with_side(sides, dates.read(week_numbers=numbers))


def match_by_week_number(sides: Sides) -> bool:
    """Both number their weeks, and not as ISO does, so that no dates can be put to them."""
    return all(map(_numbers_its_weeks, sides)) and not all(map(_are_iso_weeks, sides))


def _are_iso_weeks(dates: Dates) -> bool:
    return not weekdays(dates.periods).any()


def _numbers_its_weeks(dates: Dates) -> bool:
    if dates.periods.grain != "week":
        return False
    if dates.column.periods.grain is None:
        return True
    text = dates.column.label(dates.first_row)
    form = date_form(pattern_of(text))
    return bool(_SIX_DIGITS.fullmatch(text) or (form and "week" in form.digits))


def _week_numbers(dates: Dates, log: CalendarLog) -> WeekNumbers:
    def begins(numbers: WeekNumbers) -> str:
        weeks = dates.read(week_numbers=numbers)
        return f"{WEEKDAYS[weekday_of(weeks)]} {weeks.periods.name(0)}"

    if not _are_iso_weeks(dates):
        ways: tuple[WeekNumbers, ...] = ("sunday", "monday")
        log.ask(
            Question(
                f"When does week {dates.example} begin, in {dates.title}?",
                "It has a week 53 in a year that has none by the ISO standard, so its weeks are "
                "counted in some other way.",
                "week_numbers",
                tuple(Answer.of(f"On {begins(each)}", "week_numbers", each) for each in ways),
            )
        )
        return "sunday"
    why = (
        f"Weeks are taken as those of the ISO standard: {dates.example} begins on {begins('iso')}."
    )
    return log.decide("week_numbers", "iso", why, (f"It begins on {begins('sunday')}", "sunday"))


def with_slots(sides: Sides, log: CalendarLog) -> Sides:
    """Where both sides number a day's hours alike, the number is simply one more label."""
    own, theirs = (_hour_slots(each, log) or _day_slots(each) for each in sides)
    if own and theirs and _are_one_label(sides, own, theirs):
        return sides
    for dates, slots in zip(sides, (own, theirs), strict=True):
        if slots and slots.seconds < DAY and getattr(log.told, dates.field("mark")) is None:
            minutes = slots.seconds // 60
            why = (
                f"In {quoted(slots.column)} of the {dates.side}, number {slots.first} is taken to "
                f"run from 00:00 to {minutes // 60:02}:{minutes % 60:02}."
            )
            mark: Edge = "end" if slots.first else "start"
            log.decide(dates.field("mark"), mark, why)
    return sides[0].read(slots=own), sides[1].read(slots=theirs)


def _are_one_label(sides: Sides, own: Slots, theirs: Slots) -> bool:
    columns = sides[0].table[own.column], sides[1].table[theirs.column]
    are_labels = all(each.is_label for each in columns) and fold(own.column) == fold(theirs.column)
    return are_labels and (own.seconds, own.first) == (theirs.seconds, theirs.first)


def _day_slots(dates: Dates) -> Slots | None:
    """The Day beside a Year and a Month."""
    if dates.periods.grain != "month" or not dates.column.made_from:
        return None
    for column in dates.table.of_kind(Kind.NUMBER):
        is_named = column.is_label and calendar_words.DAY.are_all_of(column.name)
        if is_named and np.nanmin(column.values) >= 1 and np.nanmax(column.values) <= 31:
            return Slots(column.name, DAY, 1)
    return None


def _hour_slots(dates: Dates, log: CalendarLog) -> Slots | None:
    if dates.periods.grain != "day":
        return None
    numbers = dates.table.of_kind(Kind.NUMBER)
    named = [each for each in numbers if calendar_words.HOUR.are_all_of(each.name)]
    named += [each for each in numbers if calendar_words.INTERVAL.are_all_of(each.name)]
    for column in named:
        if column is not dates.column and (seconds := _slot_length(column, dates)):
            lowest, highest = np.nanmin(column.values), np.nanmax(column.values)
            counts_from_one = highest >= DAY // seconds or seconds < HOUR
            ends = lowest > 0 and (counts_from_one or calendar_words.ENDING.within(column.name))
            if told := log.chosen(dates.field("mark")):
                ends = told == "end"
            return Slots(column.name, seconds, int(ends), bool(seconds < HOUR or highest > 24))
    return None


def _slot_length(column: Column, dates: Dates) -> int | None:
    """None unless its numbers divide up a day. The longest day has 25 hours."""
    if not column.whole_numbers or np.nanmin(column.values) < 0:
        return None
    if combine([dates.periods], column.size).is_uniform(column.labels.codes).all():
        return None
    highest = np.nanmax(column.values)
    if calendar_words.HOUR.are_all_of(column.name):
        return HOUR if highest <= 25 else None
    fitting = (each for each in _SLOT_LENGTHS if 23 * HOUR <= highest * each <= 25 * HOUR)
    return next(fitting, None)
