"""Put dates to numbered periods, once it is known what kind of period they are."""

from datetime import date
from functools import cached_property
from itertools import accumulate

import numpy as np

from core.guess.match.calendar_log import CalendarLog, Dates
from core.guess.match.fiscal import are_special_periods, counting_of
from core.guess.vocabulary import label_words
from core.parse import PeriodNumber
from core.problems import Answer, Problem, Question
from core.records import record
from core.setup import Change, Numbering
from core.table import DAY, WEEK, Even, Frame, Marked, Months, moment_name

# How many weeks each period of a 52-week year has. A 53rd week goes to the last.
WEEKS_IN: dict[Numbering, tuple[int, ...]] = {
    "4-4-5": (4, 4, 5) * 4,
    "4-5-4": (4, 5, 4) * 4,
    "5-4-4": (5, 4, 4) * 4,
    "4-week": (4,) * 13,
}
_MOST_YEARS_OF_WEEKS = 5  # more could have two of 53 weeks
_SUNDAY, _MONDAY = 3, 4  # days since Thursday 1 January 1970


@record(eq=False)
class CountedSide:
    """The side that numbers its periods, beside the other, whose own periods are known."""

    dates: Dates
    numbers: list[PeriodNumber]
    other: Dates

    @cached_property
    def highest(self) -> int:
        return max(each.number for each in self.numbers)

    @cached_property
    def years(self) -> range:
        """One year, 0, where the periods state none."""
        stated = [each.year or 0 for each in self.numbers]
        return range(min(stated), max(stated) + 1)

    @property
    def count(self) -> int:
        """From period 1 of the first year to the last that there is."""
        last = max(each.number for each in self.numbers if (each.year or 0) == self.years[-1])
        return self.highest * (len(self.years) - 1) + last

    @property
    def fits_a_year_of_months(self) -> bool:
        """And is named or written so that the fiscal year can place it, as a bare "t" is not."""
        is_named = label_words.MONTH.within(self.dates.heading)
        is_placeable = is_named or counting_of(self.dates, is_start_told=False) is not None
        return is_placeable and (self.highest <= 12 or are_special_periods(self.dates))

    @property
    def first_name(self) -> str:
        return f"period 1 of {self.years[0]}" if self.years[0] else "period 1"

    @property
    def days_covered(self) -> float:
        """By the other side."""
        return float(self.other.spans.ends[-1] - self.other.spans.starts[0]) / DAY


def dated(counted: CountedSide, numbering: Numbering, log: CalendarLog) -> Dates:
    start = _start(counted, numbering, log)
    frame = _frame(counted, numbering, start)
    spans_in = [counted.highest] * len(counted.years)
    if numbering in WEEKS_IN:
        frame = _whole_weeks(start, WEEKS_IN[numbering], _are_long(counted, start, log))
        spans_in = [len(WEEKS_IN[numbering])] * len(counted.years)
    elif frame.length == WEEK and len(counted.years) > 1:
        spans_in = [52 + is_long for is_long in _are_long(counted, start, log)]
    first = int(frame.index_of(np.array([start]))[0])
    first_spans = tuple(accumulate(spans_in[:-1], initial=first))
    counted_spans = _spans_of_the_other(counted, first) if numbering == "same" else ()
    return counted.dates.read(frame=frame, first_spans=first_spans, counted_spans=counted_spans)


def _spans_of_the_other(counted: CountedSide, first: int) -> tuple[int, ...]:
    """From the first on, if its gaps get no number: weekends, or any where the counts agree."""
    spans = counted.other.spans
    own = np.unique(spans.frame.index_of(spans.starts))
    are_working_days = spans.frame.length == DAY and np.is_busday(own.astype("datetime64[D]")).all()
    if first not in own or not (are_working_days or counted.count == len(own)):
        return ()
    return tuple(own[own >= first][: counted.count].tolist())


def _frame(counted: CountedSide, numbering: Numbering, start: int) -> Frame:
    if numbering in ("month", "quarter"):
        count = 1 if numbering == "month" else 3
        return Months(count, int(Months(1).index_of(np.array([start]))[0]) % count)
    if numbering == "same":
        return counted.other.dating.frame
    return Even(DAY) if numbering == "day" else Even(WEEK, start % WEEK)


def _whole_weeks(start: int, weeks: tuple[int, ...], are_long: list[bool]) -> Marked:
    lengths = [each for is_long in are_long for each in (*weeks[:-1], weeks[-1] + is_long)]
    return Marked(tuple(accumulate((WEEK * each for each in lengths), initial=start)), len(weeks))


def _start(counted: CountedSide, numbering: Numbering, log: CalendarLog) -> int:
    """When period 1 begins, in seconds since 1970."""
    year = counted.years[0]
    is_stale = log.told.first_day_of not in (None, year)  # a set-up from an earlier year
    if not is_stale and (told := log.chosen("first_day")):
        return _seconds(told)
    other, starts = counted.other, _likely_starts(counted, numbering)
    if numbering == "same" and counted.count == len(other.periods):
        why = (
            f"The {counted.dates.side} have as many periods as the {other.side}, so "
            f"{counted.first_name} is taken to begin on {_day_name(starts[0])}."
        )
        log.decide("first_day", _iso(starts[0]), why)
        return starts[0]
    implied = [Change("first_day_of", year)] if year or is_stale else []
    implied += [Change("long_year", None)] if is_stale and log.told.long_year is not None else []
    answers = (
        Answer(_day_name(each), (Change("first_day", _iso(each)), *implied)) for each in starts
    )
    log.ask(
        Question(
            f"On which day does {counted.first_name} begin, in {counted.dates.title}?",
            "If it is none of these, choose any, and then the right one under Settings.",
            "first_day",
            tuple(answers),
            rows=counted.dates.example_rows,
        )
    )
    return starts[0]


def _likely_starts(counted: CountedSide, numbering: Numbering) -> list[int]:
    """Both sides begin together, or end together, or the year begins with its first whole week."""
    spans = counted.other.spans
    first, frame = int(spans.starts[0]), _frame(counted, numbering, int(spans.starts[0]))
    new_year = int(Months(12).start_of(Months(12).index_of(np.array([first + 7 * DAY])))[0])
    if numbering in WEEKS_IN or numbering == "week":
        weekdays = (_SUNDAY, _MONDAY) if spans.frame.length < WEEK else (first // DAY,)
        nearest = (_weekday_nearest(near, each) for near in (first, new_year) for each in weekdays)
        # The dates may begin with the history of the year before.
        later = [first + 52 * WEEK] if spans.ends[-1] > first + 53 * WEEK else []
        starts = [first, *later, *nearest]
    else:
        ends = frame.index_of(np.array([first, spans.ends[-1] - 1, new_year]))
        starts = frame.start_of(ends - np.array([0, counted.count - 1, 0], np.int64)).tolist()
    return list(dict.fromkeys(starts))


def _weekday_nearest(moment: int, weekday: int) -> int:
    day = moment // DAY
    return (day + (weekday - day + 3) % 7 - 3) * DAY


def _are_long(counted: CountedSide, start: int, log: CalendarLog) -> list[bool]:
    """Which years have 53 weeks. It matters only where the other side goes past the first 52."""
    places = range(1, len(counted.years) + 1)
    if len(places) > _MOST_YEARS_OF_WEEKS:
        headline = f"{counted.dates.title} counts weeks over {len(places)} years."
        log.ask(Problem(headline, "Add a column with the first day of each period."))
    reached = [each for each in places if counted.other.spans.ends[-1] > start + each * 52 * WEEK]
    long_year = log.chosen("long_year")
    if long_year is None and reached:
        names = [f"Yes: {each}" if each else "Yes" for each in counted.years]
        answers = [Answer.of(names[each - 1], "long_year", each) for each in reached]
        log.ask(
            Question(
                f"Is there a year of 53 weeks, in {counted.dates.title}?",
                "The extra week goes into that year's last period, and the next year begins later.",
                "long_year",
                (Answer.of("No: 52 weeks", "long_year", 0), *answers),
            )
        )
    return [each == long_year for each in places]


def _seconds(day: str) -> int:
    try:
        return (date.fromisoformat(day) - date(1970, 1, 1)).days * DAY
    except ValueError:
        raise Question(
            f"Period 1 cannot begin on {day}.",
            "Give the day as in 2025-01-31.",
            "first_day",
            (Answer.of("Work it out", "first_day", None),),
        ) from None


def _iso(seconds: int) -> str:
    return str(np.datetime64(seconds // DAY, "D"))


def _day_name(seconds: int) -> str:
    moment = np.datetime64(seconds, "s").item()
    return f"{moment:%a} {moment_name(moment, 'day')}"
