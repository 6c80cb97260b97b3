"""Actual, forecast and error along the time axis, thinned to what a screen can show."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints
from core.evaluate.analysis import Analysis
from core.evaluate.direction import direction_of
from core.formatting import count, sentence_case
from core.present import wording
from core.present.blocks import Remark, RowPick, ZoomTo
from core.present.charts.axes import number_axis, period_axis
from core.present.charts.parts import (
    Axis,
    Bars,
    Chart,
    Colour,
    Line,
    LineStyle,
    Marks,
    Rule,
    series_colour,
)
from core.present.charts.zooming import Stretch
from core.records import record
from core.table import Grain, Grouping, Periods, combine
from core.view import Zoom

_MOST_POINTS = 250
_FEWEST_TO_ZOOM = 8


@record(eq=False)
class Timeline:
    """Periods in order, gathered into spots of `stride` periods each."""

    analysis: Analysis
    periods: Periods  # of the scored rows; those outside the stretch have none
    label: str
    by_row: bool = False  # there are no dates, so each row stands for a period
    stretch: Stretch | None = None  # zoomed in on

    @classmethod
    def of(cls, analysis: Analysis, zoom: Zoom | None = None) -> "Timeline":
        """A zoom that would show no rows, or all of them, is passed over."""
        rows = analysis.rows
        if rows.periods is None or rows.roles.time is None or rows.periods.codes.max() < 0:
            numbers = rows.table.row_numbers[rows.scored].astype(float)
            in_order = bool((np.diff(numbers) > 0).all())
            places = numbers if in_order else np.arange(1.0, len(rows) + 1)
            whole = cls(analysis, Periods(np.arange(len(rows)), places), "Row", by_row=True)
        else:
            whole = cls(analysis, rows.periods, rows.roles.time.name)
        if zoom is None or zoom.axis != whole.label:
            return whole
        if not (stretch := Stretch(analysis, zoom, whole.periods)).narrows:
            return whole
        codes = np.where(stretch.inside, whole.periods.codes, -1)
        return replace(whole, periods=replace(whole.periods, codes=codes), stretch=stretch)

    def by(self, grain: Grain) -> "Timeline":
        is_own = grain == self.periods.grain
        return self if is_own else replace(self, periods=self.periods.coarsened(grain))

    def chart(
        self,
        title: str,
        y: Axis,
        layers: Sequence[Marks],
        caption: Remark | None,
        forecast: int | None,
    ) -> Chart:
        """One along this axis, which a drag zooms in on. Zoomed, it gives `forecast`'s score."""
        if self.stretch is not None:
            zoomed = self.stretch.remark(forecast)
            caption = replace(zoomed, text=f"{caption.text}\n{zoomed.text}") if caption else zoomed
        can_zoom = len(self.x) > _FEWEST_TO_ZOOM or self.stretch is not None
        on_drag = self._zoom_between if can_zoom else None
        return Chart(title, self.axis, y, tuple(layers), caption, on_drag=on_drag)

    def _zoom_between(self, one_end: float, other_end: float) -> ZoomTo | None:
        """To the spots between the two places, within the stretch that is already in view."""
        first, after = np.searchsorted(self.x, sorted((one_end, other_end))).tolist()
        if first == after:
            return None
        zoom = self.stretch.zoom if self.stretch else Zoom(self.label, -math.inf, math.inf)
        start = float(self.x[first]) if first else zoom.start
        stop = float(self.x[after]) if after < len(self.x) else zoom.stop
        return ZoomTo(replace(zoom, start=start, stop=stop))

    @cached_property
    def _by_period(self) -> Grouping:
        """Rows with no period make a group of their own, before all the others."""
        periods = combine([self.periods], len(self.periods.codes))
        return Grouping(periods.codes.astype(np.intp), periods.count)  # or each total would do so

    @cached_property
    def _undated(self) -> int:
        return int(self.periods.codes.min() < 0)

    @cached_property
    def _codes(self) -> Ints:
        return self.periods.codes[self._by_period.firsts][self._undated :]

    @cached_property
    def stride(self) -> int:
        """Whole days of hours, or whole weeks of days, so that no cycle shows as a ripple."""
        least, season = math.ceil(len(self._codes) / _MOST_POINTS), self.periods.season or 1
        return least if 3 * least < season or least == 1 else season * math.ceil(least / season)

    @cached_property
    def _starts(self) -> Ints:
        return np.arange(0, len(self._codes), self.stride)

    @cached_property
    def spots(self) -> Grouping:
        """Each scored row's spot. The last group holds the rows with no period."""
        spot = np.arange(len(self._codes)) // self.stride
        lookup = np.append(np.full(self._undated, len(self._starts)), spot)
        return Grouping(lookup[self._by_period.codes], len(self._starts) + 1)

    @cached_property
    def x(self) -> Floats:
        return self.periods.seconds[self._codes[self._starts]]

    @cached_property
    def half_width(self) -> float:
        return 0.38 * float(np.median(np.diff(self.x))) if len(self.x) > 1 else 0.38

    @property
    def axis(self) -> Axis:
        axis = period_axis(self.periods, self.label, self.x[0], self.x[-1], 1.4 * self.half_width)
        return replace(axis, name_at=lambda place: self.span(int(np.abs(self.x - place).argmin())))

    def totals(self, values: Floats) -> Floats:
        """Each period's total. Pooled lags repeat each actual, so they are averaged, not added."""
        repeats = self._lags_of_each_row
        return self._by_period.total(values if repeats is None else values / repeats)[
            self._undated :
        ]

    def thinned(self, per_period: Floats, how: np.ufunc = np.add) -> Floats:
        """The mean of each spot's periods, or their minimum or maximum."""
        gathered: Floats = how.reduceat(per_period, self._starts)
        return (
            gathered / np.diff(self._starts, append=len(per_period)) if how is np.add else gathered
        )

    def name(self, spot: int) -> str:
        if self.periods.are_numbered:  # a bare number says nothing
            return f"{self.label} {self.span(spot)}"
        return f"the week of {self.span(spot)}" if self.periods.grain == "week" else self.span(spot)

    def during(self, spot: int) -> str:
        """The spot's name with its preposition: "on 3 Mar 2025", or "in Mar 2025"."""
        if self.stride > 1:
            return f"from {self.name(spot)}"
        preposition = {"time": "at", "day": "on"}.get(self.periods.grain or "", "in")
        return f"{preposition} {self.name(spot)}"

    def span(self, spot: int) -> str:
        codes = self._codes[self._starts[spot] : self._starts[spot] + self.stride]
        return self.periods.span_name(codes[0], codes[-1])

    def pick(self, spot: int) -> RowPick:
        positions = self.analysis.rows.positions
        return RowPick(self.during(spot), lambda: positions[self.spots.codes == spot])

    def line(self, y: Floats, colour: Colour, name: str, tip: Callable[[int], str]) -> Line:
        few = len(self.x) <= 40
        style: LineStyle = "with_points" if few else "solid"
        return Line(
            self.x,
            y,
            style,
            2.0 if few else 1.6,
            colour=colour,
            name=name,
            tip=tip,
            action=self.pick,
        )

    def signed_bars(self, lows: Floats, highs: Floats, tip: Callable[[int], str]) -> list[Marks]:
        bars: list[Marks] = []
        for side, heights in ((-1, np.minimum(lows, 0)), (1, np.maximum(highs, 0))):
            way = direction_of(side, self.analysis.setup.formula)
            left, right, zero = (
                self.x - self.half_width,
                self.x + self.half_width,
                np.zeros(len(self.x)),
            )
            name = wording.DIRECTIONS[way].capitalize() if np.nan_to_num(heights).any() else ""
            bars.append(
                Bars(
                    left,
                    right,
                    zero,
                    np.nan_to_num(heights),
                    colour=way,
                    name=name,
                    tip=tip,
                    action=self.pick,
                )
            )
        return [*bars, Rule(0, upright=False, colour="ink")]

    def caption(self, each_spot: str) -> Remark | None:
        parts = []
        if (self._by_period.sizes[self._undated :] > 1).any():
            if self._lags_of_each_row is None:
                parts.append(f"Totals for each {self._noun}.")
            else:
                parts.append(f"Totals for each {self._noun}, averaged over the lags.")
        if self.stride > 1:
            parts.append(each_spot.format(periods=self._length(self.stride)))
        if self._undated and self.stretch is None:
            parts.append(f"Without {count(int(self._by_period.sizes[0]), 'undated row')}.")
        return Remark(" ".join(parts)) if parts else None

    def _length(self, periods: int) -> str:
        return count(periods, "row") if self.by_row else wording.length_of(self.periods, periods)

    @property
    def _noun(self) -> str:
        return "row" if self.by_row else wording.period_noun(self.periods)

    @cached_property
    def _lags_of_each_row(self) -> Ints | None:
        """At how many lags a row's item and period were forecast; None if always at one."""
        if len(self.analysis.rows.scored_lags) < 2:
            return None
        cells = combine([self._by_period, self.analysis.items.grouping], len(self.analysis.rows))
        return None if cells.count == len(cells.codes) else cells.sizes[cells.codes]


def over_time(timeline: Timeline, forecast: int) -> Chart:
    analysis = timeline.analysis
    rows = analysis.rows
    actual, predicted = (
        timeline.thinned(timeline.totals(each))
        for each in (rows.actual, rows.forecasts[forecast].point)
    )

    def tip(spot: int) -> str:
        values = (wording.amount(each[spot], analysis) for each in (actual, predicted))
        return "{}\nActual {}\nForecast {}".format(sentence_case(timeline.name(spot)), *values)

    both = np.concatenate([actual, predicted])
    return timeline.chart(
        "Actual and forecast, row by row" if timeline.by_row else "Actual and forecast over time",
        number_axis(analysis.unit, float(np.nanmin(both)), float(np.nanmax(both)), margin=0.08),
        (
            replace(timeline.line(actual, "neutral", "Actual", tip), width=3.5),
            timeline.line(
                predicted, series_colour(forecast), wording.subject(analysis, forecast), tip
            ),
        ),
        timeline.caption("Each point is the average of {periods}."),
        forecast,
    )


def error_over_time(timeline: Timeline, forecast: int) -> Chart:
    analysis = timeline.analysis
    errors = timeline.totals(analysis.terms(forecast)["error"])
    lows, highs = timeline.thinned(errors, np.minimum), timeline.thinned(errors, np.maximum)

    def tip(spot: int) -> str:
        ends = dict.fromkeys(wording.amount(each[spot], analysis) for each in (lows, highs))
        return f"{sentence_case(timeline.name(spot))}\nError {' to '.join(ends)}"

    return timeline.chart(
        "Error, row by row" if timeline.by_row else "Error over time",
        number_axis(analysis.unit, min(float(lows.min()), 0), max(float(highs.max()), 0)),
        timeline.signed_bars(lows, highs, tip),
        timeline.caption("Each bar spans the errors of {periods}."),
        forecast,
    )
