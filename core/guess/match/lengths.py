"""Guess how long the periods of one side are, from its heading and the spacing of its dates."""

from typing import Literal

import numpy as np

from core.align import WEEKDAYS, weekdays
from core.arrays import Ints
from core.guess.match.calendar_log import CalendarLog, Dates
from core.guess.vocabulary import calendar_words, label_words
from core.guess.vocabulary.words import Words
from core.parse import MONTHS
from core.problems import Answer, Question
from core.regexes import regex
from core.setup import Edge, SpanName
from core.table import (
    DAY,
    GRAINS,
    HOUR,
    MONTHS_IN,
    WEEK,
    Even,
    Frame,
    Grain,
    Marked,
    Months,
    start_of,
    steps_of,
)

Length = Grain | Literal["own"]  # "own": whole weeks that the dates mark off, such as 4-4-5

_OWN_GAPS = (14, 28, 35, 91, 364)  # days
_RANGE = regex(r"\s(?:[-–]|to|bis)\s.*\d")
_EARLY, _LATE = 4, 25  # days of the month: the first and last working days fall outside these
_HEADINGS: tuple[tuple[Words, Grain], ...] = (
    (label_words.WEEK, "week"),
    (label_words.MONTH, "month"),
    (label_words.QUARTER, "quarter"),
    (label_words.YEAR, "year"),
)


def guess_length(dates: Dates, other: Dates, log: CalendarLog) -> Length:
    field, grain = dates.field("span"), dates.periods.grain or "day"
    if (told := log.chosen(field)) is not None:
        chosen: SpanName = told
        return chosen
    if grain == "time" or dates.dating.slots or (grain != "day" and _is_spelled_out(dates)):
        return grain
    length = (
        _of_one_date(dates, other, log) if len(dates.periods) == 1 else _by_spacing(dates, other)
    )
    if length not in ("own", "time"):
        log.assume(field, length, "By its heading, and the spacing of its dates.")
    return length


def frame_of(dates: Dates, other: Dates, length: Length, mark: Edge) -> Frame:
    """The periods of that length which start, or end, at the side's dates."""
    days, after = _days(dates), int(mark == "end")
    if length == "time":
        return _within_a_day(dates if len(dates.periods) > 1 else other)
    if length == "day":
        return Even(DAY, _start_of_its_day(dates) if other.periods.grain == "time" else 0)
    if length == "week":
        return Even(WEEK, (weekday_of(dates) + after - 3) % 7 * DAY)
    if length == "own":
        return _marked_off(days, mark)
    count, in_month = MONTHS_IN[length], _days_of_the_month(dates)
    if count == 1:
        is_billing = heading_mark(dates) and not np.ptp(in_month) and _EARLY < in_month[0] < 28
        return Months(1, late=int(in_month[0] - 1 + after) * DAY if is_billing else 0)
    months = steps_of(dates.periods.points, "month") % count
    if np.ptp(months) or not ((in_month <= _EARLY).all() or (in_month >= _LATE).all()):
        return Months(count)
    return Months(count, int(months[0] + after) % count)


def heading_mark(dates: Dates) -> Edge | None:
    """Or the cells say it: "w/e 11 Jan", or "5 Jan - 11 Jan", which is read by its first date."""
    cell = dates.column.label(dates.first_row)
    texts = (dates.column.name, cell.split(maxsplit=1)[0], " ".join(cell.split()[:2]))
    if _RANGE.search(cell):
        return "start"
    starts = any(map(calendar_words.STARTING.within, texts))
    ends = any(map(calendar_words.ENDING.within, texts))
    return None if starts == ends else "start" if starts else "end"


def usual_mark(dates: Dates, length: Length) -> Edge | None:
    """What such dates mostly are. None for Sundays and midweek days, which can be either."""
    if length in ("week", "own"):
        usual: dict[int, Edge] = {0: "start", 4: "end", 5: "end"}
        return usual.get(weekday_of(dates))
    if length in ("quarter", "year") and not _is_spelled_out(dates):
        last_month = (steps_of(dates.periods.points[:1], "month")[0] + 1) % MONTHS_IN[length] == 0
        return "end" if last_month or _days_of_the_month(dates)[0] >= _LATE else "start"
    return "start"


def has_no_ends(dates: Dates, length: Length) -> bool:
    """Its cells name whole periods, or number them, so there is nothing for them to mark."""
    return dates.dating.slots is not None or (length != "time" and _is_spelled_out(dates))


def weekday_of(dates: Dates) -> int:
    """The commonest, from 0 for Monday. A holiday can move a date or two."""
    return int(np.bincount(weekdays(dates.periods)).argmax())


def weekday_at(seconds: int) -> str:
    return WEEKDAYS[np.datetime64(int(seconds), "s").item().weekday()]


def span_noun(frame: Frame) -> str:
    if isinstance(frame, Months):
        return frame.grain
    nouns = {1: "moment", 60: "minute", 900: "quarter hour", 1800: "half hour", HOUR: "hour"}
    nouns |= {DAY: "day", WEEK: "week"}
    if isinstance(frame, Marked) or frame.length in nouns:
        return nouns.get(frame.length, "period")
    size, unit = (HOUR, "hour") if frame.length % HOUR == 0 else (60, "minute")
    return f"{frame.length // size}-{unit} period"


def span_words(frame: Frame) -> str:
    """Such as "week from Sunday"."""
    noun = span_noun(frame)
    if isinstance(frame, Marked):
        return "period of whole weeks"
    if isinstance(frame, Months):
        if frame.late:
            return f"month from day {frame.late // DAY + 1}"
        return f"{noun} from {MONTHS[frame.first]}" if frame.first else noun
    if frame.length == WEEK:
        return f"week from {weekday_at(frame.origin)}"
    if frame.length == DAY and frame.origin:
        return f"day from {frame.origin // HOUR:02}:{frame.origin % HOUR // 60:02}"
    return noun


def _is_spelled_out(dates: Dates) -> bool:
    """As "Q1 2025" and "2025-W07" are: the cells themselves say how long their periods are."""
    column = dates.column
    if dates.dating.fiscal is not None or dates.periods.yearless or not column.periods.grain:
        return True
    if column.dates is None or column.dates.serials:
        return False
    typed = column.content.typed_dates.settled(column.dates)
    return bool(typed.understood.any() and not (typed.has("day") | typed.has("serial")).any())


def named_length(dates: Dates) -> Grain | None:
    return next((length for words, length in _HEADINGS if words.within(dates.column.name)), None)


def _of_one_date(dates: Dates, other: Dates, log: CalendarLog) -> Length:
    """One date alone does not show how long its period is."""
    if named := named_length(dates):
        return named
    point, theirs = dates.periods.points, other.periods
    if theirs.grain == "time" and (point != start_of(point, "day")).all():
        return "time"
    month = steps_of(point, "month")[0]
    is_at_an_edge = np.ptp(steps_of(point + np.array([-DAY, DAY], "timedelta64[s]"), "month")) > 0
    days_in_it = np.unique(_days(other)[steps_of(theirs.points, "month") == month])
    if not is_at_an_edge or len(days_in_it) < 2:
        return "day"
    whole = f"{MONTHS[month % 12]} {1970 + month // 12}"
    field = dates.field("span")
    log.ask(
        Question(
            f"In the {dates.side}, does {dates.example} stand for the whole month or for one day?",
            f"It is the only date there, and the {other.side} have several in that month.",
            field,
            (Answer.of(f"All of {whole}", field, "month"), Answer.of("That day", field, "day")),
        )
    )
    return "month"


def _by_spacing(dates: Dates, other: Dates) -> Length:
    grain, named, gaps = dates.periods.grain or "day", named_length(dates), np.diff(_days(dates))
    if named == "week" and gaps.min() >= 4:
        return "week"
    if _are_whole_weeks(dates, gaps):
        return "own"
    if grain not in MONTHS_IN:
        return grain
    if named and GRAINS.index(named) <= GRAINS.index(grain):
        return named
    if _is_regular(dates) or (other.periods.grain in MONTHS_IN and not _is_regular(other)):
        return grain
    return "day"  # a few entries in a ledger, which happen to lie months apart


def _is_regular(dates: Dates) -> bool:
    days = _days_of_the_month(dates)
    return bool(np.ptp(days) <= 2 or (days <= _EARLY).all() or (days >= _LATE).all())


def _are_whole_weeks(dates: Dates, gaps: Ints) -> bool:
    """1 February and 1 March are four weeks apart too, but are months."""
    if (gaps % 7).any() or gaps.min() not in _OWN_GAPS:
        return False
    in_month = _days_of_the_month(dates)
    month_ends = steps_of(dates.periods.points + np.timedelta64(1, "D"), "month")
    if (in_month == 1).all() or (month_ends > steps_of(dates.periods.points, "month")).all():
        return False
    is_named = heading_mark(dates) or label_words.FISCAL_PERIOD.within(dates.column.name)
    return len(gaps) > 1 or bool(is_named)


def _marked_off(days: Ints, mark: Edge) -> Marked:
    """A skipped period is put back, and the outermost is as long as the one a quarter away."""
    weeks, usual = [], int(np.diff(days).min()) // 7
    for gap in (np.diff(days) // 7).tolist():
        parts = max(round(gap / (13 / 3 if usual in (4, 5) else usual)), 1)
        weeks += [gap // parts + (part >= parts - gap % parts) for part in range(parts)]
    cycle = 3 if len(weeks) >= 3 else 1
    if mark == "start":
        first, weeks = days[0], [*weeks, next_length(weeks)]
    else:
        weeks = [next_length(weeks[::-1]), *weeks]
        first = days[0] + 1 - 7 * weeks[0]
    edges = (first + 7 * np.cumsum([0, *weeks])) * DAY
    return Marked(tuple(edges.tolist()), cycle if len(weeks) > 3 else len(weeks))


def next_length(weeks: list[int]) -> int:
    """With only two to go by, 4 and 4 are followed by 5."""
    if len(weeks) >= 3:
        return weeks[-3]
    return 13 - sum(weeks) if len(weeks) == 2 and sum(weeks) in (8, 9) else min(weeks)


def _within_a_day(dates: Dates) -> Even:
    """The shortest step that is common. Times that keep to no step are bare moments."""
    if dates.dating.slots is not None:
        return Even(dates.dating.slots.seconds)
    gaps = (np.diff(dates.periods.seconds).astype(np.int64) + 30) // 60 * 60
    steps, counts = np.unique(gaps[gaps < DAY], return_counts=True)
    common = steps[10 * counts >= counts.sum()]
    if not len(common) or not common[0] or DAY % common[0] or (gaps % common[0] > 0).mean() > 0.2:
        return Even(1)
    step = int(common[0])
    if step > HOUR and (len(gaps) == 1 or calendar_words.HOUR.within(dates.column.name)):
        step = HOUR
    phases = _times_of_day(dates) % step // 60
    phase = 60 * int(np.bincount(phases).argmax())
    return Even(step, 0 if phase + 60 >= step else phase)  # 10:59 closes the hour from 10:00


def _start_of_its_day(dates: Dates) -> int:
    """A gas day runs from 06:00. Noon and the last minutes of a day only name that day."""
    times = _times_of_day(dates)
    return int(times[0]) if not np.ptp(times) and times[0] < 12 * HOUR else 0


def _times_of_day(dates: Dates) -> Ints:
    return np.asarray(dates.periods.points.astype(np.int64) % DAY, np.int64)


def _days(dates: Dates) -> Ints:
    return steps_of(dates.periods.points, "day")


def _days_of_the_month(dates: Dates) -> Ints:
    return _days(dates) - steps_of(start_of(dates.periods.points, "month"), "day") + 1
