"""Guess which clock each side's times are on."""

import numpy as np

from core.arrays import Floats, Ints
from core.guess.match.calendar_log import CalendarLog, Dates, Sides
from core.guess.vocabulary import calendar_words
from core.notices import Notice
from core.parse import ZONES
from core.problems import Answer, Question
from core.setup import NONE
from core.table import (
    DAY,
    HOUR,
    Grouping,
    amounts,
    instants_of,
    is_scored,
    moment_name,
    offset_name,
    offsets_at,
)

_TIMES_COMPARED = 2_000
_FEWEST_COMPARED = 24
_COLUMNS_COMPARED = 3
_MOST_OFFERED = 4
_TELLING = 0.5  # a correlation below this says nothing about the clocks
_AS_GOOD = 0.002


def with_stated_zones(sides: Sides, log: CalendarLog) -> Sides:
    """Those that the user gives, or a heading, or that make whole days of times in UTC."""
    headed = [_zone_in_heading(each) for each in sides]
    zones = []
    for dates, other, zone in zip(sides, sides[::-1], headed, strict=True):
        field = dates.field("zone")
        if (told := log.chosen(field)) is not None:
            zones.append(told or None)
        elif zone and headed[0] != headed[1] and other.periods.grain == "time":
            why = f"The times of {dates.title} are taken as {ZONES[zone]}, as the heading says."
            zones.append(log.decide(field, zone, why))
        else:
            zones.append(_zone_of_its_days(dates, other, log))
    return sides[0].read(zone=zones[0]), sides[1].read(zone=zones[1])


def with_zones(sides: Sides, log: CalendarLog) -> Sides:
    """For times within a day on both sides, at least one of which states no zone."""
    if any(each.dating.frame.length >= DAY for each in sides):
        return sides
    for each in sides:
        log.assume(each.field("zone"), NONE, "Its times are taken as they are written.")
    bare = [each for each in sides if not each.spans.is_clocked]
    if not bare:
        _note_the_offsets(sides, log)
    if not bare or any(getattr(log.told, each.field("zone")) == NONE for each in bare):
        return sides
    if len(bare) == 2:
        zone = _zone_that_repeats_an_hour(sides, log)
    else:
        zone = _zone_beside(bare[0], sides[bare[0] is sides[0]], log)
    left, right = (each.read(zone=zone) if each in bare else each for each in sides)
    return left, right


def _zone_in_heading(dates: Dates) -> str | None:
    if dates.periods.grain != "time" or dates.periods.offsets is not None:
        return None
    named = (
        zone for zone, words in calendar_words.ZONES.items() if words.within(dates.column.name)
    )
    return next(named, None)


def _note_the_offsets(sides: Sides, log: CalendarLog) -> None:
    offsets = [each.spans.periods.offsets for each in sides]
    names = [offset_name(each[0]) for each in offsets if each is not None]
    if names[0] != names[1]:
        text = (
            f"The actuals begin in {names[0]} and the forecasts in {names[1]}. Times are matched "
            "by the moment that they stand for."
        )
        log.notices.append(Notice("match-calendar", text))


def _zone_of_its_days(dates: Dates, other: Dates, log: CalendarLog) -> str | None:
    """A local day that is written in UTC begins at 23:00 or the like, which is the day before."""
    periods, field = dates.periods, dates.field("zone")
    if periods.offsets is None or other.periods.grain == periods.grain == "time":
        return None
    if periods.offsets.any():
        is_coarser = periods.grain != "time" and other.periods.grain == "time"
        return _zone_with_its_offsets(dates) if is_coarser and np.ptp(periods.offsets) else None
    if periods.grain != "time" and other.periods.grain == "time":
        starts = periods.points[:_TIMES_COMPARED]
    elif other.periods.offsets is not None and other.periods.offsets.any():
        why = f"The {dates.side} are in UTC, and are put on the clock of the {other.side}."
        return log.decide(field, _zone_with_its_offsets(other), why)
    elif periods.grain == "time":
        first, next_to_last, last = periods.points[[0, -2, -1]]
        starts = np.array([first, last + (last - next_to_last)])
    else:
        starts = periods.points[:_TIMES_COMPARED]
    log.assume(field, "UTC", "Its times say so.")
    seconds = starts.astype(np.int64)
    fitting = [each for each in ZONES if not ((seconds + offsets_at(starts, each)) % DAY).any()]
    if not fitting or "UTC" in fitting:
        return None
    day = moment_name(starts[0].item(), "day")
    answers = [
        Answer.of(f"Midnight in {ZONES[each]}", field, each)
        for each in fitting[: _MOST_OFFERED - 1]
    ]
    log.ask(
        Question(
            f"In which time zone do the days begin? The {dates.side} start at {dates.example}.",
            f"That is midnight in some places, and the {other.side} state no zone.",
            field,
            (*answers, Answer.of(f"In UTC: it is part of {day}", field, "UTC")),
        )
    )
    return fitting[0]


def _zone_with_its_offsets(dates: Dates) -> str:
    """A zone whose clocks change when the side's offsets do, or else its first offset."""
    periods = dates.periods if dates.periods.offsets is not None else dates.spans.periods
    assert periods.offsets is not None
    if dates.dating.zone is not None:
        return dates.dating.zone
    some = slice(None, None, len(periods) // _TIMES_COMPARED + 1)
    instants, offsets = periods.instants[some], periods.offsets[some]
    fitting = (each for each in ZONES if np.array_equal(offsets_at(instants, each), offsets))
    return next(fitting, offset_name(offsets[0]))


def _zone_that_repeats_an_hour(sides: Sides, log: CalendarLog) -> str | None:
    """An hour that is there twice, just when some zone's clocks go back, is two hours."""
    for dates in sides:
        starts = dates.spans.starts.astype("datetime64[s]")
        are_sundays = np.is_busday(starts.astype("datetime64[D]"), weekmask="Sun")
        early = np.flatnonzero(are_sundays & (dates.spans.starts % DAY < 4 * HOUR))
        if not len(early):
            continue
        rows = np.bincount(dates.periods.codes + 1, minlength=len(starts) + 1)[1:]
        doubled = early[rows[early] >= 1.5 * np.median(rows)]
        for zone in ZONES if len(doubled) else ():
            times = starts[doubled]
            if (instants_of(times, zone, later=True) > instants_of(times, zone)).all():
                why = (
                    f"{moment_name(times[0].item(), 'time')} is there twice, as when the clocks go "
                    f"back in {ZONES[zone]}, so it is taken as two periods."
                )
                for each in sides:
                    log.decide(each.field("zone"), zone, why)
                return zone
    return None


def _zone_beside(bare: Dates, clocked: Dates, log: CalendarLog) -> str:
    """The other side's own clock, if the figures rise and fall together on it; else it is asked."""
    field, same = bare.field("zone"), _zone_with_its_offsets(clocked)
    first = bare.spans.starts[:1].astype("datetime64[s]")
    zones = list(dict.fromkeys([same, *ZONES]))
    fits = _fits(bare, clocked, zones)
    are_telling = max(fits) > _TELLING
    if are_telling:
        is_evident = fits[0] >= max(fits) - _AS_GOOD
    else:
        ends = [each.spans.starts[[0, -1]] for each in (bare, clocked)]
        is_evident = np.array_equal(ends[0], ends[1])
    if is_evident:
        reason = (
            "the figures rise and fall together" if are_telling else "both cover the same times"
        )
        why = (
            f"The {bare.side} state no time zone. They are taken to be in {ZONES.get(same, same)}, "
            f"like the {clocked.side}, since then {reason}."
        )
        return log.decide(field, same, why)

    if are_telling:
        zones.sort(key=dict(zip(zones, -np.round(fits, 4), strict=True)).__getitem__)
    else:  # one on whose clock the two sides begin together is likelier than the rest
        start = clocked.spans.starts[0] - clocked.spans.offsets_at(clocked.spans.starts[:1])[0]
        zones.sort(key=lambda each: instants_of(first, each)[0].astype(np.int64) != start)
    offered = list(dict.fromkeys([*zones[: _MOST_OFFERED - 1], same, "UTC"]))
    log.ask(
        Question(
            f"In which time zone is {bare.example}, in the {bare.side}?",
            f"The {clocked.side} are in {ZONES.get(same, same)}, and the {bare.side} do not say. "
            "Other zones can be chosen in the settings.",
            field,
            tuple(Answer.of(ZONES.get(each, each), field, each) for each in offered),
            rows=bare.example_rows,
        )
    )
    return offered[0]


def _fits(bare: Dates, clocked: Dates, zones: list[str]) -> list[float]:
    """For each zone, the best correlation between a column of one side and one of the other."""
    theirs = clocked.spans
    assert theirs.periods.offsets is not None
    instants = (theirs.starts + theirs.ends) // 2 - theirs.periods.offsets
    middles = (bare.spans.starts + bare.spans.ends) // 2
    some = np.flatnonzero((middles > instants[0]) & (middles < instants[-1]))[:_TIMES_COMPARED]
    if len(some) < _FEWEST_COMPARED:
        return [0.0] * len(zones)
    owns, others = [each[some] for each in _profiles(bare)], _profiles(clocked)

    def fit(zone: str) -> float:
        moments = instants_of(middles[some].astype("datetime64[s]"), zone)
        at = np.where(np.isnat(moments), np.nan, moments.astype(np.int64))
        moved = [np.interp(at, instants, each, left=np.nan, right=np.nan) for each in others]
        return max((_correlation(own, other) for own in owns for other in moved), default=0.0)

    return list(map(fit, zones))


def _profiles(dates: Dates) -> list[Floats]:
    """The mean of each of its first columns of figures, in each of its spans."""
    codes: Ints = dates.spans.periods.codes
    profiles = []
    for column in amounts(dates.table.columns)[:_COLUMNS_COMPARED]:
        rows = np.flatnonzero(
            is_scored(dates.table.reasons) & (codes >= 0) & ~np.isnan(column.values)
        )
        profiles.append(Grouping(codes[rows], len(dates.spans.starts)).mean(column.values[rows]))
    return profiles


def _correlation(one: Floats, other: Floats) -> float:
    both = ~np.isnan(one + other)
    if both.sum() < _FEWEST_COMPARED // 2 or not (np.ptp(one[both]) and np.ptp(other[both])):
        return 0.0
    return float(np.corrcoef(one[both], other[both])[0, 1])
