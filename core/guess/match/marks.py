"""Guess whether each side's dates mark the start of their periods, or the end."""

from functools import cached_property
from itertools import product

import numpy as np

from core.guess.match.calendar_log import CalendarLog, Dates, Sides, with_side
from core.guess.match.lengths import (
    Length,
    frame_of,
    guess_length,
    has_no_ends,
    heading_mark,
    named_length,
    span_noun,
    usual_mark,
)
from core.problems import Answer, Question
from core.records import record
from core.reshape import Meeting
from core.setup import Edge
from core.table import DAY, Frame, moment_name

_EDGES: tuple[Edge, Edge] = ("start", "end")


@record(eq=False)
class _Marking:
    """One side, and the ways in which it could be marked."""

    dates: Dates
    length: Length
    readings: dict[Edge, Dates]
    stated: Edge | None  # by the user or the heading

    @cached_property
    def matters(self) -> bool:
        frames = [each.dating.frame for each in self.readings.values()]
        is_a_time = self.length == "time" and frames[0].length > 1
        return not has_no_ends(self.dates, self.length) and (is_a_time or frames[0] != frames[1])

    @property
    def is_open(self) -> bool:
        return self.matters and self.stated is None

    @cached_property
    def usual(self) -> Edge | None:
        return self.stated if self.matters and self.stated else usual_mark(self.dates, self.length)

    @property
    def frame(self) -> Frame:
        return self.readings["start"].dating.frame


def framed_alone(dates: Dates, log: CalendarLog) -> Dates:
    """Where the other side has no dates to go by. Nothing is recorded or asked."""
    return with_frames((dates, dates), CalendarLog(log.told))[0]


def with_frames(sides: Sides, log: CalendarLog) -> Sides:
    for counted, other in (sides, sides[::-1]):
        if counted.dating.first_spans:  # its periods were placed beside the other's
            return with_side(sides, with_frames((other, other), log)[0])
    markings = _marking(sides[0], sides[1], log), _marking(sides[1], sides[0], log)
    marks, by_fit = _marks(markings, log)
    is_plain = markings[0].frame == markings[1].frame and marks[0] == marks[1]
    for each, mark in zip(markings, marks, strict=True):
        field = each.dates.field("mark")
        if not each.matters or field in log.decisions:
            continue
        rival = _EDGES[mark == "start"]
        reason = "as is usual"
        if each.stated or by_fit:
            reason = "as the sheet says" if each.stated else "which fits the other side"
        why = (
            f"In {each.dates.title}, {each.dates.example} is the {mark} of its "
            f"{span_noun(each.frame)}, {reason}."
        )
        if is_plain or (each.length == "time" and "end" not in marks):
            log.assume(field, mark, why)
        else:
            log.decide(field, mark, why, (f"It is the {rival}", rival))
    return markings[0].readings[marks[0]], markings[1].readings[marks[1]]


def _marking(dates: Dates, other: Dates, log: CalendarLog) -> _Marking:
    length = guess_length(dates, other, log)
    readings = {
        mark: dates.read(frame=frame_of(dates, other, length, mark), mark=mark) for mark in _EDGES
    }
    if has_no_ends(dates, length):
        return _Marking(dates, length, dict.fromkeys(_EDGES, readings["start"]), "start")
    return _Marking(dates, length, readings, log.chosen(dates.field("mark")) or heading_mark(dates))


def _marks(markings: tuple[_Marking, _Marking], log: CalendarLog) -> tuple[list[Edge], bool]:
    """And whether it was the fit of the two sides' first and last periods that decided."""
    usual: list[Edge] = [each.usual or "start" for each in markings]
    open_ones = [each for each in markings if each.is_open]
    if not open_ones:
        return usual, False
    are_in_step = markings[0].frame == markings[1].frame
    if are_in_step and len(open_ones) == 2 and not _runs_to_midnight(markings):
        return [usual[0]] * 2, False
    if are_in_step and markings[0].length != "time":  # the same weekdays, so the same kind of date
        stated = next(each.usual for each in markings if not each.is_open) or "start"
        if all(each.matters for each in markings):
            return [stated, stated], True

    ways = [list(way) for way in product(*(_options(each) for each in markings))]
    fits = [_fit(markings, way) for way in ways]
    best = ways[int(np.argmax(fits))]
    unsure = next((each for each in open_ones if _is_unsure(each, markings)), None)
    is_clear = max(fits) > 0 and all(
        _pair_alike(markings, way, best)
        for way, fit in zip(ways, fits, strict=True)
        if fit == max(fits)
    )
    if all(_pair_alike(markings, way, usual) for way in ways):
        return usual, False
    if unsure is None and (max(fits) < 2 or _fit(markings, usual) == 2):
        return usual, False
    is_one_step_late = are_in_step and len(open_ones) == 2  # or a forecast of the next hour
    is_clear &= not is_one_step_late and (max(fits) == 2 or not are_in_step)
    if is_clear and (unsure is not None or _differ_in_length(markings)):
        return best, True
    asked = unsure or next(
        each for each, own, theirs in zip(markings, best, usual, strict=True) if own != theirs
    )
    log.ask(_question(asked, best[markings.index(asked)]))
    return best, True


def _options(marking: _Marking) -> tuple[Edge, ...]:
    """The usual one first."""
    usual = marking.usual or "start"
    return (usual, _EDGES[usual == "start"]) if marking.is_open else (usual,)


def _is_unsure(marking: _Marking, markings: tuple[_Marking, _Marking]) -> bool:
    """Times mostly mark starts, but beside a file that marks ends they may well do the same."""
    other = markings[marking is markings[0]]
    beside_ends = marking.length == other.length == "time" and other.usual == "end"
    return (
        marking.usual is None
        or beside_ends
        or (other.dates.dating.slots is not None and _is_late(marking))
    )


def _differ_in_length(markings: tuple[_Marking, _Marking]) -> bool:
    shorter, longer = sorted(each.frame.length for each in markings)
    return longer >= 2 * shorter


def _is_late(marking: _Marking) -> bool:
    """It runs from one step past midnight up to midnight itself."""
    times = marking.dates.periods.points[[0, -1]].astype(np.int64) % DAY
    return marking.length == "time" and times.tolist() == [marking.frame.length, 0]


def _runs_to_midnight(markings: tuple[_Marking, _Marking]) -> bool:
    return _is_late(markings[0]) != _is_late(markings[1])


def _meeting(markings: tuple[_Marking, _Marking], way: list[Edge]) -> Meeting:
    return Meeting((markings[0].readings[way[0]].spans, markings[1].readings[way[1]].spans))


def _fit(markings: tuple[_Marking, _Marking], way: list[Edge]) -> int:
    """At how many of their two ends the sides begin or stop together."""
    meeting = _meeting(markings, way)
    own, theirs = meeting.placings
    if meeting.finer is None:
        return int(own.indexes[0] == theirs.indexes[0]) + int(own.indexes[-1] == theirs.indexes[-1])
    return int(own.starts[0] == theirs.starts[0]) + int(own.ends[-1] == theirs.ends[-1])


def _pair_alike(markings: tuple[_Marking, _Marking], one: list[Edge], other: list[Edge]) -> bool:
    """Would the same rows be set against one another either way?"""
    if one == other:
        return True
    meetings = _meeting(markings, one), _meeting(markings, other)
    places = [np.concatenate([each.indexes for each in meeting.placings]) for meeting in meetings]
    shares = [np.concatenate([each.shares for each in meeting.placings]) for meeting in meetings]
    is_alike = len(places[0]) == len(places[1]) and not np.ptp(places[0] - places[1])
    return bool(is_alike and np.array_equal(shares[0], shares[1]))


def _question(marking: _Marking, likeliest: Edge) -> Question:
    dates, noun = marking.dates, span_noun(marking.frame)

    def answer(mark: Edge) -> Answer:
        spans = marking.readings[mark].spans
        is_a_time = marking.length == "time"
        ends = np.array(
            [spans.starts[0], spans.ends[0] - (0 if is_a_time else DAY)], "datetime64[s]"
        )
        first, last = (moment_name(each, "time" if is_a_time else "day") for each in ends.tolist())
        return Answer.of(f"The {mark}: {first} to {last}", dates.field("mark"), mark)

    answers = [answer(likeliest), answer(_EDGES[likeliest == "start"])]
    if marking.length != "time" and named_length(dates) is None:
        answers.append(Answer.of("Neither: just that day", dates.field("span"), "day"))
    return Question(
        f"In {dates.title}, is {dates.example} the start of its {noun} or the end?",
        f"Nothing shows whether it is the {noun} beginning then or the {noun} ending then, and the "
        "results differ.",
        dates.field("mark"),
        tuple(answers),
        rows=dates.example_rows,
    )
