"""Guess how the dates of two sides are read, so that like is set against like."""

from dataclasses import replace
from itertools import product

import numpy as np

from core.formatting import quoted
from core.guess.match.calendar_log import CalendarLog, Sides
from core.guess.match.counted import with_counted_periods
from core.guess.match.fiscal import in_calendar_years
from core.guess.match.lengths import span_words
from core.guess.match.marks import with_frames
from core.guess.match.numbering import (
    match_by_week_number,
    with_bare_weeks_dated,
    with_first_year,
    with_slots,
    with_week_numbers,
)
from core.guess.match.zones import with_stated_zones, with_zones
from core.notices import Notice
from core.reshape import Meeting, Timing
from core.setup import Matching
from core.table import Column


def guess_timing(sides: Sides, told: Matching) -> tuple[Timing | None, CalendarLog]:
    """None where the periods are no dates, and are matched as they are written.

    Where day or month first is in doubt, the reading that the other side agrees with is right.
    """
    readings = []
    for swaps in product(*(_swaps(each.column) for each in sides)):
        log = CalendarLog(told)
        read = sides[0].read(swapped=swaps[0]), sides[1].read(swapped=swaps[1])
        if (timed := _timed(read, log)) is None:
            return None, log
        readings.append((_misfit(timed[1]), timed[0], log))
    least = min(misfit for misfit, _, _ in readings)
    (timing, log), *rivals = [(timing, log) for misfit, timing, log in readings if misfit == least]
    if rivals:
        return replace(timing, rival=rivals[-1][0]), log
    for dates, dating in zip(sides, timing.datings, strict=True):
        if (style := dates.column.dates) and dates.column.calendar.rival:
            order = ((style.swapped if dating.swapped else style).order or "").replace("-", " ")
            example = quoted(dates.column.calendar.example)
            why = f"In the {dates.side}, {example} is read {order}, which fits the other side."
            log.notices.append(Notice("match-calendar", why))
    return timing, log


def _swaps(column: Column) -> tuple[bool, ...]:
    is_in_doubt = (column.dates or column.content.given_calendar) and column.calendar.rival
    return (False, True) if is_in_doubt else (False,)


def _timed(sides: Sides, log: CalendarLog) -> tuple[Timing, Meeting] | None:
    sides = with_counted_periods(with_bare_weeks_dated(sides, log), log)
    sides, fiscal = in_calendar_years(sides, log)
    if not all(each.periods.grain and len(each.periods) for each in sides):
        return None
    if match_by_week_number(sides):
        return None
    for step in (with_first_year, with_week_numbers, with_slots, with_stated_zones, with_frames):
        sides = step(sides, log)
    sides = with_zones(sides, log)
    meeting = Meeting((sides[0].spans, sides[1].spans), fiscal=fiscal)
    if not _shares_out(sides, meeting, log):
        meeting = replace(meeting, splits=False)
    if meeting.finer is None and meeting.is_inexact:
        own, theirs = (span_words(each.dating.frame) for each in sides)
        text = (
            f"The actuals are by {own} and the forecasts by {theirs}. Each is matched with the "
            "one that has most of its days, so they do not cover quite the same time."
        )
        log.notices.append(Notice("match-calendar", text, warning=True))
    return Timing((sides[0].dating, sides[1].dating), meeting.splits, fiscal), meeting


def _shares_out(sides: Sides, meeting: Meeting, log: CalendarLog) -> bool:
    if (at := meeting.finer) is None or (meeting.placings[at].shares == 1).all():
        return True
    if told := log.chosen("split_weeks"):
        return bool(told == "days")
    finer = sides[at]
    own, theirs = span_words(finer.dating.frame), span_words(sides[1 - at].dating.frame)
    why = (
        f"The {finer.side} are by {own}, which does not fit into the {theirs}. One that lies in "
        "two is shared between them, by its time in each."
    )
    log.decide("split_weeks", "days", why, ("Keep each whole", "whole"))
    return True


def _misfit(meeting: Meeting) -> tuple[int, bool]:
    """How many periods only one side has, and whether the sides differ in grain."""
    own, theirs = (each.indexes for each in meeting.placings)
    return len(np.setxor1d(own, theirs)), meeting.finer is not None
