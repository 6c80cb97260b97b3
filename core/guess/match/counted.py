"""Settle what periods such as "Period 3" or "FY25 P03" are, where the other side has dates."""

import math

import numpy as np

from core.guess.match.calendar_log import CalendarLog, Dates, Sides, with_side
from core.guess.match.counted_dates import WEEKS_IN, CountedSide, dated
from core.guess.match.fiscal import counting_of
from core.guess.match.lengths import span_noun, weekday_at
from core.guess.match.marks import framed_alone
from core.guess.vocabulary import label_words
from core.problems import Answer, Question
from core.reshape import period_numbers
from core.setup import NUMBERINGS, Numbering
from core.table import DAY, WEEK, Months

_FIRST_WEEKDAYS = ("Saturday", "Sunday", "Monday")
_MONTH_DAYS = 365 / 12
_DAYS_IN: dict[Numbering, float] = {"day": 1, "week": 7, "quarter": 3 * _MONTH_DAYS}


def with_counted_periods(sides: Sides, log: CalendarLog) -> Sides:
    """Months within a year are left as they are, for the fiscal year to place them."""
    for dates, other in (sides, sides[::-1]):
        if (counted := _counted(dates, other, log)) is None:
            continue
        numbering = log.chosen("numbered_as") or _numbering(counted, log)
        if numbering == "month" and counted.fits_a_year_of_months:
            break
        return with_side(sides, dated(counted, numbering, log))
    return sides


def _counted(dates: Dates, other: Dates, log: CalendarLog) -> CountedSide | None:
    if not other.periods.grain or other.periods.yearless or not len(other.periods):
        return None
    if dates.periods.grain and not counting_of(dates, is_start_told=False):
        return None
    numbers = [each for each in period_numbers(dates.column) or () if each]
    if not numbers or numbers[0].counts != "period" or counting_of(other, is_start_told=False):
        return None
    return CountedSide(dates, numbers, framed_alone(other, log))


def _numbering(counted: CountedSide, log: CalendarLog) -> Numbering:
    if why := _why_months(counted, log):
        return log.assume("numbered_as", "month", why)
    dates, offered = counted.dates, _possible(counted)
    theirs = f"The same {span_noun(counted.other.dating.frame)}s as the {counted.other.side}"
    log.ask(
        Question(
            f"What kind of period is {dates.example}, in {dates.title}?",
            f"The {dates.side} only number their periods, and the {counted.other.side} have dates. "
            "A fiscal period can be a month, or some whole weeks.",
            "numbered_as",
            tuple(
                Answer.of(theirs if each == "same" else NUMBERINGS[each], "numbered_as", each)
                for each in offered
            ),
            rows=dates.example_rows,
        )
    )
    return offered[0]


def _why_months(counted: CountedSide, log: CalendarLog) -> str:
    """Empty unless something shows that they are."""
    other, length = counted.other, counted.other.dating.frame.length
    if label_words.MONTH.within(counted.dates.heading):
        return "Its heading says so."
    if not counted.fits_a_year_of_months:
        return ""
    if isinstance(frame := other.dating.frame, Months):
        may_be_theirs = frame.count > 1 and counted.count <= len(other.periods)
        may_be_quarters = counted.highest == 4 and 3 * counted.count == len(other.periods)
        return "" if may_be_theirs or may_be_quarters else f"The {other.side} are in whole months."
    if log.told.fiscal_start is not None:
        return "The fiscal year begins with a month."
    if length <= DAY and _covers_whole_months(other) and not _may_count_weeks(counted):
        return f"The {other.side} cover whole months."
    return ""


def _covers_whole_months(dates: Dates) -> bool:
    edges = np.array([dates.spans.starts[0], dates.spans.ends[-1]], "datetime64[s]")
    return bool((edges == edges.astype("datetime64[M]")).all())


def _may_count_weeks(counted: CountedSide) -> bool:
    """A year of 4-4-5 weeks can begin on the first of a month too, if that begins a week."""
    weekday = weekday_at(counted.other.spans.starts[0])
    return weekday in _FIRST_WEEKDAYS or counted.days_covered <= 7 * counted.count


def _possible(counted: CountedSide) -> list[Numbering]:
    """First those by which the two sides cover about the same time."""
    frame = counted.other.dating.frame

    def days_in(numbering: Numbering) -> float:
        return frame.length / DAY if numbering == "same" else _DAYS_IN.get(numbering, _MONTH_DAYS)

    def is_possible(numbering: Numbering) -> bool:
        if numbering in WEEKS_IN:
            return frame.length <= WEEK and counted.highest <= len(WEEKS_IN[numbering])
        if numbering == "month":
            return counted.fits_a_year_of_months or (frame.length <= WEEK and not counted.years[0])
        return numbering == "same" or days_in(numbering) * DAY > 1.5 * frame.length

    def misfit(numbering: Numbering) -> float:
        return round(abs(math.log(days_in(numbering) * counted.count / counted.days_covered)), 1)

    return sorted(filter(is_possible, NUMBERINGS), key=misfit)
