"""Guess which first and last periods the finer side covers only in part."""

from collections.abc import Mapping
from dataclasses import field, replace
from functools import cached_property

import numpy as np

from core.arrays import Flags, Ints
from core.decision import Decision, by_user
from core.formatting import listed
from core.guess.match.lengths import next_length
from core.guess.match.repeats import SIDES
from core.guess.roles.time import guess_time
from core.notices import Notice
from core.problems import Answer
from core.records import record
from core.reshape import Incomplete, KeyedSides, Meeting, Spans, has_figures
from core.setup import Duplicates
from core.table import (
    DAY,
    HOUR,
    WEEK,
    Even,
    Frame,
    Grouping,
    Table,
    amounts,
    key_of,
    moment_name,
    steps_of,
)

_LIKELY_ENOUGH = 0.1  # how often a gap must come within the data, to be no sign of their end
_THIN = 0.1  # of the lines that a day usually has
_SHORTER = 0.85  # leaves room for a weekend at one end


@record
class PartPeriods:
    left_out: Incomplete = ()
    decisions: Mapping[str, Decision[object]] = field(default_factory=dict)
    notices: tuple[Notice, ...] = ()


def guess_part_periods(keys: KeyedSides, way: Duplicates | None, told: str | None) -> PartPeriods:
    """Each snapshot has ends of its own. A first value needs only the start, and a last the end."""
    at, meeting = keys.finer, keys.meeting
    if at is None or meeting is None or (spans := keys.sides[at].spans) is None:
        return _decided(keys, 0, _by_the_dates_beside(keys) if way == "sum" else {}, told)
    side, own, placing = keys.sides[at], meeting.sides[at], meeting.placings[at]
    has_begun = has_figures(side.table)
    reached = np.flatnonzero(np.bincount(spans[has_begun]))
    is_one_date_each = len(np.unique(placing.indexes[reached])) == len(reached)
    if not len(reached) or (is_one_date_each and own.frame.length <= DAY):
        return PartPeriods()  # as the 15th does, that date stands for all of its period
    nonzero = has_begun if at else _without_zeros(side.table, has_begun)
    has_come = nonzero if at else _without_strays(own, spans, nonzero)
    cover = _Cover.of(own, np.flatnonzero(np.bincount(spans[has_come])), meeting)

    lags = None if side.lag is None else key_of(side.lag)
    groups = Grouping.whole(len(spans)) if lags is None else Grouping(lags.codes + 1, len(lags) + 1)
    firsts, lasts = groups.smallest(spans, has_begun), -groups.smallest(-spans, has_come)
    found: dict[tuple[int, int | None], str] = {}
    for group in np.flatnonzero(lasts >= 0).tolist():
        lag, first, last = None if lags is None else group - 1, firsts[group], lasts[group]
        indexes = np.array(
            [placing.indexes[first], placing.indexes[last] + (placing.shares[last] < 1)]
        )
        opening, closing = meeting.frame.start_of(indexes + np.array([0, 1]))
        periods = np.searchsorted(meeting.indexes, indexes).tolist()
        start, end = own.starts[first], own.ends[last]
        if way != "last" and cover.lacks(start - (placing.starts[first] - opening), start):
            found[periods[0], lag] = f"begin on {_name(start, own.frame)}"
        if way != "first" and cover.lacks(end, end + (closing - placing.ends[last])):
            found[periods[1], lag] = f"end on {_name(end, own.frame, is_end=True)}"
        if not at:  # periods that have nothing but strays
            strays = np.unique(keys.period_codes(at)[nonzero & ~has_come])
            for period in strays[strays > periods[1]].tolist():
                found[period, None] = f"end on {_name(end, own.frame, is_end=True)}"
    return _decided(keys, at, found, told)


def _by_the_dates_beside(keys: KeyedSides) -> dict[tuple[int, int | None], str]:
    """Matched on "P3" or the like, an outer period has fewer days than any within."""
    side = keys.actuals
    if keys.time is None or not side.repeats:
        return {}
    dates = guess_time(replace(side.table, period_column=None), [keys.time.left.name])
    if dates is None or dates.periods.grain not in ("day", "week"):
        return {}
    codes = keys.period_codes(0)
    rows = _without_zeros(side.table, has_figures(side.table)) & (dates.periods.codes >= 0)
    periods = Grouping(codes.clip(0), len(keys.time.both.periods))
    days = steps_of(dates.periods.points, "day")[dates.periods.codes]
    firsts, lasts = periods.smallest(days, rows), -periods.smallest(-days, rows)
    covered = np.flatnonzero(firsts <= lasts)
    covered = covered[np.argsort(firsts[covered])]
    if len(covered) < 3:
        return {}
    lengths = (lasts - firsts)[covered]
    shortest = _shortest_whole(lengths[1:-1], np.diff(firsts[covered][1:]))
    found: dict[tuple[int, int | None], str] = {}
    for place, day, verb in ((0, firsts, "begin"), (-1, lasts, "end")):
        if lengths[place] < shortest[place]:
            found[int(covered[place]), None] = (
                f"{verb} on {_name(day[covered[place]] * DAY, Even(DAY))}"
            )
    return found


def _shortest_whole(lengths: Ints, spacings: Ints) -> tuple[float, float]:
    """For the first period and the last, from the days that those within cover, and lie apart."""
    weeks = (spacings // 7).tolist()
    if len(weeks) < 2 or (spacings % 7).any() or not set(weeks) <= {4, 5}:
        return (_SHORTER * lengths.min(),) * 2
    unused = int((spacings - lengths).max())  # such as a closing weekend
    return 7 * next_length(weeks[::-1]) - unused, 7 * next_length(weeks) - unused


def _without_zeros(table: Table, rows: Flags) -> Flags:
    """Actuals for the days still to come are often zeros."""
    others = rows & np.any([np.abs(each.values) > 0 for each in amounts(table.columns)], axis=0)
    return others if others.any() else rows


def _without_strays(own: Spans, spans: Ints, rows: Flags) -> Flags:
    """Where days have many lines each, a few that are dated ahead do not show those days over."""
    lines = np.bincount(spans[rows])
    is_busy = lines >= _THIN * np.median(lines[lines > 0])
    last, later = np.flatnonzero(is_busy)[-1], np.flatnonzero(lines)
    later = later[later > last]
    if (
        not len(later)
        or 2 * len(later) * own.frame.length > own.starts[later[-1]] - own.starts[last]
    ):
        return rows
    return np.asarray(rows & (spans <= last))


@record(eq=False)
class _Cover:
    """When a side has figures. Weekends and nights in which it never has any are not missed."""

    frame: Frame  # whose periods are the cells that are filled or not
    filled: Ints  # in order
    counts_slivers: bool  # a cell is missed even if most of it lies in another period
    holds_moments: bool  # so a cell with any figure at all is not missed

    @classmethod
    def of(cls, spans: Spans, used: Ints, meeting: Meeting) -> "_Cover":
        """Bare moments are looked at by the day, the hour or the minute."""
        frame = spans.frame
        if frame.length == 1:
            frame = Even(next(each for each in (DAY, HOUR, 60, 1) if each < meeting.frame.length))
        filled = np.unique(frame.index_of(spans.starts[used]))
        return cls(frame, filled, meeting.splits, frame is not spans.frame)

    def lacks(self, start: int, end: int) -> bool:
        """Is this stretch without figures longer than those that are common within the data?"""
        if end <= start:
            return False
        first, last = self.frame.index_of(np.array([start, end - 1]))
        cells = np.arange(first, last + 1)
        cells = cells[~np.isin(cells, self.filled)] if self.holds_moments else cells
        if not self.counts_slivers:
            middles = (self.frame.start_of(cells) + self.frame.start_of(cells + 1)) // 2
            cells = cells[(middles >= start) & (middles < end)]
        missing = np.count_nonzero(self._is_open(cells))
        as_long = (np.diff(self._open_so_far) - missing).clip(0).sum()
        return bool(missing and as_long < _LIKELY_ENOUGH * (np.ptp(self._open_so_far) + 1))

    @cached_property
    def _open_in_cycle(self) -> Flags:
        """Of a week, or else of a day, if the data cover enough of those to show it."""
        cell, covered = self.frame.length, (np.ptp(self.filled) + 1) * self.frame.length
        cycle = next((each for each in (WEEK, DAY) if covered >= 1.5 * each), cell)
        size = max(cycle // cell, 1)
        return np.bincount(self.filled % size, minlength=size) > 0

    def _is_open(self, cells: Ints) -> Flags:
        is_open = self._open_in_cycle[cells % len(self._open_in_cycle)]
        if self.frame.length == DAY and not _are_new_year(self.filled).any():
            is_open &= ~_are_new_year(cells)
        return is_open

    @cached_property
    def _open_so_far(self) -> Ints:
        """For each filled cell, how many open ones come before it."""
        counts = np.cumsum(self._open_in_cycle)
        cycles, within = np.divmod(self.filled, len(counts))
        return np.asarray(cycles * counts[-1] + counts[within])


def _are_new_year(days: Ints) -> Flags:
    dates = days.astype("datetime64[D]")
    return np.asarray(dates == dates.astype("datetime64[Y]"))


def _name(time: int, frame: Frame, is_end: bool = False) -> str:
    if frame.length < DAY:
        return moment_name(np.datetime64(int(time), "s").item(), "time")
    return moment_name(np.datetime64(int(time) - DAY * is_end, "s").item(), "day")


def _decided(
    keys: KeyedSides, at: int, found: dict[tuple[int, int | None], str], told: str | None
) -> PartPeriods:
    """Periods that the other side lacks are only history, and go without a note."""
    if not found or keys.time is None:
        return PartPeriods()
    theirs = keys.period_codes(1 - at)[has_figures(keys.sides[1 - at].table)]
    is_shared = np.bincount(theirs, minlength=len(keys.time.both.periods)) > 0
    shared = {key: words for key, words in found.items() if is_shared[key[0]]}
    if not shared:
        return PartPeriods(tuple(found))
    periods = list(dict.fromkeys(period for period, _ in shared))
    names = listed([keys.time.both.periods.name(each) for each in periods[:4]], len(periods))
    cause = f"the {SIDES[at]} {' and '.join(dict.fromkeys(shared.values()))}"
    if keys.sides[at].lag is not None:
        names, cause = f"Some forecasts for {names}", "their snapshots cover only a part"
    verb = "is" if len(periods) == 1 and keys.sides[at].lag is None else "are"
    if told == "keep":
        text = f"{names} {verb} scored, although {cause}."
        notice = Notice(
            "match-incomplete", text, None, Answer.of("Leave out", "part_periods", "skip"), True
        )
        return PartPeriods((), {"part_periods": by_user(told)}, (notice,))
    why = f"{names} {verb} left out as incomplete: {cause}."
    decision = by_user(told) if told else Decision("skip", why, ("keep",))
    notice = Notice(
        "match-incomplete",
        why,
        action=Answer.of("Score anyway", "part_periods", "keep"),
        warning=True,
    )
    return PartPeriods(tuple(found), {"part_periods": decision}, (notice,))
