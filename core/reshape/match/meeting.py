"""Put the spans of both sides into one set of periods: those of the side whose spans are longer."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints
from core.parse import Moments
from core.records import record
from core.reshape.match.spans import Spans
from core.table import DAY, HOUR, WEEK, Even, FiscalYear, Frame, Grain, Months, Periods

_ALIKE = 1.15  # the most by which two lengths can differ and be of a kind, as 4-4-5 and months are
_MOSTLY = 0.7  # five days of a week


@record(eq=False)
class Placing:
    """Where each of one side's spans goes. Times are those of the meeting's frame."""

    starts: Ints
    ends: Ints
    indexes: Ints  # of its period in the frame
    shares: Floats  # how much of it belongs there; the rest belongs to the next


@record(eq=False)
class Meeting:
    sides: tuple[Spans, Spans]  # the actuals, and the forecasts
    splits: bool = True  # a span in two periods is shared out; else it goes where most of it is
    fiscal: FiscalYear | None = None

    @cached_property
    def leader(self) -> int:
        """The side whose periods are scored."""
        actuals, forecasts = (each.frame.length for each in self.sides)
        return int(forecasts > actuals)

    @cached_property
    def finer(self) -> int | None:
        """The other side, unless each of its spans is paired with one period."""
        return None if self._are_paired else 1 - self.leader

    @property
    def is_inexact(self) -> bool:
        """Some spans are taken whole into a period that has only most of them."""
        return (self._are_paired or not self.splits) and bool((self._overlapping.shares < 1).any())

    @cached_property
    def frame(self) -> Frame:
        """In UTC, where hours or less are matched across clocks."""
        lead = self.sides[self.leader]
        if not (self._is_in_utc and isinstance(lead.frame, Even)):
            return lead.frame
        return replace(lead.frame, origin=lead.frame.origin - int(self._offsets(lead)[0]))

    @cached_property
    def placings(self) -> tuple[Placing, Placing]:
        other = self._overlapping
        if self._are_paired or not self.splits:
            other = _taken_whole(other)
        own = _taken_whole(self._placed(self.sides[self.leader]))
        return (other, own) if self.leader else (own, other)

    @cached_property
    def indexes(self) -> Ints:
        """Of the periods that either side reaches, in order."""
        reached = [each.indexes for each in self.placings]
        reached += [each.indexes[each.shares < 1] + 1 for each in self.placings]
        return np.unique(np.concatenate(reached))

    def codes_of(self, side: int, following: bool = False) -> Ints:
        """For each row, its period or the one `following`; -1 where it has no date."""
        places = np.searchsorted(self.indexes, self.placings[side].indexes + following)
        return np.append(places, -1).astype(np.int32)[self.sides[side].periods.codes]

    def periods(self, codes: Ints) -> Periods:
        """Dated as the leading side dates them: by their last day, if it does."""
        frame, lead = self.frame, self.sides[self.leader]
        starts, ends = frame.start_of(self.indexes), frame.start_of(self.indexes + 1)
        if isinstance(frame, Months) and not frame.late:
            own_year = FiscalYear(frame.first + 1) if frame.count == 12 and frame.first else None
            return Periods(codes, _moments(starts), frame.grain, fiscal=self.fiscal or own_year)
        if not isinstance(frame, Even):  # named for the months that they are mostly in
            months = Months(1).index_of((starts + ends) // 2)
            if np.array_equal(np.diff(months), np.diff(self.indexes)):
                points = _moments(Months(1).start_of(months))
                return Periods(codes, points, "month", fiscal=self.fiscal, frame=frame)
        stamps = lead.periods.points.astype(np.int64)
        is_dated_by_end = np.median(lead.ends - stamps) < np.median(stamps - lead.starts)
        if frame.length > DAY:
            points = _moments(ends - DAY if is_dated_by_end else starts)
            grain: Grain = "week" if frame.length == WEEK else "day"
            return Periods(codes, points, grain, fiscal=self.fiscal, frame=frame)
        if frame.length == DAY:
            return Periods(codes, _moments(starts // DAY * DAY), "day", fiscal=self.fiscal)
        offsets = self._local_side.offsets_at(starts) if self._is_in_utc else None
        times = ends if is_dated_by_end and frame.length > 1 else starts
        points = _moments(times if offsets is None else times + offsets)
        return Periods(codes, points, "time", offsets, self.fiscal)

    @cached_property
    def _overlapping(self) -> Placing:
        return self._placed(self.sides[1 - self.leader])

    @cached_property
    def _are_paired(self) -> bool:
        """As a week from Sunday is with the week from the Monday after."""
        lead, other = self.sides[self.leader], self.sides[1 - self.leader]
        if lead.frame.length > _ALIKE * other.frame.length:
            return False
        shares = self._overlapping.shares
        return bool((np.maximum(shares, 1 - shares) >= _MOSTLY).all())

    @property
    def _crosses_clocks(self) -> bool:
        """A day is the same day on any clock."""
        has_times = any(each.frame.length < DAY for each in self.sides)
        return has_times and all(each.is_clocked for each in self.sides)

    @property
    def _is_in_utc(self) -> bool:
        return self._crosses_clocks and self.sides[self.leader].frame.length <= HOUR

    @property
    def _local_side(self) -> Spans:
        return next((each for each in self.sides if self._offsets(each).any()), self.sides[0])

    @staticmethod
    def _offsets(side: Spans) -> Ints:
        assert side.periods.offsets is not None
        return side.periods.offsets

    def _placed(self, side: Spans) -> Placing:
        lead, starts = self.sides[self.leader], side.starts
        if self._is_in_utc:
            starts = starts - self._offsets(side)
        elif self._crosses_clocks and side is not lead:
            starts = starts - self._offsets(side)
            starts = starts + lead.offsets_at(starts)
        lengths = side.ends - side.starts
        indexes = self.frame.index_of(starts)
        shares = np.minimum((self.frame.start_of(indexes + 1) - starts) / lengths, 1)
        return Placing(starts, starts + lengths, indexes, shares)


def _taken_whole(placing: Placing) -> Placing:
    indexes = placing.indexes + (placing.shares < 0.5)
    return replace(placing, indexes=indexes, shares=np.ones(len(indexes)))


def _moments(seconds: Ints) -> Moments:
    return seconds.astype("datetime64[s]")
