"""One side's periods as spans, each with a start and an end."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.arrays import Ints
from core.records import record
from core.reshape.match.dating import Dating
from core.table import DAY, Frame, Key, Periods, combine, instants_of, offsets_at


@record(eq=False)
class Spans:
    """Times are in seconds since 1970, on the side's own clock."""

    periods: Periods  # as the side writes them; there is a span for each
    frame: Frame
    starts: Ints
    ends: Ints
    zone: str | None = None

    @property
    def is_clocked(self) -> bool:
        """Is it known how its clock stands to UTC?"""
        return self.zone is not None or self.periods.offsets is not None

    def offsets_at(self, instants: Ints) -> Ints:
        """By its zone or else by its latest span before each."""
        if self.zone is not None:
            return offsets_at(instants.astype("datetime64[s]"), self.zone)
        offsets = self.periods.offsets
        assert offsets is not None
        latest = np.searchsorted(self.starts - offsets, instants, "right") - 1
        return offsets.take(latest, mode="clip")


def spans_of(periods: Periods, dating: Dating, items: Sequence[Key] = ()) -> Spans:
    """For each of the `items`, a bare time that autumn repeats is summer's and then winter's."""
    frame, times = dating.frame, periods.points.astype(np.int64)
    is_within_a_day = frame.length < DAY
    if is_within_a_day and dating.mark == "end":
        times = times - 1  # 11:00 ends the hour that has 10:59:59
    indexes = frame.index_of(times)
    spans = Spans(periods, frame, frame.start_of(indexes), frame.start_of(indexes + 1), dating.zone)
    if is_within_a_day and dating.zone is not None and periods.offsets is None:
        return _on_its_clock(spans, dating.zone, items)
    return spans


def _on_its_clock(spans: Spans, zone: str, items: Sequence[Key]) -> Spans:
    starts, codes = spans.starts.astype("datetime64[s]"), spans.periods.codes
    earlier, later = instants_of(starts, zone), instants_of(starts, zone, later=True)
    is_repeated = np.append(later > earlier, False)
    if is_repeated.any():
        rows = np.flatnonzero(is_repeated[codes])
        if codes[0] > codes[-1]:  # the newest come first
            rows = rows[::-1]
        keys = [key.take(rows) for key in (*items, spans.periods)]
        alike = combine(keys, len(rows))
        second_half = 2 * alike.places >= np.maximum(alike.sizes, 2)[alike.codes]
        codes = codes.copy()
        codes[rows[second_half]] += len(starts)
    instants = np.concatenate([earlier, later])
    is_used = np.bincount(codes + 1, minlength=len(instants) + 1)[1:] > 0
    instants[~is_used] = np.datetime64("NaT", "s")

    ordered = Periods.of(codes, instants, "time")
    known = np.flatnonzero(~np.isnat(instants))
    sources = known[np.unique(instants[known], return_index=True)[1]] % len(starts)
    offsets = spans.starts[sources] - ordered.points.astype(np.int64)
    periods = replace(ordered, points=spans.periods.points[sources], offsets=offsets)
    return replace(spans, periods=periods, starts=spans.starts[sources], ends=spans.ends[sources])
